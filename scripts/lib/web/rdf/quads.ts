import type { Quad } from "@rdfjs/types";
import { termToId } from "n3";

function keyOf({ subject, predicate, graph, object }: Quad): string {
  return [subject, predicate, graph, object].map((term) => termToId(term as never)).join(" ");
}

export function distinct(quads: readonly Quad[]): Quad[] {
  return [...new Map(quads.map((quad) => [keyOf(quad), quad])).values()];
}

export function without(quads: readonly Quad[], others: readonly Quad[]): Quad[] {
  const keys = new Set(others.map(keyOf));
  return quads.filter((quad) => !keys.has(keyOf(quad)));
}
