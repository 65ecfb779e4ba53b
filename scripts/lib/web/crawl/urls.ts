import { InputError } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";

/** An http or https URL without its fragment. One that holds credentials is refused, as URLs end up in outputs. */
export function httpUrl(reference: string, base?: string): URL | undefined {
  const url = URL.parse(reference, base);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  url.hash = "";
  return url;
}

/** For messages and logs. A password may hold any character, so all up to the last `@` goes. */
export function withoutCredentials(text: string): string {
  return httpUrl(text) ? text : text.replace(/^([a-z]+:\/\/)?.*@/is, "$1***@");
}

export function requireHttpUrl(text: string): URL {
  const url = httpUrl(text);
  if (url) return url;
  throw new InputError(
    `"${withoutCredentials(text)}" is no http or https URL without credentials. Write it as https://HOST/PATH.`,
  );
}

/** `octets` has a character for each byte. By default those past ASCII are encoded, as browsers do in `Location`. */
export function percentEncodeOctets(octets: string, which = /[\x80-\xff]/g): string {
  return octets.replace(which, (octet) => `%${octet.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`);
}

/** The distinct lines of a file, trimmed, less those that are empty or start with `#`. */
export function readLines(path: string): string[] {
  const lines = readText(path)
    .split(/[\r\n]+/)
    .map((line) => line.trim());
  return [...new Set(lines.filter((line) => line && !line.startsWith("#")))];
}
