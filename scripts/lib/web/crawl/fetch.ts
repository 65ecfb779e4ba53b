// One HTTP request at a time, limited in size and time. Redirects come back to the caller, to be checked like any URL.
import { Agent, fetch, type Response } from "undici";
import { InputError, LimitError, messageOf } from "../../base/errors.ts";
import { PAGE_LIMITS } from "../rdf/limits.ts";
import { type AddressPolicy, lookupFor, refusePrivateLiteral } from "./address.ts";
import { httpUrl } from "./urls.ts";

export const FETCH_LIMITS = { redirects: 10, seconds: 120, pdfBytes: 256 * 2 ** 20, robotsBytes: 500 * 1024 };
export const USER_AGENT = "glyphmend";
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** What the caller can use. The body of anything else is not read. */
export type Wanted = "page" | "page or pdf" | "robots";

export type Fetched =
  | { kind: "redirect"; url: URL; location: URL }
  | { kind: "page" | "pdf" | "robots" | "other"; url: URL; contentType: string; body: Buffer };
export type Resource = Exclude<Fetched, { kind: "redirect" }>;

/** A failure on the way or at the other end. */
export class FetchError extends InputError {
  override name = "FetchError";
  readonly status?: number;
  /** Whether a later try may succeed. */
  readonly transient: boolean;
  readonly retryAfterMs?: number;

  constructor(message: string, details: { status?: number; transient: boolean; retryAfterMs?: number }) {
    super(message);
    this.status = details.status;
    this.transient = details.transient;
    this.retryAfterMs = details.retryAfterMs;
  }
}

export function isTransient(error: unknown): error is FetchError {
  return error instanceof FetchError && error.transient;
}

export interface FetchSettings {
  policy: AddressPolicy;
  userAgent?: string;
  seconds?: number;
  /** For pages and PDFs alike, in place of their own limits. */
  maxBytes?: number;
}

export class Fetcher {
  private readonly settings: FetchSettings;
  /** Two pools, so that a connection to an allowed host never serves another. */
  private readonly guarded: Agent;
  private readonly open: Agent;

  constructor(settings: FetchSettings) {
    // A header holds only bytes (RFC 9110 §5.5). Left to fetch, this would pass for a failure of every site.
    if (/[^\t -\xff]/.test(settings.userAgent?.trim() ?? ""))
      throw new InputError("the user agent has a character that HTTP cannot send. Write it in ASCII.");
    this.settings = settings;
    this.guarded = new Agent({ connect: { lookup: lookupFor(settings.policy, true) } });
    this.open = new Agent({ connect: { lookup: lookupFor(settings.policy, false) } });
  }

  async get(url: URL, wanted: Wanted, cancel?: AbortSignal): Promise<Fetched> {
    const { policy, userAgent = USER_AGENT, seconds = FETCH_LIMITS.seconds } = this.settings;
    const allowed = policy.allows(url);
    if (!allowed) refusePrivateLiteral(url, policy);
    const controller = new AbortController();
    const abort = (): void => controller.abort(new Error(`no whole answer in ${seconds} s`));
    const timer = setTimeout(abort, Math.min(seconds * 1000, LONGEST_TIMER_MS));
    cancel?.addEventListener("abort", abort);
    try {
      const response = await fetch(url, {
        dispatcher: allowed ? this.open : this.guarded,
        redirect: "manual",
        signal: controller.signal,
        headers: { "user-agent": userAgent, accept: "text/html,application/xhtml+xml;q=0.9,*/*;q=0.5" },
      });
      return await this.read(url, response, wanted);
    } catch (error) {
      const cause = (error as Error).cause ?? error;
      if (cause instanceof InputError) throw cause;
      throw new FetchError(`it could not be fetched (${messageOf(cause)}). Try again later.`, { transient: true });
    } finally {
      clearTimeout(timer);
      cancel?.removeEventListener("abort", abort);
      controller.abort(); // Drops whatever of the body was not read.
    }
  }

  private async read(url: URL, response: Response, wanted: Wanted): Promise<Fetched> {
    const { status, headers } = response;
    if ([301, 302, 303, 307, 308].includes(status)) {
      // Headers arrive as Latin-1, and servers send UTF-8.
      const location = httpUrl(Buffer.from(headers.get("location") ?? "invalid:", "latin1").toString(), url.href);
      if (location) return { kind: "redirect", url, location };
      throw new FetchError("it redirects to no http or https URL.", { status, transient: false });
    }
    if (!response.ok) {
      const transient = status === 408 || status === 429 || status >= 500;
      const message = `the site answered HTTP ${status}. ${transient ? "Try again later." : "Check the URL."}`;
      throw new FetchError(message, { status, transient, retryAfterMs: retryAfterMs(headers.get("retry-after")) });
    }
    const contentType = headers.get("content-type") ?? "";
    const kind = kindOf(contentType, wanted);
    if (kind === "other") return { kind, url, contentType, body: Buffer.alloc(0) };

    const usual = kind === "pdf" ? FETCH_LIMITS.pdfBytes : PAGE_LIMITS.bytes;
    const limit = kind === "robots" ? FETCH_LIMITS.robotsBytes : (this.settings.maxBytes ?? usual);
    const chunks: Uint8Array[] = [];
    let length = 0;
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      length += chunk.length;
      if (length <= limit) continue;
      if (kind === "robots") break; // RFC 9309 §2.5: the rules read so far hold.
      throw new LimitError(`it is larger than the limit of ${limit} bytes.`);
    }
    const body = Buffer.concat(chunks);
    if (kind === "robots") return { kind, url, contentType, body };
    // Sites give PDFs all manner of types, so the header of ISO 32000-2 §7.5.2 decides.
    const isPdf = body.subarray(0, kind === "pdf" ? 1024 : 5).includes("%PDF-");
    return { kind: isPdf ? "pdf" : kind === "page" ? "page" : "other", url, contentType, body };
  }

  async close(): Promise<void> {
    await Promise.all([this.guarded.destroy(), this.open.destroy()]);
  }
}

function kindOf(contentType: string, wanted: Wanted): Resource["kind"] {
  if (wanted === "robots") return "robots";
  if (/^\s*($|text\/html|application\/xhtml\+xml)/i.test(contentType)) return "page";
  return wanted === "page or pdf" && /pdf|octet-stream|download/i.test(contentType) ? "pdf" : "other";
}

/** RFC 9110 §10.2.3: seconds, or a date. */
function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined;
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

export function tooManyRedirects(): FetchError {
  return new FetchError(`it redirects more than ${FETCH_LIMITS.redirects} times.`, { transient: false });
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
