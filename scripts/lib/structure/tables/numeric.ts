import { asciiDigits } from "../page/patterns.ts";

export interface Numeric {
  is_numeric: boolean;
  value: number | null;
  negative: boolean;
  format: "plain" | "currency" | "percent" | "parentheses" | null;
}

const NONE: Numeric = { is_numeric: false, value: null, negative: false, format: null };
const AMOUNT = /^(\()?([-+−–])? ?(\p{Sc})? ?(\()?([-+−–])?([\d.,][\d.,' ]*?) ?(%|\p{Sc})?(\))?(%)?$/u;
/** In threes, or in the Indian way. */
const POINT_DECIMAL = /^(?:\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/;
const COMMA_DECIMAL = /^(?:\d+|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?$/;

/** The number that a cell holds, in the digits of any script. `1,234` and `1.234` are read as in English. */
export function numericHint(text: string): Numeric {
  if (text.length > 40) return NONE;
  const plain = asciiDigits(text.normalize("NFC"))
    .replace(/\s/g, " ")
    .replaceAll("٫", ".")
    .replaceAll("٬", ",")
    .replace("٪", "%");
  const match = AMOUNT.exec(plain.trim());
  if (!match) return NONE;
  const [, outer, sign, currency, inner, innerSign, digits, unit, close, percent] = match;
  if (Boolean(outer ?? inner) !== Boolean(close)) return NONE;
  let size: number;
  if (POINT_DECIMAL.test(digits)) size = Number(digits.replace(/[,' ]/g, ""));
  else if (COMMA_DECIMAL.test(digits)) size = Number(digits.replace(/[.' ]/g, "").replace(",", "."));
  else return NONE;
  const negative = Boolean(close) || (sign ?? innerSign ?? "+") !== "+";
  const format =
    (unit ?? percent) === "%" ? "percent" : (currency ?? unit) ? "currency" : close ? "parentheses" : "plain";
  return { is_numeric: true, value: negative && size > 0 ? -size : size, negative, format };
}
