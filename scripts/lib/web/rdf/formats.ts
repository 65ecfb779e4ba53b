// The RDF formats that can be written, and which library writes each.
import type { Quad } from "@rdfjs/types";
import { DataFactory, Writer } from "n3";
import { InputError } from "../../base/errors.ts";
import { writeRdfXml } from "./rdf-xml.ts";

/** The first is what a client gets that accepts anything, as from structured-data-extractor. */
export const FORMATS = {
  rdfxml: { mediaType: "application/rdf+xml", extensions: ["rdf", "xml", "owl"], graphs: false },
  turtle: { mediaType: "text/turtle", extensions: ["ttl"], graphs: false },
  jsonld: { mediaType: "application/ld+json", extensions: ["jsonld", "json"], graphs: true },
  ntriples: { mediaType: "application/n-triples", extensions: ["nt"], graphs: false },
  nquads: { mediaType: "application/n-quads", extensions: ["nq"], graphs: true },
  trig: { mediaType: "application/trig", extensions: ["trig"], graphs: true },
  n3: { mediaType: "text/n3", extensions: ["n3"], graphs: false },
};
export type Format = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

/** Finds a format by its name, media type or file extension. */
export function findFormat(text: string): Format | undefined {
  // An unescaped plus sign in a query string arrives as a space.
  const wanted = text.split(";")[0].trim().toLowerCase().replace(" ", "+");
  return FORMAT_NAMES.find((name) => {
    const { mediaType, extensions } = FORMATS[name];
    return name === wanted.replace(/[-/]/, "") || mediaType === wanted || extensions.includes(wanted);
  });
}

export interface WriteOptions {
  /** For Turtle, TriG and N3. */
  prefixes?: Record<string, string>;
  /** Told of what the format cannot hold. Without it, that is an error. */
  report?: (problem: string) => void;
}

function refuse(problem: string): never {
  throw new InputError(problem);
}

/** A format without graphs gets the triples of them all. */
export async function serialise(
  quads: readonly Quad[],
  format: Format = "nquads",
  { prefixes = {}, report = refuse }: WriteOptions = {},
): Promise<string> {
  if (!FORMAT_NAMES.includes(format))
    throw new InputError(`"${format}" is no RDF format. Choose from ${FORMAT_NAMES.join(", ")}.`);
  const { mediaType, graphs } = FORMATS[format];
  const statements = graphs ? quads : quads.map((q) => DataFactory.quad(q.subject, q.predicate, q.object));
  if (format === "rdfxml") return writeRdfXml(statements, report);
  if (format === "jsonld") {
    const { default: jsonld } = await import("jsonld");
    return `${JSON.stringify(await jsonld.fromRDF(statements), null, 2)}\n`;
  }
  // N3 includes Turtle, and more readers take that.
  const writer = new Writer({ format: format === "n3" ? FORMATS.turtle.mediaType : mediaType, prefixes });
  writer.addQuads(statements as Quad[]);
  return new Promise((resolve, reject) => writer.end((error, text) => (error ? reject(error) : resolve(text ?? ""))));
}
