// Entries for whole words: what a person typed, or OCR read, for exactly these glyphs between two spaces.

import { remember } from "../base/memo.ts";
import { type Entry, type FontMap, isWordKey, type KeyPart, partsOf, wordKey } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";

type Glyphs = Pick<Survey, "fonts" | "glyphs">;

/** The key of a word, or of several from left to right, and the font in whose map it stands: that of its first glyph. */
export function wordKeyOf({ fonts, glyphs }: Glyphs, ...words: (readonly number[])[]): { font: number; key: string } {
  const { font } = glyphs[words[0][0]];
  const partOf = (id: number): KeyPart => ({
    code: glyphs[id].code,
    font: glyphs[id].font === font ? undefined : fonts[glyphs[id].font].id,
  });
  return { font, key: wordKey(...words.map((ids) => ids.map(partOf))) };
}

const idsOf = remember(
  ({ fonts, glyphs }: Glyphs) => new Map(glyphs.map(({ font, code }, id) => [`${fonts[font].id} ${code}`, id])),
);

/** The glyph ids of each word of any key of a font's map. It has none if the document lacks one of them. */
export function wordsOfKey(survey: Glyphs, font: number, key: string): number[][] {
  const idOf = (part: KeyPart): number => idsOf(survey).get(`${part.font ?? survey.fonts[font].id} ${part.code}`) ?? -1;
  const words = partsOf(key).map((parts) => parts.map(idOf));
  return words.flat().includes(-1) ? [] : words;
}

export interface WordEntry {
  font: number;
  key: string;
  words: number[][];
  entry: Entry;
}

/** The entries for whole words whose glyphs the document has. */
export function wordEntries(survey: Glyphs, maps: readonly FontMap[]): WordEntry[] {
  const found: WordEntry[] = [];
  maps.forEach((map, font) => {
    for (const [key, entry] of map) {
      const words = isWordKey(key) ? wordsOfKey(survey, font, key) : [];
      if (words.length > 0) found.push({ font, key, words, entry });
    }
  });
  return found;
}
