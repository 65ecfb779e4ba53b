// Serves the HTTP API, the SPARQL endpoint and their pages until it is stopped.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { UsageError } from "../../lib/base/errors.ts";
import { startServer } from "../../lib/run/server/server.ts";
import { hasHost } from "../../lib/web/crawl/address.ts";
import { CONTEXTS_FILE, readContexts } from "../../lib/web/rdf/contexts.ts";
import { parseInteger } from "../../lib/web/rdf/options.ts";
import { checkEndpoint } from "../../lib/web/store/remote.ts";

export const usage = `Usage: glyphmend serve [DIR] [options]

Serves web and PDF extraction, and SPARQL over DIR/store. It reads no PDF outside DIR (default: this folder).

  --host HOST        Default: 127.0.0.1. Beyond loopback it needs a token in GLYPHMEND_TOKEN
  --port PORT        Default: 8080; 0 takes a free one
  --store DIR        The triplestore's folder
  --remote URL       Also write each stored page to this SPARQL Graph Store
  --allow-host HOST  Fetch from this HOST or HOST:PORT although its address is private; may be repeated
  --allow-private    Fetch from any private, loopback or link-local address`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      host: { type: "string", default: "127.0.0.1" },
      port: { type: "string", default: "8080" },
      store: { type: "string" },
      remote: { type: "string" },
      "allow-host": { type: "string", multiple: true, default: [] },
      "allow-private": { type: "boolean" },
    },
  });
  if (positionals.length > 1) throw new UsageError("name one folder at most.");
  const [root = "."] = positionals;
  const contexts = join(root, CONTEXTS_FILE);
  const server = await startServer({
    root,
    host: values.host,
    port: parseInteger("--port", values.port, 0, 65535),
    token: process.env.GLYPHMEND_TOKEN,
    store: values.store,
    remote: values.remote && checkEndpoint(values.remote),
    contexts: existsSync(contexts) ? readContexts(contexts) : undefined,
    policy: {
      allows: (url) => values["allow-private"] || hasHost(values["allow-host"], url),
      remedy: "Start the server with --allow-host to fetch it.",
    },
  });
  console.log(`Serving on ${server.url}`);
  await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  await server.close();
  return 0;
}
