import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { toSvgPath } from "../fonts/outline.ts";
import type { Outline } from "../fonts/types.ts";
import type { Box } from "../geometry/box.ts";
import { escapeText } from "../markup/escape.ts";
import type { MendedDocument } from "../mend/document.ts";
import { packagePath } from "../paths.ts";
import type { PageText } from "../text/types.ts";
import { hexColour } from "./attributes.ts";
import { describeCoverage } from "./coverage.ts";
import type { Mapping } from "./mapping.ts";
import type { Span } from "./pieces.ts";
import { mediaBoxOf } from "./print.ts";

// The side-by-side page holds no page images. It holds each outline once and, deflated page by page, where the glyphs
// stand; templates/xml/view.js unpacks and draws only what is on screen.

/** Glyph positions are kept in these parts of a point. */
const STEPS = 8;
const PIECES_IN_CHUNK = 200;
/** Characters of markup shown between two pieces of text. */
const MARKUP_SHOWN = 2000;

/** The markup before a piece, its text, and its page or 0. */
type Row = [markup: string, text: string, page: number];

function pack(data: Int32Array | unknown[]): string {
  return deflateRawSync(Array.isArray(data) ? JSON.stringify(data) : data, { level: 1 }).toString("base64");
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
  return readFileSync(packagePath("templates", "xml", name), "utf8");
}

export class View {
  private readonly title: string;
  private readonly document: MendedDocument;
  private readonly pages: { width: number; height: number; glyphs: string; scene: string }[] = [];

  constructor(document: MendedDocument, title: string) {
    this.title = title;
    this.document = document;
  }

  private outlineOf(glyph: number): Outline | undefined {
    return this.document.survey.glyphs[this.document.reader.surveyIds[glyph]]?.outline;
  }

  addPage(page: PageText): void {
    const { glyph, x, y, style, styles, images } = page.content;
    const media = mediaBoxOf(page);
    const count = glyph.length;
    // Four planes: ids, then the steps in x, y and style, which deflate far better than the values.
    const planes = new Int32Array(4 * count);
    planes.set(glyph);
    for (let at = 0, lastX = 0, lastY = 0; at < count; at++) {
      const nextX = Math.round((x[at] - media.x0) * STEPS);
      const nextY = Math.round((y[at] - media.y0) * STEPS);
      planes[count + at] = nextX - lastX;
      planes[2 * count + at] = nextY - lastY;
      planes[3 * count + at] = style[at] - (at > 0 ? style[at - 1] : 0);
      lastX = nextX;
      lastY = nextY;
    }
    // Words from OCR or in a font that is not embedded have no outlines, so the browser sets them.
    const labels = page.lines.flatMap(({ words, angle }) =>
      words
        .filter((word) => !word.clusters[0]?.glyphs.some((index) => this.outlineOf(glyph[index])?.length))
        .map((word) => [word.text, angle, ...rectangle(word.box, media)]),
    );
    const scene = [
      styles.map(({ a, b, c, d, colour }) => [hexColour(colour), ...[a, b, c, d].map((value) => +value.toFixed(2))]),
      images.map((image) => rectangle(image.box, media)),
      labels,
    ];
    const [, , width, height] = rectangle(media);
    this.pages.push({ width, height, glyphs: pack(planes), scene: pack(scene) });
  }

  /** The page as one HTML file. A piece is known on both sides by its number; print that is not in the source has -1. */
  write({ markup, byNode, printedFirst, coverage, warnings }: Mapping): string {
    const boxes = this.pages.map((): number[][] => []);
    const mark = (span: Span, piece: number): unknown =>
      boxes[span.boundary.page - 1].push([piece, ...rectangle(span.box)]);
    const rows: Row[] = [];
    let done = 0;
    for (const span of printedFirst) mark(span, -1);
    for (const [node, pieces] of byNode) {
      for (const { start, end, span, printedAfter } of pieces) {
        if (span) mark(span, rows.length);
        for (const other of printedAfter) mark(other, -1);
        rows.push([
          shortened(markup.xml.slice(done, node.start)),
          node.text.slice(start, end),
          span?.boundary.page ?? 0,
        ]);
        done = node.end;
      }
    }
    rows.push([shortened(markup.xml.slice(done)), "", 0]);
    const chunks = Array.from({ length: Math.ceil(rows.length / PIECES_IN_CHUNK) }, (_, index) => {
      const chunk = rows.slice(index * PIECES_IN_CHUNK, (index + 1) * PIECES_IN_CHUNK);
      return { characters: chunk.reduce((sum, row) => sum + row[0].length + row[1].length, 0), rows: pack(chunk) };
    });
    // Only numbers and base64 go into the script, so no text of the user's can end it.
    const data = {
      steps: STEPS,
      piecesInChunk: PIECES_IN_CHUNK,
      outlines: pack(
        this.document.reader.surveyIds.map((_, id) => toSvgPath(this.outlineOf(id) ?? new Float32Array())),
      ),
      pages: this.pages.map((page, index) => ({ ...page, boxes: pack(boxes[index]) })),
      chunks,
    };
    const fields: Record<string, string> = {
      title: escapeText(this.title),
      coverage: escapeText(describeCoverage(coverage)),
      warnings: warnings.map((warning) => `<p role="alert">Warning: ${escapeText(warning)}</p>`).join(""),
      style: template("view.css"),
      script: template("view.js"),
      data: JSON.stringify(data),
    };
    return template("view.html").replace(/\{\{(\w+)\}\}/g, (_, name) => fields[name]);
  }
}
