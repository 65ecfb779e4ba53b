import type { Survey } from "../../read/survey/types.ts";

/** So many different glyphs side by side make a word, and not a symbol among other text. */
const WORD = 4;

/** The fonts with an open glyph that stands in a word, among glyphs of its own font or other open ones. */
export function proseFonts({ glyphs, words }: Survey, isOpen: (id: number) => boolean): Set<number> {
  const fonts = new Set<number>();
  for (const word of words) {
    for (let at = 0; at < word.glyphs.length && word.glyphs.length >= WORD; at++) {
      const { font } = glyphs[word.glyphs[at]];
      if (fonts.has(font) || !isOpen(word.glyphs[at])) continue;
      const near = word.glyphs.slice(Math.max(0, at - WORD + 1), at + WORD);
      if (new Set(near.filter((id) => glyphs[id].font === font || isOpen(id))).size >= WORD) fonts.add(font);
    }
  }
  return fonts;
}
