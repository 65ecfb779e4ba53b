// The query operation of the SPARQL 1.1 Protocol (§2.1). A browser gets the query page.
import { type Exchange, type Parameters, readParameters, send, textField, wantsHtml } from "./exchange.ts";
import { HttpError } from "./guard.ts";
import { queryPage } from "./pages.ts";

/** Proxies refuse much longer ones. */
const LONGEST_URL = 4000;

/** Nothing, for a bare GET. */
function queryOf({ request, services }: Exchange, parameters: Parameters): string | undefined {
  const { fields, raw } = parameters;
  const limit = services.limits.query_bytes;
  if (fields.has("update") || raw?.type === "application/sparql-update") {
    throw new HttpError(403, "The endpoint is read-only. Write through /api/v1/store.");
  }
  if (raw && raw.type !== "application/sparql-query")
    throw new HttpError(415, "Send a form or application/sparql-query.");
  if (fields.has("default-graph-uri") || fields.has("named-graph-uri")) {
    throw new HttpError(400, "The dataset cannot be set by parameters. Use FROM or GRAPH in the query.");
  }
  const text = raw ? new TextDecoder().decode(raw.bytes) : textField(parameters, "query");
  if (!text && (request.method === "POST" || fields.has("query")))
    throw new HttpError(400, "The query is blank. Write one such as SELECT * { ?s ?p ?o } LIMIT 10.");
  if (text && Buffer.byteLength(text) > limit)
    throw new HttpError(413, `The query is longer than the limit of ${limit} bytes. Shorten it.`);
  return text;
}

export async function sparqlRoute(exchange: Exchange): Promise<void> {
  const { request, response, services, gone } = exchange;
  const { storeWorker, storeFolder, limits } = services;
  let parameters: Parameters = { fields: new Map() };
  let text: string | undefined;
  const isForPage = (): boolean => wantsHtml(request) && !textField(parameters, "format");
  try {
    // More is read than a query may have, so that the form can give it back.
    parameters = await readParameters(exchange, Math.max(limits.page_bytes, limits.query_bytes));
    text = queryOf(exchange, parameters);
  } catch (error) {
    if (!isForPage()) throw error;
    return queryPage(exchange, textField(parameters, "query") ?? "", error);
  }
  if (!text || isForPage()) {
    // A result with a URL of its own can be reloaded, linked and gone back to.
    const location = `/sparql?${new URLSearchParams({ query: text ?? "" })}`;
    const canLink = request.method === "POST" && location.length <= LONGEST_URL;
    return canLink ? void response.writeHead(303, { location }).end() : queryPage(exchange, text);
  }
  const preference = { accept: request.headers.accept, format: textField(parameters, "format") };
  const { type, body } = await storeWorker.run(
    "query",
    { folder: storeFolder, text, preference },
    limits.query_seconds,
    gone,
  );
  send(response, 200, type, body, { vary: "Accept" });
}
