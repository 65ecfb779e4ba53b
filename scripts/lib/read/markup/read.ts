import { TextDecoder } from "@exodus/bytes/encoding.js";
import { getEncoding } from "encoding-sniffer/sniffer";
import { InputError, LimitError, naming } from "../../base/errors.ts";
import type { Markup } from "./types.ts";
import { readXml } from "./xml.ts";

function decode(bytes: Uint8Array, fileName: string, html: boolean): string {
  // In XML only the declaration counts, so the sniffer must not get as far as a <meta>.
  const maxBytes = html ? 1024 : bytes.indexOf(0x3e) + 1;
  const encoding = getEncoding(bytes, { defaultEncoding: "utf-8", maxBytes });
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${fileName}: the file is not valid ${encoding}. Declare its encoding, or save it as UTF-8.`);
  }
}

/** XHTML often goes by the name .html. Read as XML it keeps every character, and `<a/>` keeps its meaning. */
function asXhtml(text: string, fileName: string): Markup | undefined {
  try {
    const markup = readXml(text, fileName);
    return markup.root.name === "html" || text.startsWith("<?xml") ? markup : undefined;
  } catch (error) {
    if (error instanceof LimitError) throw error;
    return undefined;
  }
}

/** Reads XML, or HTML if the name ends in .html or .htm. Every error starts with the file's name. */
export async function readMarkup(bytes: Uint8Array, fileName: string): Promise<Markup> {
  const html = /\.html?$/i.test(fileName);
  const text = decode(bytes, fileName, html);
  if (!html) return readXml(text, fileName);
  return (
    asXhtml(text, fileName) ??
    naming(fileName, async () => readXml((await import("./html.ts")).htmlToXml(text), fileName))
  );
}
