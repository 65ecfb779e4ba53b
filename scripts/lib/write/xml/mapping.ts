import type { MendedDocument } from "../../mend/document.ts";
import { textFlow } from "../../read/markup/flow.ts";
import type { Markup } from "../../read/markup/types.ts";
import { byPage } from "../../scans/scans.ts";
import type { Scan } from "../../scans/types.ts";
import { surroundingsOf } from "../../structure/blocks/surroundings.ts";
import { align } from "./align.ts";
import { cutAtCells } from "./cells.ts";
import { type Coverage, measureCoverage } from "./coverage.ts";
import { LineOrder } from "./line-order.ts";
import { cutPieces, type Pieces } from "./pieces.ts";
import { PrintWriter } from "./print.ts";
import { PrintedPage } from "./printed-page.ts";
import { readSource } from "./source.ts";

/** A source document with the place in print of each piece of its text. */
export interface Mapping extends Pieces {
  markup: Markup;
  coverage: Coverage;
  warnings: string[];
}

export interface MappingOptions {
  /** Elements to leave out, as `name` or `name:class`. By default `head`, except in TEI. */
  skipConditions?: readonly string[];
  /** What OCR read on the pages that are pictures. */
  scans?: readonly Scan[];
  /** Sees each page as it is read. */
  onPage?: (page: PrintedPage) => void;
}

/** Few texts have more: a ligature has several keys, but a mark has none. */
const KEYS_A_GLYPH = 1.25;

export function mapMarkup(markup: Markup, document: MendedDocument, options: MappingOptions = {}): Mapping {
  const source = readSource(textFlow(markup, options.skipConditions));
  const order = new LineOrder(source.keys);
  const drawn = document.survey.glyphs.reduce((sum, glyph) => sum + glyph.count, 0);
  const writer = new PrintWriter(document.glyphs.fonts, Math.ceil(KEYS_A_GLYPH * drawn));
  const scans = byPage(options.scans ?? []);
  const surroundings = surroundingsOf(document, scans);
  for (const { index } of document.pdf.pages) {
    const page = new PrintedPage(document, index, scans.get(index) ?? []);
    const lines = cutAtCells(page);
    writer.addPage(page, lines, order.of(lines), surroundings(index).edges);
    options.onPage?.(page);
  }
  const print = writer.finish();
  const sides = align(source, print);
  const pieces = cutPieces(source, print, sides);
  const coverage = measureCoverage(sides);

  const warnings: string[] = [];
  if (source.keys.length === 0) warnings.push("the source has no text to map. Check the file and the skip conditions.");
  else if (print.keys.length === 0)
    warnings.push("the PDF has no text. If it is a scan, it needs OCR: `make doctor` says whether that is ready.");
  else if (!coverage.related) warnings.push("the two files do not seem to belong together. Check the pair.");
  for (const name of markup.unreadEntities) {
    warnings.push(`the text of &${name}; lies in another file and was not mapped. Declare it in the doctype.`);
  }
  return { ...pieces, markup, coverage, warnings };
}
