import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { HttpError } from "./guard.ts";

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

/**
 * A script sends the token as a bearer. A browser asks for it as a password, and from then on sends it by itself,
 * even for an image on another site. So where a GET writes, only a bearer will do.
 */
export function requireToken(request: IncomingMessage, token: string, bearerOnly: boolean): void {
  const [, scheme = "", credentials = ""] = /^(\w+) +(.*)$/.exec(request.headers.authorization ?? "") ?? [];
  const password = Buffer.from(credentials, "base64")
    .toString()
    .replace(/^[^:]*:/, "");
  const given = { bearer: credentials, basic: bearerOnly ? "" : password }[scheme.toLowerCase()];
  if (typeof given === "string" && timingSafeEqual(digest(given), digest(token))) return;
  throw new HttpError(401, "The token is missing or wrong. Send Authorization: Bearer TOKEN.", {
    "www-authenticate": `${bearerOnly ? "Bearer" : "Basic"} realm="glyphmend"`,
  });
}
