// What a person has answered and put off, kept on disk so that undo and skips survive a restart.
import { existsSync } from "node:fs";
import { readText, writeAtomic } from "../../base/files.ts";
import { BUILD } from "../build/folders.ts";
import { HttpError } from "../server/guard.ts";
import { readManualFile, restoreManualFile, writeManualFile } from "./manual-files.ts";

const JOURNAL = `${BUILD}/review.json`;
const MOST_KEPT = 1000;

/** A map's text before and after one entry was set. */
export interface Edit {
  path: string;
  before: string;
  after: string;
}

/** The lines that an edit put in the place of others. They start at the entry's key, so they occur once in the file. */
interface Patch {
  path: string;
  removed: string[];
  added: string[];
  madeFile: boolean;
}

export interface Saved {
  id: string;
  /** What was typed, by which undo names it. */
  label: string;
  patches: Patch[];
}

function linesOf(toml: string): string[] {
  return toml.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function patchOf({ path, before, after }: Edit): Patch {
  const [old, now] = [linesOf(before), linesOf(after)];
  let start = now.findIndex((line, at) => line !== old[at]);
  if (start < 0) start = now.length;
  let kept = 0;
  while (kept < Math.min(old.length, now.length) - start && old.at(-1 - kept) === now.at(-1 - kept)) kept++;
  // A field of a table is told from its like in other tables by the header above it.
  if (start < old.length)
    start = Math.min(
      start,
      Math.max(
        0,
        now.findLastIndex((line, at) => at <= start && /^\s*\[/.test(line)),
      ) || start,
    );
  const [removed, added] = [old, now].map((lines) => lines.slice(start, lines.length - kept));
  return { path, removed, added, madeFile: before === "" && !existsSync(path) };
}

function reverted(toml: string, { removed, added }: Patch): string | undefined {
  const lines = linesOf(toml);
  const start = lines.findIndex((_, at) => added.every((line, offset) => lines[at + offset] === line));
  return start < 0 ? undefined : lines.toSpliced(start, added.length, ...removed).join("");
}

export class Journal {
  private saves: Saved[] = [];
  /** The identities of the questions put off, the latest last. */
  skipped: string[] = [];

  constructor() {
    if (existsSync(JOURNAL)) Object.assign(this, JSON.parse(readText(JOURNAL)));
  }

  get last(): Saved | undefined {
    return this.saves.at(-1);
  }

  save(label: string, edits: readonly Edit[]): void {
    const patches = edits.map(patchOf);
    for (const [path, toml] of new Map(edits.map(({ path, after }) => [path, after]))) writeManualFile(path, toml);
    this.saves = [...this.saves, { id: crypto.randomUUID(), label, patches }].slice(-MOST_KEPT);
    this.write();
  }

  /** Takes back one answer, whatever has been saved since. One that is gone already is no fault. */
  undo(id: string): void {
    const saved = this.saves.find((each) => each.id === id);
    if (!saved) return;
    this.saves = this.saves.filter((each) => each !== saved);
    const files = new Map<string, string>();
    try {
      for (const patch of saved.patches.toReversed()) {
        const toml = reverted(files.get(patch.path) ?? readManualFile(patch.path), patch);
        if (toml === undefined)
          throw new HttpError(
            409,
            `“${saved.label}” has been changed in ${patch.path} since, so it was left as it is.`,
          );
        files.set(patch.path, toml);
      }
      for (const [path, toml] of files)
        restoreManualFile(
          path,
          toml,
          saved.patches.some((patch) => patch.path === path && patch.madeFile),
        );
    } finally {
      this.write();
    }
  }

  skip(identity: string): void {
    this.skipped = [...this.skipped.filter((each) => each !== identity), identity].slice(-MOST_KEPT);
    this.write();
  }

  private write(): void {
    writeAtomic(JOURNAL, JSON.stringify(this));
  }
}
