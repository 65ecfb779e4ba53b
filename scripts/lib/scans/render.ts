import type { PDFDocument, Pixmap } from "mupdf";
import { area, type Box, transformBox } from "../base/geometry/box.ts";
import { invert, type Matrix, multiply } from "../base/geometry/matrix.ts";
import type { Bitmap } from "../base/raster/bitmap.ts";
import type { GlyphStyle, PageContent } from "../read/content/types.ts";
import { loadMupdf, openPages } from "../read/pdf/mupdf.ts";
import type { PdfPages } from "../read/pdf/share-pages.ts";
import { rotation } from "../read/words/frame.ts";

/** A larger picture is rendered at a lower resolution. */
const MOST_PIXELS = 40e6;
/** Tesseract takes no side above 32,767 pixels. */
const LONGEST_SIDE = 30_000;

export interface Crop {
  bitmap: Bitmap;
  dpi: number;
  /** From pixels to display space. */
  toDisplay: Matrix;
}

/** Renders parts of pages. */
export class Renderer {
  private readonly pdf: PdfPages;
  private document: Promise<PDFDocument> | undefined;

  constructor(pdf: PdfPages) {
    this.pdf = pdf;
  }

  private open(): Promise<PDFDocument> {
    this.document ??= openPages(this.pdf.file.bytes, this.pdf.pages.length);
    return this.document;
  }

  /** From now on the page is drawn without the text whose style is `erased`, and with the rest of its text. */
  async erase(
    { page, sources, styles, style, showStart, showEnd }: PageContent,
    erased: (style: GlyphStyle) => boolean,
  ): Promise<void> {
    const document = await this.open();
    const copies = new Map(styles.map(({ source }) => [source, Buffer.from(sources[source].bytes)]));
    for (const [glyph, at] of style.entries())
      if (erased(styles[at])) copies.get(styles[at].source)?.fill(" ", showStart[glyph], showEnd[glyph]);
    for (const [source, bytes] of copies) {
      const { kind, streams } = sources[source];
      if (kind === "page") document.findPage(page.index).put("Contents", document.addStream(bytes, {}));
      else document.newIndirect(streams[0].object).writeStream(bytes);
    }
  }

  /** In grey. Text that runs at `angle` comes out level. */
  crop(index: number, box: Box, wanted: number, angle = 0): Promise<Crop> {
    return this.draw(index, box, wanted, angle, "DeviceGray", (pixmap, dpi, matrix) => {
      const bitmap = {
        width: pixmap.getWidth(),
        height: pixmap.getHeight(),
        pixels: new Uint8Array(pixmap.getPixels()),
      };
      return { bitmap, dpi, toDisplay: invert(matrix) };
    });
  }

  /** In colour, for people to look at. */
  png(index: number, box: Box, wanted: number): Promise<Uint8Array> {
    return this.draw(index, box, wanted, 0, "DeviceRGB", (pixmap, dpi) => {
      pixmap.setResolution(dpi, dpi);
      return pixmap.asPNG();
    });
  }

  private async draw<T>(
    index: number,
    box: Box,
    wanted: number,
    angle: number,
    space: "DeviceGray" | "DeviceRGB",
    take: (pixmap: Pixmap, dpi: number, matrix: Matrix) => T,
  ): Promise<T> {
    const mupdf = await loadMupdf();
    const page = (await this.open()).loadPage(index);
    const side = Math.max(box.x1 - box.x0, box.y1 - box.y0);
    const scale = Math.min(wanted / 72, Math.sqrt(MOST_PIXELS / area(box)), LONGEST_SIDE / side);
    const turned = multiply(rotation(-angle), [scale, 0, 0, scale, 0, 0]);
    const bounds = transformBox(turned, box);
    const matrix = multiply(turned, [1, 0, 0, 1, -Math.floor(bounds.x0), -Math.floor(bounds.y0)]);
    const [width, height] = [Math.ceil(bounds.x1 - bounds.x0), Math.ceil(bounds.y1 - bounds.y0)];
    const pixmap = new mupdf.Pixmap(mupdf.ColorSpace[space], [0, 0, width, height], false);
    const device = new mupdf.DrawDevice(mupdf.Matrix.identity, pixmap);
    try {
      pixmap.clear(255);
      page.run(device, [...matrix]);
      device.close();
      return take(pixmap, Math.round(72 * scale), matrix);
    } finally {
      for (const held of [device, pixmap, page]) held.destroy();
    }
  }

  async close(): Promise<void> {
    const { document } = this;
    this.document = undefined;
    await document?.then(
      (opened) => opened.destroy(),
      () => {},
    );
  }
}
