import type { MendedDocument } from "../../mend/document.ts";
import type { Markup } from "../../read/markup/types.ts";
import type { Coverage } from "./coverage.ts";
import { type MappingOptions, mapMarkup } from "./mapping.ts";
import { View } from "./view.ts";
import { writeJson } from "./write-json.ts";
import { type WriteOptions, writeXml } from "./write-xml.ts";

export interface OutputOptions extends WriteOptions, Pick<MappingOptions, "skipConditions" | "scans"> {
  /** XML by default. */
  format?: "xml" | "json";
  /** Also make the side-by-side page, under this title. */
  viewTitle?: string;
  /** Where that page links back to. */
  viewHome?: string;
}

/** `Text` is a whole file, or its pieces. */
export interface MappedXml<Text = string> {
  /** The source document with its spans. */
  output: Text;
  /** The side-by-side page as HTML, if it was asked for. */
  view: Text | undefined;
  coverage: Coverage;
  /** Each is a cause and its remedy. */
  warnings: string[];
}

/** Characters that are worth a write of their own. */
const BATCH = 32_000;

function* inBatches(parts: Iterable<string>): Generator<string> {
  // Joined strings are flat. One built by adding keeps all its parts, at several times its own size.
  const batch: string[] = [];
  let length = 0;
  for (const part of parts) {
    batch.push(part);
    length += part.length;
    if (length < BATCH) continue;
    yield batch.splice(0).join("");
    length = 0;
  }
  yield batch.join("");
}

/** Maps a source document to a PDF that is already mended. Each output is made as it is read, and can be read once. */
export function mapDocument(
  markup: Markup,
  document: MendedDocument,
  options: OutputOptions = {},
): MappedXml<Iterable<string>> {
  const { format, viewTitle } = options;
  const view = viewTitle === undefined ? undefined : new View(document, viewTitle, options.viewHome);
  const mapping = mapMarkup(markup, document, { ...options, onPage: (page) => view?.addPage(page) });
  const output = inBatches((format === "json" ? writeJson : writeXml)(mapping, options));
  const { coverage, warnings } = mapping;
  return { output, view: view && inBatches(view.write(mapping)), coverage, warnings };
}
