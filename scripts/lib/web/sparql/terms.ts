// Terms and solutions (SPARQL 1.1 Query §18.1), and when two are the same.
import { hash } from "node:crypto";
import type { Term } from "@rdfjs/types";
import { termToId } from "n3";

/** By variable name. */
export type Solution = ReadonlyMap<string, Term>;
export type Solutions = AsyncIterable<Solution>;

export const NO_BINDINGS: Solution = new Map();

/** A longer key, such as one with a page's text, is kept as its hash. */
const LONGEST_KEY = 200;

export function keyOf(...terms: (Term | undefined)[]): string {
  const key = terms.map((term) => (term ? termToId(term as never) : "")).join("\n\0");
  return key.length > LONGEST_KEY ? hash("sha256", key, "base64") : key;
}

/** A test that passes each sequence of terms once. */
export function firstTime(): (...terms: (Term | undefined)[]) => boolean {
  const seen = new Set<string>();
  return (...terms) => {
    const key = keyOf(...terms);
    if (seen.has(key)) return false;
    seen.add(key);
    return true;
  };
}

/** §18.3: they agree on every variable that both bind. */
export function areCompatible(a: Solution, b: Solution): boolean {
  return a.entries().every(([name, term]) => b.get(name)?.equals(term) ?? true);
}

export function merge(a: Solution, b: Solution): Solution {
  if (a.size === 0) return b;
  const merged = new Map(a);
  for (const [name, term] of b) merged.set(name, term);
  return merged;
}

export async function isEmpty(items: AsyncIterable<unknown>): Promise<boolean> {
  for await (const _ of items) return false;
  return true;
}
