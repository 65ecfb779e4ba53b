// Extracts a web page, in a worker.
import { requireRealPage, screenPage } from "../../web/crawl/stand-in.ts";
import { extractParsed } from "../../web/rdf/extract.ts";
import { type Format, serialise } from "../../web/rdf/formats.ts";
import { parsePage } from "../../web/rdf/page.ts";
import type { PageOptions } from "../library/web.ts";
import { HttpError } from "./guard.ts";

export interface PageJob {
  html: Uint8Array | string;
  options: PageOptions;
  format: Format;
  toStore: boolean;
  isFetched: boolean;
}

export async function extractJob({ html, options, format, toStore, isFetched }: PageJob) {
  const page = await parsePage(html, options);
  const { url, quads, problems } = await extractParsed(page, options);
  // What a user sends is taken as it is, unless it is nothing.
  if (toStore && !isFetched && screenPage(page, quads).isBlank)
    throw new HttpError(422, "The HTML holds no text or data, so nothing was stored. Leave it out to fetch the page.");
  const mayBeGate = toStore && isFetched && requireRealPage(page, quads).mayBeGate;
  const nquads = toStore ? await serialise(quads) : "";
  const body = await serialise(quads, format, { report: (problem) => problems.push(problem) });
  return { url, triples: quads.length, problems, body, nquads, mayBeGate };
}
