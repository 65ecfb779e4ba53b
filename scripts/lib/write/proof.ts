// A page for proofreading: its picture, and its words with where they lie in it.

import type { Box } from "../base/geometry/box.ts";
import { emptyBox, grow } from "../base/geometry/box.ts";
import { PageReader } from "../decode/page-reader.ts";
import { wordsOf } from "../decode/printed-lines.ts";
import { type Entry, SURE, UNKNOWN_TEXT } from "../maps/types.ts";
import { linesOf, type Readable } from "../mend/typed-text.ts";
import { loadMupdf, openPages } from "../read/pdf/mupdf.ts";
import type { Pdf } from "../read/pdf/open.ts";

const PICTURE_WIDTH = 1400;

export type State = "unknown" | "doubtful" | "sure";

export function stateOf({ text, confidence }: Pick<Entry, "text" | "confidence">): State {
  if (confidence >= SURE) return "sure";
  return text.includes(UNKNOWN_TEXT) ? "unknown" : "doubtful";
}

export interface ProofWord {
  text: string;
  state: State;
  /** Left, top, width and height, in hundredths of the page. */
  box: number[];
}

/** A line and its words count as in a `Selection`, so a line may have none. */
export interface ProofLine {
  rightToLeft: boolean;
  words: ProofWord[];
}

export function proofWord(
  word: { text: string; confidence: number; box: Box },
  { width, height }: Pdf["pages"][number],
): ProofWord {
  const { x0, y0, x1, y1 } = word.box;
  const shares = [x0 / width, y0 / height, (x1 - x0) / width, (y1 - y0) / height];
  return { text: word.text, state: stateOf(word), box: shares.map((share) => Math.round(share * 1e4) / 100) };
}

export function proofLines(pdf: Pdf, document: Omit<Readable, "maps">, page: number): ProofLine[] {
  const reader = new PageReader(pdf, document.survey, document.decoder);
  const laidOut = reader.readWords(page);
  // The survey holds the page's words in the layout's order.
  const { lines, ids, decoded } = linesOf(document, page);
  return lines.map((line) => ({
    rightToLeft: line.rightToLeft,
    words: wordsOf(line, ids, decoded).map(({ decoded: { text, confidence }, origin }) => {
      const box = emptyBox();
      for (const cluster of reader.clusters(laidOut, origin)) grow(box, cluster.box);
      return proofWord({ text, confidence, box }, pdf.pages[page]);
    }),
  }));
}

/** As PNG. */
export async function pagePicture(pdf: Pdf, index: number): Promise<Uint8Array> {
  const mupdf = await loadMupdf();
  const { width, height } = pdf.pages[index];
  const scale = Math.min(PICTURE_WIDTH / width, (3 * PICTURE_WIDTH) / height);
  using held = new DisposableStack();
  const hold = <Held extends { destroy(): void }>(value: Held): Held => held.adopt(value, () => value.destroy());
  const page = hold(hold(await openPages(pdf.file.bytes, pdf.pages.length)).loadPage(index));
  return hold(page.toPixmap(mupdf.Matrix.scale(scale, scale), mupdf.ColorSpace.DeviceRGB, false, true)).asPNG();
}
