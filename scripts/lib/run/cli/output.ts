import { once } from "node:events";
import { appendFileSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { refuseOverwrite, TEMPORARY_SUFFIX } from "../../base/files.ts";
import type { InputFlags } from "./input.ts";

export type Pieces = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Fills `path` piece by piece, and gives it that name only when it is whole. */
export async function writePieces(path: string, pieces: Pieces): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new InputError(`${path}: this is a folder. Name a file.`);
  // A device or a pipe cannot be replaced.
  const direct = existing && !existing.isFile();
  const target = direct ? path : join(dirname(path), `.${crypto.randomUUID()}${TEMPORARY_SUFFIX}`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    if (!direct) writeFileSync(target, "");
    for await (const piece of pieces) appendFileSync(target, piece);
    if (!direct) renameSync(target, path);
  } finally {
    if (!direct) rmSync(target, { force: true });
  }
}

/** Refuses a path to write to that the command also reads. */
export function guardOutput(path: string, file: string, flags: InputFlags & { "specialist-config"?: string }): void {
  refuseOverwrite(path, [
    file,
    flags.source ?? file,
    flags["password-file"] ?? file,
    flags["specialist-config"] ?? file,
  ]);
}

/** Writes to `--output`, or to standard output no faster than its reader reads. */
export async function writeOutput(file: string, flags: InputFlags, pieces: Pieces): Promise<void> {
  if (flags.output !== undefined && flags.output !== "-") {
    guardOutput(flags.output, file, flags);
    return writePieces(flags.output, pieces);
  }
  for await (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, "drain");
}

export function warn(file: string, warnings: Iterable<string>): void {
  for (const warning of warnings) process.stderr.write(`glyphmend: ${file}: ${warning}\n`);
}
