// One parse of a page, which every extractor reads.

import { TextDecoder } from "@exodus/bytes/encoding.js";
import type { Document, Element } from "domhandler";
import { getEncoding } from "encoding-sniffer/sniffer";
import { InputError, LimitError } from "../../base/errors.ts";
import { elementsIn, tokensOf } from "../dom.ts";
import { parseHtml, parseXhtml } from "./html.ts";
import { encodeReference, isIri } from "./iri.ts";
import { PAGE_LIMITS } from "./limits.ts";
import type { ParseOptions } from "./types.ts";

export interface Page {
  /** Without a fragment. */
  url: string;
  /** What relative references resolve against: `<base href>`, or else the URL. */
  base: string;
  /** What its bytes were in, and so what the queries of its links are sent in. */
  encoding: string;
  xhtml: boolean;
  root: Document;
  elements: Element[];
  problems: string[];
}

/** RFC 2606 reserves `.invalid`, so no real page has one of these URLs. */
const UNKNOWN_SITE = "https://glyphmend.invalid/";
const XHTML_NAMESPACE = /<html\s[^<>]*xmlns\s*=\s*["']http:\/\/www\.w3\.org\/1999\/xhtml["']/;
/** Browsers put this comment at the top of a page that they save. */
const SAVED_FROM = /<!-- saved from url=\(\d+\)(\S+) -->/;
/** Real pages declare their encoding well past the 1,024 bytes that HTML allows them. */
const HEAD_BYTES = 65536;

export async function parsePage(
  source: Uint8Array | string,
  options: ParseOptions = {},
  mostBytes = PAGE_LIMITS.bytes,
): Promise<Page> {
  if (source.length > mostBytes) {
    throw new LimitError(`the page is larger than ${mostBytes} bytes. Split it.`);
  }
  const { contentType = "" } = options;
  const encoding = typeof source === "string" ? "utf-8" : encodingOf(source, contentType);
  const html = typeof source === "string" ? source.replace(/^\ufeff/, "") : new TextDecoder(encoding).decode(source);
  const head = html.slice(0, HEAD_BYTES);
  if (head.startsWith("%PDF-")) throw new InputError("this is a PDF and no web page. Use glyphmend extract.");
  const xhtml = /^application\/xhtml\+xml/i.test(contentType) || (!!options.xhtmlFirst && XHTML_NAMESPACE.test(head));
  const root = await (xhtml ? parseXhtml : parseHtml)(html);
  const elements = elementsIn(root);

  const baseHref = elements.find(({ name, attribs }) => name === "base" && "href" in attribs)?.attribs.href;
  const canonical = elements.find(
    ({ name, attribs }) => name === "link" && tokensOf(attribs.rel?.toLowerCase()).includes("canonical"),
  )?.attribs.href;
  const url =
    givenUrl(options.base) ??
    webUrl(SAVED_FROM.exec(head)?.[1]) ??
    webUrl(canonical, webUrl(baseHref)) ??
    UNKNOWN_SITE + (options.path ?? "").normalize().split("/").map(encodeURIComponent).join("/");
  const problems = html.includes("\ufffd")
    ? ["the page holds U+FFFD. If its text is garbled, declare its encoding with <meta charset>."]
    : [];
  return { url, base: webUrl(baseHref, url) ?? url, encoding, xhtml, root, elements, problems };
}

function encodingOf(bytes: Uint8Array, contentType: string): string {
  return getEncoding(bytes, {
    defaultEncoding: "utf-8",
    transportLayerEncodingLabel: /charset\s*=\s*["']?([^\s"';]+)/i.exec(contentType)?.[1],
    maxBytes: HEAD_BYTES,
  });
}

function withoutFragment(url: string): string {
  return encodeReference(url.split("#")[0]);
}

function givenUrl(base: string | undefined): string | undefined {
  if (base === undefined) return undefined;
  const url = withoutFragment(base);
  if (!isIri(url))
    throw new InputError(`the base "${base}" is no absolute IRI. Give one such as https://example.org/a.`);
  return url;
}

function webUrl(reference: string | undefined, base?: string): string | undefined {
  const url = reference ? URL.parse(reference, base) : null;
  return url && /^https?:$/.test(url.protocol) ? withoutFragment(url.href) : undefined;
}
