// One HTTP request at a time, limited in size and time. Redirects come back to the caller, to be checked like any URL.
import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { codeOf, InputError } from "../../base/errors.ts";
import { PAGE_LIMITS } from "../rdf/limits.ts";
import { type AddressPolicy, lookupFor, refusePrivateLiteral } from "./address.ts";
import { ACCEPTED_ENCODINGS, HEAD_BYTES, isWholePage, isWholePdf, readBody, tooLarge } from "./body.ts";
import { cutShort, FetchError, networkError, redirectLoop, statusError, tryLater } from "./fetch-error.ts";
import { ROBOTS_BYTES } from "./robots.ts";
import { httpUrl, percentEncodeOctets } from "./urls.ts";

export const FETCH_LIMITS = { redirects: 10, seconds: 120, pdfBytes: 256 * 2 ** 20, headerBytes: 256 * 1024 };
export const USER_AGENT = "glyphmend";
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const IDLE_SOCKET_MS = 4000;

/** What the caller can use. Of anything else only the start is read. */
export type Wanted = "page" | "page or pdf" | "robots";

export type Fetched =
  | { kind: "redirect"; url: URL; location: URL; permanent: boolean }
  | { kind: "page" | "pdf" | "robots" | "other"; url: URL; contentType: string; body: Buffer };
export type Resource = Exclude<Fetched, { kind: "redirect" }>;

export interface FetchSettings {
  policy: AddressPolicy;
  userAgent?: string;
  seconds?: number;
  /** For pages and PDFs alike, in place of their own limits. */
  maxBytes?: number;
}

export class Fetcher {
  private readonly settings: FetchSettings;
  /** Pools of connections by protocol and policy, so that a connection to an allowed host never serves another. */
  private readonly agents = new Map<string, http.Agent>();

  constructor(settings: FetchSettings) {
    // A header holds only bytes (RFC 9110 §5.5). Left to the request, this would pass for a failure of every site.
    if (/[^\t -\xff]/.test(settings.userAgent?.trim() ?? ""))
      throw new InputError("the user agent has a character that HTTP cannot send. Write it in ASCII.");
    this.settings = settings;
  }

  async get(url: URL, wanted: Wanted, cancel?: AbortSignal): Promise<Fetched> {
    const { policy, userAgent = USER_AGENT, seconds = FETCH_LIMITS.seconds } = this.settings;
    const allowed = policy.allows(url);
    if (!allowed) refusePrivateLiteral(url, policy);
    const { Agent, get } = url.protocol === "https:" ? https : http;
    const agent = this.agents.getOrInsertComputed(
      `${url.protocol}${allowed}`,
      () => new Agent({ keepAlive: true, timeout: IDLE_SOCKET_MS, lookup: lookupFor(policy, !allowed) }),
    );
    const request = get(url, {
      agent,
      signal: cancel,
      maxHeaderSize: FETCH_LIMITS.headerBytes,
      headers: {
        "user-agent": userAgent.trim(),
        accept: "text/html,application/xhtml+xml;q=0.9,*/*;q=0.5",
        "accept-encoding": ACCEPTED_ENCODINGS,
      },
    });
    // Once the answer has begun, a failure that ends its body shows only here.
    let failure: unknown;
    request.on("error", (error) => (failure ??= error));
    const late = (): void => void request.destroy(tryLater(`it gave no whole answer in ${seconds} s`));
    const timer = setTimeout(late, Math.min(seconds * 1000, LONGEST_TIMER_MS));
    let response: IncomingMessage | undefined;
    try {
      [response] = (await once(request, "response")) as [IncomingMessage];
      const fetched = await this.read(url, response, wanted);
      if (failure) throw failure;
      return fetched;
    } catch (error) {
      const cause = failure ?? error;
      if (cause instanceof InputError) throw cause;
      throw response && codeOf(cause) === "ECONNRESET" ? cutShort() : networkError(url, cause);
    } finally {
      clearTimeout(timer);
      // What was not read is dropped. A connection whose answer is complete can serve again.
      if (response?.complete) response.resume();
      else request.destroy();
    }
  }

  private async read(url: URL, response: IncomingMessage, wanted: Wanted): Promise<Fetched> {
    const { statusCode: status = 0, headers } = response;
    if ([301, 302, 303, 307, 308].includes(status)) {
      const location = httpUrl(percentEncodeOctets(headers.location ?? "invalid:"), url.href);
      if (location) return { kind: "redirect", url, location, permanent: status === 301 || status === 308 };
      throw new FetchError("it redirects to no http or https URL. Check the URL.", { transient: false });
    }
    const refusal = statusError(wanted === "robots" && status < 300 ? 200 : status, headers["retry-after"]);
    if (refusal) throw refusal;
    const contentType = headers["content-type"] ?? "";
    if (wanted === "robots") {
      const body = await readBody(response, PAGE_LIMITS.bytes, (_, length) => length > ROBOTS_BYTES);
      return { kind: "robots", url, contentType, body };
    }

    const { maxBytes } = this.settings;
    const pageLimit = maxBytes ?? PAGE_LIMITS.bytes;
    const limit = wanted === "page" ? pageLimit : (maxBytes ?? FETCH_LIMITS.pdfBytes);
    const isUnwanted = (head: Buffer): boolean => !wanted.includes(kindOf(contentType, head));
    const body = await readBody(response, limit, isUnwanted);
    const kind = kindOf(contentType, body);
    if (kind === "other" && /\bpdf\b/i.test(contentType)) throw tryLater("it is sent as a PDF, and is none");
    if (isUnwanted(body)) return { kind, url, contentType, body: Buffer.alloc(0) };
    if (kind === "page" && body.length > pageLimit) throw tooLarge(pageLimit);
    if (kind === "pdf" ? !isWholePdf(body) : !isWholePage(response, body)) throw cutShort();
    return { kind, url, contentType, body };
  }

  close(): void {
    for (const agent of this.agents.values()) agent.destroy();
  }
}

/** Sites give PDFs all manner of types, so their header decides. A page may quote that header, but not open with it. */
function kindOf(contentType: string, body: Buffer): "page" | "pdf" | "other" {
  const head = body.toString("latin1", 0, HEAD_BYTES);
  const isHtml = /^\s*(text\/html|application\/xhtml\+xml)/i.test(contentType);
  if (isHtml ? head.trimStart().startsWith("%PDF-") : head.includes("%PDF-")) return "pdf";
  return isHtml || (!contentType.trim() && !head.includes("\0")) ? "page" : "other";
}

/** Follows redirects, each through `get` and so through all its checks. */
export async function follow(start: URL, get: (url: URL) => Promise<Fetched>): Promise<Resource> {
  for (let url = start, hops = 0; hops <= FETCH_LIMITS.redirects; hops++) {
    const fetched = await get(url);
    if (fetched.kind !== "redirect") return fetched;
    url = fetched.location;
  }
  throw tooManyRedirects();
}

export function tooManyRedirects(): FetchError {
  return redirectLoop(`it redirects more than ${FETCH_LIMITS.redirects} times`);
}
