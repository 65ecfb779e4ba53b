import type { WordRun } from "../layout/lines.ts";
import { SURE } from "../maps/types.ts";
import type { Survey } from "../survey/types.ts";
import type { DecodedWord, Decoder } from "./decoder.ts";
import { leftToRightLines, printedLines } from "./printed-lines.ts";

const SPACE = 0x20;
const LINE_FEED = 0x0a;
const FORM_FEED = 0x0c;

export interface PlainText {
  /** UTF-8: one line for each printed line, and a form feed after each page. */
  bytes: Uint8Array;
  /** Each word of the text that holds an unknown or doubtful glyph, with its count. */
  doubtfulWords: Map<string, number>;
  wordCount: number;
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

  byte(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  copy({ bytes: from, starts }: Encoded, id: number): void {
    const end = starts[id + 1];
    this.reserve(end - starts[id]);
    const to = this.bytes;
    let { length } = this;
    for (let at = starts[id]; at < end; at++) to[length++] = from[at];
    this.length = length;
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

/** Texts as UTF-8, one after the other. Text `n` runs from `starts[n]` to `starts[n + 1]`. */
interface Encoded {
  bytes: Uint8Array;
  starts: Int32Array;
}

function encodeGlyphs({ entries }: Decoder): Encoded {
  const starts = new Int32Array(entries.length + 1);
  for (const [id, { text }] of entries.entries()) starts[id + 1] = starts[id] + Buffer.byteLength(text.toWellFormed());
  return { bytes: Buffer.from(entries.map(({ text }) => text.toWellFormed()).join("")), starts };
}

/** Encodes each distinct word once, with a space after it. Those that are only plain glyphs in a row are not decoded. */
function encodeWords({ words }: Survey, decoder: Decoder): Encoded & { decoded: (DecodedWord | undefined)[] } {
  const letters = encodeGlyphs(decoder);
  const pool = new TextWriter();
  const starts = new Int32Array(words.length + 1);
  const decoded = new Array<DecodedWord | undefined>(words.length);
  const isPlain = (glyph: number): boolean => decoder.plain[glyph];
  for (let id = 0; id < words.length; id++) {
    const { glyphs, spans, joiners } = words[id];
    if (spans || joiners || !glyphs.every(isPlain)) {
      decoded[id] = decoder.decode(words[id]);
      pool.word(decoded[id]?.text ?? "", 1);
    } else {
      for (let at = 0; at < glyphs.length; at++) pool.copy(letters, glyphs[at]);
      pool.byte(SPACE);
    }
    starts[id + 1] = pool.length;
  }
  return { bytes: pool.bytes, starts, decoded };
}

/** Writes the text of the given pages, all by default, from the survey alone. */
export function plainText(
  survey: Survey,
  decoder: Decoder,
  options: { pages?: readonly number[]; recognised?: ReadonlyMap<number, readonly RecognisedLine[]> } = {},
): PlainText {
  const encoded = encodeWords(survey, decoder);
  const { decoded, starts } = encoded;
  // Only the bidirectional algorithm needs every word's clusters.
  const bidirectional =
    decoded.some((word) => word?.rightToLeft) && survey.words.map((word, id) => decoded[id] ?? decoder.decode(word));
  const doubtful = new Uint8Array(decoded.length);
  decoded.forEach((word, id) => {
    if (word && word.confidence < SURE) doubtful[id] = 1;
  });
  const out = new TextWriter();
  const copy = (ids: Int32Array, { firstWord, endWord }: WordRun): void => {
    for (let word = firstWord; word < endWord; word++) {
      const id = ids[word];
      out.copy(encoded, id);
      if (starts[id + 1] > starts[id]) out.words++;
      if (doubtful[id]) out.doubt(decoded[id]?.text ?? "");
    }
  };
  for (const index of options.pages ?? survey.pages.keys()) {
    const { words, lines } = survey.pages[index];
    for (const { runs, logical } of bidirectional
      ? printedLines(words, lines, bidirectional)
      : leftToRightLines(lines)) {
      if (!logical) for (const run of runs) copy(words, run);
      else {
        for (const clusters of logical) {
          const confidence = clusters.reduce(
            (lowest, { word }) => Math.min(lowest, decoded[words[word]]?.confidence ?? 1),
            1,
          );
          out.word(
            clusters
              .map((cluster) => cluster.text)
              .join("")
              .normalize(),
            confidence,
          );
        }
      }
      out.endLine();
    }
    for (const line of options.recognised?.get(index) ?? []) {
      for (const { text, confidence } of line) out.word(text, confidence);
      out.endLine();
    }
    out.byte(FORM_FEED);
  }
  return { bytes: out.bytes.subarray(0, out.length), doubtfulWords: out.doubtfulWords, wordCount: out.words };
}
