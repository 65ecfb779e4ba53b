import { type PdfDict, type PdfValue, resolve } from "../pdf/objects.ts";
import type { FontFacts } from "./types.ts";

// Font flags (ISO 32000-2 §9.8.2).
const FIXED_PITCH = 1 << 0;
const ITALIC = 1 << 6;
const FORCE_BOLD = 1 << 18;

// Names say more than descriptors do. TeX's have codes of their own, as in CMBX10, SFTI1000 and CMTT10.
const BOLD_NAME = /bold|black|heavy|demi(?!light)|-Medi(Ital)?$|Kp-.*Medium|(\+|^)(CM|SF|EC)(SS)?(BX|B\d|MIB|SX)/i;
const BOLD_SUFFIX = /[-.,](Bd|BdIt|BdCn|Blk|B|BI|Sb|Smbd)(\+\w+)?$|(Libertine|Biolinum)\w?[BZ]I?$/;
const ITALIC_NAME = /ital|obli|slant|kursiv|(\+|^)(CM|SF|EC)(BX)?(TI|MI|SL|BI)B?\d/i;
const ITALIC_SUFFIX = /[-.,]\w*It$|[-.,]B?I(\+\w+)?$/;
const MONOSPACED_NAME = /mono(?!type)|courier|consol|menlo|typewriter|NimbusMon|(\+|^)(CM|SF|EC)(SL|I)?TT\d/i;

/** Nearly every glyph of a monospaced font has one width; so do the figures of any font, hence the least number. */
function hasOneWidth(dict: PdfDict): boolean {
  const widths = dict.get("Widths");
  if (!Array.isArray(widths)) return false;
  const isSet = (width: PdfValue): boolean => resolve(width) !== 0;
  const first = resolve(widths.find(isSet));
  return widths.every((width) => !isSet(width) || resolve(width) === first) && widths.filter(isSet).length > 15;
}

function within(value: number, least: number, most: number, otherwise: number): number {
  return value >= least && value <= most ? value : otherwise;
}

export function readStyle(
  dict: PdfDict,
  baseFont: string,
): Pick<FontFacts, "bold" | "italic" | "monospaced" | "ascent" | "descent"> {
  const descriptor = dict.dict("FontDescriptor");
  const number = (key: string): number => descriptor?.number(key) ?? 0;
  const flags = number("Flags");
  return {
    bold:
      BOLD_NAME.test(baseFont) || BOLD_SUFFIX.test(baseFont) || number("FontWeight") >= 600 || !!(flags & FORCE_BOLD),
    italic:
      ITALIC_NAME.test(baseFont) ||
      ITALIC_SUFFIX.test(baseFont) ||
      !!(flags & ITALIC) ||
      Math.abs(number("ItalicAngle")) > 4,
    monospaced: MONOSPACED_NAME.test(baseFont) || (dict.get("Widths") ? hasOneWidth(dict) : !!(flags & FIXED_PITCH)),
    ascent: within(number("Ascent") / 1000, 0.55, 1.2, 0.8),
    descent: -within(Math.abs(number("Descent")) / 1000, 0.1, 0.5, 0.2),
  };
}
