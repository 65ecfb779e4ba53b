// Entries for whole words: what a person typed, or OCR read, for exactly these glyphs between two spaces.

import { type Entry, type FontMap, isWordKey, keyOf, partsOf, wordKey } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";

type Glyphs = Pick<Survey, "fonts" | "glyphs">;

/** The key of a word, and the font in whose map it stands: that of its first glyph. */
export function wordKeyOf({ fonts, glyphs }: Glyphs, ids: readonly number[]): { font: number; key: string } {
  const { font } = glyphs[ids[0]];
  const parts = ids.map((id) => ({
    code: glyphs[id].code,
    font: glyphs[id].font === font ? undefined : fonts[glyphs[id].font].id,
  }));
  return { font, key: wordKey(parts) };
}

/** Finds the glyph ids of any key of a font's map, or undefined if the document lacks one of them. */
export function glyphsByKey({ fonts, glyphs }: Glyphs): (font: number, key: string) => number[] | undefined {
  const ids = new Map(glyphs.map(({ font, code }, id) => [`${fonts[font].id} ${keyOf(code)}`, id]));
  return (font, key) => {
    const found = partsOf(key).map((part) => ids.get(`${part.font ?? fonts[font].id} ${keyOf(part.code)}`) ?? -1);
    return found.includes(-1) ? undefined : found;
  };
}

/** Each entry for a whole word, with the word's glyph ids. */
export function wordEntries(survey: Glyphs, maps: readonly FontMap[]): { glyphs: number[]; entry: Entry }[] {
  const found: { glyphs: number[]; entry: Entry }[] = [];
  let glyphsOf: ReturnType<typeof glyphsByKey> | undefined;
  maps.forEach((map, font) => {
    for (const [key, entry] of map) {
      if (!isWordKey(key)) continue;
      glyphsOf ??= glyphsByKey(survey);
      const glyphs = glyphsOf(font, key);
      if (glyphs) found.push({ glyphs, entry });
    }
  });
  return found;
}
