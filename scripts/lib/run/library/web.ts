// The library's functions for web pages. Each loads its packages when it is first called.
import type { Quad } from "@rdfjs/types";
import type { Format, WriteOptions } from "../../web/rdf/formats.ts";
import type { Extraction, ExtractOptions, ParseOptions } from "../../web/rdf/types.ts";

export type { Format as RdfFormat, WriteOptions as RdfWriteOptions } from "../../web/rdf/formats.ts";
export type { Contexts, Extraction as PageExtraction, Extractor, Registry } from "../../web/rdf/types.ts";
export type PageOptions = ParseOptions & ExtractOptions;

/** The RDF and main text of an HTML page, with no network. A broken script or extractor ends up in `problems`. */
export async function extractPage(html: Uint8Array | string, options: PageOptions = {}): Promise<Extraction> {
  const [{ parsePage }, { extractParsed }] = await Promise.all([
    import("../../web/rdf/page.ts"),
    import("../../web/rdf/extract.ts"),
  ]);
  return extractParsed(await parsePage(html, options), options);
}

/** Writes quads, as N-Quads by default. */
export async function serialiseRdf(quads: readonly Quad[], format?: Format, options?: WriteOptions): Promise<string> {
  return (await import("../../web/rdf/formats.ts")).serialise(quads, format, options);
}
