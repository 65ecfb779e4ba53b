export const RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
export const RDF_TYPE = `${RDF}type`;
export const XSD = "http://www.w3.org/2001/XMLSchema#";
export const DCTERMS = "http://purl.org/dc/terms/";
export const SIOC_CONTENT = "http://rdfs.org/sioc/ns#content";
export const MICRODATA_ITEM = "http://www.w3.org/1999/xhtml/microdata#item";

/** The name of the graph that holds a page's triples. */
export function graphOf(pageUrl: string): string {
  return `${pageUrl}#graph`;
}

/** structured-data-extractor's name for a site: always `http`, with any port and no final slash. */
export function siteOf(pageUrl: string): string {
  return `http://${URL.parse(pageUrl)?.host ?? ""}`;
}
