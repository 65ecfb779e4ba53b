// The user's cache, for what is slow to compute and belongs to no one work directory. Only that user can read it.
// A cache that is damaged or cannot be written only costs time.
import { machine } from "#machine";
import { writeAtomic } from "./files.ts";

/** Raise it when any stored value changes its form or its meaning. */
const VERSION = "4";

/** All that the value depends on. */
export type CacheKey = readonly (string | Uint8Array)[];

/** One kind of value, in a folder of that name. Values are whatever `structuredClone` can copy. */
export class Cache<Value> {
  private readonly name: string;
  private readonly store = machine.cache;

  /** Switch it off for what comes from a locked document: it then finds nothing and keeps nothing. */
  constructor(name: string, enabled = true) {
    this.name = name;
    if (!enabled) this.store = undefined;
  }

  get(key: CacheKey): Value | undefined {
    try {
      return this.store?.deserialize(machine.files.read(this.pathOf(key))) as Value | undefined;
    } catch {
      return undefined;
    }
  }

  set(key: CacheKey, value: Value): void {
    if (!this.store) return;
    try {
      const path = this.pathOf(key);
      machine.files.makeFolder(machine.path.dirname(path), 0o700);
      writeAtomic(path, this.store.serialize(value), 0o600);
    } catch {}
  }

  getOrCompute(key: CacheKey, compute: () => Value): Value {
    const known = this.get(key);
    if (known !== undefined) return known;
    const value = compute();
    this.set(key, value);
    return value;
  }

  private pathOf(key: CacheKey): string {
    const hash = machine.sha256().update(VERSION);
    for (const part of key) hash.update(`\0${part.length}\0`).update(part);
    return machine.path.join(this.store?.folder() ?? "", this.name, hash.digest("hex").slice(0, 32));
  }
}
