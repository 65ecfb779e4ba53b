// The literals of XSD's strings, booleans and dates.
import type { Literal, Term } from "@rdfjs/types";
import { DataFactory } from "n3";
import { XSD } from "../rdf/vocabulary.ts";

const { literal, namedNode } = DataFactory;

/** Such as "integer". */
export function xsdTypeOf(term: Term): string | undefined {
  const datatype = term.termType === "Literal" ? term.datatype.value : "";
  return datatype.startsWith(XSD) ? datatype.slice(XSD.length) : undefined;
}

export function typed(text: string, type: string): Literal {
  return literal(text, namedNode(XSD + type));
}

export function boolean(value: boolean): Literal {
  return typed(String(value), "boolean");
}

export function isPlainString(term: Term): boolean {
  return xsdTypeOf(term) === "string";
}

/** With or without a language. */
export function isString(term: Term): term is Literal {
  return term.termType === "Literal" && (term.language !== "" || isPlainString(term));
}

export function parseBoolean(text: string): boolean | undefined {
  return /^(true|1|false|0)$/.test(text) ? text === "true" || text === "1" : undefined;
}

export interface DateParts {
  /** Year, month, day, hours, minutes and seconds. */
  fields: string[];
  /** As written, or empty. */
  zone: string;
  zoneMinutes: number;
  /** Milliseconds since 1970. A time with no zone is taken as UTC. */
  instant: number;
}

const DATE = /^(-?\d{4,})-(\d\d)-(\d\d)(?:T(\d\d):(\d\d):(\d\d(?:\.\d+)?))?(Z|([+-])(\d\d):(\d\d))?$/;

/** Of a well-formed xsd:dateTime or xsd:date. */
export function dateOf(term: Term): DateParts | undefined {
  const type = xsdTypeOf(term);
  const match = type === "dateTime" || type === "date" ? DATE.exec(term.value) : null;
  if (!match || (type === "date") !== (match[4] === undefined)) return undefined;
  const fields = match.slice(1, 7).map((field) => field ?? "0");
  const [year, month, day, hours, minutes, seconds] = fields.map(Number);
  const [zone = "", sign, zoneHours = 0, rest = 0] = match.slice(7);
  const zoneMinutes = (Number(zoneHours) * 60 + Number(rest)) * (sign === "-" ? -1 : 1);
  const midnight = new Date(new Date(0).setUTCFullYear(year, month - 1, day));
  if (midnight.getUTCMonth() !== month - 1 || hours > 24 || minutes > 59 || seconds >= 60) return undefined;
  const instant = midnight.getTime() + ((hours * 60 + minutes - zoneMinutes) * 60 + seconds) * 1000;
  return { fields, zone, zoneMinutes, instant };
}
