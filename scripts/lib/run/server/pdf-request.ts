// What a client may ask of /v1/extract-adaptive, and the command's flags that it comes to.
import { existsSync } from "node:fs";
import { realpath, stat, writeFile } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { listFontFiles } from "../../read/opentype/font-files.ts";
import { HELPER_FONTS, MANUAL } from "../build/folders.ts";
import { signature } from "../build/signatures.ts";
import type { InputFlags } from "../cli/input.ts";
import type { OcrFlags } from "../cli/ocr-flags.ts";
import type { RecordFlags } from "../cli/record-flags.ts";
import { sourceBeside } from "../cli/source-file.ts";
import type { Parameters } from "./exchange.ts";
import { HttpError } from "./guard.ts";

/** Each format's media type. The first is the default, as in pdf-parser. */
export const PDF_FORMATS: Record<string, string> = {
  "stream-jsonl": "application/x-ndjson",
  "artifact-jsonl": "application/x-ndjson",
  "rag-jsonl": "application/x-ndjson",
  json: "application/json",
  "trace-json": "application/json",
};
// These go to the command as they are, so none may ever name a file or a program.
const VALUES = [
  "source_id",
  "document_id",
  "pages",
  "ocr_dpi",
  "ocr_psm",
  "ocr_policy",
  "ocr_fallback_dpi",
  "ocr_fallback_psm",
];
const SWITCHES = ["strict", "no_ocr", "allow_partial", "include_glyph_geometry"];
const OTHERS = ["input_path", "format", "page_start", "page_end", "password", "password_file", "permissive"];
export const PDF_OPTIONS = [...OTHERS, ...VALUES, ...SWITCHES];
const LONGEST_VALUE = 4096;

/** A worker prints this byte, which JSON never holds, after each PDF. */
export const END_OF_RECORDS = 0;

export type PdfFlags = InputFlags & OcrFlags & RecordFlags & { format: string };

type Options = Map<string, string>;

function jsonFields(bytes: Buffer): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new HttpError(400, 'The body is no JSON object. Send one such as {"input_path": "a.pdf"}.');
  }
}

async function parseRequest({ fields, raw }: Parameters): Promise<{ options: Options; upload?: Uint8Array }> {
  const options: Options = new Map();
  let upload: Uint8Array | undefined;
  for (const [name, value] of fields) {
    if (typeof value === "string") options.set(name, value);
    else upload = new Uint8Array(await value.arrayBuffer());
  }
  if (raw?.type !== "application/json") upload ??= raw?.bytes;
  else for (const [name, value] of jsonFields(raw.bytes)) if (value !== null) options.set(name, String(value));

  for (const [name, value] of options) {
    if (!PDF_OPTIONS.includes(name)) {
      const remedy = `Send application/json or application/pdf, with some of ${PDF_OPTIONS.join(", ")}.`;
      throw new HttpError(400, `"${name.slice(0, 40)}" is no option. ${remedy}`);
    }
    if (value.includes("\0") || value.length > LONGEST_VALUE)
      throw new HttpError(400, `${name} is too long or holds NUL. Correct it.`);
  }
  if (!upload === !options.has("input_path")) throw new HttpError(400, "Give either input_path or a PDF to upload.");
  return { options, upload };
}

async function isFileWithin(root: string, path: string | undefined): Promise<boolean> {
  const file = path && (await realpath(path).catch(() => undefined));
  const inner = file ? relative(root, file) : "..";
  return (
    Boolean(file) && inner.split(sep)[0] !== ".." && !isAbsolute(inner) && (await stat(join(root, inner))).isFile()
  );
}

/** A file that is missing and one that is outside get the same answer, which tells nothing about the rest of the disk. */
async function fileWithin(root: string, options: Options, name: string): Promise<string> {
  const file = resolve(root, options.get(name) ?? "");
  if (await isFileWithin(root, file)) return realpath(file);
  throw new HttpError(403, `${name} names no file in the folder that is served. Move it there, or send its content.`);
}

function plainFlags(options: Options): Partial<PdfFlags> {
  const entries = [...options].flatMap(([name, value]): [string, string | true][] => {
    const flag = name.replaceAll("_", "-");
    if (VALUES.includes(name)) return [[flag, value]];
    if (!SWITCHES.includes(name) || /^(false|0)$/i.test(value)) return [];
    if (/^(true|1|on|)$/i.test(value)) return [[flag, true]];
    throw new HttpError(400, `${name} must be true or false. Correct it.`);
  });
  return Object.fromEntries(entries);
}

/** pdf-parser's range counts from 0 and stops before its end. */
function pagesOf(options: Options): string | undefined {
  if (!options.has("page_start") && !options.has("page_end")) return options.get("pages");
  const [start = "0", end = ""] = [options.get("page_start"), options.get("page_end")];
  if (/^\d+ \d*$/.test(`${start} ${end}`) && !options.has("pages")) return `${Number(start) + 1}-${end}`;
  throw new HttpError(400, "Give page_start and page_end as whole numbers, or pages, and not both.");
}

async function passwordFileOf(options: Options, root: string, scratch: string): Promise<string | undefined> {
  const password = options.get("password");
  if (password && options.has("password_file"))
    throw new HttpError(400, "Give password or password_file, and not both.");
  if (options.has("password_file")) return fileWithin(root, options, "password_file");
  if (!password) return undefined;
  // A field that was filled from a file may end in a line break, so it is read as a file is.
  await writeFile(join(scratch, "password"), password);
  return join(scratch, "password");
}

/** Changes with the folder's helper fonts, which a process reads only once. */
export function fontsStamp(root: string): string {
  const files = listFontFiles([join(root, HELPER_FONTS)]);
  return files.join() + signature(files);
}

/** The file and flags for `glyphmend extract-adaptive`. Uploads go into `scratch`. */
export async function commandFor(
  parameters: Parameters,
  root: string,
  scratch: string,
): Promise<{ root: string; file: string; flags: PdfFlags }> {
  const { options, upload } = await parseRequest(parameters);
  const formats = Object.keys(PDF_FORMATS);
  const format = options.get("format")?.replace("_", "-") ?? formats[0];
  if (!formats.includes(format)) throw new HttpError(400, `Choose a format from ${formats.join(", ")}.`);
  const file = upload ? join(scratch, "upload.pdf") : await fileWithin(root, options, "input_path");
  if (upload) await writeFile(file, upload);
  // A work directory's corrections and fonts hold for its server too.
  const present = (folder: string): string[] => [join(root, folder)].filter((path) => existsSync(path));
  const flags = {
    ...plainFlags(options),
    format,
    pages: pagesOf(options),
    "password-file": await passwordFileOf(options, root, scratch),
    "no-source": !(await isFileWithin(root, sourceBeside(file))),
    maps: present(MANUAL).at(0),
    "helper-fonts": present(HELPER_FONTS),
  };
  return { root, file, flags };
}
