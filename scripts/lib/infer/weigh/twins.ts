// Which glyphs of a document are one glyph, as in the subsets of a font, and so share their evidence.

import { remember } from "../../base/memo.ts";
import type { Survey } from "../../read/survey/types.ts";

/** An outline of so few numbers is a bar or a dot, which serves several characters, as l and alef. */
const PLAIN = 48;

/** By glyph id, the first glyph that has its outline and must have its text. */
export const firstTwins = remember(({ fonts, glyphs }: Survey): number[] => {
  const seen = new Set<string>();
  const twiceInOneFont = new Set<number>();
  for (const { font, shape } of glyphs) {
    if (seen.has(`${font} ${shape}`)) twiceInOneFont.add(shape);
    seen.add(`${font} ${shape}`);
  }
  const firsts = new Map<string, number>();
  return glyphs.map(({ font, shape, outline, glyphIndex, code }, id) => {
    if (!shape || !outline) return id;
    const isAmbiguous = outline.length <= PLAIN || twiceInOneFont.has(shape);
    return firsts.getOrInsert(isAmbiguous ? `${shape} ${fonts[font].name} ${glyphIndex ?? code}` : `${shape}`, id);
  });
});
