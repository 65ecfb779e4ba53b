// Serves dist/web/, the page that mends a PDF in the user's own browser.
import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { listFiles } from "../../base/files.ts";
import { packagePath } from "../../base/paths.ts";
import type { Exchange } from "./exchange.ts";
import { HttpError } from "./guard.ts";

export const SITE_PATH = "/mend/";

const TYPES: Record<string, string | undefined> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
};
/** The page states its own policy, but a worker has only that of its response. The WOFF2 decoder builds functions. */
const POLICY =
  "default-src 'self'; script-src 'self' 'unsafe-eval'; connect-src 'self' data:; img-src blob: data:; frame-ancestors 'none'";

export async function siteRoute({ url, response }: Exchange): Promise<void> {
  if (`${url.pathname}/` === SITE_PATH) return void response.writeHead(308, { location: SITE_PATH }).end();
  const name = url.pathname.slice(SITE_PATH.length) || "index.html";
  if (!listFiles(packagePath("dist/web")).includes(name))
    throw new HttpError(404, `The page has no such file. Open ${SITE_PATH}.`);
  const body = await readFile(packagePath("dist/web", name));
  const type = TYPES[extname(name)] ?? "application/octet-stream";
  // The data files are named by their content.
  const cache = name.startsWith("files/") ? "private, max-age=31536000, immutable" : "no-store";
  response
    .writeHead(200, { "content-type": type, "cache-control": cache, "content-security-policy": POLICY })
    .end(body);
}
