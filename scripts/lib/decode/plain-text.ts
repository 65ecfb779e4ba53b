import { once } from "../base/memo.ts";
import { SURE } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";
import { type PackedWords, TableWord } from "../read/survey/word-table.ts";
import { isPlain } from "../unicode/decode.ts";
import type { DecodedWord, Decoder } from "./decoder.ts";
import { type ClusterRef, dependsOnLine, leftToRightLines, type PrintedLine, printedLines } from "./printed-lines.ts";

const SPACE = 0x20;
const LINE_FEED = 0x0a;
const FORM_FEED = 0x0c;
/** Bytes are copied this many at a time, past the end of a word, which spares most words a loop. */
const STRIDE = 12;

export interface PlainText {
  /** UTF-8: one line for each printed line, and a form feed after each page. */
  bytes: Uint8Array;
  /** Each word of the text that holds an unknown or doubtful glyph, with its count. */
  doubtfulWords: Map<string, number>;
  wordCount: number;
  /** The ids of the drawn words on the lines that hold the first SAMPLE_WORDS, each line from left to right. */
  firstLines: number[][];
}

export const SAMPLE_WORDS = 16;

/** A line that OCR read on a scanned page, as its words. */
export type RecognisedLine = readonly { text: string; confidence: number }[];

class TextWriter {
  bytes = Buffer.allocUnsafeSlow(1 << 12);
  private view = new DataView(this.bytes.buffer);
  length = 0;
  words = 0;
  readonly doubtfulWords = new Map<string, number>();

  reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const wider = Buffer.allocUnsafeSlow(2 * (this.length + more));
    wider.set(this.bytes);
    this.bytes = wider;
    this.view = new DataView(wider.buffer);
  }

  byte(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  /** Writes the texts `ids[start]` up to `ids[end]`, and returns how many were not empty. */
  copy({ bytes: from, starts }: Encoded, ids: Int32Array, start: number, end: number): number {
    let { length } = this;
    let written = 0;
    for (let at = start; at < end; at++) {
      const first = starts[ids[at]];
      const size = starts[ids[at] + 1] - first;
      if (length + size + STRIDE > this.bytes.length) {
        this.length = length;
        this.reserve(size + STRIDE);
      }
      const to = this.view;
      for (let done = 0; done < size; done += STRIDE) {
        to.setInt32(length + done, from.getInt32(first + done, true), true);
        to.setInt32(length + done + 4, from.getInt32(first + done + 4, true), true);
        to.setInt32(length + done + 8, from.getInt32(first + done + 8, true), true);
      }
      length += size;
      if (size > 0) written++;
    }
    this.length = length;
    return written;
  }

  /** What has been written, as the texts that begin at `starts`. */
  encoded(starts: Int32Array): Encoded {
    this.reserve(STRIDE);
    return { bytes: this.view, starts };
  }

  text(text: string): void {
    this.reserve(3 * text.length);
    if (text.length === 1 && text < "\x80") this.bytes[this.length++] = text.charCodeAt(0);
    else this.length += this.bytes.write(text, this.length);
  }

  /** Writes a word and a space after it. */
  word(text: string, confidence: number): void {
    if (text === "") return;
    this.text(text);
    this.byte(SPACE);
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
  bytes: DataView;
  starts: Int32Array;
}

function encodeGlyphs({ entries }: Decoder): Encoded {
  const pool = new TextWriter();
  const starts = new Int32Array(entries.length + 1);
  for (let id = 0; id < entries.length; id++) {
    pool.text(entries[id].text);
    starts[id + 1] = pool.length;
  }
  return pool.encoded(starts);
}

/** Encodes each distinct word once, with a space after it. Those that are only plain glyphs in a row are not decoded. */
function encodeWords(words: PackedWords, decoder: Decoder): { encoded: Encoded; decoded: Map<number, DecodedWord> } {
  const { glyphs, annotations, counts } = words;
  const { plain } = decoder;
  const letters = encodeGlyphs(decoder);
  const pool = new TextWriter();
  const starts = new Int32Array(counts.length + 1);
  const decoded = new Map<number, DecodedWord>();
  for (let id = 0; id < counts.length; id++) {
    const end = words.starts[id + 1];
    let at = words.starts[id];
    while (at < end && plain[glyphs[at]]) at++;
    if (at < end || (annotations.size > 0 && annotations.has(id))) {
      const word = decoder.decode(new TableWord(words, id));
      decoded.set(id, word);
      pool.word(word.text, 1);
    } else {
      pool.copy(letters, glyphs, words.starts[id], end);
      pool.byte(SPACE);
    }
    starts[id + 1] = pool.length;
  }
  return { encoded: pool.encoded(starts), decoded };
}

/** Writes a word of a line with right-to-left letters, whose clusters may come from several drawn words. */
function writeClusters(
  out: TextWriter,
  clusters: ClusterRef[],
  wordAt: (word: number) => DecodedWord | undefined,
): void {
  const confidence = clusters.reduce(
    (lowest, ref) => Math.min(lowest, ref.confidence ?? wordAt(ref.word)?.confidence ?? 1),
    1,
  );
  const text = clusters.map((cluster) => cluster.text).join("");
  out.word(text.normalize(), confidence);
}

/** The keys of the fonts whose maps say just what the PDF claims. A hidden word in any other is garbage, and must stay so. */
function soundFonts({ fonts, glyphs }: Survey, { entries }: Decoder): Set<string> {
  const isAsClaimed = (id: number): boolean => glyphs[id].blank || entries[id].text === glyphs[id].claims[0]?.text;
  return new Set(fonts.flatMap((font) => (font.glyphs.every(isAsClaimed) ? font.keys : [])));
}

/** Writes the text of the given pages, all by default, from the survey alone. */
export function plainText(
  survey: Survey,
  decoder: Decoder,
  options: { pages?: readonly number[]; recognised?: ReadonlyMap<number, readonly RecognisedLine[]> } = {},
): PlainText {
  const { encoded, decoded } = encodeWords(survey.packedWords, decoder);
  // Only the bidirectional algorithm needs every word's clusters.
  const bidirectional =
    [...decoded.values()].some(dependsOnLine) &&
    survey.words.map((word, id) => decoded.get(id) ?? decoder.decode(word));
  const doubtful = new Uint8Array(encoded.starts.length);
  decoded.forEach(({ confidence }, id) => {
    if (confidence < SURE) doubtful[id] = 1;
  });
  const hasDoubts = doubtful.includes(1);
  const sound = once(() => soundFonts(survey, decoder));
  const out = new TextWriter();
  const firstLines: number[][] = [];
  let sampled = 0;
  const writeLine = (ids: Int32Array, { runs, logical }: PrintedLine): void => {
    if (logical) for (const clusters of logical) writeClusters(out, clusters, (word) => decoded.get(ids[word]));
    for (let run = 0; run < runs.length && !logical; run++) {
      const { firstWord, endWord } = runs[run];
      out.words += out.copy(encoded, ids, firstWord, endWord);
      for (let word = firstWord; hasDoubts && word < endWord; word++)
        if (doubtful[ids[word]]) out.doubt(decoded.get(ids[word])?.text ?? "");
    }
    out.endLine();
  };
  for (const index of options.pages ?? survey.pages.keys()) {
    const { words, lines } = survey.pages[index];
    const printed = bidirectional ? printedLines(words, lines, bidirectional) : leftToRightLines(lines);
    printed.forEach((line) => void writeLine(words, line));
    for (let line = 0; line < printed.length && sampled < SAMPLE_WORDS; line++) {
      firstLines.push(printed[line].runs.flatMap((run) => Array.from(words.subarray(run.firstWord, run.endWord))));
      sampled += firstLines[firstLines.length - 1].length;
    }
    for (const line of survey.pages[index].hidden?.lines ?? []) {
      for (const { claimed, fonts } of line)
        if (isPlain(claimed) && fonts.every((key) => sound().has(key))) out.word(claimed, 1);
      out.endLine();
    }
    options.recognised?.get(index)?.forEach((line) => {
      for (const { text, confidence } of line) out.word(text, confidence);
      out.endLine();
    });
    out.byte(FORM_FEED);
  }
  const { doubtfulWords, words: wordCount } = out;
  return { bytes: out.bytes.subarray(0, out.length), doubtfulWords, wordCount, firstLines };
}
