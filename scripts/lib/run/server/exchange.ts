// One request and its answer, and what every route may use.
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { Fetcher } from "../../web/crawl/fetch.ts";
import type { Contexts } from "../../web/rdf/types.ts";
import { HttpError, readBody } from "./guard.ts";
import type { ServerLimits } from "./limits.ts";
import type { BoundedQueue } from "./queue.ts";
import type { Workers } from "./workers.ts";

const PROBLEMS_IN_HEADERS = 10;

export interface Services {
  /** The one folder that `input_path` may lie in, with links resolved. */
  root: string;
  storeFolder: string;
  remote?: string;
  contexts?: Contexts;
  limits: ServerLimits;
  fetcher: Fetcher;
  pageWorkers: Workers;
  /** One, as the store can be open only once. */
  storeWorker: Workers;
  pdfQueue: BoundedQueue;
  pdfWorkers: Workers;
}

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  url: URL;
  /** Aborts when the client hangs up. */
  gone: AbortSignal;
  services: Services;
}

export type Route = (exchange: Exchange) => void | Promise<void>;

/** The query string's parameters, and over them those of a form in the body. */
export interface Parameters {
  fields: Map<string, string | File>;
  /** A body that is no form, with its media type in lower case. */
  raw?: { type: string; bytes: Buffer };
}

export async function readParameters({ request, url }: Exchange, limit: number): Promise<Parameters> {
  const fields = new Map<string, string | File>(url.searchParams);
  if (request.method !== "POST") return { fields };
  const bytes = await readBody(request, limit);
  const header = request.headers["content-type"] ?? "";
  const type = header.split(";")[0].trim().toLowerCase();
  if (type !== "application/x-www-form-urlencoded" && type !== "multipart/form-data") {
    return { fields, raw: bytes.length > 0 ? { type, bytes } : undefined };
  }
  const form = await new Response(bytes, { headers: { "content-type": header } }).formData().catch(() => {
    throw new HttpError(400, `The body is not ${type}. Correct it or its Content-Type.`);
  });
  // A browser sends a file field that was left empty as a file of no bytes.
  for (const [name, value] of form) if (typeof value === "string" || value.size > 0) fields.set(name, value);
  return { fields };
}

/** A field's text, unless it is empty. */
export function textField({ fields }: Parameters, name: string): string | undefined {
  const value = fields.get(name);
  return typeof value === "string" && value.trim() ? value : undefined;
}

export function send(
  response: ServerResponse,
  status: number,
  type: string,
  body: string,
  headers: OutgoingHttpHeaders = {},
): void {
  const length = Buffer.byteLength(body);
  response
    .writeHead(status, { "content-type": `${type}; charset=utf-8`, "content-length": length, ...headers })
    .end(body);
}

export function sendJson(response: ServerResponse, status: number, value: object, headers?: OutgoingHttpHeaders): void {
  send(response, status, "application/json", `${JSON.stringify(value)}\n`, headers);
}

/** Whether a person is asking, in a browser. */
export function wantsHtml(request: IncomingMessage): boolean {
  return request.headers.accept?.startsWith("text/html") ?? false;
}

export function problemHeaders(problems: readonly string[]): OutgoingHttpHeaders {
  const shown = problems.slice(0, PROBLEMS_IN_HEADERS);
  return { "glyphmend-problem": shown.map((text) => text.slice(0, 300).replace(/[^ -~]/g, "?")) };
}
