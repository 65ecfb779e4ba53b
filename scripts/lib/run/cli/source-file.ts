// The source text of a PDF: the XML or HTML file of the same name beside it.
import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { readInput } from "../../base/files.ts";

/** The first that is there is taken. */
const EXTENSIONS = ["xml", "xhtml", "html", "htm"];

export function splitExtension(file: string): { name: string; extension: string } {
  const [, name = file, extension = ""] = /^(.*)\.([^./]*)$/s.exec(file) ?? [];
  return { name, extension: extension.toLowerCase() };
}

/** Finds a PDF's source among these files, whatever the case of its extension and the Unicode form of its name. */
export function sourceFinder(files: readonly string[]): (pdf: string) => string | undefined {
  const byExtension = Map.groupBy(files, (file) => splitExtension(file).extension);
  const keyOf = (file: string): string => splitExtension(file).name.normalize();
  const sources = EXTENSIONS.toReversed().flatMap((extension) => byExtension.get(extension) ?? []);
  const byName = new Map(sources.map((file) => [keyOf(file), file]));
  return (pdf) => byName.get(keyOf(pdf));
}

/** A folder's time of change may be this coarse, so a listing of one that has just changed may be outdated unseen. */
const CLOCK_TICK_MS = 2000;

let listed: { state: string; find: ReturnType<typeof sourceFinder> } | undefined;

/** A client that opens each PDF of a large folder in turn would otherwise list it for each. */
function finderIn(folder: string): ReturnType<typeof sourceFinder> {
  const { dev, ino, ctimeMs } = statSync(folder);
  const state = `${dev} ${ino} ${ctimeMs}`;
  if (listed?.state === state) return listed.find;
  const isSettled = Date.now() - ctimeMs > CLOCK_TICK_MS;
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => !entry.isDirectory());
  const find = sourceFinder(files.map(({ name }) => name));
  listed = isSettled ? { state, find } : undefined;
  return find;
}

export function sourceBeside(pdf: string): string | undefined {
  try {
    const source = finderIn(dirname(pdf))(basename(pdf));
    return source && join(dirname(pdf), source);
  } catch {
    // The folder is missing, which opening the PDF will report, or may not be listed.
    return undefined;
  }
}

export async function readSource(path: string): Promise<string> {
  const { sourceText } = await import("../../read/markup/source-text.ts");
  return sourceText(readInput(path), path);
}

/** A source that was only found, and cannot be read, teaches nothing: the PDF's own text is still wanted. */
export async function readFoundSource(path: string | undefined): Promise<{ sourceText?: string; notes: string[] }> {
  try {
    return { sourceText: path && (await readSource(path)), notes: [] };
  } catch (error) {
    if (error instanceof InputError) return { notes: [error.message] };
    throw error;
  }
}
