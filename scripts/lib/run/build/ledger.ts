import { appendFileSync, existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { listFiles, TEMPORARY_SUFFIX, writeAtomic } from "../../base/files.ts";
import { BUILD, OUT } from "./folders.ts";
import type { FileState } from "./hasher.ts";
import { signature } from "./signatures.ts";

/** What one stage last did for one document or font. */
export interface Done {
  /** Stands for all that it was made from. */
  key: string;
  outputs: string[];
  /** Of the outputs, so that one that is deleted, edited or left by a killed run is made again. */
  signature: string;
  /** What the stage returned, for later stages. */
  facts: unknown;
}

interface Stored {
  version: string;
  files: Map<string, FileState>;
  done: Map<string, Done>;
}

export const LEDGER = `${BUILD}/ledger.bin`;
const SHARDS = `${BUILD}/shards`;
/** The files that a run has set out to write. It is left behind only by a run that was cut short. */
const UNFINISHED = `${BUILD}/unfinished.jsonl`;

function readStored(path: string): Stored | undefined {
  try {
    return deserialize(readFileSync(path));
  } catch {
    // Absent, or from another version of Node: everything is made again.
    return undefined;
  }
}

/** Removes a generated file, and the folders of `out/` that this empties. */
export function removeOutput(path: string): void {
  try {
    rmSync(path, { force: true });
    for (let folder = dirname(path); folder.startsWith(`${OUT}/`); folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // The folder holds more, or the path was never a file.
  }
}

/** The pipeline's memory of what is up to date. Losing it costs time and nothing else. */
export class Ledger {
  files: Stored["files"];
  private readonly done: Stored["done"];
  private readonly changed = new Set<string>();
  private readonly version: string;

  /** `version` names the code; what other code made is never up to date. */
  constructor(version: string) {
    const stored = readStored(LEDGER);
    this.version = version;
    this.files = stored?.files ?? new Map();
    this.done = stored?.done ?? new Map();
    if (stored?.version !== version) for (const done of this.done.values()) done.key = "";
    for (const path of listFiles(SHARDS)) {
      const shard = readStored(join(SHARDS, path));
      if (shard?.version !== version) continue;
      for (const [id, done] of shard.done) this.done.set(id, done);
      for (const [file, state] of shard.files) this.files.set(file, state);
    }
  }

  /** What the stage did, if it was done from the same things and its outputs are as it left them. */
  current(id: string, key: string): Done | undefined {
    const done = this.done.get(id);
    return done?.key === key && done.signature === signature(done.outputs) ? done : undefined;
  }

  last(id: string): Done | undefined {
    return this.done.get(id);
  }

  record(id: string, done: Done): void {
    for (const path of this.done.get(id)?.outputs ?? []) if (!done.outputs.includes(path)) removeOutput(path);
    this.done.set(id, done);
    this.changed.add(id);
  }

  forget(id: string): void {
    for (const path of this.done.get(id)?.outputs ?? []) removeOutput(path);
    this.done.delete(id);
  }

  /** Forgets all but `wanted`. A file that has passed to another owner stays. */
  keepOnly(wanted: ReadonlySet<string>): void {
    const dropped = [...this.done].filter(([id]) => !wanted.has(id));
    for (const [id] of dropped) this.done.delete(id);
    if (dropped.length > 0) this.removeUnowned(dropped.flatMap(([, done]) => done.outputs));
  }

  /** Notes the files that are about to be written, so that a kill leaves none of them unaccounted for. */
  announce(paths: string[]): void {
    if (paths.length > 0) appendFileSync(UNFINISHED, `\n${JSON.stringify(paths)}`);
  }

  /** Removes what this run, or one that was cut short, began and has no record of. */
  sweep(): void {
    if (!existsSync(UNFINISHED)) return;
    const lines = readFileSync(UNFINISHED, "utf8").split("\n");
    const paths: string[] = lines.flatMap((line) => (line.endsWith('"]') ? JSON.parse(line) : []));
    for (const folder of new Set([BUILD, ...paths.map(dirname)])) {
      const names = existsSync(`${folder}/`) ? readdirSync(folder) : [];
      for (const name of names) if (name.endsWith(TEMPORARY_SUFFIX)) removeOutput(join(folder, name));
    }
    this.removeUnowned(paths);
    rmSync(UNFINISHED);
  }

  save(): void {
    const { version, files, done } = this;
    writeAtomic(LEDGER, serialize({ version, files, done } satisfies Stored));
    rmSync(SHARDS, { recursive: true, force: true });
  }

  /** Shards run side by side, so each keeps what it did in a file of its own, which the next run takes in. */
  saveShard(name: string, withFiles: boolean): void {
    const path = join(SHARDS, `${name}.bin`);
    const earlier = readStored(path)?.done;
    const done = new Map([...this.done].filter(([id]) => this.changed.has(id) || earlier?.has(id)));
    writeAtomic(
      path,
      serialize({ version: this.version, files: withFiles ? this.files : new Map(), done } satisfies Stored),
    );
  }

  /** Removes those of the files that no result owns. */
  removeUnowned(paths: string[]): void {
    const unowned = new Set(paths);
    for (const { outputs } of this.done.values()) for (const path of outputs) unowned.delete(path);
    for (const path of unowned) if (existsSync(path)) removeOutput(path);
  }
}
