import { UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { TableWord } from "../../read/survey/word-table.ts";
import { hasRightToLeft } from "../../unicode/bidi.ts";

/** A word, glyph by glyph as the PDF itself names them. */
export function claimedText({ glyphs, packedWords }: Survey, word: number): string {
  const claims = new TableWord(packedWords, word).glyphs.map((id) => glyphs[id].claims[0]?.text ?? UNKNOWN_TEXT);
  return (hasRightToLeft(claims.join("")) ? claims.reverse() : claims).join("");
}
