import { join } from "node:path";
import { messageOf } from "../errors.ts";
import { listFiles, readText } from "../files.ts";
import { familyName } from "../survey/font-id.ts";
import { areHomoglyphs } from "./homoglyphs.ts";
import { type Corrections, noCorrections } from "./overlay.ts";
import { type MapFile, readMapFile } from "./read.ts";
import { codesOf } from "./types.ts";

/** What must be known of a font to check a manual map against it. */
export interface MappedFont {
  id: string;
  baseFont: string;
  keys: readonly string[];
  /** The codes drawn, and the shape of each. */
  codes: Uint32Array;
  shapes: Float64Array;
}

/** A correction as it carries over to other fonts: by the outlines that its key draws. */
export interface ShapeCorrection {
  font: string;
  shapes: number[];
  text: string;
}

export interface ManualMaps {
  byFont: Map<string, Corrections>;
  byShape: ShapeCorrection[];
  /** By FONT, what is wrong with its files. */
  problems: Map<string, string[]>;
  /** Files that fit no font: people keep maps from one corpus to the next. */
  mentions: string[];
}

/** pdf-glyph-mapping's `font-OBJECT-GENERATION-BASEFONT`. */
const FOREIGN_NAME = /^font-(\d+)-\d+-(.+)$/i;

/** The fonts that a file of pdf-glyph-mapping's may be meant for: by object number and name, else by name alone. */
function fontsNamed(object: string, baseFont: string, fonts: readonly MappedFont[]): MappedFont[] {
  const named = fonts.filter((font) => font.baseFont === baseFont);
  const numbered = named.filter((font) => font.keys.includes(object));
  if (named.length > 0) return numbered.length > 0 ? numbered : named;
  // Another subset has other codes, so the bare name serves only where the file gives no tag.
  return fonts.filter((font) => familyName(font.baseFont) === baseFont);
}

function readFile(folder: string, path: string, label: string): MapFile {
  try {
    return readMapFile(readText(join(folder, path)), label);
  } catch (error) {
    return {
      entries: new Map(),
      problems: [messageOf(error).replace(join(folder, path), `${label}:1`)],
      locate: () => label,
    };
  }
}

/** Reads every map in `folder`, which messages call `label`, and checks it against the corpus's fonts. */
export function readManualMaps(folder: string, label: string, fonts: readonly MappedFont[]): ManualMaps {
  const manual: ManualMaps = { byFont: new Map(), byShape: [], problems: new Map(), mentions: [] };
  const byId = new Map(fonts.map((font) => [font.id.toLowerCase(), font]));
  const written = new Map<string, { font: string; text: string; place: () => string }>();
  const blame = (font: string, problems: string[]): void => {
    if (problems.length > 0) manual.problems.set(font, [...(manual.problems.get(font) ?? []), ...problems]);
  };
  for (const path of listFiles(folder)) {
    const stem = /([^/]*)\.toml$/i.exec(path)?.[1];
    if (stem === undefined) {
      if (/\.toml\.\w+$/i.test(path)) manual.mentions.push(`${label}/${path} is not read: its name must end in .toml.`);
      continue;
    }
    const own = byId.get(stem.toLowerCase());
    const foreign = FOREIGN_NAME.exec(stem);
    const matches = own ? [own] : foreign ? fontsNamed(foreign[1], foreign[2], [...byId.values()]) : [];
    if (matches.length !== 1) {
      const choice = `could be for ${matches.map((font) => font.id).join(" or ")}, and is not used. Name it after one of them.`;
      manual.mentions.push(`${label}/${path} ${matches.length > 1 ? choice : "matches no font here."}`);
      continue;
    }
    const [font] = matches;
    const { entries, problems, locate } = readFile(folder, path, `${label}/${path}`);
    const corrections = manual.byFont.get(font.id) ?? noCorrections();
    manual.byFont.set(font.id, corrections);
    for (const [key, { text, source, confidence, authored, spelling }] of entries) {
      const places = codesOf(key).map((code) => font.codes.indexOf(code));
      if (places.includes(-1)) {
        // That tool's maps cover a whole book, of which this may be one chapter.
        if (own)
          problems.push(
            `${locate(spelling)}: entry ${spelling}: the font draws no such code. Take the key from maps/look/${font.id}.toml.`,
          );
        continue;
      }
      corrections[authored ? "authored" : "copied"].set(key, { text, source, confidence });
      if (!authored) continue;
      const shapes = places.map((place) => font.shapes[place]);
      const identities = [`${font.id} ${key}`];
      if (!shapes.includes(0)) {
        manual.byShape.push({ font: font.id, shapes, text });
        identities.push(shapes.join());
      }
      for (const identity of identities) {
        const earlier = written.get(identity);
        written.set(identity, earlier ?? { font: font.id, text, place: () => locate(spelling) });
        if (!earlier || earlier.text.normalize() === text.normalize()) continue;
        if (identity !== identities[0] && (earlier.font === font.id || areHomoglyphs(earlier.text, text))) continue;
        const problem = `${locate(spelling)}: entry ${spelling}: "${text}" disagrees with "${earlier.text}" at ${earlier.place()}, which is the same glyph. Keep only the right one.`;
        problems.push(problem);
        if (earlier.font !== font.id) blame(earlier.font, [problem]);
        break;
      }
    }
    blame(font.id, problems);
  }
  return manual;
}
