// JSON-LD contexts, resolved with no network: schema.org's ships, and the user may add others.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError, messageOf } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";
import { packagePath } from "../../base/paths.ts";
import { readToml } from "./toml.ts";
import type { Contexts } from "./types.ts";

const SCHEMA_ORG = /^https?:\/\/(www\.)?schema\.org(\/(docs\/jsonldcontext\.json(ld)?)?)?#?$/i;

/** The list of a work directory's own contexts. */
export const CONTEXTS_FILE = "contexts.toml";

let schemaOrg: object | undefined;

/** What jsonld's `documentLoader` returns. It keeps a `static` context processed from one call to the next. */
export interface LoadedContext {
  documentUrl: string;
  document: object;
  tag?: "static";
}

export function loadContext(url: string, contexts: Contexts = {}): LoadedContext {
  // jsonld resolves references inside the document in place, so it gets a copy of the user's.
  if (Object.hasOwn(contexts, url)) return { documentUrl: url, document: structuredClone(contexts[url]) };
  if (!SCHEMA_ORG.test(url)) {
    throw new InputError(`the context ${url} is not on this machine. Download it and name it in contexts.toml.`);
  }
  schemaOrg ??= JSON.parse(readFileSync(packagePath("data", "contexts", "schema.org.jsonld"), "utf8")) as object;
  return { documentUrl: url, document: schemaOrg, tag: "static" };
}

/** The URLs and files in a TOML file of `"URL" = "FILE"` lines. */
function listContexts(path: string): [url: string, file: string][] {
  return Object.entries(readToml(path)).map(([url, name]) => {
    if (typeof name === "string" && URL.canParse(url)) return [url, resolve(dirname(path), name)];
    throw new InputError(`${path}: "${url}" is not understood. Write each line as "URL" = "FILE".`);
  });
}

export function contextFilesOf(path: string): string[] {
  return listContexts(path).map(([, file]) => file);
}

export function readContexts(path: string): Contexts {
  const entries = listContexts(path).map(([url, file]) => {
    const text = readText(file);
    try {
      return [url, JSON.parse(text)];
    } catch (error) {
      throw new InputError(`${file}: this is not JSON (${messageOf(error)}). Download the context again.`);
    }
  });
  return Object.fromEntries(entries);
}
