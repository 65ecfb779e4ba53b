import { SURE } from "../maps/types.ts";
import type { Survey } from "../survey/types.ts";
import type { DecodedWord, Decoder } from "./decoder.ts";
import { printedLines } from "./printed-lines.ts";

const SPACE = 0x20;
const LINE_FEED = 0x0a;
const FORM_FEED = 0x0c;

export interface PlainText {
  /** UTF-8: one line for each printed line, and a form feed after each page. */
  bytes: Uint8Array;
  /** Each word of the text that holds an unknown or doubtful glyph, with its count. */
  doubtfulWords: Map<string, number>;
  wordCount: number;
  /** By word id. */
  decoded: DecodedWord[];
}

/** A line that OCR read on a scanned page, as its words. */
export type RecognisedLine = readonly { text: string; confidence: number }[];

class TextWriter {
  bytes = Buffer.allocUnsafe(1 << 14);
  length = 0;
  words = 0;
  readonly doubtfulWords = new Map<string, number>();

  reserve(more: number): void {
    if (this.length + more > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * (this.length + more));
  }

  /** Writes a word and a space after it. */
  word(text: string, confidence: number): void {
    if (text === "") return;
    this.reserve(3 * text.length + 1);
    this.length += this.bytes.write(text, this.length);
    this.bytes[this.length++] = SPACE;
    this.words++;
    if (confidence < SURE) this.doubt(text);
  }

  doubt(text: string): void {
    for (const word of text.split(/\s+/))
      if (word) this.doubtfulWords.set(word, (this.doubtfulWords.get(word) ?? 0) + 1);
  }

  endLine(): void {
    if (this.bytes[this.length - 1] === SPACE) this.bytes[this.length - 1] = LINE_FEED;
  }
}

/** Writes the text of the given pages, all by default, from the survey alone. */
export function plainText(
  survey: Survey,
  decoder: Decoder,
  options: { pages?: readonly number[]; recognised?: ReadonlyMap<number, readonly RecognisedLine[]> } = {},
): PlainText {
  const decoded = survey.words.map((word) => decoder.decode(word));
  // Each distinct word is encoded once, with its space, and then only copied.
  const pool = new TextWriter();
  const offsets = new Int32Array(decoded.length + 1);
  for (const [id, { text }] of decoded.entries()) {
    pool.word(text, 1);
    offsets[id + 1] = pool.length;
  }
  const out = new TextWriter();
  const copy = (ids: Int32Array, first: number, end: number): void => {
    for (let word = first; word < end; word++) {
      const id = ids[word];
      out.reserve(offsets[id + 1] - offsets[id]);
      const from = pool.bytes;
      const to = out.bytes;
      let length = out.length;
      for (let at = offsets[id], stop = offsets[id + 1]; at < stop; at++) to[length++] = from[at];
      if (length > out.length) out.words++;
      out.length = length;
      if (decoded[id].confidence < SURE) out.doubt(decoded[id].text);
    }
  };
  for (const index of options.pages ?? survey.pages.keys()) {
    const { words, lines } = survey.pages[index];
    for (const { runs, logical } of printedLines(words, lines, decoded)) {
      if (!logical) for (const run of runs) copy(words, run.firstWord, run.endWord);
      for (const clusters of logical ?? []) {
        const confidence = clusters.reduce((lowest, { word }) => Math.min(lowest, decoded[words[word]].confidence), 1);
        out.word(
          clusters
            .map((cluster) => cluster.text)
            .join("")
            .normalize(),
          confidence,
        );
      }
      out.endLine();
    }
    for (const line of options.recognised?.get(index) ?? []) {
      for (const { text, confidence } of line) out.word(text, confidence);
      out.endLine();
    }
    out.reserve(1);
    out.bytes[out.length++] = FORM_FEED;
  }
  return { bytes: out.bytes.subarray(0, out.length), doubtfulWords: out.doubtfulWords, wordCount: out.words, decoded };
}
