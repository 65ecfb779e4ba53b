// Has Oxigraph write RDF/XML, which is the one format that cannot hold every triple.
import type { Quad, Quad_Object } from "@rdfjs/types";
import { DataFactory } from "n3";
import { RDF, XSD } from "./vocabulary.ts";

const { literal, namedNode, quad } = DataFactory;

/** Oxigraph writes only from its store, which turns "1.50" into "1.5" unless the datatype is strange to it. */
const DISGUISE = "x-verbatim:";
/** RDF/XML §5.1 keeps these for its own syntax. */
const RESERVED = /^(RDF|ID|about|parseType|resource|nodeID|datatype|Description|li|bagID|aboutEach(Prefix)?)$/;
const ENDS_IN_NAME = /\p{L}[\p{L}\p{M}\d._-]*$/u;
const NOT_XML = /[^\t\n\r -\ufffd\u{10000}-\u{10ffff}]/gu;

export async function writeRdfXml(triples: readonly Quad[], report: (problem: string) => void): Promise<string> {
  const losses = new Set<string>();
  const writable = (object: Quad_Object): Quad_Object => {
    if (object.termType !== "Literal") return object;
    const text = object.value.replace(NOT_XML, "\ufffd");
    if (text !== object.value) losses.add("control characters");
    const plain = object.language || object.datatype.value === `${XSD}string`;
    return literal(text, plain ? object.language || undefined : namedNode(DISGUISE + object.datatype.value));
  };
  const kept = triples.flatMap(({ subject, predicate, object }) => {
    const iri = predicate.value;
    const reserved = iri.startsWith(RDF) && RESERVED.test(iri.slice(RDF.length));
    if (!reserved && ENDS_IN_NAME.test(iri.slice(-200))) return quad(subject, predicate, writable(object));
    losses.add(`the property ${iri.slice(0, 100)}`);
    return [];
  });
  for (const loss of losses) report(`RDF/XML cannot hold ${loss}. Choose another format to keep everything.`);

  const { Store, defaultGraph } = await import("oxigraph");
  const store = new Store(kept as never);
  try {
    const xml = store.dump({ format: "application/rdf+xml", from_graph_name: defaultGraph() });
    // XML readers turn a bare carriage return into a line feed.
    return `${xml.replaceAll(`datatype="${DISGUISE}`, 'datatype="').replaceAll("\r", "&#13;")}\n`;
  } finally {
    (store as unknown as { free(): void }).free();
  }
}
