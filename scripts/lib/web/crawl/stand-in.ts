// Tells a real page from what a site sends in its place with status 200: nothing, a bot filter's challenge, or a gate.
import type { Quad } from "@rdfjs/types";
import type { AnyNode, Element } from "domhandler";
import { isElement } from "../dom.ts";
import type { Page } from "../rdf/page.ts";
import { SIOC_CONTENT } from "../rdf/vocabulary.ts";
import { FetchError } from "./fetch-error.ts";
import { linksOf } from "./links.ts";

/** Characters of text. A stand-in has a few sentences at most. */
const LITTLE = 600;
const NOTICE_LINKS = 2;
const NOTICE =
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

export interface Screening {
  /** No text, data or link. */
  isBlank: boolean;
  /** The words that show it to be a bot filter's or a server's notice. */
  notice?: string;
  /** Next to no text, and a script, frame or form. Only the graph that it would replace can tell if it is real. */
  mayBeGate: boolean;
}

export function screenPage(page: Page, quads: readonly Quad[]): Screening {
  const text = startOfText(page.root);
  const hasData = (): boolean =>
    quads.some(({ predicate }) => predicate.value !== SIOC_CONTENT) || page.elements.some(holdsData);
  if (text.length > LITTLE || hasData()) return { isBlank: false, mayBeGate: false };
  const { pages, pdfs } = linksOf(page, []);
  return {
    isBlank: !text && pages.length + pdfs.length === 0,
    notice: pdfs.length === 0 && pages.length <= NOTICE_LINKS ? NOTICE.exec(text)?.[0] : undefined,
    mayBeGate: page.elements.some(isGate),
  };
}

/** Refuses a fetched page that is surely a stand-in. */
export function requireRealPage(page: Page, quads: readonly Quad[]): Screening {
  const screening = screenPage(page, quads);
  const { isBlank, notice } = screening;
  if (!isBlank && !notice) return screening;
  const cause = notice ? `the site sent a notice ("${notice}") in place of the page` : "the page is empty";
  throw new FetchError(`${cause}. Try again later, or save the page from a browser.`, { transient: true });
}

function isGate({ name, attribs }: Element): boolean {
  return GATE_ELEMENTS.includes(name) || attribs["http-equiv"]?.toLowerCase() === "refresh";
}

/** Whichever extractors ran. */
function holdsData({ attribs }: Element): boolean {
  return "itemscope" in attribs || "typeof" in attribs || /ld\+json/i.test(attribs.type ?? "");
}
