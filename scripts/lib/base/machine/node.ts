// The machine under Node. Modules that most runs do without are loaded on first use.
import fs from "node:fs";
import { createRequire, findPackageJSON } from "node:module";
import os from "node:os";
import path from "node:path";
import zlib from "node:zlib";
import type { Files, Machine, ProgramOptions, ProgramResult, ScratchFile, WorkerThread } from "./types.ts";

const { join } = path;
const builtin = process.getBuiltinModule;
const packageRoot = path.dirname(findPackageJSON(import.meta.url) as string);

function readUnpacked(file: string): Buffer {
  const bytes = fs.readFileSync(file);
  if (file.endsWith(".br")) return zlib.brotliDecompressSync(bytes);
  return file.endsWith(".gz") ? zlib.gunzipSync(bytes) : bytes;
}

function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, fs.readSync(descriptor, bytes, { position, length }));
}

function scratchFile(): ScratchFile {
  using folder = files.temporaryFolder();
  const file = fs.openSync(join(folder.path, "scratch"), "a+");
  return {
    append: (bytes) => fs.writeFileSync(file, bytes),
    read: (position, length) => readAt(file, position, length),
    [Symbol.dispose]: () => fs.closeSync(file),
  };
}

const files: Files = {
  read: (file) => fs.readFileSync(file),
  readPart(file, position, length) {
    const descriptor = fs.openSync(file, "r");
    try {
      return readAt(descriptor, position, length);
    } finally {
      fs.closeSync(descriptor);
    }
  },
  stat: (file) => fs.statSync(file, { throwIfNoEntry: false }),
  list: (folder) => fs.readdirSync(folder, { withFileTypes: true }),
  realPath: (file) => fs.realpathSync(file),
  write: (file, data, mode) => fs.writeFileSync(file, data, { mode }),
  makeFolder: (folder, mode = 0o777) => fs.mkdirSync(folder, { recursive: true, mode }),
  rename: fs.renameSync,
  remove: (file) => fs.rmSync(file, { force: true }),
  temporaryFolder: () => fs.mkdtempDisposableSync(join(os.tmpdir(), "glyphmend-")),
  scratchFile,
};

function systemFontFolders(): string[] {
  const home = os.homedir();
  if (process.platform === "darwin") return [join(home, "Library/Fonts"), "/Library/Fonts", "/System/Library/Fonts"];
  if (process.platform === "win32") {
    return [join(home, "AppData/Local/Microsoft/Windows/Fonts"), join(process.env.WINDIR ?? "C:\\Windows", "Fonts")];
  }
  const data = process.env.XDG_DATA_HOME || join(home, ".local/share");
  return [join(data, "fonts"), join(home, ".fonts"), "/usr/local/share/fonts", "/usr/share/fonts"];
}

/** The most programs that one thread may have running for its parent to end. */
const MOST_CHILDREN = 256;
/** In the place of a process id: the thread is being stopped, and must go no further. */
const STOPPED = -1;

/** The process ids of the programs that this thread runs, in memory that it shares with the thread that started it. */
function children(): Int32Array {
  return builtin("node:worker_threads").workerData?.children ?? new Int32Array(0);
}

/** A thread that is stopped takes its timers with it, and would leave its programs running for good. */
function startWorker(program: string): WorkerThread {
  // A large young generation spares the collector most of the short-lived objects of a page.
  const resourceLimits = { maxYoungGenerationSizeMb: 48 };
  const children = new Int32Array(new SharedArrayBuffer(4 * MOST_CHILDREN));
  const worker = new (builtin("node:worker_threads").Worker)(program, {
    execArgv: [],
    resourceLimits,
    workerData: { children },
  });
  const endChildren = (): boolean => {
    process.off("exit", endChildren);
    const pids = children.filter((pid) => pid > 0);
    children.fill(STOPPED);
    for (const pid of pids) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It has just ended.
      }
    }
    return pids.length > 0;
  };
  const stop = worker.terminate.bind(worker);
  // Only the thread itself can reap them, so it is given a moment.
  const terminate = (): unknown => (endChildren() ? setTimeout(stop, 200) : stop());
  process.setMaxListeners(0).on("exit", endChildren);
  return Object.assign(worker.on("exit", endChildren), { terminate });
}

function runProgram(executable: string, args: readonly string[], options: ProgramOptions): Promise<ProgramResult> {
  const { input, variables, seconds, maxOutputBytes: maxBuffer = Infinity } = options;
  const env = { ...process.env, ...variables };
  const settings = { env, maxBuffer, timeout: Math.ceil(seconds * 1000), killSignal: "SIGKILL" } as const;
  const running = children();
  const slot = running.indexOf(0);
  return new Promise((resolve) => {
    if (running[0] === STOPPED) return;
    const child = builtin("node:child_process").execFile(executable, args, settings, (error, output, complaints) => {
      if (running[slot] === STOPPED) return;
      running[slot] = 0;
      if (!error) return resolve({ status: "ok", output });
      const complaint = complaints.trim().split("\n").at(-1) ?? "";
      const { code, signal, killed } = error;
      if (typeof code === "string") {
        const status = code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER" ? "too-long" : "not-started";
        resolve({ status, cause: code, complaint });
      } else resolve({ status: killed ? "timed-out" : "failed", cause: signal ?? `exit status ${code}`, complaint });
    });
    running[slot] = child.pid ?? 0;
    // A program that ends before it has read its input is reported by its exit status.
    child.stdin?.on("error", () => {}).end(input);
  });
}

export const machine: Machine = {
  packageRoot,
  readShipped: (file) => readUnpacked(join(packageRoot, file)),
  readDependency: (specifier) => readUnpacked(createRequire(import.meta.url).resolve(specifier)),
  files,
  path,
  cache: {
    folder: () => join(process.env.XDG_CACHE_HOME || join(os.homedir(), ".cache"), "glyphmend"),
    serialize: (value) => builtin("node:v8").serialize(value),
    deserialize: (bytes) => builtin("node:v8").deserialize(bytes),
  },

  variable: (name) => process.env[name],
  systemFontFolders,
  cores: os.availableParallelism,
  startWorker,
  runProgram,
  yieldToEvents: () => new Promise((resolve) => setImmediate(resolve)),

  inflateRaw: (data, { maxBytes, partial }) =>
    zlib.inflateRawSync(data, {
      finishFlush: partial ? zlib.constants.Z_SYNC_FLUSH : zlib.constants.Z_FINISH,
      maxOutputLength: maxBytes,
      chunkSize: Math.min(Math.max(data.length * 8, 1024), 2 ** 22),
    }),
  inflateBrotli: (data, maxOutputLength) => zlib.brotliDecompressSync(data, { maxOutputLength }),
  deflateRaw: (data, level) => zlib.deflateRawSync(data, { level }),
  deflate: (data, level) => zlib.deflateSync(data, { level }),
  sha256: () => builtin("node:crypto").createHash("sha256"),
  sha256Of: (data) => builtin("node:crypto").hash("sha256", data),
};
