// The query operation of the SPARQL 1.1 Protocol (§2.1). A browser gets the query page.
import { type Exchange, readParameters, send, textField } from "./exchange.ts";
import { HttpError } from "./guard.ts";
import { queryPage } from "./pages.ts";

export async function sparqlRoute(exchange: Exchange): Promise<void> {
  const { request, response, services, gone } = exchange;
  const { storeWorker, storeFolder, limits } = services;
  const parameters = await readParameters(exchange, limits.query_bytes);
  const { fields, raw } = parameters;
  if (fields.has("update") || raw?.type === "application/sparql-update") {
    throw new HttpError(403, "The endpoint is read-only. Write through /api/v1/store.");
  }
  if (raw && raw.type !== "application/sparql-query")
    throw new HttpError(415, "Send a form or application/sparql-query.");
  if (fields.has("default-graph-uri") || fields.has("named-graph-uri")) {
    throw new HttpError(400, "The dataset cannot be set by parameters. Use FROM or GRAPH in the query.");
  }
  const text = raw ? new TextDecoder().decode(raw.bytes) : textField(parameters, "query");
  const preference = { accept: request.headers.accept, format: textField(parameters, "format") };
  if (!text && request.method === "POST") throw new HttpError(400, "Give the parameter query.");
  if (!text || (!preference.format && preference.accept?.startsWith("text/html"))) return queryPage(exchange, text);
  const { type, body } = await storeWorker.run(
    "query",
    { folder: storeFolder, text, preference },
    limits.query_seconds,
    gone,
  );
  send(response, 200, type, body, { vary: "Accept" });
}
