// XSD's numbers, and their arithmetic (XPath Functions §4.2). Integers and decimals are exact, so that prices add up.
import type { Literal, Term } from "@rdfjs/types";
import { typed, xsdTypeOf } from "./datatypes.ts";

/** Each is promoted to the next. */
export const NUMERIC_TYPES = ["integer", "decimal", "float", "double"] as const;
type NumericType = (typeof NUMERIC_TYPES)[number];

/** An exact value is a multiple of 10^-18, the precision that XSD asks for. */
export type Numeric = { type: NumericType; value: bigint | number };

const PLACES = 18;
const ONE = 10n ** BigInt(PLACES);
const INTEGER_TYPE = /^(integer|(nonPositive|negative|nonNegative|positive)Integer|(unsigned)?(long|int|short|byte))$/i;
const FLOATING = /^([+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|[+-]?INF|NaN)$/i;

export function numericTypeOf(term: Term): NumericType | undefined {
  const name = xsdTypeOf(term) ?? "";
  return INTEGER_TYPE.test(name) ? "integer" : NUMERIC_TYPES.find((type) => type === name);
}

export function parseNumber(text: string, type: NumericType): Numeric | undefined {
  if (type === "float" || type === "double")
    return FLOATING.test(text) ? { type, value: Number(text.replace("INF", "Infinity")) } : undefined;
  const [, sign, whole, point, fraction = ""] = /^([+-]?)(?=\.?\d)(\d*)(\.(\d*))?$/.exec(text) ?? [];
  if (whole === undefined || (point && type === "integer")) return undefined;
  return { type, value: BigInt(sign + whole + fraction.slice(0, PLACES).padEnd(PLACES, "0")) };
}

export function numberOf(term: Term): Numeric | undefined {
  const type = numericTypeOf(term);
  return type && parseNumber(term.value, type);
}

function textOf({ type, value }: Numeric): string {
  if (typeof value === "number") {
    const isShort = (digits: number): boolean => Math.fround(Number(value.toPrecision(digits))) === Math.fround(value);
    const shown = type === "float" ? Number(value.toPrecision([6, 7, 8].find(isShort) ?? 9)) : value;
    return String(shown).replace("Infinity", "INF");
  }
  const digits = String(value < 0n ? -value : value).padStart(PLACES + 1, "0");
  const fraction = digits.slice(-PLACES).replace(/0+$/, "");
  return `${value < 0n ? "-" : ""}${digits.slice(0, -PLACES)}${fraction && `.${fraction}`}`;
}

export function numberTerm(number: Numeric): Literal {
  return typed(textOf(number), number.type);
}

export function integer(value: number): Literal {
  return typed(String(value), "integer");
}

export function floatOf(number: Numeric): number {
  return typeof number.value === "number" ? number.value : Number(textOf(number));
}

/** Nothing, for an infinity that is to be exact. */
export function convert(number: Numeric, type: NumericType): Numeric | undefined {
  if (type === "float" || type === "double") return { type, value: floatOf(number) };
  const { value } = number;
  const plain = (float: number): string =>
    float.toLocaleString("en", { useGrouping: false, maximumFractionDigits: PLACES });
  const exact = typeof value === "bigint" ? value : (parseNumber(plain(value), "decimal")?.value as bigint | undefined);
  return exact === undefined ? undefined : { type, value: type === "integer" ? exact - (exact % ONE) : exact };
}

/** Negative, zero or positive; NaN if either is. */
export function compareNumbers(a: Numeric, b: Numeric): number {
  const [x, y] = typeof a.value === typeof b.value ? [a.value, b.value] : [floatOf(a), floatOf(b)];
  return x === y ? 0 : x < y ? -1 : x > y ? 1 : Number.NaN;
}

export function calculate(operator: "+" | "-" | "*" | "/", left: Term, right: Term): Literal | undefined {
  const [a, b] = [numberOf(left), numberOf(right)];
  if (!a || !b) return undefined;
  const least: NumericType = operator === "/" ? "decimal" : "integer";
  const type = NUMERIC_TYPES.findLast((each) => [a.type, b.type, least].includes(each)) ?? least;
  if (typeof a.value === "number" || typeof b.value === "number") {
    const [x, y] = [floatOf(a), floatOf(b)];
    return numberTerm({ type, value: { "+": x + y, "-": x - y, "*": x * y, "/": x / y }[operator] });
  }
  const [x, y] = [a.value, b.value];
  if (operator === "/") return y === 0n ? undefined : numberTerm({ type, value: (x * ONE) / y });
  return numberTerm({ type, value: { "+": x + y, "-": x - y, "*": (x * y) / ONE }[operator] });
}

/** Half goes up, as in `Math.round`. */
export function unary(name: "abs" | "floor" | "ceil" | "round", term: Term): Literal | undefined {
  const number = numberOf(term);
  if (!number) return undefined;
  const { type, value } = number;
  if (typeof value === "number") return numberTerm({ type, value: Math[name](value) });
  if (name === "abs") return numberTerm({ type, value: value < 0n ? -value : value });
  const raised = value + { floor: 0n, ceil: ONE - 1n, round: ONE / 2n }[name];
  return numberTerm({ type, value: raised - (((raised % ONE) + ONE) % ONE) });
}
