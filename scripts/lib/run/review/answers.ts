import { chmodSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, sep } from "node:path";
import { InputError } from "../../base/errors.ts";
import { listFiles, readText, replaceFile } from "../../base/files.ts";
import { setEntry } from "../../maps/edit.ts";
import type { ManualMaps } from "../../maps/manual.ts";
import { areHomoglyphs } from "../../unicode/homoglyphs.ts";
import { MANUAL } from "../build/folders.ts";
import { HttpError } from "../server/guard.ts";

/** A person's word on one entry. `shapes` are the outlines that its key draws. */
export interface Answer {
  font: string;
  key: string;
  text: string;
  shapes: number[];
}

interface Edit {
  path: string;
  before: string | undefined;
  after: string;
}

/** True if the file, with every link followed, lies in the work directory. */
export function isInside(path: string): boolean {
  return existsSync(path) ? realpathSync(path).startsWith(realpathSync(".") + sep) : isInside(dirname(path));
}

function contentOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  // Bytes that are not UTF-8 would be lost on the way back, so they are refused first. The byte-order mark stays.
  readText(path);
  return readFileSync(path, "utf8");
}

/** Replaces a map on disk, whole even if the power fails. A link stays a link, and the file keeps its permissions. */
function writeMapFile(path: string, toml: string): void {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  replaceFile(mode ? realpathSync(path) : path, (temporary) => {
    writeFileSync(temporary, toml, { flush: true });
    if (mode) chmodSync(temporary, mode);
  });
}

/** The entries to write for an answer: its own, and any that speak for the same glyph and would now disagree. */
function targetsOf(
  { font, key, text, shapes }: Answer,
  written: ManualMaps["written"],
): { path: string; key: string }[] {
  const own = written.filter((entry) => entry.font === font && entry.key === key);
  const twins = written.filter(
    (entry) =>
      entry.font !== font &&
      !shapes.includes(0) &&
      entry.shapes.join() === shapes.join() &&
      !areHomoglyphs(entry.text, text),
  );
  const file = listFiles(MANUAL).find((path) => path.toLowerCase() === `${font}.toml`.toLowerCase()) ?? `${font}.toml`;
  return [...(own.length > 0 ? own : [{ path: `${MANUAL}/${file}`, key }]), ...twins];
}

/** Saves answers to maps/manual/, and takes them back. */
export class AnswerLog {
  private readonly saves: Edit[][] = [];

  get canUndo(): boolean {
    return this.saves.length > 0;
  }

  save(answers: Answer[], manual: ManualMaps | undefined): void {
    mkdirSync(MANUAL, { recursive: true });
    const edits = new Map<string, Edit>();
    for (const answer of answers) {
      for (const { path, key } of targetsOf(answer, manual?.written ?? [])) {
        if (!isInside(path))
          throw new InputError(`${path}: this is a link out of the work directory. Edit it by hand.`);
        const edit = edits.get(path) ?? { path, before: contentOf(path), after: contentOf(path) ?? "" };
        edits.set(path, { ...edit, after: setEntry(edit.after, path, key, answer.text) });
      }
    }
    for (const { path, after } of edits.values()) writeMapFile(path, after);
    this.saves.push([...edits.values()]);
  }

  undo(): void {
    const edits = this.saves.pop() ?? [];
    const changed = edits.find(({ path, after }) => contentOf(path) !== after);
    if (changed)
      throw new HttpError(409, `${changed.path} has been changed since that answer, so it was left as it is.`);
    for (const { path, before } of edits) {
      if (before === undefined) rmSync(path);
      else writeMapFile(path, before);
    }
  }
}
