// All that the layers from base to write ask of the machine. They import it as `#machine`: package.json points that at
// node.ts, and build.ts at browser.ts for the page. `Buffer` is a global in both.

export interface FileKind {
  isFile(): boolean;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

export interface FileStatus extends FileKind {
  size: number;
  mode: number;
  dev: number;
  ino: number;
  mtimeMs: number;
  ctimeMs: number;
  isCharacterDevice(): boolean;
  isFIFO(): boolean;
}

/** The user's files. A failure has the `code` of its system error. base/files.ts has what most callers want. */
export interface Files {
  read(path: string): Buffer;
  /** Fewer bytes where the file ends. */
  readPart(path: string, position: number, length: number): Buffer;
  stat(path: string): FileStatus | undefined;
  list(folder: string): (FileKind & { name: string })[];
  realPath(path: string): string;
  write(path: string, data: string | Uint8Array, mode?: number): void;
  makeFolder(path: string, mode?: number): void;
  rename(from: string, to: string): void;
  /** A file that is not there is no fault. */
  remove(path: string): void;
  /** Disposal removes it, with all that it holds. */
  temporaryFolder(): { path: string } & Disposable;
  /** A file with no name, which goes with the process however that ends. */
  scratchFile(): ScratchFile;
}

export interface ScratchFile extends Disposable {
  append(bytes: Uint8Array): void;
  read(position: number, length: number): Buffer;
}

export interface Paths {
  /** Between the folders of a list such as PATH. */
  delimiter: string;
  join(...parts: string[]): string;
  resolve(...parts: string[]): string;
  relative(from: string, to: string): string;
  dirname(path: string): string;
  basename(path: string): string;
  extname(path: string): string;
}

export interface ProgramOptions {
  input?: string | Uint8Array;
  /** Added to the environment. */
  variables?: Record<string, string>;
  /** Past these the program is killed. */
  seconds: number;
  maxOutputBytes?: number;
}

export type ProgramResult =
  | { status: "ok"; output: string }
  /** `cause` is a system error's code, a signal or an exit status; `complaint` is the last line of standard error. */
  | { status: "not-started" | "timed-out" | "too-long" | "failed"; cause: string; complaint: string };

export interface WorkerThread {
  on<Value>(event: "message" | "error" | "exit", listener: (value: Value) => void): this;
  off<Value>(event: "message" | "error" | "exit", listener: (value: Value) => void): this;
  postMessage(message: unknown): void;
  terminate(): unknown;
}

export interface Hash {
  update(data: string | Uint8Array): Hash;
  digest(encoding: "hex"): string;
}

export interface InflateOptions {
  /** Past it, the error's code is ERR_BUFFER_TOO_LARGE. */
  maxBytes: number;
  /** Accepts data that stops before its last block ends. */
  partial?: boolean;
}

/** Where base/cache.ts keeps its values, and as what bytes. */
export interface CacheStore {
  folder(): string;
  serialize(value: unknown): Uint8Array;
  deserialize(bytes: Uint8Array): unknown;
}

export interface Machine {
  packageRoot: string;
  /** A file of this package, such as `data/fonts/names.json`. A `.gz` or `.br` file comes unpacked. */
  readShipped(path: string): Buffer;
  /** A file of a dependency, such as `harfbuzzjs/dist/harfbuzz.wasm`, unpacked likewise. */
  readDependency(specifier: string): Buffer;
  files: Files;
  path: Paths;
  cache: CacheStore | undefined;

  variable(name: string): string | undefined;
  /** Some of them may not exist. */
  systemFontFolders(): string[];
  cores(): number;
  /** Never called where there is one core. */
  startWorker(program: string): WorkerThread;
  runProgram(executable: string, args: readonly string[], options: ProgramOptions): Promise<ProgramResult>;
  /** Lets waiting events in, such as a cancellation. */
  yieldToEvents(): Promise<void>;

  /** Raw deflate (RFC 1951). It throws on bad data. */
  inflateRaw(data: Uint8Array, options: InflateOptions): Uint8Array;
  /** RFC 7932. It throws as `inflateRaw` does. */
  inflateBrotli(data: Uint8Array, maxBytes: number): Uint8Array;
  deflateRaw(data: string | Uint8Array, level: number): Buffer;
  /** With zlib's header and checksum (RFC 1950). */
  deflate(data: string | Uint8Array, level?: number): Buffer;
  sha256(): Hash;
  /** In hexadecimal. For a short text it takes half the time of a `Hash`. */
  sha256Of(data: string | Uint8Array): string;
}
