// The one HTTP server: its routes, and the checks that every request passes first.
import { once } from "node:events";
import { realpathSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { InputError, messageOf } from "../../base/errors.ts";
import type { AddressPolicy } from "../../web/crawl/address.ts";
import { Fetcher } from "../../web/crawl/fetch.ts";
import { FORMATS } from "../../web/rdf/formats.ts";
import type { Contexts } from "../../web/rdf/types.ts";
import { checkFormat, TRIPLESTORE } from "../../web/store/format.ts";
import { parserVersion, SCHEMA_VERSION } from "../../write/records/version.ts";
import { type Exchange, type Route, type Services, sendJson, wantsHtml } from "./exchange.ts";
import { extractRoute } from "./extract-route.ts";
import { HttpError, isLoopbackName, requireLoopbackHost, requireSameOrigin } from "./guard.ts";
import { SERVER_LIMITS, type ServerLimits } from "./limits.ts";
import { dashboardPage, errorPage, homePage, tryPage } from "./pages.ts";
import { fontsStamp, PDF_FORMATS, PDF_OPTIONS } from "./pdf-request.ts";
import { pdfRoute } from "./pdf-route.ts";
import { BoundedQueue, busy } from "./queue.ts";
import { SITE_PATH, siteRoute } from "./site-route.ts";
import { sparqlRoute } from "./sparql-route.ts";
import { statusOf } from "./status.ts";
import { requireToken } from "./token.ts";
import { Workers } from "./workers.ts";

export interface ServerOptions {
  root: string;
  host: string;
  port: number;
  policy: AddressPolicy;
  token?: string;
  store?: string;
  remote?: string;
  contexts?: Contexts;
  limits?: Partial<ServerLimits>;
}

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

const SHORTEST_TOKEN = 16;
const PDFS_PER_WORKER = 1000;
/** RDF/XML can hold any element, so even data is served with scripts off. */
const HEADERS = new Map([
  [
    "content-security-policy",
    "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'",
  ],
  ["x-content-type-options", "nosniff"],
  ["cache-control", "no-store"],
]);

const READ = ["GET", "HEAD"];
const READ_OR_POST = [...READ, "POST"];

/** `linkable` routes do nothing on a bare GET but show a page, so another site may link to them. */
const ROUTES: Record<string, { methods: string[]; run: Route; linkable?: true }> = {
  "/": { methods: READ, run: homePage, linkable: true },
  // structured-data-extractor's name for it, in its spelling.
  "/acceuil": { methods: READ, run: homePage, linkable: true },
  [SITE_PATH]: { methods: READ, run: siteRoute, linkable: true },
  "/presser": { methods: READ_OR_POST, run: tryPage, linkable: true },
  "/dashboard": { methods: READ, run: dashboardPage },
  "/sparql": { methods: READ_OR_POST, run: sparqlRoute, linkable: true },
  "/api/v1/extract": { methods: READ_OR_POST, run: extractRoute(false) },
  // HEAD must write nothing.
  "/api/v1/store": { methods: ["GET", "POST"], run: extractRoute(true) },
  "/v1/capabilities": { methods: READ, run: capabilities },
  "/v1/extract-adaptive": { methods: ["POST"], run: pdfRoute("records") },
  "/v1/text": { methods: ["POST"], run: pdfRoute("text") },
  "/v1/markdown": { methods: ["POST"], run: pdfRoute("markdown") },
  "/v1/chunks": { methods: ["POST"], run: pdfRoute("chunks") },
  "/v1/fixed-pdf": { methods: ["POST"], run: pdfRoute("pdf") },
};

function capabilities({ response, services }: Exchange): void {
  sendJson(response, 200, {
    status: "ok",
    parser_version: parserVersion(),
    schema_version: SCHEMA_VERSION,
    endpoints: ["/healthz", ...Object.keys(ROUTES)],
    formats: PDF_FORMATS,
    options: PDF_OPTIONS.records,
    options_by_output: PDF_OPTIONS,
    rdf_formats: Object.values(FORMATS).map(({ mediaType }) => mediaType),
    limits: services.limits,
  });
}

function routeOf(request: IncomingMessage, url: URL, token: string | undefined): Route {
  const { method = "" } = request;
  if (token) requireToken(request, token, method === "GET" && url.pathname === "/api/v1/store");
  else requireLoopbackHost(request);
  const route = ROUTES[`${url.pathname}/`.startsWith(SITE_PATH) ? SITE_PATH : url.pathname];
  if (!route) throw new HttpError(404, "There is no such route. /v1/capabilities lists them.");
  if (!(route.linkable && READ.includes(method) && !url.search)) requireSameOrigin(request);
  const allow = route.methods.join(", ");
  if (!route.methods.includes(method)) throw new HttpError(405, `Use ${allow}.`, { allow });
  return route.run;
}

function refuse(response: ServerResponse, error: unknown): void {
  // Cutting the connection is the only way left to say that an answer is not whole.
  if (response.headersSent || response.destroyed) return void response.destroy();
  const status = statusOf(error);
  if (status === 500) console.error(`glyphmend: ${messageOf(error)}`);
  const [message, headers] = [messageOf(error), error instanceof HttpError ? error.headers : {}];
  if (wantsHtml(response.req)) errorPage(response, status, message, headers);
  else
    sendJson(response, status, { error: STATUS_CODES[status]?.toLowerCase().replaceAll(" ", "_"), message }, headers);
}

function servicesFor(options: ServerOptions): Services {
  if (!statSync(options.root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`${options.root}: no such folder. Check the path.`);
  }
  const limits = { ...SERVER_LIMITS, ...options.limits };
  const storeFolder = resolve(options.store ?? join(options.root, "store"));
  checkFormat(join(storeFolder, TRIPLESTORE.folder), TRIPLESTORE);
  const cores = Math.min(availableParallelism(), 8);
  const root = realpathSync(options.root);
  const { waiting } = limits;
  const nodeFlags = [`--max-old-space-size=${limits.worker_heap_megabytes}`, "--expose-gc"];
  const pdfsAtOnce = Math.ceil(cores / 2);
  return {
    root,
    storeFolder,
    remote: options.remote,
    contexts: options.contexts,
    limits,
    fetcher: new Fetcher({ policy: options.policy, seconds: limits.fetch_seconds, maxBytes: limits.page_bytes }),
    pageWorkers: new Workers({ count: cores, waiting, nodeFlags }),
    storeWorker: new Workers({ count: 1, waiting, nodeFlags }),
    pdfQueue: new BoundedQueue(pdfsAtOnce, waiting),
    pdfWorkers: new Workers({ count: pdfsAtOnce, waiting, mostJobs: PDFS_PER_WORKER, stamp: () => fontsStamp(root) }),
  };
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, port, token } = options;
  if (token ? token.length < SHORTEST_TOKEN : !isLoopbackName(host)) {
    throw new InputError(
      `listening on ${host} needs a token. Set GLYPHMEND_TOKEN to ${SHORTEST_TOKEN} or more characters.`,
    );
  }
  const services = servicesFor(options);
  const running = new Set<Promise<void>>();

  const handle = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const url = URL.parse(request.url ?? "", "http://localhost");
    if (!url) throw new HttpError(400, "The path is malformed. Correct it.");
    if (url.pathname === "/healthz") return sendJson(response, 200, { status: "ok" });
    const route = routeOf(request, url, token);
    if (running.size >= services.limits.requests) throw busy();
    const hangUp = new AbortController();
    response.once("close", () => hangUp.abort());
    const work = (async () => route({ request, response, url, gone: hangUp.signal, services }))();
    running.add(work);
    await work.finally(() => running.delete(work));
  };
  const server = createServer({ maxHeaderSize: services.limits.query_bytes }, (request, response) => {
    response.setHeaders(HEADERS);
    handle(request, response).catch((error) => refuse(response, error));
  });
  await once(server.listen(port, host.replace(/^\[|\]$/g, "")), "listening").catch((error) => {
    throw new InputError(
      `cannot listen on ${host} port ${port} (${messageOf(error)}). Choose another --host or --port.`,
    );
  });
  const { address, family, port: actual } = server.address() as AddressInfo;
  return {
    url: `http://${family === "IPv6" ? `[${address}]` : address}:${actual}`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await Promise.allSettled(running);
      const { pageWorkers, storeWorker, pdfWorkers, fetcher } = services;
      fetcher.close();
      await Promise.all([pageWorkers, storeWorker, pdfWorkers].map((each) => each.close()));
    },
  };
}
