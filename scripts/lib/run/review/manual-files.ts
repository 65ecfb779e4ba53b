// The bench's writing to maps/manual/, which is the user's folder.
import { chmodSync, existsSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, sep } from "node:path";
import { InputError } from "../../base/errors.ts";
import { readText, replaceFile } from "../../base/files.ts";

/** True if the file, with every link followed, lies in the work directory. */
export function isInside(path: string): boolean {
  return existsSync(path) ? realpathSync(path).startsWith(realpathSync(".") + sep) : isInside(dirname(path));
}

/** A map as it is on disk, byte-order mark and all; empty if there is none. */
export function readManualFile(path: string): string {
  if (!isInside(path)) throw new InputError(`${path}: this is a link out of the work directory. Edit it by hand.`);
  if (!existsSync(path)) return "";
  // Bytes that are not UTF-8 would be lost on the way back, so they are refused first.
  readText(path);
  return readFileSync(path, "utf8");
}

/** Replaces a map, whole even if the power fails. A link stays a link, and the file keeps its permissions. */
export function writeManualFile(path: string, toml: string): void {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  replaceFile(mode ? realpathSync(path) : path, (temporary) => {
    writeFileSync(temporary, toml, { flush: true });
    if (mode) chmodSync(temporary, mode);
  });
}

/** Writes a map as an undo leaves it. One that an answer made, and that is empty again, goes. */
export function restoreManualFile(path: string, toml: string, wasMade: boolean): void {
  if (wasMade && toml === "") rmSync(path);
  else writeManualFile(path, toml);
}
