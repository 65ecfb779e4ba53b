// The pages and PDFs that a page leads to.
import "@exodus/bytes/encoding.js"; // Gives whatwg.js the encodings of several bytes.
import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import type { Quad } from "@rdfjs/types";
import type { Page } from "../rdf/page.ts";
import { httpUrl } from "./urls.ts";

export interface Links {
  pages: URL[];
  pdfs: URL[];
}

const LINK_ATTRIBUTES = new Map([
  ["a", "href"],
  ["area", "href"],
  ["frame", "src"],
  ["iframe", "src"],
  ["link", "href"],
  ["embed", "src"],
  ["object", "data"],
]);
/** These also name style sheets, icons and the like, so only their PDFs count. */
const PDF_ONLY = ["link", "embed", "object"];
/** `eli:format`, `dcterms:format` and `schema:encodingFormat`, which say that their subject is a PDF. */
const FORMAT_PROPERTY = /[#/](format|encodingFormat)$/;

/** HTML, "shared declarative refresh steps": a delay, then a URL with or without `url=` and quotes. */
const REFRESH = /^\s*[\d.]+[\s;,]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))/is;

/** URL Standard, "query state": a link's query is in the page's encoding, and all else in UTF-8. */
function encodeQuery(reference: string, encoding: string): string {
  if (/^(utf-|replacement)/i.test(encoding)) return reference;
  return reference
    .trim()
    .replace(/[\t\n\r]/g, "")
    .replace(/^([^?#]*\?)([^#]*)/, (_, path, query) => path + percentEncodeAfterEncoding(encoding, query, ` "#'<>`));
}

export function linksOf(page: Page, quads: readonly Quad[]): Links {
  const pages = new Map<string, URL>();
  const pdfs = new Map<string, URL>();
  const add = (reference: string | undefined, declaredPdf: boolean, mayBePage: boolean): void => {
    const url = reference ? httpUrl(encodeQuery(reference, page.encoding), page.base) : undefined;
    if (url && (declaredPdf || /\.pdf$/i.test(url.pathname))) pdfs.set(url.href, url);
    else if (url && mayBePage) pages.set(url.href, url);
  };
  for (const { name, attribs } of page.elements) {
    const attribute = LINK_ATTRIBUTES.get(name);
    if (attribute) add(attribs[attribute], attribs.type?.toLowerCase() === "application/pdf", !PDF_ONLY.includes(name));
    if (name !== "meta") continue;
    if (attribs.name?.toLowerCase() === "citation_pdf_url") add(attribs.content, true, false);
    if (attribs["http-equiv"]?.toLowerCase() === "refresh") {
      add(attribs.content?.match(REFRESH)?.slice(1).join(""), false, true);
    }
  }
  for (const { subject, predicate, object } of quads) {
    if (object.termType === "NamedNode") add(object.value, false, false);
    const isPdf = FORMAT_PROPERTY.test(predicate.value) && object.value.endsWith("application/pdf");
    if (isPdf && subject.termType === "NamedNode") add(subject.value, true, false);
  }
  return { pages: [...pages.values()], pdfs: [...pdfs.values()] };
}
