import type { Box } from "../../base/geometry/box.ts";
import type { Matrix } from "../../base/geometry/matrix.ts";
import type { PdfDict, PdfStream } from "../pdf/objects.ts";
import type { PdfPage } from "../pdf/pages.ts";

// Every position here is in display space: points from the top left of the rotated crop box, y down.

/** One content stream as it ran: the page's own, a form XObject or an annotation's appearance. */
export interface ContentSource {
  kind: "page" | "form" | "annotation";
  /** A page may have several streams, which `bytes` then joins with a line feed after each. */
  streams: PdfStream[];
  bytes: Uint8Array;
  resources: PdfDict | undefined;
}

/** A marked-content sequence (ISO 32000-2 §14.6). */
export interface Mark {
  tag: string;
  properties: PdfDict | undefined;
  mcid: number | undefined;
  actualText: string | undefined;
  parent: Mark | undefined;
  /** Index into `sources`, and the bytes of the opening operator with its operands. */
  source: number;
  start: number;
  end: number;
  /** The glyphs drawn inside it. */
  firstGlyph: number;
  endGlyph: number;
}

/** How a glyph is set. Glyphs that are set alike share one, as a rule. */
export interface GlyphStyle {
  /** Index into the glyph table's fonts. */
  font: number;
  /** One em along the glyph's x axis is (a, b) in display space, and one em up is (c, d). */
  a: number;
  b: number;
  c: number;
  d: number;
  /** The height of an em in points. */
  size: number;
  /** The operands of Tf, and Tr's mode. */
  fontName: string;
  fontSize: number;
  renderMode: number;
  /** The rest of the text state (ISO 32000-2 §9.3). */
  characterSpacing: number;
  wordSpacing: number;
  horizontalScaling: number;
  rise: number;
  /** Fill colour as 0xRRGGBB; approximate outside the device spaces. */
  colour: number;
  /** Index into `sources`. */
  source: number;
}

/** A painted path. */
export interface Drawing {
  box: Box;
  filled: boolean;
  stroked: boolean;
  /** Has curves or slanted lines, as charts and figures do. */
  irregular: boolean;
  curved: boolean;
  colour: number;
  /** Each level or upright edge of the path as a box with no height or no width. */
  edges: Box[];
}

export interface PlacedImage {
  image: PdfStream;
  box: Box;
  /** From the unit square to display space. */
  matrix: Matrix;
  width: number;
  height: number;
}

/** A glyph that is drawn, but is no part of the page's text. */
export interface RemovedGlyph {
  /** The page hides it, or it belongs to an OCR layer that is to be replaced. */
  reason: "hidden" | "ocr-layer";
  /** How many of the glyphs that stay are drawn before it. */
  before: number;
  // As in `PageContent`.
  glyph: number;
  x: number;
  y: number;
  style: number;
  showStart: number;
  showEnd: number;
}

/** All that a page draws. The typed arrays have one element for each glyph, in the order drawn. */
export interface PageContent {
  page: PdfPage;
  /** The glyph's id in the document's glyph table, which gives its font, code and width. */
  glyph: Int32Array;
  /** The glyph's origin. */
  x: Float32Array;
  y: Float32Array;
  /** Index into `styles`. */
  style: Int32Array;
  /** Byte range, in its source, of the text-showing operator that drew it, operands included. */
  showStart: Int32Array;
  showEnd: Int32Array;
  /** In the order drawn. They are in none of the arrays above, so that no output can give them away. */
  removed: RemovedGlyph[];
  styles: GlyphStyle[];
  sources: ContentSource[];
  /** In the order opened. */
  marks: Mark[];
  images: PlacedImage[];
  /** Empty unless asked for. */
  drawings: Drawing[];
  /** Why part of the page could not be read. */
  problems: string[];
}
