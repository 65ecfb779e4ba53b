// A PDF that a client keeps open. It is mended once, when first asked for its text, however many calls follow.

import { transformBox } from "../../base/geometry/box.ts";
import { invert } from "../../base/geometry/matrix.ts";
import { once } from "../../base/memo.ts";
import { plainText } from "../../decode/plain-text.ts";
import type { MendedDocument } from "../../mend/document.ts";
import { type MendOptions, mendPdf } from "../../mend/mend.ts";
import type { Pdf } from "../../read/pdf/open.ts";
import { readScans, recognisedLines } from "../../scans/scans.ts";
import { type Scan, scanSettings } from "../../scans/types.ts";
import { roundedBox } from "../../write/records/envelope.ts";
import { type Diagnostic, textWarnings } from "../../write/report/warnings.ts";

export interface Span {
  text: string;
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  font_size: number;
  confidence: number;
}

export class HeldPdf {
  readonly pdf: Pdf;
  readonly bytes: Uint8Array;
  /** For the library's functions, which then do not mend it again. */
  readonly options: MendOptions;
  private readonly mended: () => Promise<MendedDocument>;
  /** Each page's text without OCR. Writing one page costs nearly as much as writing all. */
  private readonly drawnTexts = once(async () => {
    const { survey, decoder } = await this.mended();
    return new TextDecoder().decode(plainText(survey, decoder).bytes).split("\f");
  });

  constructor(pdf: Pdf, bytes: Uint8Array, options: MendOptions) {
    this.pdf = pdf;
    this.bytes = bytes;
    this.mended = once(() => mendPdf(pdf, options));
    this.options = { ...options, findInCorpus: this.mended };
  }

  /** With a form feed after each page. */
  async text(pages: readonly number[]): Promise<{ text: string; warnings: Diagnostic[] }> {
    const { document, scans, warnings } = await this.read(pages);
    if (scans.length > 0) {
      const { bytes } = plainText(document.survey, document.decoder, { pages, recognised: recognisedLines(scans) });
      return { text: new TextDecoder().decode(bytes), warnings };
    }
    const texts = await this.drawnTexts();
    return { text: pages.map((page) => `${texts[page]}\f`).join(""), warnings };
  }

  /** A page's words in reading order, with boxes in its user space, as in the records. */
  async bounds(page: number): Promise<{ spans: Span[]; warnings: Diagnostic[] }> {
    const { document, scans, warnings } = await this.read([page]);
    const drawn = document.readPage(page).lines.flatMap(({ words, size }) => words.map((word) => ({ ...word, size })));
    const scanned = scans
      .flatMap(({ lines }) => lines.flat())
      .map((word) => ({ ...word, size: word.box.y1 - word.box.y0 }));
    const toUserSpace = invert(this.pdf.pages[page].toDisplay);
    const spans = [...drawn, ...scanned].map(({ text, box, size, confidence }) => ({
      text,
      ...roundedBox(transformBox(toUserSpace, box)),
      font_size: size,
      confidence,
    }));
    return { spans, warnings };
  }

  private async read(
    pages: readonly number[],
  ): Promise<{ document: MendedDocument; scans: Scan[]; warnings: Diagnostic[] }> {
    const document = await this.mended();
    const scans = await readScans(document, scanSettings(this.options), pages);
    return { document, scans, warnings: textWarnings(document, scans, pages) };
  }
}
