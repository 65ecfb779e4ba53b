import type { GlyphStyle } from "../content/types.ts";
import { type Box, emptyBox, grow, transformBox } from "../geometry/box.ts";
import type { Cluster, Line, PageText } from "../text/types.ts";
import { BLOCK, type Keys, KeyWriter, RUN, WORD, withRoom } from "./keys.ts";
import { RunningHeads } from "./running-heads.ts";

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

/** The printed text as keys, whose origins are offsets into their boundaries' texts. */
export interface Print extends Keys {
  /** In the order of their keys. */
  boundaries: Boundary[];
  /** `x0, y0, x1, y1` of each key's glyphs. */
  boxes: Float32Array;
  /** 1 for each key in a running head or foot. */
  inRunningHead: Uint8Array;
}

/** The media box in display space, whose origin is the crop box's corner. */
export function mediaBoxOf({ content }: PageText): Box {
  return transformBox(content.page.toDisplay, content.page.mediaBox);
}

/** The box around the glyphs of some keys. */
export function boxOfKeys({ boxes }: Print, start: number, end: number): Box {
  const box = emptyBox();
  for (let at = start * 4; at < end * 4; at += 4) {
    grow(box, { x0: boxes[at], y0: boxes[at + 1], x1: boxes[at + 2], y1: boxes[at + 3] });
  }
  return box;
}

/** Gathers the pages one by one into flat arrays, so that no page's objects need be kept. */
export class PrintWriter {
  private readonly writer = new KeyWriter();
  private readonly boundaries: Boundary[] = [];
  private readonly runningHeads = new RunningHeads();
  private boxes = new Float32Array(4096);
  private readonly families: readonly { baseFont: string }[];

  constructor(fonts: readonly { baseFont: string }[]) {
    this.families = fonts;
  }

  /** `order` lists the indices of the lines in the order in which they are to be compared. */
  addPage(page: PageText, order: readonly number[]): void {
    const first = this.boundaries.length;
    const media = mediaBoxOf(page);
    const byLine: Boundary[][] = [];
    for (const index of order) {
      const start = this.boundaries.length;
      this.addLine(page, page.lines[index], media);
      byLine[index] = this.boundaries.slice(start);
    }
    this.runningHeads.addPage(page.lines, (index) => [
      byLine[index][0]?.firstKey ?? 0,
      byLine[index].at(-1)?.endKey ?? 0,
    ]);
    byLine.flat().forEach((boundary, sequence) => {
      boundary.sequence = sequence;
      boundary.id = first + sequence + 1;
    });
  }

  private fontOf(style: GlyphStyle | undefined): Font | undefined {
    if (!style) return undefined;
    return { family: this.families[style.font].baseFont, size: Math.round(style.size * 2) / 2, colour: style.colour };
  }

  private addLine({ content }: PageText, line: Line, media: Box): void {
    const { writer } = this;
    let boundary: Boundary | undefined;
    let style: GlyphStyle | undefined;
    // Offsets into the line's text: where the boundary starts, and where the next cluster does.
    let [start, offset] = [0, 0];
    writer.divide(BLOCK);
    for (const word of line.words) {
      writer.divide(WORD);
      for (const cluster of word.clusters) {
        const next = cluster.glyphs.length > 0 ? content.styles[content.style[cluster.glyphs[0]]] : undefined;
        if (!boundary || next !== style) {
          style = next;
          const font = this.fontOf(style);
          const sameFace = font?.family === boundary?.font?.family && font?.size === boundary?.font?.size;
          // Colour divides the output, but it has no say in the matching.
          if (!sameFace) writer.divide(RUN);
          if (!boundary || !sameFace || font?.colour !== boundary.font?.colour) {
            if (boundary) boundary.text = line.text.slice(start, offset).trimEnd();
            boundary = this.openBoundary(content.page.index + 1, font, line);
            start = offset;
          }
        }
        writer.write(cluster.text, offset - start);
        offset += cluster.text.length;
        this.place(cluster, boundary, media);
      }
      offset++;
    }
    if (boundary) boundary.text = line.text.slice(start);
  }

  private openBoundary(page: number, font: Font | undefined, line: Line): Boundary {
    const sideways = Math.abs(Math.round(line.angle / 90)) % 2 === 1;
    const firstKey = this.writer.length;
    const boundary = {
      id: 0,
      sequence: 0,
      page,
      text: "",
      box: emptyBox(),
      font,
      sideways,
      firstKey,
      endKey: firstKey,
    };
    this.boundaries.push(boundary);
    return boundary;
  }

  /** Gives the cluster's box to the keys just written for it. */
  private place(cluster: Cluster, boundary: Boundary, media: Box): void {
    const { x0, y0, x1, y1 } = cluster.box;
    const box = { x0: x0 - media.x0, y0: y0 - media.y0, x1: x1 - media.x0, y1: y1 - media.y0 };
    grow(boundary.box, box);
    const { length } = this.writer;
    if (length * 4 > this.boxes.length) this.boxes = withRoom(this.boxes, length * 4);
    const { boxes } = this;
    for (let at = boundary.endKey * 4; at < length * 4; at += 4) {
      boxes[at] = box.x0;
      boxes[at + 1] = box.y0;
      boxes[at + 2] = box.x1;
      boxes[at + 3] = box.y1;
    }
    boundary.endKey = length;
  }

  finish(): Print {
    const { writer, boundaries, boxes } = this;
    return { ...writer.finish(), boundaries, boxes, inRunningHead: this.runningHeads.mark(writer.length) };
  }
}
