import { machine } from "#machine";
import { once } from "../../base/memo.ts";

/** One of the tables in data/fonts/, read when first asked for. */
export function shippedTable<T>(file: string): () => Record<string, T | undefined> {
  return once(() => Object.setPrototypeOf(JSON.parse(machine.readShipped(`data/fonts/${file}`).toString()), null));
}
