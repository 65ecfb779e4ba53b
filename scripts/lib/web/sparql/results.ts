// The results of SELECT and ASK, in the formats that SPARQL 1.1 defines.

import type { Term } from "@rdfjs/types";
import { escapeAttribute, escapeText } from "../../read/markup/escape.ts";
import { XSD } from "../rdf/vocabulary.ts";
import type { QueryResult } from "./query.ts";

type Solutions = Exclude<QueryResult, { kind: "quads" }>;
type Binding = { type: string; value: string; "xml:lang"?: string; datatype?: string };

function bindingOf(term: Term): Binding {
  const { value } = term;
  if (term.termType !== "Literal") return { type: term.termType === "BlankNode" ? "bnode" : "uri", value };
  if (term.language) return { type: "literal", value, "xml:lang": term.language };
  return { type: "literal", value, ...(term.datatype.value !== `${XSD}string` && { datatype: term.datatype.value }) };
}

function bindingsOf(variables: string[], row: (Term | undefined)[]): [string, Binding][] {
  return row.flatMap((term, index): [string, Binding][] => (term ? [[variables[index], bindingOf(term)]] : []));
}

function toJson(result: Solutions): string {
  if (result.kind === "boolean") return JSON.stringify({ head: {}, boolean: result.value });
  const bindings = result.rows.map((row) => Object.fromEntries(bindingsOf(result.variables, row)));
  return JSON.stringify({ head: { vars: result.variables }, results: { bindings } });
}

function toXml(result: Solutions): string {
  const document = (head: string, body: string): string =>
    `<?xml version="1.0"?>\n<sparql xmlns="http://www.w3.org/2005/sparql-results#"><head>${head}</head>${body}</sparql>\n`;
  if (result.kind === "boolean") return document("", `<boolean>${result.value}</boolean>`);
  const binding = ([name, { type, value, ...rest }]: [string, Binding]): string => {
    const attributes = Object.entries(rest).map(([key, text]) => ` ${key}="${escapeAttribute(text)}"`);
    return `<binding name="${name}"><${type}${attributes.join("")}>${escapeText(value)}</${type}></binding>`;
  };
  const rows = result.rows.map(
    (row) => `<result>${bindingsOf(result.variables, row).map(binding).join("")}</result>\n`,
  );
  const head = result.variables.map((name) => `<variable name="${name}"/>`);
  return document(head.join(""), `<results>\n${rows.join("")}</results>`);
}

function toCsv(result: Solutions): string {
  if (result.kind === "boolean") return `boolean\r\n${result.value}\r\n`;
  const field = (term: Term | undefined): string => {
    const text = term?.termType === "BlankNode" ? `_:${term.value}` : (term?.value ?? "");
    return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return [result.variables, ...result.rows.map((row) => row.map(field))].map((row) => `${row.join()}\r\n`).join("");
}

/** By media type, the default first. */
export const RESULT_WRITERS: Record<string, (result: Solutions) => string> = {
  "application/sparql-results+json": toJson,
  "application/sparql-results+xml": toXml,
  "application/json": toJson,
  "text/csv": toCsv,
};
