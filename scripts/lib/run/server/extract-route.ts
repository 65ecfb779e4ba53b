// structured-data-extractor's /api/v1/extract and /api/v1/store.
import { naming } from "../../base/errors.ts";
import { follow } from "../../web/crawl/fetch.ts";
import { requireHttpUrl } from "../../web/crawl/urls.ts";
import { FORMATS, type Format } from "../../web/rdf/formats.ts";
import { encodeReference } from "../../web/rdf/iri.ts";
import type { Kept } from "../../web/store/keep.ts";
import {
  type Exchange,
  type Parameters,
  problemHeaders,
  type Route,
  readParameters,
  send,
  textField,
} from "./exchange.ts";
import { HttpError } from "./guard.ts";
import { negotiateRdf } from "./negotiate.ts";

const DROPPED_PREDICATES = ["https://api.w.org/"];

interface RequestedPage {
  html: Uint8Array | string;
  base?: string;
  contentType?: string;
  /** If it was fetched: each URL that was asked, through any redirects. */
  asked?: string[];
}

export interface Extracted {
  url: string;
  isFetched: boolean;
  triples: number;
  body: string;
  problems: string[];
  /** The graphs that it took the place of, if it was stored. */
  replaced?: Kept["replaced"];
}

async function pageOf({ request, services, gone }: Exchange, parameters: Parameters): Promise<RequestedPage> {
  const base = textField(parameters, "uri")?.trim();
  const file = parameters.fields.get("content");
  if (parameters.raw) {
    if (!parameters.raw.type.includes("html")) throw new HttpError(415, "Send a form, or a page as text/html.");
    return { html: parameters.raw.bytes, base, contentType: request.headers["content-type"] };
  }
  if (typeof file === "object") return { html: await file.bytes(), base, contentType: file.type };
  const content = textField(parameters, "content");
  if (content) return { html: content, base };
  if (!base) throw new HttpError(400, "There is no page to read. Give its URL (uri), or its HTML (content).");
  const start = requireHttpUrl(base);
  const asked: string[] = [];
  const { kind, url, contentType, body } = await naming(start.href, () =>
    follow(start, (hop) => {
      asked.push(encodeReference(hop.href));
      return services.fetcher.get(hop, "page", gone);
    }),
  );
  if (kind !== "page") throw new HttpError(422, `${url} is ${contentType} and no HTML page. Give a page's URL.`);
  return { html: body, base: url.href, contentType, asked };
}

export async function extractRequested(
  exchange: Exchange,
  parameters: Parameters,
  format: Format,
  toStore: boolean,
): Promise<Extracted> {
  const { services, gone } = exchange;
  const { pageWorkers, storeWorker, storeFolder: folder, remote, contexts, limits } = services;
  if (toStore && !textField(parameters, "uri"))
    throw new HttpError(400, "A page is stored under its URL. Give that (uri), even with its HTML.");
  const { html, asked, ...page } = await pageOf(exchange, parameters);
  // A page has one graph, however its URL is spelled.
  if (toStore) page.base = requireHttpUrl(page.base ?? "").href;
  const options = { ...page, contexts, dropPredicates: DROPPED_PREDICATES };
  const isFetched = asked !== undefined;
  const job = { html, options, format, toStore, isFetched };
  const { nquads, mayBeGate, ...extracted } = await pageWorkers.run("extract", job, limits.page_seconds, gone);
  if (!toStore) return { ...extracted, isFetched };
  const graph = { folder, url: extracted.url, nquads, remote, mayBeGate, formerUrls: asked };
  const { leftOut, replaced } = await storeWorker.run("store", graph, limits.page_seconds, gone);
  return { ...extracted, isFetched, problems: [...leftOut, ...extracted.problems], replaced };
}

export function extractRoute(toStore: boolean): Route {
  return async (exchange) => {
    const { request, response, services } = exchange;
    const parameters = await readParameters(exchange, services.limits.page_bytes);
    const format = negotiateRdf({ accept: request.headers.accept, format: textField(parameters, "format") });
    const { body, problems } = await extractRequested(exchange, parameters, format, toStore);
    send(response, 200, FORMATS[format].mediaType, body, {
      vary: "Accept",
      ...problemHeaders(problems),
      ...(!toStore && request.method !== "POST" && { "cache-control": "private, max-age=86400" }),
    });
  };
}
