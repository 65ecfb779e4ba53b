// Tells a real page from what a site sends in its place with status 200: nothing, a bot filter's challenge, or a gate.
import type { Quad } from "@rdfjs/types";
import type { AnyNode, Element } from "domhandler";
import { isElement } from "../dom.ts";
import type { Page } from "../rdf/page.ts";
import { SIOC_CONTENT } from "../rdf/vocabulary.ts";
import { FetchError } from "./fetch-error.ts";
import { linksOf } from "./links.ts";

/** Characters of text and of triples. A stand-in has a few sentences at most. */
const LITTLE = 600;
const CHALLENGE =
  /captcha|just a moment|checking your browser|(enable|turn on|requires?) (javascript|js|cookies)|javascript is (required|disabled)|(verify|verifying|confirm|prove) (that )?you(.re| are) (a |not a )?(human|robot)|are you a (human|robot)|access denied|request (was )?(rejected|blocked|unsuccessful)|url was rejected|too many (requests|downloads)|unusual traffic|(under|for) maintenance|temporarily unavailable/i;
const GATE_ELEMENTS = ["script", "noscript", "iframe", "form"];

/** The text that a browser with scripts off shows, read no further than needed. */
function startOfText(node: AnyNode): string {
  if (node.type === "text") return node.data.replace(/\s+/g, " ");
  if (!("children" in node) || (isElement(node) && ["script", "style"].includes(node.name))) return "";
  let text = "";
  for (const child of node.children) {
    text = `${text} ${startOfText(child)}`.trim();
    if (text.length > LITTLE) break;
  }
  return text;
}

/**
 * Refuses a page that is surely a stand-in. Returns whether it may be one: a page with next to no text, and a script,
 * frame or form. Only the graph that it would replace can tell that from a real one.
 */
export function screenPage(page: Page, quads: readonly Quad[]): { mayBeGate: boolean } {
  const text = startOfText(page.root);
  if (text.length > LITTLE) return { mayBeGate: false };
  const stated = quads.filter(({ predicate }) => predicate.value !== SIOC_CONTENT);
  const hasData = stated.length > 0 || page.elements.some(holdsData);
  const { pages, pdfs } = linksOf(page, []);
  const refuse = (cause: string): never => {
    throw new FetchError(`${cause}. Try again later, or save the page from a browser.`, { transient: true });
  };
  if (!hasData && !text && pages.length + pdfs.length === 0) refuse("the page is empty");
  const challenge = !hasData && pdfs.length === 0 && pages.length <= 2 && CHALLENGE.exec(text);
  if (challenge) refuse(`the site sent a notice ("${challenge[0]}") in place of the page`);
  const isGate = ({ name, attribs }: Element): boolean =>
    GATE_ELEMENTS.includes(name) || attribs["http-equiv"]?.toLowerCase() === "refresh";
  return { mayBeGate: !hasData && page.elements.some(isGate) };
}

/** Whichever extractors ran. */
function holdsData({ attribs }: Element): boolean {
  return "itemscope" in attribs || "typeof" in attribs || /ld\+json/i.test(attribs.type ?? "");
}
