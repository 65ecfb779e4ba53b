import { readFileSync } from "node:fs";
import { packagePath } from "../paths.ts";

/** A function that runs `compute` the first time only. */
export function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

/** A function that runs `compute` once for each key. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

/** One of the tables in data/fonts/, read when first asked for. */
export function shippedTable<T>(file: string): () => Record<string, T | undefined> {
  return once(() => Object.setPrototypeOf(JSON.parse(readFileSync(packagePath("data", "fonts", file), "utf8")), null));
}
