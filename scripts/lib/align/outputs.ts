import type { Markup } from "../markup/types.ts";
import type { MendedDocument } from "../mend/document.ts";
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
}

export interface MappedXml {
  /** The source document with its spans. */
  output: string;
  /** The side-by-side page as HTML, if it was asked for. */
  view: string | undefined;
  coverage: Coverage;
  /** Each is a cause and its remedy. */
  warnings: string[];
}

/** Maps a source document to a PDF that is already mended. */
export function mapDocument(markup: Markup, document: MendedDocument, options: OutputOptions = {}): MappedXml {
  const { format, viewTitle } = options;
  const view = viewTitle === undefined ? undefined : new View(document, viewTitle);
  const mapping = mapMarkup(markup, document, { ...options, onPage: (page) => view?.addPage(page) });
  const output = (format === "json" ? writeJson : writeXml)(mapping, options);
  return { output, view: view?.write(mapping), coverage: mapping.coverage, warnings: mapping.warnings };
}
