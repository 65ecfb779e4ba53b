// The RDF formats that can be written, and which library writes each.
import type { Quad } from "@rdfjs/types";
import { DataFactory, Writer } from "n3";
import { InputError } from "../errors.ts";
import { RDF, XSD } from "./vocabulary.ts";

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

/** A format without graphs gets the triples of them all. */
export async function serialise(
  quads: readonly Quad[],
  format: Format = "nquads",
  prefixes: Record<string, string> = {},
): Promise<string> {
  const { mediaType, graphs } = FORMATS[format];
  const statements = graphs ? quads : quads.map((q) => DataFactory.quad(q.subject, q.predicate, q.object));
  if (format === "rdfxml") return writeRdfXml(statements);
  if (format === "jsonld") {
    const { default: jsonld } = await import("jsonld");
    return `${JSON.stringify(await jsonld.fromRDF(statements), null, 2)}\n`;
  }
  // N3 includes Turtle, and more readers take that.
  const writer = new Writer({ format: format === "n3" ? FORMATS.turtle.mediaType : mediaType, prefixes });
  writer.addQuads(statements as Quad[]);
  return new Promise((resolve, reject) => writer.end((error, text) => (error ? reject(error) : resolve(text ?? ""))));
}

/** Oxigraph writes only from its store, which turns "1.50" into "1.5" unless the datatype is strange to it. */
const DISGUISE = "x-verbatim:";
/** RDF/XML §5.1 keeps these for its own syntax. */
const RESERVED = /^(RDF|ID|about|parseType|resource|nodeID|datatype|Description|li|bagID|aboutEach(Prefix)?)$/;
const NOT_XML = /[^\t\n\r -\ufffd\u{10000}-\u{10ffff}]/u;

async function writeRdfXml(triples: readonly Quad[]): Promise<string> {
  const { Store, defaultGraph } = await import("oxigraph");
  const disguised = triples.map(({ subject, predicate, object }) => {
    const name = predicate.value;
    const reserved = name.startsWith(RDF) && RESERVED.test(name.slice(RDF.length));
    if (reserved || !/\p{L}[\p{L}\p{M}\d._-]*$/u.test(name.slice(-200)) || NOT_XML.test(object.value)) {
      throw new InputError(`RDF/XML cannot hold the property ${name} or its value. Choose another format.`);
    }
    const typed = object.termType === "Literal" && !object.language && object.datatype.value !== `${XSD}string`;
    const value = typed
      ? DataFactory.literal(object.value, DataFactory.namedNode(DISGUISE + object.datatype.value))
      : object;
    return DataFactory.quad(subject, predicate, value);
  });
  const store = new Store();
  try {
    store.load(await serialise(disguised, "ntriples"), { format: "nt", lenient: true });
    const xml = store.dump({ format: FORMATS.rdfxml.mediaType, from_graph_name: defaultGraph() });
    // XML readers turn a bare carriage return into a line feed.
    return `${xml.replaceAll(`datatype="${DISGUISE}`, 'datatype="').replaceAll("\r", "&#13;")}\n`;
  } finally {
    (store as unknown as { free(): void }).free();
  }
}
