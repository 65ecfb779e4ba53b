// The order of a join. It changes how long a query takes, and never its result.
import type { Term } from "@rdfjs/types";
import type { PropertyPath } from "sparqljs";
import { RDF_TYPE } from "../rdf/vocabulary.ts";
import type { QuadPattern } from "../store/store.ts";
import type { Operation, TriplePattern } from "./algebra.ts";
import type { Solution } from "./terms.ts";

/** Rough numbers of matches, by what is given. Only their order matters. */
const MATCHES = { test: 1, values: 2, subject: 3, object: 10, subquery: 100, type: 1e3, predicate: 1e4, nothing: 1e6 };

/** The terms of a triple pattern that are constants or known. */
export function resolve({ subject, predicate, object }: TriplePattern, known: Solution): QuadPattern {
  const termOf = (term: Term | PropertyPath): Term | undefined => {
    if ("pathType" in term) return undefined;
    return term.termType === "Variable" ? known.get(term.value) : term;
  };
  return { subject: termOf(subject), predicate: termOf(predicate), object: termOf(object) };
}

function costOf(operation: Operation, known: Solution): number {
  const costs = (operands: Operation[]): number[] => operands.map((operand) => costOf(operand, known));
  switch (operation.type) {
    case "triple": {
      const { subject, predicate, object } = resolve(operation, known);
      if (subject) return object ? MATCHES.test : MATCHES.subject;
      if (object) return predicate?.value === RDF_TYPE ? MATCHES.type : MATCHES.object;
      return predicate ? MATCHES.predicate : MATCHES.nothing;
    }
    case "join":
      return operation.operands.length > 0 ? Math.min(...costs(operation.operands)) : MATCHES.test;
    case "union":
      return costs(operation.operands).reduce((sum, cost) => sum + cost);
    case "graph":
      return costOf(operation.inner, known);
    case "values":
      return MATCHES.values;
    case "select":
      return MATCHES.subquery;
    default:
      return costOf(operation.left, known);
  }
}

/** Of equals, the first written. */
export function cheapest<T extends Operation>(operands: T[], known: Solution): T {
  if (operands.length === 1) return operands[0];
  const costs = operands.map((operand) => costOf(operand, known));
  return operands[costs.indexOf(Math.min(...costs))];
}

function requiredTriples(operation: Operation): TriplePattern[] {
  if (operation.type === "triple") return "pathType" in operation.predicate ? [] : [operation];
  if (operation.type === "join") return operation.operands.flatMap(requiredTriples);
  return "left" in operation ? requiredTriples(operation.left) : [];
}

/** A triple that every solution needs, so that GRAPH can pass over the graphs without it. */
export function leadingTriple(operation: Operation, known: Solution): TriplePattern | undefined {
  return cheapest(requiredTriples(operation), known);
}
