// A page's text-showing operators, for a person to read.
import { keyOf } from "../../maps/types.ts";
import type { MendedDocument } from "../../mend/document.ts";
import { rounded } from "../records/envelope.ts";

export interface Run {
  /** From 1. */
  page: number;
  font: string;
  size: number;
  /** The first glyph's origin, in points from the top left of the page as shown. */
  x: number;
  y: number;
  /** The object number of the form that holds the operator; null for the page's own content. */
  form: number | null;
  /** Of the operator's first operand, in the decoded content. */
  offset: number;
  codes: string[];
  /** What the map gives for each code. */
  texts: string[];
}

export function runsOf(document: MendedDocument, index: number): Run[] {
  const { reader, survey, decoder } = document;
  const { glyph, style, styles, showStart, sources, x, y } = reader.readWords(index).layout.placement.content;
  const runs: Run[] = [];
  for (let start = 0, end = 0; start < glyph.length; start = end) {
    const { source, size } = styles[style[start]];
    while (end < glyph.length && showStart[end] === showStart[start] && styles[style[end]].source === source) end++;
    const ids = Array.from(glyph.subarray(start, end), (id) => reader.surveyIds[id]);
    runs.push({
      page: index + 1,
      font: survey.fonts[survey.glyphs[ids[0]].font].id,
      size: rounded(size),
      x: rounded(x[start]),
      y: rounded(y[start]),
      form: sources[source].kind === "page" ? null : sources[source].streams[0].object,
      offset: showStart[start],
      codes: ids.map((id) => keyOf(survey.glyphs[id].code)),
      texts: decoder.entriesOf(ids).map((entry) => entry.text),
    });
  }
  return runs;
}

function runLine({ page, font, size, x, y, form, offset, codes, texts }: Run): string {
  const place = form === null ? offset : `${form}:${offset}`;
  return `${[page, font, size, x, y, place, codes.join(" "), JSON.stringify(texts.join(""))].join("\t")}\n`;
}

/** Tab-separated values, a page at a time. */
export function* runsTable(document: MendedDocument, pages: readonly number[]): Generator<string> {
  yield "page\tfont\tsize\tx\ty\toffset\tcodes\ttext\n";
  for (const page of pages) yield runsOf(document, page).map(runLine).join("");
}
