// RDF/XML (RDF 1.1 XML Syntax), the one format that cannot hold every triple.
import type { Quad, Term } from "@rdfjs/types";
import { escapeAttribute, escapeText, xmlCharacters } from "../../read/markup/escape.ts";
import { RDF, XSD } from "./vocabulary.ts";

/** §5.1 keeps these for its own syntax. */
const RESERVED = /^(RDF|ID|about|parseType|resource|nodeID|datatype|Description|li|bagID|aboutEach(Prefix)?)$/;
/** A property is written as an element, so its IRI must end in an NCName (Namespaces in XML §3). */
const LOCAL_NAME = /[A-Za-z_À-ÖØ-öø-˿Ͱ-ͽͿ-\u1FFF\u3001-\uD7FF][\w.·À-ÖØ-öø-ͽͿ-\u1FFF\u3001-\uD7FF-]*$/u;

export function writeRdfXml(triples: readonly Quad[], report: (problem: string) => void): string {
  const losses = new Set<string>();
  const blankNodes = new Map<string, number>();
  const reference = ({ termType, value }: Term, attribute: string): string =>
    termType === "BlankNode"
      ? `rdf:nodeID="b${blankNodes.getOrInsert(value, blankNodes.size)}"`
      : `rdf:${attribute}="${escapeAttribute(value)}"`;
  const property = ({ predicate: { value: iri }, object }: Quad): string => {
    const name = LOCAL_NAME.exec(iri.slice(1).slice(-200))?.[0];
    if (!name || (iri === RDF + name && RESERVED.test(name))) {
      losses.add(`the property ${iri.slice(0, 100)}`);
      return "";
    }
    const start = `    <p:${name} xmlns:p="${escapeAttribute(iri.slice(0, -name.length))}"`;
    if (object.termType !== "Literal") return `${start} ${reference(object, "resource")}/>\n`;
    if (xmlCharacters(object.value) !== object.value) losses.add("control characters");
    const datatype = object.datatype.value === `${XSD}string` ? "" : ` ${reference(object.datatype, "datatype")}`;
    const kind = object.language ? ` xml:lang="${escapeAttribute(object.language)}"` : datatype;
    return `${start}${kind}>${escapeText(object.value)}</p:${name}>\n`;
  };
  const descriptions = [...Map.groupBy(triples, ({ subject }) => reference(subject, "about"))].map(
    ([subject, own]) => `  <rdf:Description ${subject}>\n${own.map(property).join("")}  </rdf:Description>\n`,
  );
  for (const loss of losses) report(`RDF/XML cannot hold ${loss}. Choose another format to keep everything.`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF xmlns:rdf="${RDF}">\n${descriptions.join("")}</rdf:RDF>\n`;
}
