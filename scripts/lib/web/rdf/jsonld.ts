// JSON-LD 1.1 in script elements. Each script is read alone, so a broken one costs only itself.
import type { Quad } from "@rdfjs/types";
import type { Element } from "domhandler";
import type { NodeObject } from "jsonld";
import { InputError, messageOf } from "../../base/errors.ts";
import { textOf } from "../dom.ts";
import type { Collector } from "./collector.ts";
import { loadContext } from "./contexts.ts";
import { encodeReference } from "./iri.ts";
import { spreadProperties } from "./jsonld-spread.ts";
import type { Page } from "./page.ts";
import type { ExtractOptions, Sink } from "./types.ts";

const STRING_OR_TRAILING_COMMA = /"[^"\\]*(?:\\.[^"\\]*)*"|,(?=\s*[}\]])/gs;
const WRAPPERS = /^(?:\s|\/\/|\/\*|\*\/|<!--|<!\[CDATA\[)*/;
const CLOSERS = /^(?:\s|\/\/|\/\*|\*\/|-->|\]\]>|;)*$/;

/** The scripts to read (JSON-LD 1.1 API §9.5). */
function scriptsOf(page: Page, { scriptId, firstScriptOnly }: ExtractOptions): Element[] {
  const scripts = page.elements.filter(
    ({ name, attribs }) => name === "script" && /^\s*application\/ld\+json\s*(;|$)/i.test(attribs.type ?? ""),
  );
  if (scriptId === undefined) return firstScriptOnly ? scripts.slice(0, 1) : scripts;
  const script = scripts.find(({ attribs }) => attribs.id === scriptId);
  if (!script) throw new InputError(`no JSON-LD script has the id "${scriptId}". Check the id.`);
  return [script];
}

export async function readJsonLd(page: Page, collector: Collector, options: ExtractOptions): Promise<void> {
  const scripts = scriptsOf(page, options);
  if (scripts.length === 0) return;
  const { default: jsonld } = await import("jsonld");
  const strict = options.filters === false;
  const documentLoader = async (url: string): Promise<never> => loadContext(url, options.contexts) as never;
  const emit = async (nodes: object[], sink: Sink): Promise<void> => {
    const restore = spreadProperties(nodes);
    for (const quad of (await jsonld.toRDF(nodes as NodeObject[], { skipExpansion: true })) as Quad[])
      sink.add(restore(quad));
  };
  // By the specification several scripts are one array, with one set of blank nodes.
  const merged: object[][] = [];
  for (const [index, script] of scripts.entries()) {
    await collector.run(`JSON-LD script ${index + 1}`, async (sink) => {
      const document = parseJson(textOf(script), sink, !strict);
      // jsonld would take a string for the URL of a document to load.
      if (typeof document !== "object" || !document) throw new InputError("it holds no JSON object. Remove it.");
      const input = strict && scripts.length > 1 ? [document].flat() : document;
      const nodes = await jsonld.expand(input, { base: page.base, documentLoader }).catch((error) => {
        throw error.details?.cause ?? error;
      });
      if (!strict) encodeIds(nodes);
      if (strict) merged.push(nodes);
      else await emit(nodes, sink);
    });
  }
  if (strict) await collector.run("JSON-LD", (sink) => emit(merged.flat(), sink));
}

function parseJson(text: string, sink: Sink, mayRepair: boolean): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const repaired = mayRepair ? repair(text) : undefined;
    const cause = messageOf(error).replace(/\s+/g, " ");
    if (repaired === undefined) throw new InputError(`it is not JSON (${cause}). Correct the script.`);
    sink.report(`it is not JSON (${cause}), and was repaired.`);
    return repaired;
  }
}

/** Mends only the slips that have one reading: wrappers, a final semicolon, trailing commas and raw line breaks. */
function repair(text: string): unknown {
  const body = text
    .replace(WRAPPERS, "")
    .replace(/\]\]>/, (closer, at, all) => (CLOSERS.test(all.slice(at)) ? "" : closer));
  const end = Math.max(body.lastIndexOf("}"), body.lastIndexOf("]")) + 1;
  if (!CLOSERS.test(body.slice(end))) return undefined;
  const json = body
    .slice(0, end)
    .replace(STRING_OR_TRAILING_COMMA, (token) =>
      token === "," ? "" : token.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1)),
    );
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** jsonld would drop, unannounced, every triple about an IRI with a space in it. */
function encodeIds(node: unknown): void {
  if (typeof node !== "object" || node === null || "@value" in node) return;
  if ("@id" in node && typeof node["@id"] === "string") node["@id"] = encodeReference(node["@id"]);
  for (const value of Object.values(node)) encodeIds(value);
}
