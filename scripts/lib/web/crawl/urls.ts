import { InputError } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";

/** An http or https URL without its fragment. One that holds credentials is refused, as URLs end up in outputs. */
export function httpUrl(reference: string, base?: string): URL | undefined {
  const url = URL.parse(reference, base);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  url.hash = "";
  return url;
}

export function requireHttpUrl(text: string): URL {
  const url = httpUrl(text);
  if (!url)
    throw new InputError(`"${text}" is no http or https URL without credentials. Write it as https://HOST/PATH.`);
  return url;
}

/** The distinct lines of a file, trimmed, less those that are empty or start with `#`. */
export function readLines(path: string): string[] {
  const lines = readText(path)
    .split(/[\r\n]+/)
    .map((line) => line.trim());
  return [...new Set(lines.filter((line) => line && !line.startsWith("#")))];
}
