// One page's words, from its glyphs and from OCR, in one frame.
import type { PageContent } from "../content/types.ts";
import { type Box, emptyBox, grow, transformBox } from "../geometry/box.ts";
import { rotation } from "../layout/frame.ts";
import { unpackRuns, type WordRun } from "../layout/lines.ts";
import { outcomeOf, type Scan, type ScanWord } from "../routing/types.ts";
import type { PageWords } from "../survey/page-source.ts";
import { glyphBox, type PageReader } from "../text/page-reader.ts";
import { type ClusterRef, printedLines } from "../text/printed-lines.ts";
import type { Cluster } from "../text/types.ts";
import { commonest, lineOf, median, overlapX } from "./lines.ts";
import type { Line, Look, Word } from "./types.ts";

// In ems: the box of a word, whatever its font claims.
const ABOVE = 0.72;
const BELOW = 0.2;

/** Leaves out what the crop box cuts off, such as a facing page. Text that runs on over the edge is kept whole. */
function withinPage(words: Word[], page: Box): Word[] {
  const isShown = (word: Word): boolean =>
    word.x1 > page.x0 && word.x0 < page.x1 && word.y1 > page.y0 && word.y0 < page.y1;
  if (words.every(isShown)) return words;
  const stretches: Word[][] = [];
  for (const [at, word] of words.entries()) {
    if (at > 0 && overlapX(words[at - 1], word) > -word.size) stretches[stretches.length - 1].push(word);
    else stretches.push([word]);
  }
  return stretches.filter((stretch) => stretch.some(isShown)).flat();
}

export class Sheet {
  readonly content: PageContent;
  /** Of the frame, clockwise from level. */
  readonly angle: number;
  /** The page, in the frame. */
  readonly box: Box;
  /** In reading order. */
  readonly lines: Line[] = [];
  /** For each scan, the lines that OCR read. */
  readonly scanned: Line[][];
  readonly reader: PageReader;
  /** How many words lie outside the crop box, and so in no line. */
  readonly offPage: number = 0;
  private readonly page: PageWords;
  private readonly looks = new Map<string, Look>();
  private readonly styleLooks: Look[] = [];
  private rank = 0;
  private lineCount = 0;

  constructor(reader: PageReader, index: number, scans: readonly Scan[]) {
    this.reader = reader;
    this.page = reader.readWords(index, { drawings: true });
    const { layout, ids } = this.page;
    this.content = layout.placement.content;
    const whole = scans.find((scan) => scan.whole && scan.lines.length > 0);
    const own =
      commonest(
        unpackRuns(layout.lines),
        (run) => run.angle,
        (run) => run.u1 - run.u0,
      ) ?? 0;
    this.angle = whole ? outcomeOf(whole).angle : own % 90 === 0 ? own : 0;
    this.box = this.toFrame({ x0: 0, y0: 0, x1: this.content.page.width, y1: this.content.page.height });

    for (const { runs, logical } of printedLines(ids, layout.lines, reader.decoded)) {
      const words: Word[] = [];
      if (logical) for (const refs of logical) this.addReordered(words, runs, refs);
      else
        for (const run of runs)
          for (let word = run.firstWord; word < run.endWord; word++) this.addDrawn(words, run, word);
      const shown = withinPage(words, this.box);
      this.offPage += words.length - shown.length;
      if (shown.length > 0) this.lines.push(lineOf(shown));
      this.lineCount++;
    }
    this.scanned = scans.map((scan) => this.recognised(scan));
  }

  toFrame(box: Box): Box {
    return this.angle === 0 ? box : transformBox(rotation(-this.angle), box);
  }

  toDisplay(box: Box): Box {
    return transformBox(rotation(this.angle), box);
  }

  /** The box around a word's glyphs, in display space. */
  shownBox(word: Word): Box {
    const box = emptyBox();
    if (typeof word.origin !== "number")
      return this.clusters(word).reduce((all, cluster) => grow(all, cluster.box), box);
    const { order, starts } = this.page.layout;
    for (let at = starts[word.origin]; at < starts[word.origin + 1]; at++)
      grow(box, glyphBox(this.content, this.reader.glyphs, order[at]));
    return box;
  }

  clusters({ origin }: Word): Cluster[] {
    if (typeof origin === "number") return this.reader.drawnWord(this.page, origin).clusters;
    if (Array.isArray(origin)) return this.reader.reorderedWord(this.page, origin).clusters;
    return [{ text: origin.text, glyphs: [], box: origin.box, replaced: false }];
  }

  private look(font: number, size: number, colour: number, stroked: boolean): Look {
    const rounded = Math.round(size * 10) / 10;
    const key = `${font} ${rounded} ${colour} ${stroked}`;
    let look = this.looks.get(key);
    if (!look) {
      const { bold = false, italic = false, monospaced = false } = this.reader.glyphs.fonts[font] ?? {};
      look = { font, size: rounded, bold: bold || stroked, italic, monospaced, colour };
      this.looks.set(key, look);
    }
    return look;
  }

  private addDrawn(words: Word[], run: WordRun, word: number): void {
    const { text, confidence } = this.reader.decoded[this.page.ids[word]];
    if (text !== "") words.push(this.word(run, word, word, text, confidence, word));
  }

  private addReordered(words: Word[], runs: WordRun[], refs: ClusterRef[]): void {
    const text = refs.map((ref) => ref.text).join("");
    const drawn = refs.map((ref) => ref.word).sort((a, b) => a - b);
    const run = runs.find(({ firstWord, endWord }) => firstWord <= drawn[0] && drawn[0] < endWord) ?? runs[0];
    const confidence = drawn.reduce(
      (lowest, word) => Math.min(lowest, this.reader.decoded[this.page.ids[word]].confidence),
      1,
    );
    if (text !== "") words.push(this.word(run, drawn[0], drawn[drawn.length - 1], text, confidence, refs));
  }

  private word(
    run: WordRun,
    first: number,
    last: number,
    text: string,
    confidence: number,
    origin: Word["origin"],
  ): Word {
    const { order, starts, placement } = this.page.layout;
    const { u, advance, overprinted } = placement;
    let x0 = Infinity;
    let x1 = -Infinity;
    for (let at = starts[first]; at < starts[last + 1]; at++) {
      x0 = Math.min(x0, u[order[at]]);
      x1 = Math.max(x1, u[order[at]] + advance[order[at]]);
    }
    const glyph = order[(starts[first] + starts[last + 1] - 1) >> 1];
    const style = this.content.style[glyph];
    const { font, size: own, colour, renderMode } = this.content.styles[style];
    this.styleLooks[style] ??= this.look(font, own, colour, renderMode === 2);
    // Bold is also faked by printing twice.
    const look = overprinted[glyph + 1] ? this.look(font, own, colour, true) : this.styleLooks[style];
    const { baseline, size } = run;
    const turned = run.angle !== this.angle;
    const [y0, y1] = [baseline - ABOVE * size, baseline + BELOW * size];
    const word = {
      x0,
      y0,
      x1,
      y1,
      text,
      baseline,
      size,
      look,
      turned,
      confidence,
      rank: this.rank++,
      line: this.lineCount,
      glyph,
      origin,
    };
    if (!turned) return word;
    const box = transformBox(rotation(run.angle - this.angle), word);
    return Object.assign(word, box, { baseline: (box.y0 + box.y1) / 2 + 0.25 * size });
  }

  /** OCR gives only the ink's boxes. Heights near the scan's usual one are taken for one size of type. */
  private recognised(scan: Scan): Line[] {
    const heightOf = (line: ScanWord[]): number =>
      line
        .map(({ box }) => this.toFrame(box))
        .map(({ y0, y1 }) => y1 - y0)
        .sort((a, b) => a - b)[Math.floor(0.7 * line.length)];
    const usual = median(scan.lines.map(heightOf));
    return scan.lines.map((line) => {
      const size = (heightOf(line) > 1.3 * usual ? heightOf(line) : usual) / 0.85;
      const baseline = median(line.map(({ box }) => this.toFrame(box).y1));
      const shared = {
        y0: baseline - ABOVE * size,
        y1: baseline + BELOW * size,
        baseline,
        size,
        look: this.look(-1, size, 0, false),
      };
      const place = { turned: false, line: this.lineCount++, glyph: -1 };
      return lineOf(
        line.map((origin) => {
          const { x0, x1 } = this.toFrame(origin.box);
          return {
            x0,
            x1,
            ...shared,
            ...place,
            text: origin.text,
            confidence: origin.confidence,
            rank: this.rank++,
            origin,
          };
        }),
      );
    });
  }
}
