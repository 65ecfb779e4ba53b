// The library's functions for web pages. Each loads its packages when it is first called.
import type { Quad } from "@rdfjs/types";
import type { Format, WriteOptions } from "./formats.ts";
import type { Extraction, ExtractOptions, ParseOptions } from "./types.ts";

export type { Format as RdfFormat, WriteOptions as RdfWriteOptions } from "./formats.ts";
export type { Contexts, Extraction as PageExtraction, Extractor, Registry } from "./types.ts";
export type PageOptions = ParseOptions & ExtractOptions;

/** The RDF and main text of an HTML page, with no network. A broken script or extractor ends up in `problems`. */
export async function extractPage(html: Uint8Array | string, options: PageOptions = {}): Promise<Extraction> {
  const [{ parsePage }, { extractParsed }] = await Promise.all([import("./page.ts"), import("./extract.ts")]);
  return extractParsed(await parsePage(html, options), options);
}

/** Writes quads, as N-Quads by default. */
export async function serialiseRdf(quads: readonly Quad[], format?: Format, options?: WriteOptions): Promise<string> {
  return (await import("./formats.ts")).serialise(quads, format, options);
}
