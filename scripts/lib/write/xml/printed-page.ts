import { type Box, emptyBox, grow, transformBox } from "../../base/geometry/box.ts";
import { glyphBox } from "../../decode/page-reader.ts";
import { mainRun, type PrintedWord, printedLines, wordsOf } from "../../decode/printed-lines.ts";
import type { MendedDocument } from "../../mend/document.ts";
import type { PageContent } from "../../read/content/types.ts";
import type { PageWords } from "../../read/survey/page-source.ts";
import { outcomeOf, type Scan } from "../../scans/types.ts";
import { baselineOf } from "../../structure/blocks/surroundings.ts";
import { withRoom } from "./keys.ts";

/** The words `firstWord` to `endWord` of a page, as they lie in a row. */
export interface WordRange {
  firstWord: number;
  endWord: number;
  /** Degrees clockwise from level text. */
  angle: number;
  baseline: number;
  size: number;
  rightToLeft: boolean;
}

/** A printed line, or the part of one that lies in one cell of a table. */
export interface LinePart extends WordRange {
  /** The texts of the words, with one space between them. */
  text: string;
  box: Box;
  /** Where its first word comes in the order of drawing; -1 for a line from OCR. */
  firstGlyph: number;
}

/** A page's words and their clusters in logical order, as flat lists: an object for each would double the time. */
export class PrintedPage {
  readonly content: PageContent;
  /** The media box in display space, whose origin is the crop box's corner. */
  readonly media: Box;
  /** In reading order. */
  readonly rows: WordRange[] = [];
  readonly words: string[] = [];
  /** Each word's first cluster, and then the number of clusters. */
  readonly firstClusters = [0];
  /** By cluster: its text, its first glyph or -1, and `x0, y0, x1, y1` in display space. */
  readonly texts: string[] = [];
  readonly glyphs: number[] = [];
  boxes: Float64Array;
  private readonly document: MendedDocument;
  private readonly drawn: PageWords;

  constructor(document: MendedDocument, index: number, scans: readonly Scan[]) {
    this.document = document;
    this.drawn = document.reader.readWords(index);
    const { ids, layout } = this.drawn;
    this.content = layout.placement.content;
    this.media = transformBox(this.content.page.toDisplay, this.content.page.mediaBox);
    this.boxes = new Float64Array(4 * this.content.glyph.length);
    const { decoded } = document.reader;
    for (const line of printedLines(ids, layout.lines, decoded)) {
      for (const word of wordsOf(line, ids, decoded)) this.addWord(word);
      this.endRow(mainRun(line), line.rightToLeft);
    }
    for (const scan of scans) if (scan.whole) this.addScan(scan);
  }

  firstGlyph(word: number): number {
    return this.glyphs[this.firstClusters[word]];
  }

  /** The box around the clusters `start` to `end`. */
  boxOf(start: number, end: number): Box {
    const { boxes } = this;
    let { x0, y0, x1, y1 } = emptyBox();
    for (let at = 4 * start; at < 4 * end; at += 4) {
      if (boxes[at] < x0) x0 = boxes[at];
      if (boxes[at + 1] < y0) y0 = boxes[at + 1];
      if (boxes[at + 2] > x1) x1 = boxes[at + 2];
      if (boxes[at + 3] > y1) y1 = boxes[at + 3];
    }
    return { x0, y0, x1, y1 };
  }

  part({ angle, baseline, size, rightToLeft }: WordRange, firstWord: number, endWord: number): LinePart {
    const text = this.words.slice(firstWord, endWord).join(" ");
    const box = this.boxOf(this.firstClusters[firstWord], this.firstClusters[endWord]);
    return {
      firstWord,
      endWord,
      angle,
      baseline,
      size,
      rightToLeft,
      text,
      box,
      firstGlyph: this.firstGlyph(firstWord),
    };
  }

  private addWord({ decoded: { text }, origin }: PrintedWord): void {
    const { decoded } = this.document.reader;
    const { ids } = this.drawn;
    if (typeof origin === "number")
      for (const cluster of decoded[ids[origin]].clusters) this.addGlyphs(cluster.text, origin, cluster);
    else for (const ref of origin) this.addGlyphs(ref.text, ref.word, decoded[ids[ref.word]].clusters[ref.cluster]);
    this.endWord(text);
  }

  /** OCR knows only words, so each is one cluster. */
  private addScan(scan: Scan): void {
    for (const words of scan.lines) {
      for (const { text, box } of words) {
        this.addCluster(text, -1, box);
        this.endWord(text);
      }
      if (words.length === 0) continue;
      const [first, last] = [words[0].box, words[words.length - 1].box];
      this.endRow(
        { angle: outcomeOf(scan).angle, baseline: baselineOf(words), size: first.y1 - first.y0 },
        first.x0 > last.x0,
      );
    }
  }

  /** A cluster of a word's glyphs `start` to `end`. */
  private addGlyphs(text: string, word: number, { start, end }: { start: number; end: number }): void {
    const { order, starts } = this.drawn.layout;
    const { glyphs } = this.document.reader;
    const first = starts[word];
    const box = glyphBox(this.content, glyphs, order[first + start]);
    for (let at = start + 1; at < end; at++) grow(box, glyphBox(this.content, glyphs, order[first + at]));
    this.addCluster(text, order[first + start], box);
  }

  private addCluster(text: string, glyph: number, { x0, y0, x1, y1 }: Box): void {
    this.texts.push(text);
    const end = 4 * this.glyphs.push(glyph);
    if (end > this.boxes.length) this.boxes = withRoom(this.boxes, end);
    this.boxes[end - 4] = x0;
    this.boxes[end - 3] = y0;
    this.boxes[end - 2] = x1;
    this.boxes[end - 1] = y1;
  }

  private endWord(text: string): void {
    this.words.push(text);
    this.firstClusters.push(this.texts.length);
  }

  private endRow(
    { angle, baseline, size }: Pick<WordRange, "angle" | "baseline" | "size">,
    rightToLeft: boolean,
  ): void {
    const [firstWord, endWord] = [this.rows.at(-1)?.endWord ?? 0, this.words.length];
    if (endWord > firstWord) this.rows.push({ firstWord, endWord, angle, baseline, size, rightToLeft });
  }
}
