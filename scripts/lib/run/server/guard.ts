// Checks that keep the pages open in a user's browser from using a server on that user's machine.
import type { IncomingMessage } from "node:http";
import { isIPv4 } from "node:net";
import { InputError } from "../../base/errors.ts";

/** A request that is refused with this HTTP status. */
export class HttpError extends InputError {
  override name = "HttpError";
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

export function isLoopbackName(host: string): boolean {
  return ["localhost", "::1", "[::1]"].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith("127."));
}

/** A site can point its own name at 127.0.0.1 (DNS rebinding), but its requests still carry that name. */
export function requireLoopbackHost(request: IncomingMessage): void {
  const name = (request.headers.host ?? "").replace(/:\d+$/, "");
  if (!isLoopbackName(name)) throw new HttpError(403, "The Host header is not local. Use localhost or 127.0.0.1.");
}

/** Refuses what a browser sends on behalf of another origin. Other clients send none of these headers, and pass. */
export function requireSameOrigin(request: IncomingMessage): void {
  const { host, origin, referer, "sec-fetch-site": site } = request.headers;
  const sender = origin ?? referer;
  const foreignSender = sender !== undefined && URL.parse(sender)?.host !== host?.toLowerCase();
  const foreignSite = site !== undefined && site !== "same-origin" && site !== "none";
  if (foreignSender || foreignSite) {
    throw new HttpError(403, "The request comes from another origin. Use this server's own pages, or a script.");
  }
}

/** The whole body, or a 413 as soon as it is known to be longer than `limit` bytes. */
export async function readBody(request: IncomingMessage, limit: number): Promise<Buffer<ArrayBuffer>> {
  const tooLong = (): HttpError => {
    request.resume(); // A client that is still sending would see a reset and not the answer.
    return new HttpError(413, `The body is longer than the limit of ${limit} bytes. Send less.`);
  };
  if (Number(request.headers["content-length"]) > limit) throw tooLong();
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    length += chunk.length;
    if (length > limit) break;
    chunks.push(chunk);
  }
  if (length > limit) throw tooLong();
  return Buffer.concat(chunks);
}
