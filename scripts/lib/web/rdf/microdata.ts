// Microdata to RDF. The parser is shown only items, properties and the targets of `itemref`.
import type { Quad_Object } from "@rdfjs/types";
import type { Element, ParentNode } from "domhandler";
import { type IItemScope, MicrodataRdfParser, type Util } from "microdata-rdf-streaming-parser";
import { DataFactory } from "n3";
import { InputError } from "../../base/errors.ts";
import { isElement, textOf, tokensOf, withAncestors } from "../dom.ts";
import { withEncoded } from "./iri.ts";
import type { Page } from "./page.ts";
import type { ExtractOptions, Registry, Sink } from "./types.ts";
import { DCTERMS, MICRODATA_ITEM } from "./vocabulary.ts";

const { literal, namedNode, quad } = DataFactory;

/** The attribute that holds an element's value, where its text does not (HTML §5.2.4). */
const VALUE_ATTRIBUTES = new Map([
  ...["a", "area", "link"].map((name) => [name, "href"] as const),
  ...["audio", "embed", "iframe", "img", "source", "track", "video"].map((name) => [name, "src"] as const),
  ["object", "data"],
  ["data", "value"],
  ["meter", "value"],
  ["time", "datetime"],
]);

class ItemParser extends MicrodataRdfParser {
  override onTagOpen(name: string, attributes: Record<string, string>): void {
    super.onTagOpen(name, attributes);
    // An item's own type sets its vocabulary. The parser would keep that of the item around it.
    const { util, vocabRegistry } = this as unknown as { util: Util; vocabRegistry: Registry };
    const [type] = attributes.itemtype ? util.createVocabIris(attributes.itemtype, this.item, false) : [];
    if (type?.value.includes("//")) this.item.vocab = util.deriveVocab(type.value, vocabRegistry);
  }

  get item(): IItemScope {
    return this.getItemScope() as IItemScope;
  }
}

function isProperty({ attribs }: Element): boolean {
  return "itemprop" in attribs || "itemprop-reverse" in attribs;
}

export function readMicrodata(page: Page, sink: Sink, options: ExtractOptions): void {
  const strict = options.filters === false;
  const items = page.elements.filter(({ attribs }) => "itemscope" in attribs);
  const referenced = referencedElements(page, items);
  if (referenced.size > 0 && hasCycle(items, referenced)) {
    const problem = "an item holds itself through itemref. Remove that reference.";
    if (strict) throw new InputError(problem);
    sink.report(problem);
  }
  const parser = new ItemParser({ baseIRI: page.base, vocabRegistry: options.registry });
  Object.assign(parser, { push: sink.add });
  const relevant = withAncestors([...items, ...page.elements.filter(isProperty)]);
  const topItems: Quad_Object[] = [];

  const visit = (parent: ParentNode, outerLanguage: string): void => {
    for (const element of parent.children) {
      if (!isElement(element) || !relevant.has(element)) continue;
      const attributes = withEncoded(element.attribs, ["href", "src", "data", "itemid"]);
      // The parser inherits no language from outside an item, and lets one property's leak to the next.
      attributes.lang = attributes["xml:lang"] ?? attributes.lang ?? outerLanguage;
      if (referenced.get(attributes.id) !== element) delete attributes.id;
      if (!("itemscope" in attributes)) {
        delete attributes.itemtype;
        const hasValue = (VALUE_ATTRIBUTES.get(element.name) ?? "content") in attributes;
        if (isProperty(element) && !hasValue) attributes.content ??= textOf(element, strict);
      }
      parser.onTagOpen(element.name, attributes);
      if ("itemscope" in attributes && !isProperty(element)) topItems.push(parser.item.subject);
      visit(element, attributes.lang);
      parser.onTagClose();
    }
  };
  visit(page.root, "");
  if (!strict) describePage(page, topItems, sink);
}

/** What structured-data-extractor adds to a page with Microdata. */
function describePage(page: Page, topItems: Quad_Object[], sink: Sink): void {
  const add = (predicate: string, object: Quad_Object): void =>
    sink.add(quad(namedNode(page.url), namedNode(predicate), object));
  for (const item of topItems) add(MICRODATA_ITEM, item);
  const title = page.elements.find(({ name }) => name === "title");
  if (title) add(`${DCTERMS}title`, literal(textOf(title)));
  for (const { name, attribs } of page.elements) {
    const source = (name === "blockquote" || name === "q") && attribs.cite && URL.parse(attribs.cite, page.base);
    if (source) add(`${DCTERMS}source`, namedNode(source.href));
  }
}

/** The first element with each id that some item refers to. */
function referencedElements(page: Page, items: Element[]): Map<string, Element> {
  const ids = new Set(items.flatMap(({ attribs }) => tokensOf(attribs.itemref)));
  const elements = new Map<string, Element>();
  for (const element of page.elements) if (ids.delete(element.attribs.id)) elements.set(element.attribs.id, element);
  return elements;
}

/** Whether some item is a property of itself, at any remove (HTML §5.2.5). */
function hasCycle(items: Element[], referenced: Map<string, Element>): boolean {
  const finished = new Map<Element, boolean>();
  const reachesOpen = (element: Element): boolean => {
    if (finished.has(element)) return !finished.get(element);
    finished.set(element, false);
    const targets = "itemscope" in element.attribs ? tokensOf(element.attribs.itemref) : [];
    const next = [...element.children.filter(isElement), ...targets.flatMap((id) => referenced.get(id) ?? [])];
    if (next.some((inner) => (isProperty(inner) || !("itemscope" in inner.attribs)) && reachesOpen(inner))) return true;
    finished.set(element, true);
    return false;
  };
  return items.some(reachesOpen);
}
