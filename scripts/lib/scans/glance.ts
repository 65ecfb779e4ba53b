// Looks at a page's ink, to tell print from illustrations and backgrounds before Tesseract is asked.
import { type Box, transformBox } from "../base/geometry/box.ts";
import { IDENTITY, invert } from "../base/geometry/matrix.ts";
import { Interpreter } from "../read/content/interpreter.ts";
import type { GlyphStyle, PageContent } from "../read/content/types.ts";
import type { PdfPages } from "../read/pdf/share-pages.ts";
import { findPrint, type Print } from "./ink.ts";
import { hasPaper } from "./picture.ts";
import { isStamp } from "./regions.ts";
import { type Crop, Renderer } from "./render.ts";
import { storedPicture } from "./stored-picture.ts";
import type { Region } from "./types.ts";

const GLANCE_DPI = 120;
// In letters.
/** Less is an emblem, a few labels, or chance. */
export const SOME_PRINT = 8;
/** A background may carry a name and an address, but not this much. */
const MUCH_PRINT = 100;

function isStampStyle({ size, a, b }: GlyphStyle): boolean {
  return isStamp(size, Math.round((Math.atan2(b, a) * 180) / Math.PI));
}

/** The print in a crop, but for what lies in the boxes of `known` text, which are in display space. */
export function printIn({ bitmap, dpi, toDisplay }: Crop, known: readonly Box[]): Print {
  const toPixels = invert(toDisplay);
  return findPrint(
    bitmap,
    dpi,
    known.map((box) => transformBox(toPixels, box)),
  );
}

export class Glancer {
  readonly renderer: Renderer;
  private readonly pdf: PdfPages;
  private readonly interpreter: Interpreter;
  /** The sets of images that were found to hold no print. Slides repeat theirs. */
  private readonly backgrounds = new Set<string>();

  constructor(pdf: PdfPages) {
    this.pdf = pdf;
    this.renderer = new Renderer(pdf);
    this.interpreter = new Interpreter(pdf.file.catalog);
  }

  /** A region as OCR is to see it: without the watermarks that cross its print. */
  async crop({ page, box }: Region, dpi: number, angle = 0): Promise<Crop> {
    const content = this.contentOf(page);
    if (content.styles.some(isStampStyle)) await this.renderer.erase(content, isStampStyle);
    return this.renderer.crop(page, box, dpi, angle);
  }

  async hasPrint(region: Region, known: readonly Box[]): Promise<boolean> {
    const stored = storedPicture(this.contentOf(region.page, true), region.box);
    const crop = stored ? { ...stored, toDisplay: IDENTITY } : await this.crop(region, GLANCE_DPI);
    if (!region.whole && !hasPaper(crop.bitmap)) return false;
    const print = printIn(crop, stored ? [] : known);
    return (region.whole ? print.length : print.looseLength) >= SOME_PRINT;
  }

  /** For a page with text of its own, in `known`: its ink holds much print that this text does not account for. */
  async isScan(region: Region, known: readonly Box[]): Promise<boolean> {
    const content = this.contentOf(region.page);
    const objects = content.images.map(({ image }) => image.object);
    const key = region.reason === "image_dominant" && objects.every(Boolean) ? objects.join() : `page ${region.page}`;
    if (this.backgrounds.has(key)) return false;
    await this.renderer.erase(content, () => true);
    const crop = await this.renderer.crop(region.page, region.box, GLANCE_DPI);
    await this.renderer.erase(content, () => false);
    if (printIn(crop, []).length >= MUCH_PRINT) return printIn(crop, known).length >= MUCH_PRINT;
    this.backgrounds.add(key);
    return false;
  }

  private contentOf(page: number, drawings = false): PageContent {
    return this.interpreter.readPage(this.pdf.pages[page], { drawings });
  }
}
