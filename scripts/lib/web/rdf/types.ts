import type { Quad } from "@rdfjs/types";

/** In running order. */
export const EXTRACTORS = ["jsonld", "rdfa", "microdata", "content"] as const;
export type Extractor = (typeof EXTRACTORS)[number];

/** JSON-LD context documents by their URL. */
export type Contexts = Record<string, object>;

/** The vocabulary registry of Microdata to RDF §3. */
export type Registry = Record<string, { properties?: Record<string, Record<string, string>> }>;

export interface ParseOptions {
  /** The page's URL. Without it, the URL is taken from the page, or else made from `path`. */
  base?: string;
  /** The page's relative path, with slashes. */
  path?: string;
  /** The HTTP header. It selects XHTML, and its charset outranks the page's own. */
  contentType?: string;
  /** Reads a page as XHTML if it declares that namespace, whatever its content type. */
  xhtmlFirst?: boolean;
}

export interface ExtractOptions {
  /** All four by default. */
  extractors?: readonly Extractor[];
  /** `false` gives just what the W3C specifications do: no filters, repairs, page graph or main text. */
  filters?: boolean;
  /** Keeps only `rdf:type` and the predicates in exactly these namespaces. */
  keepNamespaces?: readonly string[];
  dropPredicates?: readonly string[];
  contexts?: Contexts;
  /** Reads only the JSON-LD script with this id. */
  scriptId?: string;
  firstScriptOnly?: boolean;
  registry?: Registry;
  /** Gives the main text as Markdown too. */
  markdown?: boolean;
}

export interface Extraction {
  url: string;
  quads: Quad[];
  /** The main text's title and body, if that extractor ran. */
  title?: string;
  content?: string;
  /** Both, if asked for. */
  markdown?: string;
  /** What was skipped or repaired, and why. */
  problems: string[];
  /** False if a script or an extractor was skipped. */
  complete: boolean;
}

/** Where an extractor puts what it finds. */
export interface Sink {
  add(quad: Quad): void;
  report(problem: string): void;
}
