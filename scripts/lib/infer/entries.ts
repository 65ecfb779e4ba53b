import { type Entry, keyOf, UNKNOWN } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";
import type { Verdict } from "./types.ts";

/** A verdict's entries by glyph id. */
export function entriesOf({ glyphs }: Survey, { maps }: Verdict): Entry[] {
  return glyphs.map(({ font, code }) => maps[font].get(keyOf(code)) ?? UNKNOWN);
}
