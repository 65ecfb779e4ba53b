import { machine } from "#machine";
import { messageOf } from "../base/errors.ts";
import { listFiles, readText } from "../base/files.ts";
import { familyName } from "../read/survey/font-id.ts";
import { areHomoglyphs } from "../unicode/homoglyphs.ts";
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

/** An entry that a person wrote, and where. */
export interface AuthoredEntry extends ShapeCorrection {
  key: string;
  path: string;
  line: number;
}

export interface ManualMaps {
  byFont: Map<string, Corrections>;
  written: AuthoredEntry[];
  /** Those of them that can carry over to other fonts. */
  corrections: ShapeCorrection[];
  /** By FONT, what is wrong with its files. */
  problems: Map<string, string[]>;
  /** Files that fit no font: people keep maps from one corpus to the next. */
  mentions: string[];
}

/** pdf-glyph-mapping's `font-OBJECT-GENERATION-BASEFONT`. */
const FOREIGN_NAME = /^font-(\d+)-\d+-(.+)$/i;

/** The fonts that a file of pdf-glyph-mapping's may be meant for: by object number and name, else by name alone. */
function fontsMeantBy(stem: string, fonts: readonly MappedFont[]): MappedFont[] {
  const [, object, baseFont] = FOREIGN_NAME.exec(stem) ?? [];
  const named = fonts.filter((font) => font.baseFont === baseFont);
  const numbered = named.filter((font) => font.keys.includes(object));
  if (named.length > 0) return numbered.length > 0 ? numbered : named;
  // Another subset has other codes, so the bare name serves only where the file gives no tag.
  return fonts.filter((font) => familyName(font.baseFont) === baseFont);
}

function readFile(path: string): MapFile {
  try {
    return readMapFile(readText(path), path);
  } catch (error) {
    return { entries: new Map(), problems: [messageOf(error)], lineOf: () => 1 };
  }
}

/** Finds entries that give one glyph two texts: under one key of a font, or by one outline in two fonts. */
function disagreements(written: readonly AuthoredEntry[]): [AuthoredEntry, AuthoredEntry][] {
  const firsts = new Map<string, AuthoredEntry>();
  const rival = (identity: string, entry: AuthoredEntry): AuthoredEntry | undefined => {
    const first = firsts.get(identity) ?? entry;
    firsts.set(identity, first);
    return first.text.normalize() === entry.text.normalize() ? undefined : first;
  };
  return written.flatMap((entry): [AuthoredEntry, AuthoredEntry][] => {
    const byKey = rival(`${entry.font} ${entry.key}`, entry);
    const byShape = entry.shapes.includes(0) ? undefined : rival(entry.shapes.join(), entry);
    if (byKey) return [[entry, byKey]];
    return byShape && byShape.font !== entry.font && !areHomoglyphs(byShape.text, entry.text) ? [[entry, byShape]] : [];
  });
}

/** Reads every map in `folder`, and checks it against the corpus's fonts. */
export function readManualMaps(folder: string, fonts: readonly MappedFont[]): ManualMaps {
  const manual: ManualMaps = { byFont: new Map(), written: [], corrections: [], problems: new Map(), mentions: [] };
  const byId = new Map(fonts.map((font) => [font.id.toLowerCase(), font]));
  const blame = (font: string, problem: string): void => {
    if (!manual.problems.get(font)?.push(problem)) manual.problems.set(font, [problem]);
  };
  for (const path of listFiles(folder).map((name) => machine.path.join(folder, name))) {
    const stem = /([^/]*)\.toml$/i.exec(path)?.[1];
    if (stem === undefined) {
      if (/\.toml\.txt$/i.test(path)) manual.mentions.push(`${path} is not read: its name must end in .toml.`);
      continue;
    }
    const own = byId.get(stem.toLowerCase());
    const matches = own ? [own] : fontsMeantBy(stem, [...byId.values()]);
    if (matches.length !== 1) {
      const choice = `could be for ${matches.map((font) => font.id).join(" or ")}, and is not used. Name it after one of them.`;
      manual.mentions.push(`${path} ${matches.length > 1 ? choice : "matches no font here."}`);
      continue;
    }
    const [{ id, codes, shapes }] = matches;
    const { entries, problems, lineOf } = readFile(path);
    const corrections = manual.byFont.get(id) ?? noCorrections();
    manual.byFont.set(id, corrections);
    for (const problem of problems) blame(id, problem);
    for (const [key, { text, source, confidence, authored, spelling }] of entries) {
      const places = codesOf(key).map((code) => codes.indexOf(code));
      if (!places.includes(-1)) {
        corrections[authored ? "authored" : "copied"].set(key, { text, source, confidence });
        if (authored)
          manual.written.push({
            font: id,
            key,
            text,
            shapes: places.map((place) => shapes[place]),
            path,
            line: lineOf(spelling),
          });
      } else if (own) {
        // Only for our own names: pdf-glyph-mapping's maps cover a whole book, of which this may be one chapter.
        blame(
          id,
          `${path}:${lineOf(spelling)}: entry ${spelling}: the font draws no such code. Take the key from maps/look/${id}.toml.`,
        );
      }
    }
  }
  for (const { font, shapes, text } of manual.written)
    if (!shapes.includes(0)) manual.corrections.push({ font, shapes, text });
  for (const [entry, other] of disagreements(manual.written)) {
    const problem = `${entry.path}:${entry.line}: entry ${entry.key}: "${entry.text}" disagrees with "${other.text}" at ${other.path}:${other.line}, which is the same glyph. Keep only the right one.`;
    for (const font of new Set([entry.font, other.font])) blame(font, problem);
  }
  return manual;
}

export function allProblems(manual: ManualMaps): string[] {
  return [...new Set([...manual.problems.values()].flat())];
}
