import { readInput } from "../../base/files.ts";
import { openPdf, type Pdf } from "../../read/pdf/open.ts";
import type { ScanWord } from "../../scans/types.ts";
import { directionBalance } from "../../unicode/bidi.ts";
import { pagePicture, proofLines, proofWord } from "../../write/proof.ts";
import { INPUT } from "../build/folders.ts";
import type { Input } from "../build/inputs.ts";
import type { OpenDocument } from "../build/made-corpus.ts";
import { anchorOf, correctionPath } from "./places.ts";

/** Sets a page's picture beside its text. It keeps the last PDF open, since a person reads page after page. */
export class Proofreader {
  private readonly passwords: readonly string[];
  private last: { hash: string; pdf: Promise<Pdf> } | undefined;

  constructor(passwords: readonly string[]) {
    this.passwords = passwords;
  }

  /** What the `proof` template shows of a page, counted from 0. */
  async view(document: OpenDocument, index: number, scanned: ScanWord[][]): Promise<object> {
    const { input } = document;
    const pdf = await this.open(input);
    const { width, height } = pdf.pages[index];
    const [page, pages] = [index + 1, pdf.pages.length];
    const drawn = proofLines(pdf, document, index);
    const read = scanned.map((words) => ({
      rightToLeft: directionBalance(words.map(({ text }) => text).join("")) > 0,
      words: words.map((word) => proofWord(word, pdf.pages[index])),
    }));
    // Lines that OCR read are numbered on from the drawn ones.
    const lines = [...drawn, ...read].flatMap(({ words, rightToLeft }, line) => {
      const linkTo = (from: number, to: number): { anchor: string; href: string } => {
        const anchor = anchorOf({ line, from });
        const back = `/proof?document=${input.id}&page=${page}#${anchor}`;
        return { anchor, href: `${correctionPath(input.id, { page: index, line }, back)}&from=${from}&to=${to}` };
      };
      const linked = words.map((word, at) => ({ ...word, ...linkTo(at, at + 1) }));
      return words.length > 0 ? { rightToLeft, words: linked, href: linkTo(0, words.length).href } : [];
    });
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

  async picture(input: Input, index: number): Promise<Uint8Array> {
    return pagePicture(await this.open(input), index);
  }

  open({ file, hash }: Input): Promise<Pdf> {
    if (this.last?.hash !== hash) this.last = { hash, pdf: openPdf(readInput(`${INPUT}/${file}`), this.passwords) };
    return this.last.pdf;
  }
}
