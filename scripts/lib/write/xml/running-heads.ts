import type { Line } from "./printed-page.ts";

/** Finds the lines at the very top or bottom of a page that recur there, but for their numbers, on other pages. */
export class RunningHeads {
  private readonly ranges = new Map<string, [start: number, end: number][]>();

  /** `keysOf` gives the range of keys of the line with that index. */
  addPage(lines: readonly Line[], keysOf: (index: number) => [number, number]): void {
    const top = lines.reduce((least, { box }) => Math.min(least, box.y1), Infinity);
    const bottom = lines.reduce((most, { box }) => Math.max(most, box.y0), -Infinity);
    lines.forEach(({ box, text }, index) => {
      if (box.y0 > top && box.y1 < bottom) return;
      const name = `${Math.round(box.y0)} ${text.replace(/\p{N}/gu, "")}`;
      if (!this.ranges.has(name)) this.ranges.set(name, []);
      this.ranges.get(name)?.push(keysOf(index));
    });
  }

  /** 1 for each key in a running head or foot. */
  mark(length: number): Uint8Array {
    const marks = new Uint8Array(length);
    for (const ranges of this.ranges.values()) {
      if (ranges.length > 1) for (const [start, end] of ranges) marks.fill(1, start, end);
    }
    return marks;
  }
}
