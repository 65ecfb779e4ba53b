// Truth, equality and order of terms (SPARQL 1.1 Query §17.2.2, §17.3, §15.1). `undefined` is a type error.
import type { Term } from "@rdfjs/types";
import { dateOf, isPlainString, isString, parseBoolean, xsdTypeOf } from "./datatypes.ts";
import { compareNumbers, type Numeric, numberOf, numericTypeOf } from "./numbers.ts";

/** What a literal stands for. Only values of one kind can be compared. */
type Value =
  | { kind: "number"; value: Numeric }
  | { kind: "string"; value: string }
  | { kind: "boolean" | "date" | "dateTime"; value: number };

const TERM_TYPES = [undefined, "BlankNode", "NamedNode", "Literal"];
const values = new WeakMap<Term, Value | undefined>();

function parse(term: Term): Value | undefined {
  if (isPlainString(term)) return { kind: "string", value: term.value };
  const number = numberOf(term);
  if (number) return { kind: "number", value: number };
  const kind = xsdTypeOf(term);
  if (kind !== "boolean" && kind !== "date" && kind !== "dateTime") return undefined;
  const value = kind === "boolean" ? parseBoolean(term.value) : dateOf(term)?.instant;
  return value === undefined ? undefined : { kind, value: Number(value) };
}

/** Sorting asks for each many times. */
function valueOfTerm(term: Term): Value | undefined {
  return values.getOrInsertComputed(term, parse);
}

/** By code point, which UTF-16 is not ordered by. */
function compareText(a: string, b: string): number {
  if (/[\ud800-\udbff]/.test(a + b)) return Buffer.compare(Buffer.from(a), Buffer.from(b));
  return a === b ? 0 : a < b ? -1 : 1;
}

/** The effective boolean value. */
export function truthOf(term: Term | undefined): boolean | undefined {
  if (!term || isString(term)) return term && term.value !== "";
  if (xsdTypeOf(term) === "boolean") return parseBoolean(term.value) ?? false;
  return numericTypeOf(term) && Boolean(numberOf(term)?.value);
}

/** For `<` and its kin: negative, zero, positive or NaN. */
export function compare(left: Term, right: Term): number | undefined {
  const [a, b] = [valueOfTerm(left), valueOfTerm(right)];
  if (!a || a.kind !== b?.kind) return undefined;
  if (a.kind === "number") return compareNumbers(a.value, b.value as Numeric);
  return a.kind === "string" ? compareText(a.value, b.value as string) : a.value - (b.value as number);
}

/** Literals of an unknown datatype may be equal although they are spelled differently. */
export function equal(a: Term, b: Term): boolean | undefined {
  const sign = compare(a, b);
  if (sign !== undefined) return sign === 0;
  if (a.equals(b)) return true;
  if ([a, b].some((term) => term.termType !== "Literal" || term.language)) return false;
  return valueOfTerm(a) && valueOfTerm(b) ? false : undefined;
}

/** ORDER BY's order, which is total. Dates and times are sorted together, as pages give both for one property. */
export function order(a: Term | undefined, b: Term | undefined): number {
  const byType = TERM_TYPES.indexOf(a?.termType) - TERM_TYPES.indexOf(b?.termType);
  if (byType !== 0 || !a || !b) return byType;
  const [x, y] = [valueOfTerm(a), valueOfTerm(b)];
  const [first, second] = [x, y].map((value) => (value?.kind === "date" ? "dateTime" : (value?.kind ?? "string")));
  if (first !== second) return compareText(first, second);
  if (first === "string") return compareText(a.value, b.value);
  return (first === "dateTime" ? Number(x?.value) - Number(y?.value) : compare(a, b)) || 0;
}
