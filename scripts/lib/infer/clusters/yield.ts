// Tells when reading more words of a long document would no longer pay.

import type { Survey } from "../../read/survey/types.ts";
import type { KeyTable } from "./key-table.ts";

/** Of the words printed in the fonts. */
const NEGLIGIBLE = 0.005;
/** The words that the next round may change though the last changed none. So a few pages are always read on. */
const UNFORESEEN = 10;

/** A function that tells whether the table has changed enough of the fonts' words since it was last asked. */
export function yieldMeter({ words, glyphs }: Survey, fonts: ReadonlySet<number>, table: KeyTable): () => boolean {
  const own = words.filter((word) => word.glyphs.some((id) => fonts.has(glyphs[id].font)));
  const printed = own.reduce((sum, { count }) => sum + count, 0);
  const read = (): string[] => own.map((word) => table.piecesOf(word.glyphs).join(""));
  let texts = read();
  return () => {
    const before = texts;
    texts = read();
    const changed = own.reduce((sum, { count }, at) => sum + (texts[at] === before[at] ? 0 : count), 0);
    return changed + UNFORESEEN >= NEGLIGIBLE * printed;
  };
}
