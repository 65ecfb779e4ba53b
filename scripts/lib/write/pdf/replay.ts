// Invisible text can go in only where the pen was just set, since "0 0 Td" must bring it back. Where a line changes tags
// without that, the pen is brought on again by showing the line's strings once more, muted and invisible: each reader then
// does the sums that it did before, so no glyph moves.
import { Operands } from "../../read/content/operands.ts";
import * as op from "../../read/content/operators.ts";
import { REPLAY_KEY } from "../../read/content/repair-marks.ts";
import type { GlyphStyle, PageContent } from "../../read/content/types.ts";
import { Lexer } from "../../read/pdf/lexer.ts";
import { latin1 } from "../../read/pdf/text-string.ts";
import { selectFont } from "./layer.ts";
import { LAYER_FONT } from "./layer-font.ts";
import type { Shows } from "./shows.ts";
import { writeNumber } from "./syntax.ts";

/** Takes the pen to the start of the line. It does so in the invisible font, to be taken out with that font's text. */
export const REWIND = `/${LAYER_FONT} 1 Tf 0 0 Td`;

/** The cost grows with the square of the tags in a line. */
const MOST_SHOWS = 40;
const CHANGE_SPACE = [op.SAVE, op.RESTORE, op.CONCATENATE, op.BEGIN_IMAGE, op.NEXT_LINE_SHOW, op.SPACED_NEXT_LINE_SHOW];

function spacing({ characterSpacing, wordSpacing, horizontalScaling }: GlyphStyle): string {
  return ` ${writeNumber(characterSpacing)} Tc ${writeNumber(wordSpacing)} Tw ${writeNumber(100 * horizontalScaling)} Tz`;
}

/**
 * The operators that take the pen from the start of the line, where `anchor` shows, to where `show` does. Undefined if
 * something else moved it on the way. `mutedName` gives the name of a style's muted font; `undone` tells what is taken out.
 */
export function replayOf(
  { style, styles, sources, showStart, showEnd }: PageContent,
  { starts }: Shows,
  [anchor, show]: [number, number],
  mutedName: (style: number) => string | undefined,
  undone: (position: number) => boolean,
): string | undefined {
  const firsts = [...starts.subarray(anchor, show)];
  if (firsts.length > MOST_SHOWS || firsts.some((first) => !mutedName(style[first]))) return undefined;
  const current = styles[style[starts[show]]];
  const { bytes } = sources[current.source];
  const operands = new Operands(new Lexer(bytes, showStart[firsts[0]]));
  let count = 0;
  while (operands.next() && operands.start < showStart[starts[show]]) {
    const { packed } = operands.lexer;
    if (CHANGE_SPACE.includes(packed)) return undefined;
    if ((packed === op.SHOW || packed === op.SHOW_ADJUSTED) && !undone(operands.start)) count++;
  }
  if (count !== firsts.length) return undefined;
  const shown = firsts.map((first) => {
    const font = selectFont(mutedName(style[first]) ?? "", styles[style[first]].fontSize);
    return `${font}${spacing(styles[style[first]])} ${latin1(bytes.subarray(showStart[first], showEnd[first]))}`;
  });
  const restored = `${selectFont(current.fontName, current.fontSize)}${spacing(current)} ${current.renderMode} Tr`;
  return `/Span<</ActualText<00>/${REPLAY_KEY} 1>>BDC 0 0 Td 3 Tr${shown.join(" ")} ${restored} EMC`;
}
