// What can go wrong on the way to a site or at its end, in words that give the next step.
import { codeOf, InputError, messageOf } from "../../base/errors.ts";

export class FetchError extends InputError {
  override name = "FetchError";
  /** Whether a later try may succeed. */
  readonly transient: boolean;
  readonly retryAfterMs?: number;

  constructor(message: string, details: { transient: boolean; retryAfterMs?: number }) {
    super(message);
    this.transient = details.transient;
    this.retryAfterMs = details.retryAfterMs;
  }
}

export function isTransient(error: unknown): error is FetchError {
  return error instanceof FetchError && error.transient;
}

export function tryLater(cause: string): FetchError {
  return new FetchError(`${cause}. Try again later.`, { transient: true });
}

export function cutShort(): FetchError {
  return tryLater("the answer was cut short");
}

export function redirectLoop(cause = "it redirects in a loop"): FetchError {
  const remedy = "The site may want cookies: open the URL in a browser, and use the address where it ends.";
  return new FetchError(`${cause}. ${remedy}`, { transient: false });
}

/** By the error code of the resolver, the socket or OpenSSL. */
const CAUSES: [RegExp, (url: URL, detail: string) => string][] = [
  [/^(ENOTFOUND|EAI_)/, (url) => `the name ${url.hostname} does not resolve. Check its spelling and the network.`],
  [/^ECONNREFUSED$/, (url) => `${url.host} refuses the connection. Check the port, or try again later.`],
  [
    /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/,
    (url, detail) =>
      `the certificate of ${url.host} is not trusted (${detail}). If you trust its issuer, name that one's certificate in NODE_EXTRA_CA_CERTS.`,
  ],
  [/^(EPROTO$|ERR_SSL_)/, (url) => `${url.host} does not answer with TLS. Try http:// in place of https://.`],
];

export function networkError(url: URL, error: unknown): FetchError {
  const describe = CAUSES.find(([codes]) => codes.test(codeOf(error) ?? ""))?.[1];
  if (!describe) return tryLater(`it could not be fetched (${messageOf(error)})`);
  return new FetchError(describe(url, messageOf(error).split(/[:;]/)[0]), { transient: true });
}

/** 200 and 203 bring the whole resource (RFC 9110 §15.3). Bot filters answer 202 or 204, and 206 is a part. */
export function statusError(status: number, retryAfter: string | undefined): FetchError | undefined {
  if (status === 200 || status === 203) return undefined;
  const transient = status < 300 || status === 408 || status === 429 || status >= 500;
  const message = `the site answered HTTP ${status}. ${transient ? "Try again later." : "Check the URL."}`;
  return new FetchError(message, { transient, retryAfterMs: millisecondsOf(retryAfter) });
}

/** RFC 9110 §10.2.3: seconds, or a date. */
function millisecondsOf(retryAfter: string | undefined): number | undefined {
  if (!retryAfter) return undefined;
  const wait = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}
