import { machine } from "#machine";
import { codeOf, InputError } from "./errors.ts";
import type { FileStatus } from "./machine/types.ts";

const { files } = machine;
const { dirname, join } = machine.path;

/** Ends the name of a file that is still being written. */
export const TEMPORARY_SUFFIX = ".glyphmend-tmp";

/** Sets this thread apart from any other, on any machine that shares the folder. */
const WRITER = Math.random().toString(36).slice(2);

const REMEDIES: Record<string, string> = {
  ENOENT: "no such file. Check the path.",
  EISDIR: "this is a folder. Name a file.",
  ELOOP: "this link leads back to itself. Make it again with the file's full path.",
  ERR_FS_FILE_TOO_LARGE: "the file is past the limit of 2 GiB. Split it.",
  EACCES: "permission denied. Make it readable.",
};

export const NOT_UTF8 = "its name is not UTF-8, as in old zip files. Rename it, by hand or with convmv.";

/** Such a name is listed with U+FFFD for its bytes, and so cannot be opened. */
export function hasUnreadableName(path: string): boolean {
  return path.includes("\ufffd");
}

/** Reads a file that the user named. */
export function readInput(path: string): Buffer {
  try {
    return files.read(path);
  } catch (error) {
    const remedy = codeOf(error) === "ENOENT" && hasUnreadableName(path) ? NOT_UTF8 : REMEDIES[codeOf(error) ?? ""];
    throw remedy ? new InputError(`${path}: ${remedy}`) : error;
  }
}

/** What a path leads to. A broken or looping link leads nowhere; reading it says why. */
export function statOf(path: string): FileStatus | undefined {
  try {
    return files.stat(path);
  } catch {
    return undefined;
  }
}

export function requireFolder(path: string): string {
  if (!statOf(path)?.isDirectory()) throw new InputError(`${path}: no such folder. Check the path.`);
  return path;
}

/** Reads a text file that the user wrote. TextDecoder drops a byte-order mark. */
export function readText(path: string): string {
  const bytes = readInput(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${path}: the file is not UTF-8. Save it as UTF-8.`);
  }
}

function renameInto(path: string, write: (temporary: string) => void): void {
  const temporary = `${dirname(path)}/.${WRITER}${TEMPORARY_SUFFIX}`;
  try {
    write(temporary);
    files.rename(temporary, path);
  } catch (error) {
    files.remove(temporary);
    throw error;
  }
}

/** Lets `write` fill a temporary file, then renames it, so that `path` is always the old file or the new one. */
export function replaceFile(path: string, write: (temporary: string) => void): void {
  const existing = statOf(path);
  if (!existing) files.makeFolder(dirname(path));
  // A device or a pipe takes the bytes; a file in its place would break it for every other program.
  if (existing?.isCharacterDevice() || existing?.isFIFO()) write(path);
  else renameInto(path, write);
}

export function writeAtomic(path: string, data: string | Uint8Array, mode?: number): void {
  replaceFile(path, (temporary) => files.write(temporary, data, mode));
}

/** Like `writeAtomic`, for one of many files that are ours: it asks nothing of the disk beforehand. */
export function writeNew(path: string, data: string | Uint8Array): void {
  try {
    renameInto(path, (temporary) => files.write(temporary, data));
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    writeAtomic(path, data);
  }
}

/** Like `writeAtomic`, but a file that already holds these bytes keeps its time. */
export function writeIfChanged(path: string, data: string | Uint8Array): void {
  const size = files.stat(path)?.size;
  if (size !== Buffer.byteLength(data) || !files.read(path).equals(Buffer.from(data))) writeAtomic(path, data);
}

/** Refuses an output path that is one of the inputs, under any name or link. */
export function refuseOverwrite(output: string, inputs: readonly string[]): void {
  const target = files.stat(output);
  for (const input of inputs) {
    const source = files.stat(input);
    if (target && source?.ino === target.ino && source.dev === target.dev) {
      throw new InputError(`${output}: the output would overwrite the input ${input}. Choose another name.`);
    }
  }
}

/**
 * The files below `folder`, sorted, as relative paths. Links are followed once. `passOver` is told of what is left out:
 * hidden names, pipes and devices, and folders that cannot be opened.
 */
export function listFiles(folder: string, passOver?: (path: string) => void): string[] {
  const found: string[] = [];
  const walk = (relative: string, ancestors: number[]): void => {
    const inode = files.stat(join(folder, relative))?.ino;
    if (inode === undefined) return void passOver?.(relative);
    if (ancestors.includes(inode)) return;
    for (const entry of files.list(join(folder, relative))) {
      const path = relative ? `${relative}/${entry.name}` : entry.name;
      if (entry.name.startsWith(".")) {
        passOver?.(path);
        continue;
      }
      const kind = entry.isSymbolicLink() ? statOf(join(folder, path)) : entry;
      if (kind?.isDirectory()) walk(path, [...ancestors, inode]);
      else if (!kind || kind.isFile()) found.push(path);
      else passOver?.(path);
    }
  };
  if (statOf(folder)) walk("", []);
  return found.sort();
}
