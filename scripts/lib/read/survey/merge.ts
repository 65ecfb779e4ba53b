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

/** A font with the glyphs that it draws, by rising code. */
interface Drawn {
  font: SurveyPart["fonts"][number];
  glyphs: SurveyGlyph[];
}

/** Adds a font to those filed under `key`. Of two glyphs with one code the first stays, with the count of both. */
function fileUnder(all: Map<string, Drawn>, key: string, drawn: Drawn): void {
  const known = all.get(key);
  if (!known) {
    all.set(key, drawn);
    return;
  }
  known.font.keys = [...new Set([...known.font.keys, ...drawn.font.keys])];
  known.font.problems = [...new Set([...known.font.problems, ...drawn.font.problems])];
  const glyphs: SurveyGlyph[] = [];
  for (const glyph of known.glyphs.concat(drawn.glyphs).sort(byCode)) {
    if (glyphs.at(-1)?.code === glyph.code) glyphs[glyphs.length - 1].count += glyph.count;
    else glyphs.push(glyph);
  }
  known.glyphs = glyphs;
}

function byCode(a: SurveyGlyph, b: SurveyGlyph): number {
  return a.code - b.code;
}

/** Font dictionaries that draw the same codes with the same outlines are one font. It takes over the parts' glyphs. */
function mergeFonts(parts: SurveyPart[], documentHash: () => string): Pick<Survey, "fonts" | "glyphs"> {
  const byKey = new Map<string, Drawn>();
  for (const part of parts) {
    const drawn = part.fonts.map((font): Drawn => ({ font, glyphs: [] }));
    // A glyph that is always hidden counts for FONT, which stays the same if a box is laid on the text, and for nothing else.
    for (const [id, glyph] of part.glyphs.entries())
      if (glyph.count > 0 || part.hidden.has(id)) drawn[glyph.font].glyphs.push(glyph);
    for (const each of drawn) if (each.glyphs.sort(byCode).length > 0) fileUnder(byKey, each.font.keys[0], each);
  }
  const byId = new Map<string, Drawn>();
  for (const [, { font, glyphs: all }] of [...byKey].sort(byName)) {
    const shown = all.filter(({ count }) => count > 0);
    if (shown.length > 0) fileUnder(byId, fontId(font.baseFont, all, documentHash), { font, glyphs: shown });
  }
  const glyphs: SurveyGlyph[] = [];
  const fonts = [...byId].sort(byName).map(([id, { font, glyphs: own }], index): SurveyFont => {
    for (const glyph of own) glyph.font = index;
    const ids = own.map((glyph) => glyphs.push(glyph) - 1);
    font.problems.sort();
    return Object.assign(font, { id, name: familyName(font.baseFont), glyphs: ids, marksFollow: false });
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
  const byKey = new Map<string, number[]>();
  for (const font of fonts) for (const key of font.keys) byKey.set(key, font.glyphs);
  return (key, code) => {
    const ids = byKey.get(key) ?? [];
    for (let low = 0, high = ids.length; low < high; ) {
      const middle = (low + high) >> 1;
      const found = glyphs[ids[middle]].code;
      if (found === code) return ids[middle];
      if (found < code) low = middle + 1;
      else high = middle;
    }
    return -1;
  };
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
function keptWords({ words }: SurveyPart, glyphIds: Int32Array, glyphCount: number): PackedWords | undefined {
  if (glyphIds.reduce((drawn, id) => (id < 0 ? drawn : drawn + 1), 0) > glyphCount) return undefined;
  const { glyphs, annotations } = words;
  for (let at = 0; at < glyphs.length; at++) glyphs[at] = glyphIds[glyphs[at]];
  for (const [id, each] of annotations) annotations.set(id, renumbered(each, glyphIds));
  return words;
}

/** Joins the parts under ids that do not depend on how the pages were shared out. Pages in no part are empty. */
export function mergeParts(
  parts: SurveyPart[],
  pageCount: number,
  documentHash: () => string,
): Omit<Survey, "words" | "encrypted" | "language" | "storedMaps"> {
  const fontKeys = parts.map((part) => part.glyphs.map((glyph) => part.fonts[glyph.font].keys[0]));
  const { fonts, glyphs } = mergeFonts(parts, documentHash);
  const find = glyphFinder({ fonts, glyphs });
  const glyphIds = parts.map(
    (part, index) => new Int32Array(part.glyphs.map((glyph, id) => find(fontKeys[index][id], glyph.code))),
  );
  const packedWords =
    (parts.length === 1 && keptWords(parts[0], glyphIds[0], glyphs.length)) || mergeWords(parts, glyphIds);
  const pages = new Array<SurveyPage>(pageCount).fill(UNREAD);
  const taggedText: Survey["taggedText"] = [];
  for (const { index, tagged, ...page } of parts.flatMap((part) => part.pages).sort((a, b) => a.index - b.index)) {
    pages[index] = page;
    for (const element of tagged) taggedText.push(element);
  }
  for (const font of fontsWhoseMarksFollow(glyphs, packedWords)) fonts[font].marksFollow = true;
  return { fonts, glyphs, packedWords, pages, taggedText };
}
