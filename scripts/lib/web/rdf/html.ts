import type { Document } from "domhandler";
import { LimitError } from "../../base/errors.ts";
import { PAGE_LIMITS } from "./limits.ts";

function checkSize(depth: number, elements: number): void {
  if (depth > PAGE_LIMITS.nesting) {
    throw new LimitError(`elements are nested more than ${PAGE_LIMITS.nesting} deep. Close the open tags.`);
  }
  if (elements > PAGE_LIMITS.elements)
    throw new LimitError(`it has more than ${PAGE_LIMITS.elements} elements. Split it.`);
}

/** cheerio's entry also loads an HTTP client, which takes 0.1 s. This file of it has `load` alone, so its version is pinned. */
function loadCheerio(): Promise<Pick<typeof import("cheerio"), "load">> {
  return import(new URL("load-parse.js", import.meta.resolve("cheerio")).href);
}

/** The tree that a browser builds with scripts off, so that markup in `<noscript>` counts. */
export async function parseHtml(html: string): Promise<Document> {
  const [{ load }, { adapter }] = await Promise.all([loadCheerio(), import("parse5-htmlparser2-tree-adapter")]);
  let depth = 0;
  let elements = 0;
  const treeAdapter: typeof adapter = {
    ...adapter,
    onItemPush: () => checkSize(++depth, ++elements),
    onItemPop: () => depth--,
  };
  return load(html, { treeAdapter, scriptingEnabled: false }).root()[0];
}

/** In XHTML `<span/>` is empty, where HTML leaves it open. HTML's named entities still count. */
export async function parseXhtml(xhtml: string): Promise<Document> {
  const [{ Parser: TagParser }, { DomHandler }] = await Promise.all([import("htmlparser2"), import("domhandler")]);
  let elements = 0;
  class LimitedHandler extends DomHandler {
    override onopentag(name: string, attributes: Record<string, string>): void {
      checkSize(this.tagStack.length, ++elements);
      super.onopentag(name, attributes);
    }
    // A CDATA section is plain text, and needs no node of its own.
    override oncdatastart(): void {}
    override oncdataend(): void {}
  }
  const handler = new LimitedHandler();
  new TagParser(handler, { recognizeSelfClosing: true, recognizeCDATA: true }).end(xhtml.replace(/\r\n?/g, "\n"));
  return handler.root;
}
