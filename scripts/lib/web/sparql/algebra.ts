// Turns a parsed graph pattern into the algebra (SPARQL 1.1 Query §18.2.2).
import type { Term } from "@rdfjs/types";
import { DataFactory } from "n3";
import type { Expression, Pattern, PropertyPath, SelectQuery, Triple, ValuePatternRow } from "sparqljs";
import { InputError } from "../../base/errors.ts";
import type { Solution } from "./terms.ts";

export interface TriplePattern {
  type: "triple";
  subject: Term;
  predicate: Term | PropertyPath;
  object: Term;
}

export type Operation =
  | TriplePattern
  | { type: "join" | "union"; operands: Operation[] }
  | { type: "optional"; left: Operation; right: Operation; filters: Expression[] }
  | { type: "minus"; left: Operation; right: Operation }
  | { type: "filter"; left: Operation; filters: Expression[] }
  | { type: "bind"; left: Operation; variable: string; expression: Expression }
  | { type: "graph"; name: Term; inner: Operation }
  | { type: "values"; rows: Solution[] }
  | { type: "select"; query: SelectQuery };

/** Starts the name of a variable that stands for a blank node. No query can write such a name. */
const HIDDEN = " ";

export function isHidden(variable: string): boolean {
  return variable.startsWith(HIDDEN);
}

function tripleOf({ subject, predicate, object }: Triple): TriplePattern {
  const termOf = (term: Term): Term =>
    term.termType === "BlankNode" ? DataFactory.variable(HIDDEN + term.value) : term;
  return { type: "triple", subject: termOf(subject), predicate, object: termOf(object) };
}

export function valuesOf(rows: ValuePatternRow[]): Operation {
  const bindingsOf = (row: ValuePatternRow): [string, Term][] =>
    Object.entries(row).flatMap(([name, term]) => (term ? [[name.slice(1), term]] : []));
  return { type: "values", rows: rows.map((row) => new Map(bindingsOf(row))) };
}

export function join(...parts: Operation[]): Operation {
  return { type: "join", operands: parts.flatMap((part) => (part.type === "join" ? part.operands : part)) };
}

/** A group's filters hold for all of it, wherever they stand (§18.2.2.6). */
function split(patterns: Pattern[]): { operation: Operation; filters: Expression[] } {
  const filters = patterns.flatMap((pattern) => (pattern.type === "filter" ? [pattern.expression] : []));
  return { operation: patterns.reduce(extend, join()), filters };
}

export function translate(patterns: Pattern[]): Operation {
  const { operation, filters } = split(patterns);
  return filters.length > 0 ? { type: "filter", left: operation, filters } : operation;
}

function extend(left: Operation, pattern: Pattern): Operation {
  switch (pattern.type) {
    case "filter":
      return left;
    case "bgp":
      return join(left, ...pattern.triples.map(tripleOf));
    case "group":
      return join(left, translate(pattern.patterns));
    case "union":
      return join(left, { type: "union", operands: pattern.patterns.map((branch) => translate([branch])) });
    case "graph":
      return join(left, { type: "graph", name: pattern.name, inner: translate(pattern.patterns) });
    case "values":
      return join(left, valuesOf(pattern.values));
    case "query":
      return join(left, { type: "select", query: pattern });
    case "optional": {
      const { operation: right, filters } = split(pattern.patterns);
      return { type: "optional", left, right, filters };
    }
    case "minus":
      return { type: "minus", left, right: translate(pattern.patterns) };
    case "bind":
      return { type: "bind", left, variable: pattern.variable.value, expression: pattern.expression };
    case "service":
      throw new InputError("SERVICE is refused, as the endpoint asks no other. Query that one yourself.");
  }
}

/** The variables that a solution may bind (§18.2.1), in the order written, some more than once. */
export function variablesOf(operation: Operation): string[] {
  const namesOf = (...terms: (Term | PropertyPath)[]): string[] =>
    terms.flatMap((term) => ("termType" in term && term.termType === "Variable" ? term.value : []));
  switch (operation.type) {
    case "triple":
      return namesOf(operation.subject, operation.predicate, operation.object);
    case "join":
    case "union":
      return operation.operands.flatMap(variablesOf);
    case "optional":
      return [operation.left, operation.right].flatMap(variablesOf);
    case "minus":
    case "filter":
      return variablesOf(operation.left);
    case "bind":
      return [...variablesOf(operation.left), operation.variable];
    case "graph":
      return [...namesOf(operation.name), ...variablesOf(operation.inner)];
    case "values":
      return operation.rows.flatMap((row) => [...row.keys()]);
    case "select":
      return selectedBy(operation.query);
  }
}

export function selectedBy({ variables, where = [], values = [] }: SelectQuery): string[] {
  const names = variables.flatMap((each) => {
    if ("variable" in each) return each.variable.value;
    return each.termType === "Wildcard" ? variablesOf(join(translate(where), valuesOf(values))) : each.value;
  });
  return [...new Set(names)].filter((name) => !isHidden(name));
}
