import { extname } from "node:path";
import { naming } from "../../base/errors.ts";
import { readInput } from "../../base/files.ts";
import { extractParsed } from "./extract.ts";
import { PAGE_LIMITS } from "./limits.ts";
import { readOrigin } from "./origin.ts";
import { parsePage } from "./page.ts";
import type { Extraction, ExtractOptions, ParseOptions } from "./types.ts";

/** Extracts from a saved page, with the URL and content type that it was saved with, where those are on record. */
export function extractFile(file: string, options: ParseOptions & ExtractOptions): Promise<Extraction> {
  return naming(file, async () => {
    const origin = readOrigin(file);
    const byName = /^\.xht(ml)?$/i.test(extname(file)) ? "application/xhtml+xml" : undefined;
    const base = options.base ?? origin?.url;
    const contentType = origin?.content_type ?? byName;
    const page = await parsePage(readInput(file), { ...options, base, contentType }, PAGE_LIMITS.fileBytes);
    return extractParsed(page, options);
  });
}
