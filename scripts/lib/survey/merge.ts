import { familyName, fontId } from "./font-id.ts";
import { fontsWhoseMarksFollow } from "./mark-order.ts";
import type { SurveyPart } from "./part.ts";
import type { Survey, SurveyFont, SurveyGlyph, SurveyPage } from "./types.ts";
import { type PackedWords, renumbered, WordTable } from "./word-table.ts";

const UNREAD: SurveyPage = {
  words: new Int32Array(0),
  lines: new Float32Array(0),
  scanned: false,
  images: [],
  unsoundText: false,
  problems: [],
};

interface Gathered {
  font: SurveyPart["fonts"][number];
  glyphs: Map<number, SurveyGlyph>;
}

function gatherInto(
  all: Map<string, Gathered>,
  key: string,
  font: Gathered["font"],
  glyphs: Iterable<SurveyGlyph>,
): void {
  const gathered = all.get(key) ?? { font: { ...font, keys: [], problems: [] }, glyphs: new Map() };
  all.set(key, gathered);
  gathered.font.keys = [...new Set([...gathered.font.keys, ...font.keys])];
  gathered.font.problems = [...new Set([...gathered.font.problems, ...font.problems])].sort();
  for (const glyph of glyphs) {
    const known = gathered.glyphs.get(glyph.code);
    gathered.glyphs.set(glyph.code, known ? { ...known, count: known.count + glyph.count } : glyph);
  }
}

function byCode({ glyphs }: Gathered): SurveyGlyph[] {
  return [...glyphs.values()].sort((a, b) => a.code - b.code);
}

/** Font dictionaries that draw the same codes with the same outlines are one font. */
function mergeFonts(parts: SurveyPart[]): Pick<Survey, "fonts" | "glyphs"> {
  const byKey = new Map<string, Gathered>();
  for (const part of parts) {
    const drawn = part.fonts.map((): SurveyGlyph[] => []);
    for (const glyph of part.glyphs) if (glyph.count > 0) drawn[glyph.font].push(glyph);
    for (const [index, font] of part.fonts.entries())
      if (drawn[index].length > 0) gatherInto(byKey, font.keys[0], font, drawn[index]);
  }
  const byId = new Map<string, Gathered>();
  for (const [, each] of [...byKey].sort(byName)) {
    gatherInto(byId, fontId(each.font.baseFont, byCode(each)), each.font, each.glyphs.values());
  }
  const glyphs: SurveyGlyph[] = [];
  const fonts = [...byId].sort(byName).map(([id, each], font): SurveyFont => {
    const ids = byCode(each).map((glyph) => glyphs.push({ ...glyph, font }) - 1);
    return { ...each.font, id, name: familyName(each.font.baseFont), glyphs: ids, marksFollow: false };
  });
  return { fonts, glyphs };
}

function byName([a]: [string, unknown], [b]: [string, unknown]): number {
  return a < b ? -1 : 1;
}

/** Finds a glyph of the survey by its font dictionary's key and its code. */
export function glyphFinder({
  fonts,
  glyphs,
}: Pick<Survey, "fonts" | "glyphs">): (key: string, code: number) => number {
  const byKey = new Map<string, Map<number, number>>();
  for (const font of fonts) {
    const ids = new Map(font.glyphs.map((id) => [glyphs[id].code, id]));
    for (const key of font.keys) byKey.set(key, ids);
  }
  return (key, code) => byKey.get(key)?.get(code) ?? -1;
}

/** Copies a word of a part into the whole, under the whole's glyph ids, and returns its id there. */
function adopt(table: WordTable, from: PackedWords, local: number, glyphIds: Int32Array): number {
  const start = from.starts[local];
  const end = from.starts[local + 1];
  const annotation = from.annotations.size > 0 ? from.annotations.get(local) : undefined;
  const id = table.intern(glyphIds, from.glyphs, start, end, annotation && renumbered(annotation, glyphIds));
  if (table.counts[id] === 0) {
    for (let at = 2 * start, to = 2 * table.starts[id]; at < 2 * end; at++) table.offsets[to++] = from.offsets[at];
    table.pages[id] = from.pages[local];
  }
  table.counts[id] += from.counts[local];
  return id;
}

function renumberWords(ids: Int32Array, known: Int32Array, adoptWord: (local: number) => number): void {
  for (let at = 0; at < ids.length; at++) {
    const local = ids[at];
    if (known[local] < 0) known[local] = adoptWord(local);
    ids[at] = known[local];
  }
}

/** Gives the pages of the parts one table of words, numbered as they first occur. */
function mergeWords(parts: SurveyPart[], glyphIds: Int32Array[]): PackedWords {
  const table = new WordTable();
  const sources = parts.flatMap((part, index) => {
    const known = new Int32Array(part.words.counts.length).fill(-1);
    const adoptWord = (local: number): number => adopt(table, part.words, local, glyphIds[index]);
    return part.pages.map((page) => ({ page, known, adoptWord }));
  });
  for (const { page, known, adoptWord } of sources.sort((a, b) => a.page.index - b.page.index)) {
    renumberWords(page.words, known, adoptWord);
    for (const tagged of page.tagged) tagged.words = tagged.words.map((id) => known[id]);
  }
  return table.pack();
}

/** The words of a lone part keep their ids, unless two of its glyphs have become one. */
function keptWords({ words }: SurveyPart, glyphIds: Int32Array): PackedWords | undefined {
  const drawn = glyphIds.filter((id) => id >= 0);
  if (new Set(drawn).size < drawn.length) return undefined;
  const { glyphs, annotations } = words;
  for (let at = 0; at < glyphs.length; at++) glyphs[at] = glyphIds[glyphs[at]];
  return { ...words, annotations: new Map([...annotations].map(([id, each]) => [id, renumbered(each, glyphIds)])) };
}

/** Joins the parts under ids that do not depend on how the pages were shared out. Pages in no part are empty. */
export function mergeParts(parts: SurveyPart[], pageCount: number): Omit<Survey, "words" | "language" | "storedMaps"> {
  const { fonts, glyphs } = mergeFonts(parts);
  const find = glyphFinder({ fonts, glyphs });
  const glyphIds = parts.map(
    (part) => new Int32Array(part.glyphs.map((glyph) => find(part.fonts[glyph.font].keys[0], glyph.code))),
  );
  const packedWords = (parts.length === 1 && keptWords(parts[0], glyphIds[0])) || mergeWords(parts, glyphIds);
  const pages = new Array<SurveyPage>(pageCount).fill(UNREAD);
  const taggedText: Survey["taggedText"] = [];
  for (const { index, tagged, ...page } of parts.flatMap((part) => part.pages).sort((a, b) => a.index - b.index)) {
    pages[index] = page;
    for (const element of tagged) taggedText.push(element);
  }
  for (const font of fontsWhoseMarksFollow(glyphs, packedWords)) fonts[font].marksFollow = true;
  return { fonts, glyphs, packedWords, pages, taggedText };
}
