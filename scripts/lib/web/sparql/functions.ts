// The operators, functions and casts that need all their arguments (SPARQL 1.1 Query §17.3 to §17.5).
import { hash, randomUUID } from "node:crypto";
import type { Literal, Term } from "@rdfjs/types";
import { DataFactory } from "n3";
import { percentEncodeOctets } from "../crawl/urls.ts";
import { XSD } from "../rdf/vocabulary.ts";
import { compare, equal, truthOf } from "./compare.ts";
import {
  boolean,
  type DateParts,
  dateOf,
  isPlainString,
  isString,
  parseBoolean,
  typed,
  xsdTypeOf,
} from "./datatypes.ts";
import {
  calculate,
  convert,
  floatOf,
  integer,
  NUMERIC_TYPES,
  numberOf,
  numberTerm,
  parseNumber,
  unary,
} from "./numbers.ts";
import { regexFor } from "./regex.ts";

const { literal, namedNode } = DataFactory;

/** Anything but a term is a type error. */
type Result = Term | false | undefined;
type Operator = (...args: Term[]) => Result;

export function known(value: boolean | undefined): Literal | undefined {
  return value === undefined ? undefined : boolean(value);
}

function table<Name extends string>(names: readonly Name[], make: (name: Name) => Operator): Record<string, Operator> {
  return Object.fromEntries(names.map((name) => [name, make(name)]));
}

function comparison(holds: (sign: number) => boolean): Operator {
  return (a, b) => {
    const sign = compare(a, b);
    return sign !== undefined && boolean(holds(sign));
  };
}

/** A function of a string, whose result keeps the language. */
function textual(change: (text: string, ...rest: Term[]) => string | undefined): Operator {
  return (term, ...rest) => {
    if (!isString(term)) return undefined;
    const text = change(term.value, ...rest);
    return text !== undefined && literal(text, term.language || undefined);
  };
}

/** §17.4.3.1.1: the second string has no language, or that of the first. */
function search(find: (text: string, part: string, language?: string) => Term): Operator {
  return (a, b) =>
    isString(a) &&
    isString(b) &&
    (!b.language || a.language === b.language) &&
    find(a.value, b.value, a.language || undefined);
}

function dated(read: (date: DateParts) => Result): Operator {
  return (term) => {
    const date = dateOf(term);
    return date && read(date);
  };
}

function regexOf(pattern: Term, flags: Term = literal("")): RegExp | undefined {
  return [pattern, flags].every(isPlainString) ? regexFor(pattern.value, flags.value) : undefined;
}

function replace(text: string, pattern: Term, replacement: Term, flags?: Term): string | undefined {
  const regex = regexOf(pattern, flags);
  if (!regex || "".match(regex) || !isPlainString(replacement)) return undefined;
  const spelled: Record<string, string> = { $0: "$&", "\\$": "$$", "\\\\": "\\" };
  return text.replace(
    regex,
    replacement.value.replace(/\$0|\\[$\\]/g, (part) => spelled[part]),
  );
}

/** Counted in characters from 1. */
function substring(text: string, ...bounds: Term[]): string | undefined {
  const numbers = bounds.map(numberOf).filter((number) => number !== undefined);
  if (numbers.length < bounds.length) return undefined;
  const [start, length = Number.POSITIVE_INFINITY] = numbers.map((number) => Math.round(floatOf(number)));
  return [...text].slice(Math.max(start - 1, 0), Math.max(start - 1 + length, 0)).join("");
}

function concat(...terms: Term[]): Result {
  if (!terms.every(isString)) return undefined;
  const languages = [...new Set(terms.map(({ language }) => language))];
  return literal(terms.map(({ value }) => value).join(""), (languages.length === 1 && languages[0]) || undefined);
}

function timeZone({ zone, zoneMinutes }: DateParts): Result {
  const [hours, minutes] = [Math.floor(Math.abs(zoneMinutes) / 60), Math.abs(zoneMinutes) % 60];
  const parts = `${hours ? `${hours}H` : ""}${minutes ? `${minutes}M` : ""}` || "0S";
  return zone !== "" && typed(`${zoneMinutes < 0 ? "-" : ""}PT${parts}`, "dayTimeDuration");
}

function castToNumber(type: (typeof NUMERIC_TYPES)[number]): Operator {
  return (term) => {
    const source = numberOf(xsdTypeOf(term) === "boolean" ? integer(Number(parseBoolean(term.value))) : term);
    const number = isPlainString(term) ? parseNumber(term.value.trim(), type) : source && convert(source, type);
    return number && numberTerm(number);
  };
}

/** Unlike STR, this gives a value's canonical form. */
function castToString(term: Term): Result {
  const number = numberOf(term);
  const truth = xsdTypeOf(term) === "boolean" ? parseBoolean(term.value) : undefined;
  return term.termType !== "BlankNode" && literal(number ? numberTerm(number).value : String(truth ?? term.value));
}

function castToDate(type: "date" | "dateTime"): Operator {
  return (term) => {
    const date = dateOf(term);
    const day = date?.fields.slice(0, 3).join("-");
    const text =
      date && xsdTypeOf(term) !== type ? `${day}${type === "date" ? "" : "T00:00:00"}${date.zone}` : term.value;
    const cast = typed(text.trim(), type);
    return (date || isPlainString(term)) && dateOf(cast) && cast;
  };
}

const DATE_FIELDS = ["year", "month", "day", "hours", "minutes"];

/** By the parser's name for each, or its IRI. */
export const FUNCTIONS: Record<string, Operator> = {
  "!": (a) => truthOf(a) !== undefined && boolean(!truthOf(a)),
  "=": (a, b) => known(equal(a, b)),
  "!=": (a, b) => equal(a, b) !== undefined && boolean(!equal(a, b)),
  "<": comparison((sign) => sign < 0),
  ">": comparison((sign) => sign > 0),
  "<=": comparison((sign) => sign <= 0),
  ">=": comparison((sign) => sign >= 0),
  ...table(["+", "-", "*", "/"], (operator) => (a, b) => calculate(operator, a, b)),
  UPLUS: (a) => numberOf(a) && a,
  UMINUS: (a) => calculate("*", integer(-1), a),
  ...table(["abs", "floor", "ceil", "round"], (name) => (a) => unary(name, a)),
  rand: () => numberTerm({ type: "double", value: Math.random() }),

  sameterm: (a, b) => boolean(a.equals(b)),
  ...table(["isiri", "isuri"], () => (a) => boolean(a.termType === "NamedNode")),
  isblank: (a) => boolean(a.termType === "BlankNode"),
  isliteral: (a) => boolean(a.termType === "Literal"),
  isnumeric: (a) => boolean(numberOf(a) !== undefined),
  str: (a) => a.termType !== "BlankNode" && literal(a.value),
  lang: (a) => a.termType === "Literal" && literal(a.language),
  datatype: (a) => a.termType === "Literal" && a.datatype,
  strdt: (a, type) => isPlainString(a) && type.termType === "NamedNode" && literal(a.value, type),
  strlang: (a, tag) => isPlainString(a) && isPlainString(tag) && tag.value !== "" && literal(a.value, tag.value),
  uuid: () => namedNode(`urn:uuid:${randomUUID()}`),
  struuid: () => literal(randomUUID()),

  strlen: (a) => isString(a) && integer([...a.value].length),
  substr: textual(substring),
  ucase: textual((text) => text.toUpperCase()),
  lcase: textual((text) => text.toLowerCase()),
  replace: textual(replace),
  concat,
  strstarts: search((text, part) => boolean(text.startsWith(part))),
  strends: search((text, part) => boolean(text.endsWith(part))),
  contains: search((text, part) => boolean(text.includes(part))),
  strbefore: search((text, part, language) =>
    text.includes(part) ? literal(text.slice(0, text.indexOf(part)), language) : literal(""),
  ),
  strafter: search((text, part, language) =>
    text.includes(part) ? literal(text.slice(text.indexOf(part) + part.length), language) : literal(""),
  ),
  encode_for_uri: (a) =>
    isString(a) && literal(percentEncodeOctets(Buffer.from(a.value).toString("latin1"), /[^\w\-.~]/g)),
  langmatches: search((tag, range) =>
    boolean(range === "*" ? tag !== "" : `${tag}-`.toLowerCase().startsWith(`${range}-`.toLowerCase())),
  ),
  regex: (a, pattern, flags) => {
    const regex = regexOf(pattern, flags);
    return regex && isString(a) && boolean(a.value.search(regex) >= 0);
  },
  ...table(
    ["md5", "sha1", "sha256", "sha384", "sha512"],
    (name) => (a) => isPlainString(a) && literal(hash(name, a.value)),
  ),

  ...table(DATE_FIELDS, (name) => dated(({ fields }) => integer(Number(fields[DATE_FIELDS.indexOf(name)])))),
  seconds: dated(({ fields }) => castToNumber("decimal")(literal(fields[5]))),
  tz: dated(({ zone }) => literal(zone)),
  timezone: dated(timeZone),

  ...Object.fromEntries(NUMERIC_TYPES.map((type) => [XSD + type, castToNumber(type)])),
  [`${XSD}boolean`]: (a) =>
    known(isPlainString(a) ? parseBoolean(a.value.trim()) : isString(a) ? undefined : truthOf(a)),
  [`${XSD}string`]: castToString,
  [`${XSD}date`]: castToDate("date"),
  [`${XSD}dateTime`]: castToDate("dateTime"),
};
