// A remote store, written by the SPARQL 1.1 Graph Store HTTP Protocol.
import { InputError, messageOf } from "../../base/errors.ts";
import { serialise } from "../rdf/formats.ts";
import { graphOf } from "../rdf/vocabulary.ts";
import type { PageGraph } from "./page-graph.ts";

const TIMEOUT_MS = 60_000;

export class RemoteStoreError extends InputError {
  override name = "RemoteStoreError";
}

export function checkEndpoint(endpoint: string): string {
  const url = URL.parse(endpoint);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new InputError("the remote store needs an http or https URL. Put credentials in GLYPHMEND_REMOTE_AUTH.");
  }
  return url.href;
}

/**
 * PUT replaces a graph whole (§5.3). The protocol cannot replace two triples of the default graph, so the metadata
 * goes into the page's own graph.
 */
export async function putRemote(endpoint: string, page: PageGraph): Promise<void> {
  await send(endpoint, page.url, "PUT", await serialise([...page.quads, ...page.metadata], "ntriples"));
}

export function deleteRemote(endpoint: string, pageUrl: string): Promise<void> {
  return send(endpoint, pageUrl, "DELETE");
}

async function send(endpoint: string, pageUrl: string, method: "PUT" | "DELETE", body?: string): Promise<void> {
  const url = new URL(endpoint);
  url.searchParams.set("graph", graphOf(pageUrl));
  const authorization = process.env.GLYPHMEND_REMOTE_AUTH;
  try {
    const response = await fetch(url, {
      method,
      // N-Triples is Turtle, which is the type that every such store takes.
      headers: { "content-type": "text/turtle; charset=utf-8", ...(authorization && { authorization }) },
      body,
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // A store that fails while it answers may not have committed.
    await response.arrayBuffer();
    if (!response.ok && !(method === "DELETE" && response.status === 404)) throw new Error(`HTTP ${response.status}`);
  } catch (error) {
    // fetch quotes a header that it cannot send.
    const cause = messageOf((error as Error).cause ?? error).replace(/".*"/s, "GLYPHMEND_REMOTE_AUTH");
    throw new RemoteStoreError(
      `the remote store did not take the graph (${cause}). Check its URL and GLYPHMEND_REMOTE_AUTH.`,
    );
  }
}
