// The content of input files, as hashes.
import { messageOf } from "../../base/errors.ts";
import { readInput } from "../../base/files.ts";
import type { Crew } from "./crew.ts";
import { digest, signature } from "./signatures.ts";

/** A file's content as last hashed. The signature says whether it must be read again. */
export interface FileState {
  signature: string;
  hash: string;
  encrypted: boolean;
}

/** Fewer files than this are read sooner than a thread starts. */
const MANY_FILES = 500;

/** The signature comes first, so a change during the reading shows on the next run. */
export function readState(path: string): FileState {
  const now = signature([path]);
  try {
    const bytes = readInput(path);
    return { signature: now, hash: digest(bytes), encrypted: bytes.includes("/Encrypt") };
  } catch (error) {
    // The stage that reads it will report this.
    return { signature: "", hash: digest(messageOf(error)), encrypted: false };
  }
}

/** Hashes files, reading only those that have changed since `known` was filled. */
export class FileHasher {
  readonly states = new Map<string, FileState>();
  private readonly known: ReadonlyMap<string, FileState>;

  constructor(known: ReadonlyMap<string, FileState>) {
    this.known = known;
  }

  state(path: string): FileState {
    const state = this.current(path) ?? readState(path);
    this.states.set(path, state);
    return state;
  }

  /** Where many of these files have changed, has the crew's threads read them. */
  async prepare(paths: readonly string[], crew: Crew, jobs: number): Promise<void> {
    const changed = paths.filter((path) => !this.current(path));
    if (changed.length < MANY_FILES) return;
    const states = await crew.map<string, FileState>("hash", changed, jobs);
    for (const [index, path] of changed.entries()) this.states.set(path, states[index]);
  }

  private current(path: string): FileState | undefined {
    const state = this.states.get(path) ?? this.known.get(path);
    if (!state || (!this.states.has(path) && state.signature !== signature([path]))) return undefined;
    this.states.set(path, state);
    return state;
  }
}
