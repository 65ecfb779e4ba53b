// A page's text-showing operators. Invisible text never splits one, so that no glyph can move.

import { Operands } from "../../read/content/operands.ts";
import * as op from "../../read/content/operators.ts";
import type { PageContent } from "../../read/content/types.ts";
import { readInlineImage } from "../../read/pdf/inline-image.ts";
import { Lexer } from "../../read/pdf/lexer.ts";

/** The operators that drew glyphs, in the order run. */
export interface Shows {
  /** By glyph, the operator that drew it. */
  of: Int32Array;
  /** The first glyph of each operator, and then the number of glyphs. */
  starts: Int32Array;
  /** By operator, 1 if it starts at the origin of the text line matrix (ISO 32000-2 §9.4.2). */
  fresh: Uint8Array;
  /** By operator, 1 if it has the style of the one before, and nothing but moves of the pen lie between. */
  follows: Uint8Array;
  /** The glyphs that an operator draws, with -1 for each that was removed from the page's text. */
  drawn(show: number): number[];
}

const SETS_PEN = [op.BEGIN_TEXT, op.MOVE_TEXT, op.MOVE_TEXT_SET_LEADING, op.TEXT_MATRIX, op.NEXT_LINE];

// Numbers and the letters of Td, TD, Tm and T* can spell no operator that a span must not cross.
const MOVES = 1;
const OTHER = 2;
const KINDS = new Uint8Array(256).fill(OTHER);
for (const byte of Buffer.from("0123456789.+- \t\r\ndDm*")) KINDS[byte] = 0;
KINDS["T".charCodeAt(0)] = MOVES;

/** True if the operators from `start` to `end` set the pen, and show nothing after that. */
function setsPen(operands: Operands, start: number, end: number): boolean {
  const { lexer } = operands;
  let set = false;
  lexer.position = start;
  while (operands.next() && lexer.position <= end) {
    if (lexer.packed === op.BEGIN_IMAGE) readInlineImage(lexer);
    else if (lexer.packed === op.SHOW || lexer.packed === op.SHOW_ADJUSTED) set = false;
    else set ||= SETS_PEN.includes(lexer.packed);
  }
  return set;
}

export function findShows({ showStart, showEnd, style, styles, sources, removed }: PageContent): Shows {
  const { length } = style;
  const of = new Int32Array(length);
  const starts = new Int32Array(length + 1);
  const fresh = new Uint8Array(length);
  const follows = new Uint8Array(length);
  const readers: Operands[] = [];
  /** By source, where its last operator ended. */
  const ends = new Int32Array(sources.length);
  let count = 0;
  for (let glyph = 0; glyph < length; glyph++) {
    const sameStyle = glyph > 0 && style[glyph] === style[glyph - 1];
    const start = showStart[glyph];
    if (!sameStyle || start !== showStart[glyph - 1]) {
      const { source } = styles[style[glyph]];
      const { bytes } = sources[source];
      let kinds = 0;
      for (let at = ends[source]; at < start && kinds < OTHER; at++) kinds |= KINDS[bytes[at]];
      const operator = bytes[showEnd[glyph] - 1];
      if (operator === op.NEXT_LINE_SHOW || operator === op.SPACED_NEXT_LINE_SHOW || kinds === MOVES) fresh[count] = 1;
      else if (kinds >= OTHER) {
        readers[source] ??= new Operands(new Lexer(bytes));
        fresh[count] = Number(setsPen(readers[source], ends[source], start));
      }
      follows[count] = Number(sameStyle && kinds < OTHER);
      ends[source] = showEnd[glyph];
      starts[count++] = glyph;
    }
    of[glyph] = count - 1;
  }
  starts[count] = length;
  const keyOf = (at: number, start: number): string => `${styles[at].source} ${start}`;
  const gaps = Map.groupBy(removed, (glyph) => keyOf(glyph.style, glyph.showStart));
  const drawn = (show: number): number[] => {
    const first = starts[show];
    const glyphs = Array.from({ length: starts[show + 1] - first }, (_, at) => first + at);
    for (const { before } of gaps.get(keyOf(style[first], showStart[first]))?.toReversed() ?? [])
      glyphs.splice(before - first, 0, -1);
    return glyphs;
  };
  return { of, starts: starts.subarray(0, count + 1), fresh, follows, drawn };
}
