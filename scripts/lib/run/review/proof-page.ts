import { readInput } from "../../base/files.ts";
import { PageReader } from "../../decode/page-reader.ts";
import { loadMupdf, openPages } from "../../read/pdf/mupdf.ts";
import { openPdf, type Pdf } from "../../read/pdf/open.ts";
import { stateOf } from "../../write/proof.ts";
import { INPUT } from "../build/folders.ts";
import type { Input } from "../build/inputs.ts";
import type { OpenDocument } from "../build/made-corpus.ts";

const IMAGE_WIDTH = 1400;

/** Sets a page's image beside its text. It keeps the last PDF open, since a person reads page after page. */
export class Proofreader {
  private readonly passwords: readonly string[];
  private last: { id: string; pdf: Promise<Pdf> } | undefined;

  constructor(passwords: readonly string[]) {
    this.passwords = passwords;
  }

  /** What the `proof` template shows of a page, counted from 0. */
  async view({ input, survey, decoder }: OpenDocument, index: number): Promise<object> {
    const pdf = await this.open(input);
    const reader = new PageReader(pdf, survey, decoder);
    const { order, starts } = reader.readWords(index).layout;
    // The survey holds the page's words in the layout's order.
    const wordOf = new Int32Array(order.length);
    for (const [word, id] of survey.pages[index].words.entries()) {
      for (let at = starts[word]; at < starts[word + 1]; at++) wordOf[order[at]] = id;
    }
    const { width, height } = pdf.pages[index];
    const lines = reader.readPage(index).lines.map(({ words, rightToLeft }) => ({
      direction: rightToLeft ? "rtl" : "ltr",
      words: words.map(({ text, confidence, clusters, box }) => ({
        text,
        state: stateOf({ text, confidence }),
        id: wordOf[clusters.reduce((longest, each) => (/\p{L}/u.test(longest.text) ? longest : each)).glyphs[0]],
        box: [box.x0 / width, box.y0 / height, (box.x1 - box.x0) / width, (box.y1 - box.y0) / height]
          .map((share) => (100 * share).toFixed(2))
          .join(" "),
      })),
    }));
    const [page, pages] = [index + 1, pdf.pages.length];
    return {
      document: input.id,
      file: input.file,
      page,
      pages,
      previous: index,
      next: page < pages ? page + 1 : 0,
      lines,
      width,
      height,
    };
  }

  async image(input: Input, index: number): Promise<Uint8Array> {
    const [mupdf, pdf] = await Promise.all([loadMupdf(), this.open(input)]);
    const document = await openPages(pdf.file.bytes, pdf.pages.length);
    try {
      const { width, height } = pdf.pages[index];
      const scale = Math.min(IMAGE_WIDTH / width, (3 * IMAGE_WIDTH) / height);
      const page = document.loadPage(index);
      const pixmap = page.toPixmap(mupdf.Matrix.scale(scale, scale), mupdf.ColorSpace.DeviceRGB, false, true);
      const png = pixmap.asPNG();
      pixmap.destroy();
      page.destroy();
      return png;
    } finally {
      document.destroy();
    }
  }

  private open(input: Input): Promise<Pdf> {
    if (this.last?.id !== input.id)
      this.last = { id: input.id, pdf: openPdf(readInput(`${INPUT}/${input.file}`), this.passwords) };
    return this.last.pdf;
  }
}
