// structured-data-extractor's filters, in its order, except that text is trimmed before empty text is dropped.
import type { Quad } from "@rdfjs/types";
import { DataFactory } from "n3";
import type { ExtractOptions } from "./types.ts";
import { RDF_TYPE } from "./vocabulary.ts";

const { literal, namedNode, quad } = DataFactory;

const DROPPED_VOCABULARIES = /^https?:\/\/((rdf\.|www\.)?data-vocabulary\.org\/|www\.w3\.org\/ns\/rdfa#)/;
const XHTML_VOCABULARY = "http://www.w3.org/1999/xhtml/vocab#";

/** Up to the last `#`, or else the last `/`, or else the last `:`, as RDF4J splits an IRI. */
function namespaceOf(iri: string): string {
  const mark = iri.includes("#") ? "#" : iri.includes("/") ? "/" : ":";
  return iri.slice(0, iri.lastIndexOf(mark) + 1);
}

function plainSchemaOrg(iri: string): string {
  return iri.replace(/^https:\/\/schema\.org\//, "http://schema.org/");
}

/** The triple as the filters leave it, moved into `graph`, or nothing if they drop it. */
export function filterQuad(found: Quad, graph: string, options: ExtractOptions): Quad | undefined {
  const { keepNamespaces, dropPredicates } = options;
  const isType = found.predicate.value === RDF_TYPE;
  if (keepNamespaces && !isType && !keepNamespaces.includes(namespaceOf(found.predicate.value))) return undefined;

  const predicate = plainSchemaOrg(found.predicate.value);
  let { object } = found;
  if (isType && object.termType === "NamedNode") object = namedNode(plainSchemaOrg(object.value));
  if (DROPPED_VOCABULARIES.test(isType ? object.value : predicate)) return undefined;
  if (object.termType === "NamedNode" && object.equals(found.subject)) return undefined;
  if (object.termType === "Literal") {
    object = literal(object.value.trim(), object.language || object.datatype);
    if (object.value === "") return undefined;
  }
  if (predicate.startsWith(XHTML_VOCABULARY) || dropPredicates?.includes(predicate)) return undefined;
  return quad(found.subject, namedNode(predicate), object, namedNode(graph));
}
