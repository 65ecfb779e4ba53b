// One page's words, from its glyphs and from OCR, in one frame.

import { type Box, emptyBox, grow, transformBox, union } from "../../base/geometry/box.ts";
import { median } from "../../base/statistics.ts";
import { glyphBox, type PageReader } from "../../decode/page-reader.ts";
import { type PrintedLine, type PrintedWord, printedLines, wordsOf } from "../../decode/printed-lines.ts";
import type { Cluster } from "../../decode/types.ts";
import type { PageContent } from "../../read/content/types.ts";
import type { PageWords } from "../../read/survey/page-source.ts";
import { rotation } from "../../read/words/frame.ts";
import { outcomeOf, type Scan } from "../../scans/types.ts";
import { lastWord, lineOf } from "./lines.ts";
import { evenOut, letterWidth, scaleOf } from "./ocr-sizes.ts";
import type { Line } from "./types.ts";
import { type Level, type Look, RANK_STEP, Word } from "./word.ts";

// In ems: the box of a word, whatever its font claims.
const ABOVE = 0.72;
const BELOW = 0.2;
const RECENT_LOOKS = 8;
/** The text rendering mode of an OCR layer (ISO 32000-2 §9.3.6). */
const INVISIBLE = 3;
const HANGUL = /[가-힣]\p{P}?$/u;

export class FramedPage {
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
  readonly page: PageWords;
  private readonly looks = new Map<number, Look[]>();
  private readonly styleLooks: Look[] = [];
  private readonly fullWidth = new Map<number, boolean>();
  private rank = 0;
  private lineCount = 0;

  constructor(reader: PageReader, index: number, scans: readonly Scan[]) {
    this.reader = reader;
    this.page = reader.readWords(index, { drawings: true });
    const { layout, ids } = this.page;
    this.content = layout.placement.content;
    const whole = scans.find((scan) => scan.whole && scan.lines.length > 0);
    const printed = printedLines(ids, layout.lines, reader.decoded);
    // The main direction is read first.
    const own = printed[0]?.runs[0].angle ?? 0;
    this.angle = whole ? outcomeOf(whole).angle : own % 90 === 0 ? own : 0;
    this.box = this.toFrame({ x0: 0, y0: 0, x1: this.content.page.width, y1: this.content.page.height });
    for (const each of printed) {
      const words = this.placed(each);
      this.lineCount++;
      if (words.length > 0) this.lines.push(lineOf(words));
    }
    const { styles, style } = this.content;
    evenOut(this.lines.filter((line) => styles[style[line.words[0].glyph]].renderMode === INVISIBLE));
    this.markSpaces(this.lines.filter((line) => HANGUL.test(lastWord(line).text)));
    this.scanned = scans.map((scan) => this.recognised(scan));
  }

  toFrame(box: Box): Box {
    return this.angle === 0 ? box : transformBox(rotation(-this.angle), box);
  }

  toDisplay(box: Box): Box {
    return transformBox(rotation(this.angle), box);
  }

  /** The box around the glyphs of a word, in display space, grown from `box`. */
  shownBox(word: Word, box = emptyBox()): Box {
    if (typeof word.origin !== "number")
      return this.clusters(word).reduce((all, cluster) => grow(all, cluster.box), box);
    const { order, starts } = this.page.layout;
    for (let at = starts[word.origin]; at < starts[word.origin + 1]; at++)
      grow(box, glyphBox(this.content, this.reader.glyphs, order[at]));
    return box;
  }

  clusters({ origin }: Word): Cluster[] {
    if (typeof origin === "number" || Array.isArray(origin)) return this.reader.clusters(this.page, origin);
    return [{ text: origin.text, glyphs: [], box: origin.box, replaced: false }];
  }

  /** A word's clusters without their boxes: the text and the first glyph of each, which is -1 for text from OCR. */
  letters(word: Word): { text: string; glyph: number }[] {
    const { origin } = word;
    if (typeof origin !== "number")
      return this.clusters(word).map(({ text, glyphs }) => ({ text, glyph: glyphs[0] ?? -1 }));
    const { ids, layout } = this.page;
    const first = layout.starts[origin];
    return this.reader.decoded[ids[origin]].clusters.map(({ text, start }) => ({
      text,
      glyph: layout.order[first + start],
    }));
  }

  /** The two parts of a drawn word, of which the first has `length` code units, or else the word whole. */
  cut(word: Word, length: number): Word[] {
    const { origin, reading, level, rank } = word;
    if (typeof origin !== "number") return [word];
    const refs = this.clusters(word).map(({ text }, cluster) => ({ word: origin, cluster, text }));
    const at = refs.findIndex(
      (_, end) => refs.slice(0, end).reduce((sum, { text }) => sum + text.length, 0) === length,
    );
    if (at <= 0) return [word];
    return [refs.slice(0, at), refs.slice(at)].map((part) => {
      const clusters = this.reader.clusters(this.page, part);
      const [glyph] = clusters[0].glyphs;
      const { font, size, colour, renderMode } = this.content.styles[this.content.style[glyph]];
      const { x0, x1 } = this.toFrame(union(clusters.map((cluster) => cluster.box)));
      const text = part.map((ref) => ref.text).join("");
      const look = this.look(font, size, colour, renderMode === 2);
      return Object.assign(new Word({ text, confidence: reading.confidence }, part, look, level), {
        x0,
        x1,
        glyph,
        rank,
      });
    });
  }

  /** Word processors draw the space at which a line breaks, and others none. */
  private markSpaces(lines: readonly Line[]): void {
    const spaced = lines.map((line) => {
      const last = Math.max(...this.clusters(lastWord(line)).flatMap((cluster) => cluster.glyphs));
      return Boolean(this.reader.glyphs.blank[this.content.glyph[last + 1]]);
    });
    if (spaced.includes(true)) for (const [at, line] of lines.entries()) line.spaced = spaced[at];
  }

  /** Chinese, Japanese and Korean fonts have one width too, and that marks no code. */
  private drawsFullWidth(font: number): boolean {
    const { width, font: fontOf, fonts } = this.reader.glyphs;
    const { glyph } = this.content;
    const least = 0.85 * fonts[font].em;
    return this.fullWidth.getOrInsertComputed(font, () => {
      for (let at = 0; at < glyph.length; at++) if (width[glyph[at]] > least && fontOf[glyph[at]] === font) return true;
      return false;
    });
  }

  private look(font: number, size: number, colour: number, stroked: boolean): Look {
    const rounded = Math.round(size * 10) / 10;
    const { bold: heavy = false, italic = false, monospaced: even = false } = this.reader.glyphs.fonts[font] ?? {};
    const bold = heavy || stroked;
    const key = 65536 * (10 * rounded) + font;
    const known = this.looks
      .get(key)
      ?.find((look) => look.colour === colour && look.bold === bold && look.font === font);
    if (known) return known;
    const monospaced = even && !this.drawsFullWidth(font);
    const look = { font, size: rounded, bold, italic, monospaced, colour };
    // Text in a gradient has a colour for each glyph.
    this.looks.set(key, [look, ...(this.looks.get(key)?.slice(0, RECENT_LOOKS) ?? [])]);
    return look;
  }

  private level(baseline: number, size: number, turned: boolean): Level {
    return { y0: baseline - ABOVE * size, y1: baseline + BELOW * size, baseline, size, turned, line: this.lineCount };
  }

  private placed(line: PrintedLine): Word[] {
    const { ids } = this.page;
    const { decoded } = this.reader;
    const words: Word[] = [];
    const levelOf = (run: PrintedWord["run"]): Level => this.level(run.baseline, run.size, run.angle !== this.angle);
    if (line.logical) {
      const levels = new Map<PrintedWord["run"], Level>();
      for (const { decoded: reading, origin, run } of wordsOf(line, ids, decoded))
        words.push(this.word(reading, origin, run.angle, levels.getOrInsertComputed(run, levelOf)));
      return words;
    }
    for (const run of line.runs) {
      const level = levelOf(run);
      for (let at = run.firstWord; at < run.endWord; at++)
        if (decoded[ids[at]].text !== "") words.push(this.word(decoded[ids[at]], at, run.angle, level));
    }
    return words;
  }

  private word(reading: Word["reading"], origin: PrintedWord["origin"], angle: number, level: Level): Word {
    const first = typeof origin === "number" ? origin : origin.reduce((at, ref) => Math.min(at, ref.word), Infinity);
    const last = typeof origin === "number" ? origin : origin.reduce((at, ref) => Math.max(at, ref.word), 0);
    const { order, starts, placement } = this.page.layout;
    const { u, advance, overprinted } = placement;
    const start = starts[first];
    const end = starts[last + 1];
    let x0 = u[order[start]];
    let x1 = x0;
    for (let at = start; at < end; at++) {
      const left = u[order[at]];
      if (left < x0) x0 = left;
      if (left + advance[order[at]] > x1) x1 = left + advance[order[at]];
    }
    const glyph = order[(start + end - 1) >> 1];
    const style = this.content.style[glyph];
    // Bold is also faked by printing twice.
    const twice = glyph + 1 < overprinted.length && overprinted[glyph + 1] === 1;
    let look = twice ? undefined : this.styleLooks[style];
    if (!look) {
      const { font, size, colour, renderMode } = this.content.styles[style];
      look = this.look(font, size, colour, twice || renderMode === 2);
      if (!twice) this.styleLooks[style] = look;
    }
    const word = new Word(reading, origin, look, level);
    word.x0 = x0;
    word.x1 = x1;
    word.glyph = glyph;
    word.rank = RANK_STEP * this.rank++;
    if (!level.turned) return word;
    const { y0, y1, ...across } = transformBox(rotation(angle - this.angle), word);
    const { size, turned, line } = level;
    return Object.assign(word.on({ y0, y1, baseline: (y0 + y1) / 2 + 0.25 * size, size, turned, line }), across);
  }

  /** OCR gives only the ink's boxes. */
  private recognised(scan: Scan): Line[] {
    const measures = scan.lines.map((line) => {
      const boxes = line.map(({ box }) => this.toFrame(box));
      const heights = boxes.map(({ y0, y1 }) => y1 - y0).sort((a, b) => a - b);
      const width = letterWidth(boxes.map((box, at) => ({ ...box, text: line[at].text })));
      return { height: heights[Math.floor(0.9 * heights.length)], width };
    });
    const usual = {
      height: median(measures.map((line) => line.height)),
      width: median(measures.map((line) => line.width)),
    };
    return scan.lines.map((line, at) => {
      const scale = scaleOf(measures[at].height / usual.height, measures[at].width / usual.width);
      const size = (usual.height / 0.88) * (scale < 1 && line.length < 4 ? 1 : scale);
      const baseline = median(line.map(({ box }) => this.toFrame(box).y1));
      const [look, level] = [this.look(-1, size, 0, false), this.level(baseline, size, false)];
      this.lineCount++;
      return lineOf(
        line.map((read) => {
          const { x0, x1 } = this.toFrame(read.box);
          return Object.assign(new Word(read, read, look, level), { x0, x1, rank: RANK_STEP * this.rank++ });
        }),
      );
    });
  }
}
