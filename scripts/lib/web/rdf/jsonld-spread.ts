// jsonld compares each value of a node's property with all before it, which takes quadratic time on a catalogue. So it
// is given the values under many names for that property, a few under each. Repeats are removed later, by hashing.
import type { Quad } from "@rdfjs/types";
import { RDF_TYPE } from "./vocabulary.ts";

const VALUES_PER_NAME = 64;
/** Stands between a property and its number. No well-formed IRI holds it. */
const MARK = "\uffff";

type Properties = Record<string, unknown>;

/** Renames properties in an expanded document, in place. Returns what gives a quad its true predicate again. */
export function spreadProperties(document: object): (quad: Quad) => Quad {
  /** The values so far of each property of a node, which may be described in many places. */
  const counts = new Map<string, number>();

  /** In a reverse map, `id` is that of no one node: each value is the subject. */
  const spread = (properties: Properties, id: unknown, isReverse: boolean): void => {
    for (const [property, values] of Object.entries(properties)) {
      if ((property.startsWith("@") && property !== "@type") || !Array.isArray(values)) continue;
      const kept = values.filter((value, index) => {
        const subject = isReverse ? value["@id"] : id;
        const key = `${subject} ${property}`;
        const count = subject === undefined ? index : (counts.get(key) ?? 0);
        if (subject !== undefined) counts.set(key, count + 1);
        if (count < VALUES_PER_NAME) return true;
        const name = `${property === "@type" ? RDF_TYPE : property}${MARK}${Math.floor(count / VALUES_PER_NAME)}`;
        properties[name] ??= [];
        (properties[name] as unknown[]).push(property === "@type" ? { "@id": value } : value);
        return false;
      });
      properties[property] = kept;
    }
  };
  const visit = (node: unknown, key?: string): void => {
    if (typeof node !== "object" || node === null || "@value" in node) return;
    if (Array.isArray(node)) for (const item of node) visit(item);
    else {
      for (const [name, value] of Object.entries(node)) visit(value, name);
      spread(node as Properties, (node as Properties)["@id"], key === "@reverse");
    }
  };
  visit(document);
  return (quad) => {
    const end = quad.predicate.value.lastIndexOf(MARK);
    return end < 0
      ? quad
      : ({ ...quad, predicate: { termType: "NamedNode", value: quad.predicate.value.slice(0, end) } } as Quad);
  };
}
