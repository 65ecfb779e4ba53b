import { readFileSync } from "node:fs";
import { once } from "../../base/memo.ts";
import { packagePath } from "../../base/paths.ts";

/** One of the tables in data/fonts/, read when first asked for. */
export function shippedTable<T>(file: string): () => Record<string, T | undefined> {
  return once(() => Object.setPrototypeOf(JSON.parse(readFileSync(packagePath("data", "fonts", file), "utf8")), null));
}
