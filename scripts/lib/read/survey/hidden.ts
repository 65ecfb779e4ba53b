// What a page hides, kept apart from its words so that no evidence, sample or output is made of it.

import type { GlyphTable } from "../content/glyph-table.ts";
import type { PageContent, RemovedGlyph } from "../content/types.ts";
import { unpackRuns } from "../words/lines.ts";
import { layOut } from "../words/page-layout.ts";
import { readingOrder } from "../words/reading-order.ts";

export interface HiddenWord {
  /** As the PDF's own mapping gives it. */
  claimed: string;
  /** The keys of its fonts; see `SurveyFont.keys`. */
  fonts: string[];
}

export interface HiddenText {
  /** In reading order. */
  lines: HiddenWord[][];
  /** The character codes that it uses, in any font. */
  codes: number[];
  /** How many of the words lie outside the crop box. The others are covered or clipped away. */
  offPage: number;
}

export function hiddenTextOf(content: PageContent, table: GlyphTable): HiddenText | undefined {
  const hidden = content.removed.filter(({ reason }) => reason === "hidden");
  if (hidden.length === 0) return undefined;
  const whole = (key: "glyph" | "style" | "showStart" | "showEnd"): Int32Array =>
    Int32Array.from(hidden, (each) => each[key]);
  const [x, y] = [Float32Array.from(hidden, (each) => each.x), Float32Array.from(hidden, (each) => each.y)];
  const glyphs = {
    glyph: whole("glyph"),
    style: whole("style"),
    showStart: whole("showStart"),
    showEnd: whole("showEnd"),
  };
  const { order, starts, lines } = layOut({ ...content, ...glyphs, x, y, marks: [] }, table);
  const wordAt = (word: number): RemovedGlyph[] =>
    Array.from(order.subarray(starts[word], starts[word + 1]), (at) => hidden[at]);
  const words = readingOrder(unpackRuns(lines), false).map((runs) =>
    runs.flatMap(({ firstWord, endWord }) =>
      Array.from({ length: endWord - firstWord }, (_, at) => wordAt(firstWord + at)),
    ),
  );
  const describe = (word: RemovedGlyph[]): HiddenWord => ({
    claimed: word.map(({ glyph }) => table.claim(glyph) || "\uFFFD").join(""),
    fonts: [...new Set(word.map(({ glyph }) => table.fontKeys[table.font[glyph]]))],
  });
  const { width, height } = content.page;
  return {
    lines: words.map((line) => line.map(describe)),
    codes: [...new Set(hidden.map(({ glyph }) => table.code[glyph]))],
    offPage: words.flat().filter(([{ x, y }]) => x < 0 || y < 0 || x > width || y > height).length,
  };
}

export function hiddenWordCount(hidden: HiddenText | undefined): number {
  return hidden?.lines.reduce((sum, line) => sum + line.length, 0) ?? 0;
}
