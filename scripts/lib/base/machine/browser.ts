// The machine in a browser's worker, which may wait for a request: one core, no programs, no cache, and as files only
// those that the user gave. tools/site.ts builds it, with the list of what the site serves.
import { sha256 } from "@noble/hashes/sha2.js";
import { deflate, deflateRaw, Inflate, ungzip } from "pako";
import * as path from "pathe";
import type { FileStatus, Files, Hash, InflateOptions, Machine } from "./types.ts";

/** From a shipped file's path or a dependency's specifier to its address, beside the worker's. Each is in gzip. */
declare const SITE_FILES: Record<string, string | undefined>;

const Z_SYNC_FLUSH = 2;
const Z_FINISH = 4;

/** By absolute path. A folder exists for as long as it holds a file. */
export const userFiles = new Map<string, Uint8Array>();

/** What this machine failed to do. The caller may have taken that for damage and gone on, to a poorer text. */
export const machineFailures: Error[] = [];

function failure(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}

function fail(message: string): never {
  const error = new Error(message);
  machineFailures.push(error);
  throw error;
}

function unavailable(): never {
  fail("this PDF needs the installed glyphmend program.");
}

function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}

const preloaded = new Map<string, Buffer>();

/** Loads these side by side, ahead of need. One that fails is asked for again when it is read. */
export async function preload(names: string[]): Promise<void> {
  const load = async (name: string): Promise<void> => {
    const { body } = await fetch(SITE_FILES[name] as string);
    const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
    preloaded.set(name, Buffer.from(await unpacked.arrayBuffer()));
  };
  await Promise.allSettled(names.map(load));
}

function download(name: string): Buffer {
  const ready = preloaded.get(name);
  if (ready) return ready;
  const address = SITE_FILES[name];
  if (!address) throw failure("ENOENT", `${name}: no such file`);
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    return asBuffer(ungzip(new Uint8Array(request.response)));
  } catch {
    fail(`${address} could not be loaded. Check the connection, and try again.`);
  }
}

function namesIn(folder: string): string[] {
  const paths = [...userFiles.keys()].filter((file) => file.startsWith(`${folder}/`));
  return [...new Set(paths.map((file) => file.slice(folder.length + 1).split("/")[0]))];
}

function stat(file: string): FileStatus | undefined {
  const bytes = userFiles.get(file);
  if (!bytes && namesIn(file).length === 0) return undefined;
  const no = (): boolean => false;
  const kind = {
    isFile: () => !!bytes,
    isDirectory: () => !bytes,
    isSymbolicLink: no,
    isCharacterDevice: no,
    isFIFO: no,
  };
  // A walk needs only that a folder's inode differs from those above it.
  return { ...kind, size: bytes?.length ?? 0, mode: 0o444, dev: 0, ino: file.length, mtimeMs: 0, ctimeMs: 0 };
}

const files: Files = {
  read(file) {
    const bytes = userFiles.get(file);
    if (!bytes) throw failure("ENOENT", `${file}: no such file`);
    return asBuffer(bytes);
  },
  readPart: (file, position, length) => files.read(file).subarray(position, position + length),
  stat,
  list: (folder) => namesIn(folder).map((name) => ({ ...(stat(`${folder}/${name}`) as FileStatus), name })),
  realPath: (file) => file,
  write: unavailable,
  makeFolder: unavailable,
  rename: unavailable,
  remove: unavailable,
  temporaryFolder: unavailable,
  scratchFile: unavailable,
};

function inflateRaw(data: Uint8Array, { maxBytes, partial }: InflateOptions): Uint8Array {
  const stream = new Inflate({ raw: true, chunkSize: Math.min(Math.max(data.length * 8, 1024), 2 ** 22) });
  const chunks: Uint8Array[] = [];
  let length = 0;
  stream.onData = (chunk) => {
    length += chunk.length;
    if (length > maxBytes) throw failure("ERR_BUFFER_TOO_LARGE", "the data inflates past its limit");
    chunks.push(chunk);
  };
  if (!stream.push(data, partial ? Z_SYNC_FLUSH : Z_FINISH)) throw new Error(stream.msg);
  return chunks.length === 1 ? asBuffer(chunks[0]) : Buffer.concat(chunks);
}

function bytesOf(data: string | Uint8Array): Uint8Array {
  return typeof data === "string" ? new TextEncoder().encode(data) : data;
}

function startHash(): Hash {
  const state = sha256.create();
  return {
    update(data) {
      state.update(bytesOf(data));
      return this;
    },
    digest: () => asBuffer(state.digest()).toString("hex"),
  };
}

export const machine: Machine = {
  packageRoot: "/package",
  readShipped: download,
  readDependency: download,
  files,
  path: { ...path, delimiter: ":" },
  cache: undefined,

  variable: () => undefined,
  systemFontFolders: () => [],
  cores: () => 1,
  startWorker: unavailable,
  runProgram: async () => ({ status: "not-started", cause: "ENOENT", complaint: "" }),
  yieldToEvents: () => new Promise((resolve) => setTimeout(resolve)),

  inflateRaw,
  inflateBrotli: unavailable,
  deflateRaw: (data, level) => asBuffer(deflateRaw(bytesOf(data), { level })),
  deflate: (data, level = 6) => asBuffer(deflate(bytesOf(data), { level })),
  sha256: startHash,
  sha256Of: (data) => startHash().update(data).digest("hex"),
};
