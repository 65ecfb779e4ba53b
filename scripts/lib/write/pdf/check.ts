// Reads a repaired PDF back with MuPDF, and finds the pages that the repair harmed.
import type { PDFDocument } from "mupdf";
import { sha256 } from "../../base/hash.ts";
import { memoize } from "../../base/memo.ts";
import { loadMupdf, type Mupdf, openInMupdf } from "../../read/pdf/mupdf.ts";
import type { Pdf } from "../../read/pdf/open.ts";

/** The longer side of a page as it is drawn. Text that goes missing or moves changes a pixel at any size. */
const PIXELS = 600;
/** A page may lose this share of its findable words, as where MuPDF joins lines otherwise. */
const TOLERANCE = 0.2;

/** A page as MuPDF gives it. */
interface View {
  pixels: string;
  /** Without spaces and format characters. */
  text: string;
}

const bare = (text: string): string => text.normalize("NFKC").replace(/[\s\p{Cf}]+/gu, "");

/** Undefined where MuPDF cannot read the page. */
function viewOf(mupdf: Mupdf, document: PDFDocument, index: number): View | undefined {
  using held = new DisposableStack();
  const hold = <T extends { destroy(): void }>(value: T): T => held.adopt(value, () => value.destroy());
  try {
    const page = hold(document.loadPage(index));
    const [x0, y0, x1, y1] = page.getBounds();
    const scale = PIXELS / Math.max(x1 - x0, y1 - y0, 1);
    const pixmap = hold(page.toPixmap(mupdf.Matrix.scale(scale, scale), mupdf.ColorSpace.DeviceRGB, false, true));
    const { buffer, byteOffset, length } = pixmap.getPixels();
    const pixels = sha256(new Uint8Array(buffer, byteOffset, length));
    return { pixels, text: bare(hold(page.toStructuredText("")).asText()) };
  } catch {
    return undefined;
  }
}

/** For each construct the first page that has it. `constructs` is by page, in rising order. */
export function samplePages(constructs: ReadonlyMap<number, Iterable<string>>): number[] {
  const firsts = new Map<string, number>();
  for (const [page, own] of constructs) for (const construct of own) firsts.getOrInsert(construct, page);
  return [...new Set(firsts.values())];
}

export class ReadBack implements Disposable {
  private readonly mupdf: Mupdf;
  private readonly input: PDFDocument;
  private readonly password: string;
  private readonly before = memoize((page: number) => viewOf(this.mupdf, this.input, page));

  private constructor(mupdf: Mupdf, input: PDFDocument, password: string) {
    this.mupdf = mupdf;
    this.input = input;
    this.password = password;
  }

  static async of(pdf: Pdf): Promise<ReadBack> {
    const password = pdf.encryption?.password ?? "";
    // MuPDF's repair of a damaged table may find other pages than ours did.
    const { document } = await openInMupdf(pdf.repaired ? pdf.file.bytes : pdf.original, [password]);
    return new ReadBack(await loadMupdf(), document, password);
  }

  /** Those of `pages` that look otherwise in `bytes`, or in which fewer of the words that they should have are found. */
  async harmed(bytes: Uint8Array, pages: readonly number[], wordsOn: (page: number) => string[]): Promise<number[]> {
    const opened = await openInMupdf(bytes, [this.password]).catch(() => undefined);
    if (!opened) return [...pages];
    using held = new DisposableStack();
    held.defer(() => opened.document.destroy());
    return pages.filter((page) => {
      const [before, after] = [this.before(page), viewOf(this.mupdf, opened.document, page)];
      if (!before || !after) return before !== undefined;
      const words = wordsOn(page).map(bare);
      const found = ({ text }: View): number => words.filter((word) => text.includes(word)).length;
      return after.pixels !== before.pixels || found(after) < found(before) - TOLERANCE * words.length;
    });
  }

  [Symbol.dispose](): void {
    this.input.destroy();
  }
}
