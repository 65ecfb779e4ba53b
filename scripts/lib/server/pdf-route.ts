// pdf-parser's /v1/extract-adaptive. Each request runs the command in a process of its own, which ends with the request.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, realpath, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { type Exchange, type Parameters, readParameters } from "./exchange.ts";
import { HttpError } from "./guard.ts";
import { entryArguments } from "./workers.ts";

export const PDF_FORMATS: Record<string, string> = {
  "artifact-jsonl": "application/x-ndjson",
  "stream-jsonl": "application/x-ndjson",
};
// No option that names a file or a program may ever stand here.
const VALUES = ["source_id", "pages", "ocr_dpi", "ocr_psm", "ocr_policy", "ocr_fallback_dpi", "ocr_fallback_psm"];
const SWITCHES = ["strict", "permissive", "no_ocr", "allow_partial", "include_glyph_geometry"];
export const PDF_OPTIONS = ["input_path", "format", "password", ...VALUES, ...SWITCHES];
const LONGEST_MESSAGE = 2000;

interface PdfRequest {
  options: Map<string, string>;
  upload?: Uint8Array;
}

async function parseRequest({ fields, raw }: Parameters): Promise<PdfRequest> {
  const options = new Map<string, string>();
  let upload: Uint8Array | undefined;
  for (const [name, value] of fields) {
    if (typeof value === "string") options.set(name, value);
    else upload = new Uint8Array(await value.arrayBuffer());
  }
  if (raw?.type !== "application/json") upload ??= raw?.bytes;
  else for (const [name, value] of jsonFields(raw.bytes)) if (value !== null) options.set(name, String(value));

  for (const [name, value] of options) {
    if (!PDF_OPTIONS.includes(name)) {
      throw new HttpError(
        400,
        `"${name.slice(0, 40)}" is no option. Send application/json or application/pdf, with ${PDF_OPTIONS.join(", ")}.`,
      );
    }
    if (value.includes("\0") || value.length > 4096)
      throw new HttpError(400, `${name} is too long or holds NUL. Correct it.`);
  }
  if (!upload === !options.has("input_path")) throw new HttpError(400, "Give either input_path or a PDF to upload.");
  return { options, upload };
}

function jsonFields(bytes: Buffer): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new HttpError(400, 'The body is no JSON object. Send one such as {"input_path": "a.pdf"}.');
  }
}

/** A file that is missing and one that is outside get the same answer, which tells nothing about the rest of the disk. */
async function fileWithin(root: string, path: string): Promise<string> {
  const file = await realpath(resolve(root, path)).catch(() => undefined);
  const inner = file ? relative(root, file) : "..";
  if (file && inner.split(sep)[0] !== ".." && !isAbsolute(inner) && (await stat(file)).isFile()) return file;
  throw new HttpError(403, "input_path names no file in the folder that is served. Move it there, or upload it.");
}

function flagsOf(options: Map<string, string>): string[] {
  return [...options].flatMap(([name, value]) => {
    const flag = `--${name.replaceAll("_", "-")}`;
    if (VALUES.includes(name)) return `${flag}=${value}`;
    if (!SWITCHES.includes(name) || /^(false|0)$/i.test(value)) return [];
    if (/^(true|1|on|)$/i.test(value)) return flag;
    throw new HttpError(400, `${name} must be true or false. Correct it.`);
  });
}

/** The status line waits for the first output, so that a file that cannot be opened gets an error status. */
async function streamCommand(
  { response, services, gone }: Exchange,
  args: string[],
  type: string,
  hidden: string[],
): Promise<void> {
  const seconds = services.limits.pdf_seconds;
  const child = spawn(process.execPath, [...entryArguments("glyphmend"), "extract-adaptive", ...args], {
    stdio: ["ignore", "pipe", "pipe"],
    detached: true, // A group of its own, so that its OCR processes end with it.
  });
  let late = false;
  let errors = "";
  const stop = (): void => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    child.stdout.destroy();
  };
  const timer = setTimeout(() => {
    late = true;
    stop();
  }, seconds * 1000);
  gone.addEventListener("abort", stop);
  child.stderr.setEncoding("utf8").on("data", (text) => {
    errors = (errors + text).slice(0, LONGEST_MESSAGE);
  });
  child.stdout.once("data", () => response.writeHead(200, { "content-type": `${type}; charset=utf-8` }));
  child.stdout.pipe(response, { end: false });
  const [status] = await once(child, "close").finally(() => clearTimeout(timer));
  if (late) throw new HttpError(503, `The job took longer than the limit of ${seconds} seconds. Ask for fewer pages.`);
  if (status === 0) return void response.end();
  const message = hidden.reduce((text, folder) => text.replaceAll(folder + sep, ""), errors.split("\n\n")[0]);
  throw new HttpError(status === 2 ? 400 : 422, message.replace(/^glyphmend: /gm, "").trim() || "The job was stopped.");
}

export function pdfRoute(exchange: Exchange): Promise<void> {
  const { root, limits, pdfQueue } = exchange.services;
  // The body is read only when its turn comes, so waiting uploads take no memory.
  return pdfQueue.run(exchange.gone, async () => {
    const { options, upload } = await parseRequest(await readParameters(exchange, limits.pdf_bytes));
    const format = options.get("format") ?? "artifact-jsonl";
    if (!Object.hasOwn(PDF_FORMATS, format))
      throw new HttpError(400, `Choose a format from ${Object.keys(PDF_FORMATS).join(", ")}.`);
    const scratch = await mkdtemp(join(tmpdir(), "glyphmend-serve-"));
    try {
      const input = upload ? join(scratch, "upload.pdf") : await fileWithin(root, options.get("input_path") ?? "");
      if (upload) await writeFile(input, upload);
      const args = [`--input=${input}`, `--format=${format}`, ...flagsOf(options)];
      const password = options.get("password");
      if (password) {
        // Other users of the machine can read a command line.
        await writeFile(join(scratch, "password"), password);
        args.push(`--password-file=${join(scratch, "password")}`);
      }
      exchange.gone.throwIfAborted();
      await streamCommand(exchange, args, PDF_FORMATS[format], [scratch, root]);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  });
}
