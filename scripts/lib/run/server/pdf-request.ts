// What a client may ask of the PDF routes, and the library's options that it comes to.
import { existsSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { naming } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";
import { listFontFiles } from "../../read/opentype/font-files.ts";
import { parseInteger } from "../../web/rdf/options.ts";
import { TEXT_FORMS } from "../../write/pdf/text-form.ts";
import { HELPER_FONTS, MANUAL } from "../build/folders.ts";
import { signature } from "../build/signatures.ts";
import { ocrLanguages, passwordsIn } from "../cli/mend-flags.ts";
import { sourceBeside } from "../cli/source-file.ts";
import type { Parameters } from "./exchange.ts";
import { HttpError } from "./guard.ts";
import type { PdfJob } from "./pdf-job.ts";

/** Of records. The first is the default, as in pdf-parser. */
export const PDF_FORMATS = ["stream-jsonl", "artifact-jsonl", "rag-jsonl", "json", "trace-json"] as const;

const OCR = "no_ocr ocr_lang ocr_dpi ocr_psm ocr_policy ocr_fallback_dpi ocr_fallback_psm allow_partial".split(" ");
const WHOLE = ["input_path", "password", "password_file", "strict", "permissive", ...OCR];
const PAGED = [...WHOLE, "pages", "page_start", "page_end"];

/** What each route takes. None names an output or a program. */
export const PDF_OPTIONS = {
  records: [...PAGED, "format", "source_id", "document_id", "include_glyph_geometry"],
  text: PAGED,
  markdown: [...PAGED, "keep_furniture"],
  chunks: [...PAGED, "chunk_size", "chunk_overlap"],
  pdf: [...WHOLE, "text_as"],
};
export type PdfOutput = keyof typeof PDF_OPTIONS;

const LONGEST_VALUE = 4096;

type Options = Map<string, string>;

function jsonFields(bytes: Buffer): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new HttpError(400, 'The body is no JSON object. Send one such as {"input_path": "a.pdf"}.');
  }
}

async function parseRequest(
  { fields, raw }: Parameters,
  known: string[],
): Promise<{ options: Options; upload?: Uint8Array }> {
  const options: Options = new Map();
  let upload: Uint8Array | undefined;
  for (const [name, value] of fields) {
    if (typeof value === "string") options.set(name, value);
    else upload = await value.bytes();
  }
  if (raw?.type !== "application/json") upload ??= raw?.bytes;
  else for (const [name, value] of jsonFields(raw.bytes)) if (value !== null) options.set(name, String(value));

  for (const [name, value] of options) {
    if (!known.includes(name)) {
      const remedy = `Send application/json or application/pdf, with some of ${known.join(", ")}.`;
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

function switchOf(options: Options, name: string): boolean | undefined {
  const value = options.get(name);
  if (value === undefined) return undefined;
  if (/^(true|1|on||false|0)$/i.test(value)) return !/^(false|0)$/i.test(value);
  throw new HttpError(400, `${name} must be true or false. Correct it.`);
}

function numberOf(options: Options, name: string, least: number, most?: number): number | undefined {
  const value = options.get(name);
  return value === undefined ? undefined : parseInteger(name, value.trim(), least, most);
}

function choiceOf<T extends string>(options: Options, name: string, choices: readonly T[]): T | undefined {
  const value = options.get(name)?.trim().toLowerCase().replace("_", "-");
  if (value === undefined || choices.includes(value as T)) return value as T | undefined;
  throw new HttpError(400, `Choose ${name} from ${choices.join(", ")}.`);
}

/** What the client left unsaid is left out, so that a default can take its place. */
function stated<T extends object>(values: T): Partial<T> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<T>;
}

/** pdf-parser's range counts from 0 and stops before its end. */
function pagesOf(options: Options): string | undefined {
  if (!options.has("page_start") && !options.has("page_end")) return options.get("pages");
  const [start = "0", end = ""] = [options.get("page_start"), options.get("page_end")];
  if (/^\d+ \d*$/.test(`${start} ${end}`) && !options.has("pages")) return `${Number(start) + 1}-${end}`;
  throw new HttpError(400, "Give page_start and page_end as whole numbers, or pages, and not both.");
}

async function passwordsOf(options: Options, root: string): Promise<string[]> {
  const password = options.get("password") ?? "";
  // A field that was filled from a file may end in a line break, so it is read as a file is.
  if (!options.has("password_file")) return passwordsIn(password);
  if (password) throw new HttpError(400, "Give password or password_file, and not both.");
  const file = await fileWithin(root, options, "password_file");
  return naming("password_file", () => passwordsIn(readText(file)));
}

/** Changes with the folder's helper fonts, which a process reads only once. */
export function fontsStamp(root: string): string {
  const files = listFontFiles([join(root, HELPER_FONTS)]);
  return files.join() + signature(files);
}

export async function pdfJobFor(output: PdfOutput, parameters: Parameters, root: string): Promise<PdfJob> {
  const { options, upload } = await parseRequest(parameters, PDF_OPTIONS[output]);
  if (switchOf(options, "strict") && switchOf(options, "permissive"))
    throw new HttpError(400, "strict and permissive disagree. Give one.");
  const input = upload ?? (await fileWithin(root, options, "input_path"));
  const source = typeof input === "string" ? sourceBeside(input) : undefined;
  // A work directory's corrections and fonts hold for its server too.
  const present = (folder: string): string[] => [join(root, folder)].filter((path) => existsSync(path));
  const scans = stated({
    dpi: numberOf(options, "ocr_dpi", 50, 1200),
    psm: numberOf(options, "ocr_psm", 1, 13),
    policy: choiceOf(options, "ocr_policy", ["single", "bounded"] as const),
    fallbackDpi: numberOf(options, "ocr_fallback_dpi", 50, 1200),
    fallbackPsm: numberOf(options, "ocr_fallback_psm", 1, 13),
  });
  return {
    root,
    input,
    source: (await isFileWithin(root, source)) ? source : undefined,
    output,
    format: choiceOf(options, "format", PDF_FORMATS) ?? PDF_FORMATS[0],
    options: stated({
      passwords: await passwordsOf(options, root),
      maps: present(MANUAL).at(0),
      helperFonts: present(HELPER_FONTS),
      pages: pagesOf(options),
      strict: switchOf(options, "strict"),
      ocr: switchOf(options, "no_ocr") ? false : undefined,
      ocrLanguages: ocrLanguages("ocr_lang", options.get("ocr_lang")),
      scans,
      allowPartial: switchOf(options, "allow_partial"),
      sourceId: options.get("source_id"),
      documentId: options.get("document_id"),
      includeGlyphGeometry: switchOf(options, "include_glyph_geometry"),
      keepFurniture: switchOf(options, "keep_furniture"),
      chunkSize: numberOf(options, "chunk_size", 0),
      chunkOverlap: numberOf(options, "chunk_overlap", 0),
      textAs: choiceOf(options, "text_as", TEXT_FORMS),
    }),
  };
}
