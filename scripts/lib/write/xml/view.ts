import { machine } from "#machine";
import type { Box } from "../../base/geometry/box.ts";
import { type Outline, toSvgPath } from "../../base/geometry/outline.ts";
import type { MendedDocument } from "../../mend/document.ts";
import { escapeAttribute, escapeText } from "../../read/markup/escape.ts";
import { hexColour } from "./attributes.ts";
import { describeCoverage } from "./coverage.ts";
import type { Mapping } from "./mapping.ts";
import type { Span } from "./pieces.ts";
import type { PrintedPage } from "./printed-page.ts";

// The side-by-side page holds no page images. It holds each outline once and, deflated page by page, where the glyphs
// stand; templates/xml/view.js unpacks and draws only what is on screen.

/** Glyph positions are kept in these parts of a point. */
const STEPS = 8;
const PIECES_IN_CHUNK = 200;
/** Characters of markup shown between two pieces of text. */
const MARKUP_SHOWN = 2000;

/** The markup before a piece, its text, and its page or 0. */
type Row = [markup: string, text: string, page: number];

function pack(data: Uint8Array | unknown[]): string {
  return machine.deflateRaw(Array.isArray(data) ? JSON.stringify(data) : data, 1).toString("base64");
}

/**
 * Four numbers for each glyph: its id, its step in x less the last step from a glyph like the one before it, and its
 * steps in y and style. Most are near zero, so they are written as Protocol Buffers' signed varints.
 */
function glyphBytes({ content: { glyph, x, y, style }, media }: PrintedPage): Uint8Array {
  const bytes = Buffer.allocUnsafe(4 * 5 * glyph.length);
  let length = 0;
  const write = (value: number): void => {
    let rest = ((value << 1) ^ (value >> 31)) >>> 0;
    for (; rest > 127; rest >>>= 7) bytes[length++] = rest | 128;
    bytes[length++] = rest;
  };
  const advances = new Map<number, number>();
  for (let at = 0, lastX = 0, lastY = 0, lastStyle = 0, before = 0; at < glyph.length; at++) {
    const stepX = (Math.round((x[at] - media.x0) * STEPS) | 0) - lastX;
    const stepY = (Math.round((y[at] - media.y0) * STEPS) | 0) - lastY;
    write(glyph[at]);
    write(stepX - (advances.get(before) ?? 0));
    write(stepY);
    write(style[at] - lastStyle);
    advances.set(before, stepX);
    before = glyph[at];
    lastX += stepX;
    lastY += stepY;
    lastStyle = style[at];
  }
  return bytes.subarray(0, length);
}

function rectangle({ x0, y0, x1, y1 }: Box, origin: Pick<Box, "x0" | "y0"> = { x0: 0, y0: 0 }): number[] {
  return [x0 - origin.x0, y0 - origin.y0, x1 - x0, y1 - y0].map((value) => Math.round(value * 10) / 10);
}

function shortened(markup: string): string {
  return markup.length > MARKUP_SHOWN
    ? `${markup.slice(0, MARKUP_SHOWN / 2)}…${markup.slice(-MARKUP_SHOWN / 2)}`
    : markup;
}

function template(name: string): string {
  return machine.readShipped(`templates/xml/${name}`).toString();
}

function* jsonItems(items: Iterable<object>): Generator<string> {
  let count = 0;
  for (const item of items) yield (count++ > 0 ? "," : "") + JSON.stringify(item);
}

/** The source's side of the page: a row for each piece, and one for the markup after the last. */
function* chunksOf({ markup, byNode }: Mapping): Generator<object> {
  const rows: Row[] = [];
  const take = (): object => ({
    characters: rows.reduce((sum, row) => sum + row[0].length + row[1].length, 0),
    rows: pack(rows.splice(0)),
  });
  let done = 0;
  for (const [node, pieces] of byNode) {
    for (const { start, end, span } of pieces) {
      rows.push([shortened(markup.xml.slice(done, node.start)), node.text.slice(start, end), span?.boundary.page ?? 0]);
      done = node.end;
      if (rows.length === PIECES_IN_CHUNK) yield take();
    }
  }
  rows.push([shortened(markup.xml.slice(done)), "", 0]);
  yield take();
}

export class View {
  private readonly title: string;
  /** The address of the page that lists the corpus. */
  private readonly home: string | undefined;
  private readonly document: MendedDocument;
  private readonly pages: { width: number; height: number; glyphs: string; scene: string }[] = [];

  constructor(document: MendedDocument, title: string, home?: string) {
    this.home = home;
    this.title = title;
    this.document = document;
  }

  private outlineOf(glyph: number): Outline | undefined {
    return this.document.survey.glyphs[this.document.reader.surveyIds[glyph]]?.outline;
  }

  addPage(page: PrintedPage): void {
    const { content, media } = page;
    const { glyph, styles, images } = content;
    // Words from OCR or in a font that is not embedded have no outlines, so the browser sets them.
    const labels: unknown[] = [];
    for (const { firstWord, endWord, angle } of page.rows) {
      for (let word = firstWord; word < endWord; word++) {
        const first = page.firstGlyph(word);
        if (first >= 0 && this.outlineOf(glyph[first])?.length) continue;
        const box = page.boxOf(page.firstClusters[word], page.firstClusters[word + 1]);
        labels.push([page.words[word], angle, ...rectangle(box, media)]);
      }
    }
    const scene = [
      styles.map(({ a, b, c, d, colour }) => [hexColour(colour), ...[a, b, c, d].map((value) => +value.toFixed(2))]),
      images.map((image) => rectangle(image.box, media)),
      labels,
    ];
    const [, , width, height] = rectangle(media);
    this.pages.push({ width, height, glyphs: pack(glyphBytes(page)), scene: pack(scene) });
  }

  /** A piece is known on both sides by its number; print that is not in the source has -1. */
  private *markedPages({ byNode, printedFirst }: Mapping): Generator<object> {
    const marks = this.pages.map((): { spans: Span[]; numbers: number[] } => ({ spans: [], numbers: [] }));
    const mark = (span: Span, piece: number): void => {
      marks[span.boundary.page - 1].spans.push(span);
      marks[span.boundary.page - 1].numbers.push(piece);
    };
    let count = 0;
    for (const span of printedFirst) mark(span, -1);
    for (const pieces of byNode.values()) {
      for (const { span, printedAfter } of pieces) {
        if (span) mark(span, count);
        for (const other of printedAfter) mark(other, -1);
        count++;
      }
    }
    for (const [index, page] of this.pages.entries()) {
      const { spans, numbers } = marks[index];
      yield { ...page, boxes: pack(spans.map((span, at) => [numbers[at], ...rectangle(span.box)])) };
    }
  }

  /** The page as one HTML file, in pieces. */
  *write(mapping: Mapping): Generator<string> {
    const fields: Record<string, string> = {
      title: escapeText(this.title),
      home: this.home ? `<a href="${escapeAttribute(this.home)}">Corpus</a> / ` : "",
      coverage: escapeText(describeCoverage(mapping.coverage)),
      warnings: mapping.warnings.map((warning) => `<p role="alert">Warning: ${escapeText(warning)}</p>`).join(""),
      style: template("view.css"),
      script: template("view.js"),
    };
    const [before, after] = template("view.html")
      .split("{{data}}")
      .map((half) => half.replace(/\{\{(\w+)\}\}/g, (_, name) => fields[name]));
    const outlines = this.document.reader.surveyIds.map((_, id) => toSvgPath(this.outlineOf(id) ?? new Float32Array()));
    // Only numbers and base64 go into the script, so no text of the user's can end it.
    yield `${before}{"steps":${STEPS},"piecesInChunk":${PIECES_IN_CHUNK},"outlines":"${pack(outlines)}","pages":[`;
    yield* jsonItems(this.markedPages(mapping));
    yield '],"chunks":[';
    yield* jsonItems(chunksOf(mapping));
    yield `]}${after}`;
  }
}
