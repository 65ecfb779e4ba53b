import { type Box, emptyBox, transformBox } from "../../base/geometry/box.ts";
import { type ClusterRef, printedLines } from "../../decode/printed-lines.ts";
import type { MendedDocument } from "../../mend/document.ts";
import type { PageContent } from "../../read/content/types.ts";
import type { PageWords } from "../../read/survey/page-source.ts";
import { outcomeOf, type Scan } from "../../scans/types.ts";
import { withRoom } from "./keys.ts";

/** The words `firstWord` to `endWord` of a page, as they lie in a row. */
export interface WordRange {
  firstWord: number;
  endWord: number;
  /** Degrees clockwise from level text. */
  angle: number;
  rightToLeft: boolean;
}

export interface Line extends WordRange {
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
    for (const { runs, rightToLeft, logical } of printedLines(ids, layout.lines, document.reader.decoded)) {
      if (logical) for (const refs of logical) this.addReordered(refs);
      else for (const run of runs) for (let word = run.firstWord; word < run.endWord; word++) this.addDrawn(word);
      const { angle } = runs.reduce((widest, run) => (run.u1 - run.u0 > widest.u1 - widest.u0 ? run : widest));
      this.endRow(angle, rightToLeft);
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

  line({ angle, rightToLeft }: WordRange, firstWord: number, endWord: number): Line {
    const text = this.words.slice(firstWord, endWord).join(" ");
    const box = this.boxOf(this.firstClusters[firstWord], this.firstClusters[endWord]);
    return { firstWord, endWord, angle, rightToLeft, text, box, firstGlyph: this.firstGlyph(firstWord) };
  }

  private addDrawn(word: number): void {
    const { text, clusters } = this.document.reader.decoded[this.drawn.ids[word]];
    if (text === "") return;
    for (const cluster of clusters) this.addGlyphs(cluster.text, word, cluster.start, cluster.end);
    this.endWord(text);
  }

  private addReordered(refs: readonly ClusterRef[]): void {
    const whole = refs.map((ref) => ref.text).join("");
    if (whole === "") return;
    for (const { word, cluster, text } of refs) {
      const { start, end } = this.document.reader.decoded[this.drawn.ids[word]].clusters[cluster];
      this.addGlyphs(text, word, start, end);
    }
    this.endWord(whole);
  }

  /** OCR knows only words, so each is one cluster. */
  private addScan(scan: Scan): void {
    for (const words of scan.lines) {
      for (const { text, box } of words) {
        const at = this.addCluster(text, -1);
        this.boxes.set([box.x0, box.y0, box.x1, box.y1], at);
        this.endWord(text);
      }
      if (words.length > 0) this.endRow(outcomeOf(scan).angle, words[0].box.x0 > words[words.length - 1].box.x0);
    }
  }

  /** A cluster of a word's glyphs `start` to `end`. Each reaches from its font's descent to its ascent. */
  private addGlyphs(text: string, word: number, start: number, end: number): void {
    const { order, starts } = this.drawn.layout;
    const { content } = this;
    const table = this.document.reader.glyphs;
    const at = this.addCluster(text, order[starts[word] + start]);
    const { boxes } = this;
    boxes[at] = boxes[at + 1] = Infinity;
    boxes[at + 2] = boxes[at + 3] = -Infinity;
    for (let n = start; n < end; n++) {
      const glyph = order[starts[word] + n];
      const { font, a, b, c, d } = content.styles[content.style[glyph]];
      const { ascent, descent, em } = table.fonts[font];
      const width = table.width[content.glyph[glyph]] / em;
      widen(boxes, at, content.x[glyph], a * width, c * ascent, c * descent);
      widen(boxes, at + 1, content.y[glyph], b * width, d * ascent, d * descent);
    }
  }

  /** Returns the place of the cluster's box. */
  private addCluster(text: string, glyph: number): number {
    this.texts.push(text);
    const end = 4 * this.glyphs.push(glyph);
    if (end > this.boxes.length) this.boxes = withRoom(this.boxes, end);
    return end - 4;
  }

  private endWord(text: string): void {
    this.words.push(text);
    this.firstClusters.push(this.texts.length);
  }

  private endRow(angle: number, rightToLeft: boolean): void {
    const [firstWord, endWord] = [this.rows.at(-1)?.endWord ?? 0, this.words.length];
    if (endWord > firstWord) this.rows.push({ firstWord, endWord, angle, rightToLeft });
  }
}

/** Widens one axis of a box to hold a glyph. */
function widen(boxes: Float64Array, at: number, origin: number, advance: number, up: number, down: number): void {
  const low = origin + Math.min(0, advance) + Math.min(up, down);
  const high = origin + Math.max(0, advance) + Math.max(up, down);
  if (low < boxes[at]) boxes[at] = low;
  if (high > boxes[at + 2]) boxes[at + 2] = high;
}
