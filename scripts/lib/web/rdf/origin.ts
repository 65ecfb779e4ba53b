// Where a downloaded page or PDF came from. The record is a small file beside it, so that make sees it as an input.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";

/** The record of `NAME.pdf` is `NAME.pdf.origin.json`. */
export const ORIGIN_SUFFIX = ".origin.json";

export interface Origin {
  url: string;
  /** The HTTP header, whose charset outranks the one that a page declares. */
  content_type?: string;
}

export function readOrigin(file: string): Origin | undefined {
  const path = file + ORIGIN_SUFFIX;
  if (!existsSync(path)) return undefined;
  const text = readText(path);
  try {
    const { url, content_type } = JSON.parse(text);
    return { url: new URL(url).href, content_type: typeof content_type === "string" ? content_type : undefined };
  } catch {
    throw new InputError(`${path}: this is no record of an origin. Write {"url": "https://..."} in it, or remove it.`);
  }
}

/** The URL that a file in `input/` was saved from, if it has a record. */
export function originOf(inputFolder: string, relativePath: string): string | undefined {
  return readOrigin(join(inputFolder, relativePath))?.url;
}
