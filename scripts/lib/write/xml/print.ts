import type { Box } from "../../base/geometry/box.ts";
import type { GlyphStyle } from "../../read/content/types.ts";
import { type EdgeRow, recurs } from "../../structure/blocks/running-heads.ts";
import { BLOCK, type Keys, KeyWriter, RUN, WORD, withRoom } from "./keys.ts";
import type { LinePart, PrintedPage } from "./printed-page.ts";

export interface Font {
  /** With its subset prefix. */
  family: string;
  size: number;
  /** 0xRRGGBB. */
  colour: number;
}

/** The part of a line that is set in one font, size and colour. */
export interface Boundary {
  /** From 1, through the document in reading order. */
  id: number;
  /** From 0 on each page. */
  sequence: number;
  /** From 1. */
  page: number;
  text: string;
  /** In points from the top left of the rotated media box, like every box here. */
  box: Box;
  /** Undefined for text that OCR read from an image. */
  font: Font | undefined;
  /** Runs up or down the page. */
  sideways: boolean;
  firstKey: number;
  endKey: number;
}

/** The printed text as keys. */
export interface Print extends Keys {
  /** In the order of their keys. */
  boundaries: Boundary[];
  /** Where each key's glyphs start and end on its boundary's `Scale`: two numbers for each. */
  extents: Uint16Array;
  /** 1 for each key in a running head or foot. */
  inRunningHead: Uint8Array;
}

/** Marks along a boundary. They lie a hundredth of a point apart, or more if 16 bits would not reach its end. */
interface Scale {
  origin: number;
  perPoint: number;
}

function scaleOf({ box, sideways }: Boundary): Scale {
  const origin = Math.floor(sideways ? box.y0 : box.x0);
  return { origin, perPoint: Math.min(100, 0xffff / ((sideways ? box.y1 : box.x1) - origin)) };
}

/** The box of a boundary's keys `start` to `end`. It keeps the whole one's extent across the line. */
export function boxOfKeys({ extents }: Print, boundary: Boundary, start: number, end: number): Box {
  let [first, last] = [0xffff, 0];
  for (let at = 2 * start; at < 2 * end; at += 2) {
    first = Math.min(first, extents[at]);
    last = Math.max(last, extents[at + 1]);
  }
  const { origin, perPoint } = scaleOf(boundary);
  const [low, high] = [origin + first / perPoint, origin + last / perPoint];
  return boundary.sideways ? { ...boundary.box, y0: low, y1: high } : { ...boundary.box, x0: low, x1: high };
}

/** Gathers the pages one by one into flat arrays, so that no page need be kept. */
export class PrintWriter {
  private readonly writer: KeyWriter;
  private readonly boundaries: Boundary[] = [];
  /** The keys of each running head or foot. */
  private readonly runningHeads: [start: number, end: number][] = [];
  private extents: Uint16Array;
  /** By cluster of the page in hand, the key after its last. */
  private endKeys = new Int32Array();
  private readonly families: readonly { baseFont: string }[];
  private readonly fonts = new Map<string, Font>();

  /** `room` is the number of keys to expect at most. */
  constructor(fonts: readonly { baseFont: string }[], room: number) {
    this.families = fonts;
    this.writer = new KeyWriter(room);
    this.extents = new Uint16Array(2 * room);
  }

  /** `order` lists the indices of the lines in the order in which they are to be compared. `edges` are those of the pages around. */
  addPage(page: PrintedPage, lines: readonly LinePart[], order: readonly number[], edges: readonly EdgeRow[]): void {
    const first = this.boundaries.length;
    const fonts = page.content.styles.map((style) => this.fontOf(style));
    this.endKeys = new Int32Array(page.texts.length);
    const byLine: Boundary[][] = lines.map(() => []);
    for (const index of order) {
      const start = this.boundaries.length;
      this.addLine(page, lines[index], fonts);
      byLine[index] = this.boundaries.slice(start);
    }
    const top = lines.reduce((least, { box }) => Math.min(least, box.y1), Infinity);
    const bottom = lines.reduce((most, { box }) => Math.max(most, box.y0), -Infinity);
    for (const [index, { box, baseline, size, text }] of lines.entries()) {
      if (box.y0 > top && box.y1 < bottom) continue;
      if (recurs({ page: page.content.page.index, baseline, words: text.split(" ") }, size, edges))
        this.runningHeads.push([byLine[index][0].firstKey, byLine[index].at(-1)?.endKey ?? 0]);
    }
    let sequence = 0;
    for (const boundaries of byLine) {
      for (const boundary of boundaries) {
        boundary.sequence = sequence++;
        boundary.id = first + sequence;
      }
    }
  }

  /** Equal fonts are one object. */
  private fontOf({ font, size: exact, colour }: GlyphStyle): Font {
    const [family, size] = [this.families[font].baseFont, Math.round(exact * 2) / 2];
    const name = `${size} ${colour} ${family}`;
    if (!this.fonts.has(name)) this.fonts.set(name, { family, size, colour });
    return this.fonts.get(name) as Font;
  }

  /** `fonts` has the font of each of the page's styles. */
  private addLine(page: PrintedPage, line: LinePart, fonts: readonly Font[]): void {
    const { writer } = this;
    const { firstClusters, texts, glyphs, content, media } = page;
    const sideways = Math.abs(Math.round(line.angle / 90)) % 2 === 1;
    const fontAt = (cluster: number): Font | undefined =>
      glyphs[cluster] < 0 ? undefined : fonts[content.style[glyphs[cluster]]];
    // The open boundary's font, first cluster, first key and offset in the line's text.
    let first = firstClusters[line.firstWord];
    let font = fontAt(first);
    let firstKey = writer.length;
    let start = 0;
    const close = (end: number, text: string): void => {
      const { x0, y0, x1, y1 } = page.boxOf(first, end);
      const box = { x0: x0 - media.x0, y0: y0 - media.y0, x1: x1 - media.x0, y1: y1 - media.y0 };
      const [number, endKey] = [content.page.index + 1, writer.length];
      const boundary = { id: 0, sequence: 0, page: number, text, box, font, sideways, firstKey, endKey };
      this.boundaries.push(boundary);
      this.measure(page, boundary, first, end);
    };
    writer.divide(BLOCK);
    for (let word = line.firstWord, offset = 0; word < line.endWord; word++, offset++) {
      writer.divide(WORD);
      for (let cluster = firstClusters[word]; cluster < firstClusters[word + 1]; cluster++) {
        const next = fontAt(cluster);
        if (next !== font) {
          // Colour divides the output, but it has no say in the matching.
          if (next?.family !== font?.family || next?.size !== font?.size) writer.divide(RUN);
          close(cluster, line.text.slice(start, offset).trimEnd());
          [font, first, firstKey, start] = [next, cluster, writer.length, offset];
        }
        writer.write(texts[cluster]);
        this.endKeys[cluster] = writer.length;
        offset += texts[cluster].length;
      }
    }
    close(firstClusters[line.endWord], line.text.slice(start));
  }

  /** Gives each key of a boundary, whose clusters are `start` to `end`, the extent of its cluster. */
  private measure({ boxes, media }: PrintedPage, boundary: Boundary, start: number, end: number): void {
    this.extents = withRoom(this.extents, 2 * boundary.endKey);
    const { extents, endKeys } = this;
    const { origin, perPoint } = scaleOf(boundary);
    const axis = boundary.sideways ? 1 : 0;
    const zero = origin + (boundary.sideways ? media.y0 : media.x0);
    for (let cluster = start, key = boundary.firstKey; cluster < end; cluster++) {
      for (; key < endKeys[cluster]; key++) {
        extents[2 * key] = Math.round((boxes[4 * cluster + axis] - zero) * perPoint);
        extents[2 * key + 1] = Math.round((boxes[4 * cluster + axis + 2] - zero) * perPoint);
      }
    }
  }

  finish(): Print {
    const { writer, boundaries, extents } = this;
    const inRunningHead = new Uint8Array(writer.length);
    for (const [start, end] of this.runningHeads) inRunningHead.fill(1, start, end);
    return { ...writer.finish(), boundaries, extents, inRunningHead };
  }
}
