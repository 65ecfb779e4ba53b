import type { Quad } from "@rdfjs/types";
import { DataFactory } from "n3";
import { DCTERMS, graphOf, siteOf, XSD } from "../rdf/vocabulary.ts";

const { literal, namedNode, quad } = DataFactory;

/** What a store holds for one page. */
export interface PageGraph {
  url: string;
  /** All in the page's named graph. */
  quads: Quad[];
  /** About that graph, in the default graph. */
  metadata: Quad[];
}

export function metadataOf(url: string, modified: Date): Quad[] {
  const graph = namedNode(graphOf(url));
  return [
    quad(graph, namedNode(`${DCTERMS}modified`), literal(modified.toISOString(), namedNode(`${XSD}dateTime`))),
    quad(graph, namedNode(`${DCTERMS}isPartOf`), namedNode(siteOf(url))),
  ];
}
