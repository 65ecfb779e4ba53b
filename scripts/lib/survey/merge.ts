import { familyName, fontId } from "./font-id.ts";
import { wordKey } from "./lexicon.ts";
import { fontsWhoseMarksFollow } from "./mark-order.ts";
import type { SurveyPart } from "./part.ts";
import type { Survey, SurveyFont, SurveyGlyph, SurveyPage, SurveyWord } from "./types.ts";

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

/** The word under other glyph ids. */
export function renumber(word: SurveyWord, ids: readonly number[]): SurveyWord {
  const joiners = word.joiners?.map(({ at, glyph }) => ({ at, glyph: ids[glyph] }));
  return {
    glyphs: word.glyphs.map((glyph) => ids[glyph]),
    spans: word.spans,
    joiners,
    count: word.count,
    page: word.page,
    offsets: word.offsets,
  };
}

/** Joins the parts under ids that do not depend on how the pages were shared out. Pages in no part are empty. */
export function mergeParts(parts: SurveyPart[], pageCount: number): Omit<Survey, "language" | "storedMaps"> {
  const { fonts, glyphs } = mergeFonts(parts);
  const find = glyphFinder({ fonts, glyphs });
  const words: SurveyWord[] = [];
  const byKey = new Map<string, number>();
  const distinctAlready = parts.length === 1 && fonts.every((font) => font.keys.length === 1);
  const unread: SurveyPage = {
    words: new Int32Array(0),
    lines: new Float32Array(0),
    scanned: false,
    images: [],
    unsoundText: false,
    problems: [],
  };
  const pages = new Array<SurveyPage>(pageCount).fill(unread);
  const taggedText: Survey["taggedText"] = [];
  const sources = parts.flatMap((part) => {
    const glyphIds = part.glyphs.map((glyph) => find(part.fonts[glyph.font].keys[0], glyph.code));
    const wordIds = new Int32Array(part.words.length).fill(-1);
    return part.pages.map((page) => ({ part, page, glyphIds, wordIds }));
  });
  for (const { part, page, glyphIds, wordIds } of sources.sort((a, b) => a.page.index - b.page.index)) {
    const ids = page.words;
    for (let at = 0; at < ids.length; at++) {
      const local = ids[at];
      if (wordIds[local] < 0) {
        const word = renumber(part.words[local], glyphIds);
        const key = distinctAlready ? "" : wordKey(word);
        const known = byKey.get(key);
        if (known !== undefined) words[known].count += word.count;
        wordIds[local] = known ?? words.push(word) - 1;
        if (!distinctAlready) byKey.set(key, wordIds[local]);
      }
      ids[at] = wordIds[local];
    }
    const { index, tagged, ...surveyed } = page;
    pages[index] = surveyed;
    for (const { text, words: covered } of tagged) taggedText.push({ text, words: covered.map((id) => wordIds[id]) });
  }
  for (const font of fontsWhoseMarksFollow(glyphs, words)) fonts[font].marksFollow = true;
  return { fonts, glyphs, words, pages, taggedText };
}
