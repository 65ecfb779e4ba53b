import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type Server } from "node:http";
import { extname, normalize } from "node:path";
import { InputError, messageOf } from "../../base/errors.ts";
import { HELPER_FONTS, LOOK, OUT, VALID } from "../build/folders.ts";
import { HttpError, readBody, requireLoopbackHost, requireSameOrigin } from "../server/guard.ts";
import { type Bench, backOf } from "./bench.ts";
import { isInside } from "./manual-files.ts";
import { SCRIPT } from "./render.ts";

interface Reply {
  status?: number;
  headers: OutgoingHttpHeaders;
  body?: string | Uint8Array;
}

const MOST_FORM_BYTES = 64 * 1024;
const SERVED_FOLDERS = [OUT, LOOK, VALID, HELPER_FONTS];
const TYPES: Record<string, string> = { ".pdf": "application/pdf", ".html": "text/html; charset=utf-8" };

const PAGE_HEADERS = {
  "content-type": TYPES[".html"],
  "content-security-policy":
    "default-src 'none'; img-src 'self' data:; font-src 'self'; style-src 'unsafe-inline'; form-action 'self'; " +
    `frame-ancestors 'none'; script-src 'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`,
};

/** A result or a font. Documents come from anywhere, so a page among them runs apart from this server's origin. */
function file(pathname: string): Reply {
  const path = normalize(decodeURIComponent(pathname.slice(1)));
  const allowed = SERVED_FOLDERS.some((folder) => path.startsWith(`${folder}/`)) && !path.includes("\0");
  if (!allowed || !statSync(path, { throwIfNoEntry: false })?.isFile() || !isInside(path))
    throw new HttpError(404, "There is no such page.");
  const type = TYPES[extname(path)] ?? (path.startsWith(HELPER_FONTS) ? "font/sfnt" : "text/plain; charset=utf-8");
  const sandbox = extname(path) === ".html" && { "content-security-policy": "sandbox allow-scripts" };
  return { headers: { "content-type": type, ...sandbox }, body: readFileSync(path) };
}

async function get(bench: Bench, { pathname, searchParams }: URL): Promise<Reply> {
  const page = async (html: string | Promise<string>): Promise<Reply> => ({ headers: PAGE_HEADERS, body: await html });
  const font = new RegExp(`^/${LOOK}/([^/]+)\\.html$`).exec(pathname)?.[1];
  if (font) return page(bench.font(decodeURIComponent(font)));
  switch (pathname) {
    case "/":
      return page(bench.question(searchParams));
    case `/${OUT}/index.html`:
      return page(bench.index());
    case "/proof":
      return page(bench.proof(searchParams));
    case "/correct":
      return page(bench.correction(searchParams));
    case "/page.png":
      return { headers: { "content-type": "image/png" }, body: await bench.pagePicture(searchParams) };
    default:
      return file(pathname);
  }
}

async function post(bench: Bench, { pathname }: URL, form: URLSearchParams): Promise<Reply> {
  if (pathname === "/answer") await bench.answer(form);
  else if (pathname === "/skip") bench.skip(form);
  else if (pathname === "/undo") bench.undo(form);
  else throw new HttpError(404, "There is no such action.");
  return { status: 303, headers: { location: backOf(form) } };
}

/** Serves the review bench. The caller binds it to loopback. */
export function reviewServer(bench: Bench): Server {
  // Requests take turns, so that none sees the maps half way through another's change.
  let turn: Promise<unknown> = Promise.resolve();
  const handle = async (request: IncomingMessage): Promise<Reply> => {
    requireLoopbackHost(request);
    requireSameOrigin(request);
    if (request.method !== "GET" && request.method !== "POST")
      throw new HttpError(405, "Use GET or POST.", { allow: "GET, POST" });
    const url = new URL(request.url ?? "/", "http://localhost");
    const form =
      request.method === "POST" ? new URLSearchParams(String(await readBody(request, MOST_FORM_BYTES))) : undefined;
    const reply = turn.then(async () => {
      await bench.catchUp();
      return form ? post(bench, url, form) : get(bench, url);
    });
    turn = reply.catch(() => {});
    return reply;
  };
  const refuse = (error: unknown): Reply => {
    if (error instanceof HttpError && error.status === 403)
      return { status: 403, headers: { "content-type": "text/plain" }, body: error.message };
    const status =
      error instanceof HttpError ? error.status : error instanceof InputError || error instanceof URIError ? 400 : 500;
    return {
      status,
      headers: { ...PAGE_HEADERS, ...(error instanceof HttpError && error.headers) },
      body: bench.message(messageOf(error)),
    };
  };
  return createServer(async (request, response) => {
    const { status = 200, headers, body } = await handle(request).catch(refuse);
    response
      .writeHead(status, { "cache-control": "no-store", "x-content-type-options": "nosniff", ...headers })
      .end(body);
  });
}
