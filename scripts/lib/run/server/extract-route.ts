// structured-data-extractor's /api/v1/extract and /api/v1/store.
import { follow } from "../../web/crawl/fetch.ts";
import { requireHttpUrl } from "../../web/crawl/urls.ts";
import { FORMATS, type Format } from "../../web/rdf/formats.ts";
import { type Exchange, type Parameters, type Route, readParameters, send, textField } from "./exchange.ts";
import { HttpError } from "./guard.ts";
import { negotiateRdf } from "./negotiate.ts";

const DROPPED_PREDICATES = ["https://api.w.org/"];
const PROBLEMS_IN_HEADERS = 10;

interface Source {
  html: Uint8Array | string;
  base?: string;
  contentType?: string;
}

async function sourceOf({ request, services, gone }: Exchange, parameters: Parameters): Promise<Source> {
  const base = textField(parameters, "uri")?.trim();
  const content = parameters.fields.get("content");
  if (parameters.raw) {
    if (!parameters.raw.type.includes("html")) throw new HttpError(415, "Send a form, or a page as text/html.");
    return { html: parameters.raw.bytes, base, contentType: request.headers["content-type"] };
  }
  if (typeof content === "object")
    return { html: new Uint8Array(await content.arrayBuffer()), base, contentType: content.type };
  if (content) return { html: content, base };
  if (!base) throw new HttpError(400, "Give the parameter uri, and content if the page is not to be fetched.");
  const { kind, url, contentType, body } = await follow(requireHttpUrl(base), (hop) =>
    services.fetcher.get(hop, "page", gone),
  );
  if (kind !== "page") throw new HttpError(422, `${url} is ${contentType} and no HTML page. Give a page's URL.`);
  return { html: body, base: url.href, contentType };
}

export async function extractRequested(
  exchange: Exchange,
  parameters: Parameters,
  format: Format,
  toStore: boolean,
): Promise<{ body: string; problems: string[] }> {
  const { services, gone } = exchange;
  const { pageWorkers, storeWorker, storeFolder, remote, contexts, limits } = services;
  if (toStore) requireHttpUrl(textField(parameters, "uri") ?? "");
  const { html, ...source } = await sourceOf(exchange, parameters);
  // A page has one graph, however its URL is spelled.
  if (toStore) source.base = requireHttpUrl(source.base ?? "").href;
  const options = { ...source, contexts, dropPredicates: DROPPED_PREDICATES };
  const { url, nquads, body, problems } = await pageWorkers.run(
    "extract",
    { html, options, format, toStore },
    limits.page_seconds,
    gone,
  );
  if (!toStore) return { body, problems };
  const leftOut = await storeWorker.run(
    "store",
    { folder: storeFolder, remote, url, nquads },
    limits.page_seconds,
    gone,
  );
  return { body, problems: [...leftOut, ...problems] };
}

export function extractRoute(toStore: boolean): Route {
  return async (exchange) => {
    const { request, response, services } = exchange;
    const parameters = await readParameters(exchange, services.limits.page_bytes);
    const format = negotiateRdf({ accept: request.headers.accept, format: textField(parameters, "format") });
    const { body, problems } = await extractRequested(exchange, parameters, format, toStore);
    send(response, 200, FORMATS[format].mediaType, body, {
      vary: "Accept",
      "glyphmend-problem": problems
        .slice(0, PROBLEMS_IN_HEADERS)
        .map((text) => text.slice(0, 300).replace(/[^ -~]/g, "?")),
      ...(!toStore && request.method === "GET" && { "cache-control": "private, max-age=86400" }),
    });
  };
}
