import { machine } from "#machine";
import { messageOf } from "../base/errors.ts";
import { listFiles, readText } from "../base/files.ts";
import { familyName, inkIdOf } from "../read/survey/font-id.ts";
import { areHomoglyphs } from "../unicode/homoglyphs.ts";
import { namesakeOf } from "./absent-font.ts";
import { outlinesPath, recordedFont } from "./outlines.ts";
import { type Corrections, noCorrections } from "./overlay.ts";
import { type MapFile, readMapFile } from "./read.ts";
import { parseScanKey, scanHashOf } from "./scan-keys.ts";
import { codesOf, type FontMap, isWordKey } from "./types.ts";

/** What must be known of a font to check a manual map against it. */
export interface MappedFont {
  id: string;
  baseFont: string;
  keys: readonly string[];
  /** The codes drawn, and the shape of each. */
  codes: Uint32Array;
  shapes: Float64Array;
  /** The codes that draw nothing. */
  blanks?: readonly number[];
}

/** A correction as it carries over to other fonts: by the outlines that its key draws. */
export interface ShapeCorrection {
  font: string;
  shapes: number[];
  text: string;
  isWord?: boolean;
  /** The outlines are those of another subset's same codes. */
  isGuess?: boolean;
}

/** An entry that a person wrote, and where. */
export interface AuthoredEntry extends ShapeCorrection {
  key: string;
  path: string;
  line: number;
}

export interface ScanMap {
  /** Its path below the manual folder, without ".toml". */
  name: string;
  entries: FontMap;
}

export interface ManualMaps {
  /** By FONT: the paths of its files, their entries, and what is wrong with them. */
  files: Map<string, string[]>;
  byFont: Map<string, Corrections>;
  problems: Map<string, string[]>;
  /** The corrections of scans, by the first eight digits of their PDF's SHA-256. Their problems go by `name`. */
  scans: Map<string, ScanMap>;
  written: AuthoredEntry[];
  /** Those of them that carry over to other fonts. */
  byOutline: ShapeCorrection[];
  /** What is no fault and worth knowing, such as a file that fits no font: people keep maps from one corpus to the next. */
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

function readFile(path: string, toml?: string): MapFile {
  try {
    return readMapFile(toml ?? readText(path), path);
  } catch (error) {
    return { entries: new Map(), problems: [messageOf(error)], lineOf: () => 1 };
  }
}

function stemOf(path: string): string | undefined {
  return /([^/]*)\.toml$/i.exec(path)?.[1];
}

/** Reads the manual maps of one font, and checks them against it. */
export function readFontMaps(
  paths: readonly string[],
  { id, codes, shapes, blanks }: MappedFont,
  unsaved?: ReadonlyMap<string, string>,
): { corrections: Corrections; written: AuthoredEntry[]; problems: string[]; mentions: string[] } {
  const corrections = noCorrections();
  const written = new Map<string, AuthoredEntry>();
  const problems: string[] = [];
  const mentions: string[] = [];
  for (const path of paths) {
    const file = readFile(path, unsaved?.get(path));
    problems.push(...file.problems);
    for (const [key, { text, source, confidence, authored, spelling }] of file.entries) {
      const fault = (cause: string): number =>
        problems.push(`${path}:${file.lineOf(spelling)}: entry ${spelling}: ${cause}`);
      const places = codesOf(key).map((code) => codes.indexOf(code));
      if (places.includes(-1)) {
        // pdf-glyph-mapping's maps cover a whole book, of which this may be one chapter.
        if (!FOREIGN_NAME.test(stemOf(path) ?? ""))
          fault(`the font draws no such code. Take the key from maps/look/${id}.toml.`);
        continue;
      }
      // Words are cut before any map is read, and a glyph that draws nothing is a space or a joiner there.
      if (!key.includes(" ") && blanks?.includes(codesOf(key)[0]) && /[^\s\p{Cf}]/u.test(text)) {
        mentions.push(
          `${path}:${file.lineOf(spelling)}: entry ${spelling} is not used, since that glyph draws nothing. Type the word that it stands in, with glyphmend review.`,
        );
        continue;
      }
      corrections[authored ? "authored" : "copied"].set(key, { text, source, confidence });
      if (!authored) continue;
      const line = file.lineOf(spelling);
      const first = written.getOrInsert(key, {
        font: id,
        key,
        text,
        shapes: places.map((at) => shapes[at]),
        path,
        line,
      });
      if (first.text.normalize() !== text.normalize())
        fault(
          `"${text}" disagrees with "${first.text}" at ${first.path}:${first.line}, which is the same glyph. Keep only the right one.`,
        );
    }
  }
  return { corrections, written: [...written.values()], problems, mentions };
}

function readScanMap(path: string, toml?: string): { hash: string; id: string; entries: FontMap; problems: string[] } {
  const { entries, problems, lineOf } = readFile(path, toml);
  for (const [key, { spelling }] of entries) {
    if (!parseScanKey(key))
      problems.push(
        `${path}:${lineOf(spelling)}: entry ${spelling}: the key is no place. Write it like "page 3 at 72 90 140 102".`,
      );
  }
  return { hash: scanHashOf(path) ?? "", id: `scans/${stemOf(path)}`, entries, problems };
}

/** The entries that carry over by outline. One outline may serve several characters, so where entries differ none does. */
function carriedOver(written: readonly AuthoredEntry[], mentions: string[]): ShapeCorrection[] {
  const drawn = written.filter(({ key, shapes }) => !shapes.includes(0) && !/[/|]/.test(key));
  const byOutline = Map.groupBy(drawn, ({ key, shapes }) => `${isWordKey(key)} ${shapes}`);
  return [...byOutline.values()].flatMap((entries) => {
    const [first] = entries;
    const rival = entries.find(({ text }) => text.normalize() !== first.text.normalize());
    if (!rival) return entries.map(({ font, key, shapes, text }) => ({ font, shapes, text, isWord: isWordKey(key) }));
    if (rival.font !== first.font && !areHomoglyphs(rival.text, first.text))
      mentions.push(
        `${rival.path}:${rival.line}: "${rival.text}" has the outline of "${first.text}" at ${first.path}:${first.line}. Each holds for its own font only.`,
      );
    return [];
  });
}

/** Reads every map in `folder`, and checks it against the corpus's fonts. */
export function readManualMaps(
  folder: string,
  fonts: readonly MappedFont[],
  unsaved?: ReadonlyMap<string, string>,
): ManualMaps {
  const byId = new Map(fonts.map((font) => [font.id.toLowerCase(), font]));
  const byInkId = Map.groupBy(byId.values(), (font) => inkIdOf(font.id).toLowerCase());
  const files = new Map<MappedFont, string[]>();
  const scanFiles: string[] = [];
  const absent: { path: string; id: string }[] = [];
  const mentions: string[] = [];
  const saved = listFiles(folder).map((name) => machine.path.join(folder, name));
  for (const path of [...new Set([...saved, ...(unsaved?.keys() ?? [])])].sort()) {
    const stem = stemOf(path);
    if (stem === undefined) {
      if (/\.toml\.txt$/i.test(path)) mentions.push(`${path} is not read: its name must end in .toml.`);
      continue;
    }
    if (scanHashOf(path)) {
      scanFiles.push(path);
      continue;
    }
    const own = byId.get(stem.toLowerCase());
    // Fonts with no ink that are told apart by their text were once one font, and its map holds for each.
    const exact = byInkId.get(stem.toLowerCase()) ?? (own && [own]);
    const matches = exact ?? fontsMeantBy(stem, [...byId.values()]);
    const ids = matches.map((font) => font.id).join(" or ");
    if (matches.length === 0) absent.push({ path, id: stem });
    else if (exact || matches.length === 1) for (const font of matches) files.getOrInsert(font, []).push(path);
    else mentions.push(`${path} could be for ${ids}, and is not used. Name it after one of them.`);
  }
  const read = [...files].map(([font, paths]) => ({ id: font.id, paths, ...readFontMaps(paths, font, unsaved) }));
  const written = read.flatMap((each) => each.written);
  mentions.push(...read.flatMap((each) => each.mentions));
  const drawn = new Set(absent.length > 0 ? fonts.flatMap(({ shapes }) => [...shapes]) : []);
  const [recorded, guessed]: AuthoredEntry[][] = [[], []];
  for (const { path, id } of absent) {
    const record = recordedFont(folder, id);
    const font = record ?? namesakeOf(id, byId.values());
    const entries = font ? readFontMaps([path], font).written : [];
    const holding = entries.filter(({ shapes }) => shapes.every((shape) => shape !== 0 && drawn.has(shape)));
    (record ? recorded : guessed).push(...holding);
    if (holding.length === 0) mentions.push(`${path} matches no font here.`);
    else if (!record)
      mentions.push(
        `${path} is for another subset of its font, so its entries are taken as guesses. To make them certain, copy ${outlinesPath(folder, id)} from where the map was made, or name the map after the FONT in maps/look/ that has the same codes.`,
      );
  }
  const scans = scanFiles.map((path) => readScanMap(path, unsaved?.get(path)));
  return {
    scans: new Map(scans.map(({ hash, id, entries }) => [hash, { name: id, entries }])),
    files: new Map(read.map(({ id, paths }) => [id, paths])),
    byFont: new Map(read.map(({ id, corrections }) => [id, corrections])),
    problems: new Map([...read, ...scans].flatMap(({ id, problems }) => (problems.length > 0 ? [[id, problems]] : []))),
    written,
    byOutline: [
      ...carriedOver([...written, ...recorded], mentions),
      ...carriedOver(guessed, []).map((each) => ({ ...each, isGuess: true })),
    ],
    mentions,
  };
}

export function allProblems(manual: ManualMaps | undefined): string[] {
  return [...(manual?.problems.values() ?? [])].flat();
}
