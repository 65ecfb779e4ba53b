// Writes invisible text (ISO 32000-2 §9.3.6), each word scaled to lie on the glyphs that it stands for.
import { IDENTITY, invert, type Matrix, multiply } from "../../base/geometry/matrix.ts";
import { Operands } from "../../read/content/operands.ts";
import { INVISIBLE } from "../../read/content/text-object.ts";
import type { GlyphStyle } from "../../read/content/types.ts";
import { Lexer } from "../../read/pdf/lexer.ts";
import type { PdfPage } from "../../read/pdf/pages.ts";
import type { Placement } from "../../read/words/placement.ts";
import { LAYER_FONT } from "./layer-font.ts";
import { writeName, writeNumber } from "./syntax.ts";

/** The operators that show a word and a space, and how many ems of their width Tz scales, and does not. */
export interface WordCode {
  operators: string;
  width: number;
  fixed: number;
}

/** Neighbouring words of one line, from left to right, in the line's frame. */
export interface Stretch {
  /** The first to be drawn of the glyphs that it stands for. */
  first: number;
  size: number;
  baseline: number;
  codes: WordCode[];
  lefts: number[];
  rights: number[];
  /** From that frame to display space, for a line of a scan. */
  frame?: Matrix;
  /** By word, how far above the baseline it lies, where a line slopes. Poppler would cut up a word that sloped itself. */
  rises?: number[];
}

// In ems.
/** The room given to the space after a word that no other follows closely. */
const SPACE = 0.2;
/** A word and its space are stretched over a gap up to this wide. */
const GAP = 0.6;
/** A word of up to this many ems is scaled in steps of this many percent, which compresses better. */
const SHORT_WORD = 5;
const STEP = 4;
const SCALINGS = Array.from({ length: 300 }, (_, percent) => ` ${percent} Tz`);

function rounded(value: number, decimals: number): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals;
}

/** The sum of the adjustments that come before the first glyph of the TJ operator at `start`. */
function leadingAdjustment(bytes: Uint8Array, start: number): number {
  if (bytes[start] !== "[".charCodeAt(0)) return 0;
  const operands = new Operands(new Lexer(bytes, start));
  operands.next();
  let adjustment = 0;
  for (let at = 0; at < operands.count; at++) {
    if (!Number.isNaN(operands.numbers[at])) adjustment += operands.numbers[at];
    else if (operands.stringEnds[at] > operands.stringStarts[at]) break;
  }
  return adjustment;
}

/** The words of a stretch, from a pen that is at `from` and moves `em` for each em. Gives where the pen ends too. */
function writeWords(
  { size, codes, lefts, rights, rises }: Stretch,
  from: number,
  em: number,
  sign = 1,
): [string, number] {
  let written = "";
  let pen = from;
  for (let word = 0, apart = true; word < codes.length; word++) {
    const thousandths = apart ? rounded((1000 * (pen - lefts[word])) / em, -1) : 0;
    if (thousandths) written += ` ${100 * sign} Tz[${writeNumber(thousandths)}]TJ`;
    pen -= (thousandths * em) / 1000;
    apart = word + 1 === codes.length || lefts[word + 1] - rights[word] > GAP * size;
    if (rises) written += ` ${writeNumber(rounded(rises[word], 1))} Ts`;
    const { operators, width, fixed } = codes[word];
    pen += fixed * em;
    const end = apart ? rights[word] + SPACE * size : lefts[word + 1];
    const step = width < SHORT_WORD ? STEP : 1;
    const scaling = step * Math.max(1, Math.round((100 * (end - pen)) / (width * em * step)));
    written += (SCALINGS[scaling * sign] ?? ` ${writeNumber(scaling * sign)} Tz`) + operators;
    pen += (scaling * width * em) / 100;
  }
  return [written, pen];
}

/** A page's stretches, which share one frame, as content of their own to go before the page's. */
export function writePageLayer({ toDisplay }: PdfPage, stretches: readonly Stretch[], font: string): string {
  const toUser = multiply(stretches[0]?.frame ?? IDENTITY, invert(toDisplay));
  // With y turned up again.
  const matrix = multiply([1, 0, 0, -1, 0, 0], toUser).map((value) => writeNumber(rounded(value, 5)));
  let written = `q ${matrix.join(" ")} cm BT ${INVISIBLE} Tr`;
  let [x, y, size] = [0, 0, 0];
  for (const stretch of stretches) {
    const wanted = Number(stretch.size.toPrecision(4));
    if (wanted !== size) written += selectFont(font, wanted);
    size = wanted;
    const [right, up] = [rounded(stretch.lefts[0] - x, 1), rounded(-stretch.baseline - y, 2)];
    x += right;
    y += up;
    written += ` ${writeNumber(right)} ${writeNumber(up)} Td${writeWords(stretch, x, size)[0]}`;
  }
  return `${written} ET Q`;
}

export function selectFont(name: string, size: number): string {
  return `${writeName(name)} ${writeNumber(size)} Tf`;
}

function restore({ fontName, fontSize, renderMode, characterSpacing, horizontalScaling, rise }: GlyphStyle): string {
  const spacing = characterSpacing ? ` ${writeNumber(characterSpacing)} Tc` : "";
  const scaling = writeNumber(100 * horizontalScaling);
  return `${selectFont(fontName, fontSize)} ${renderMode} Tr ${scaling} Tz ${writeNumber(rise)} Ts${spacing}`;
}

/** Where along its line the pen is before the operator that shows `first`, which may start with a gap or hidden glyphs. */
function penBefore({ content, table, u }: Placement, first: number): number {
  const { a, b, font, source } = content.styles[content.style[first]];
  const start = content.showStart[first];
  const adjustment = leadingAdjustment(content.sources[source].bytes, start);
  const hidden = content.removed.find(({ before, showStart }) => before === first && showStart === start);
  const lead = hidden ? ((content.x[first] - hidden.x) * a + (content.y[first] - hidden.y) * b) / Math.hypot(a, b) : 0;
  return u[first] - lead + (adjustment / 1000) * (Math.hypot(a, b) / Math.abs(table.fonts[font].em));
}

/**
 * The stretches as operators to go before the one that shows the glyph `first`, with the pen at the start of the line, where
 * `origin` is shown. They are placed by TJ and Ts alone, which leave the text line matrix as it is (§9.4.2), so that
 * "0 0 Td" brings the pen back with no rounding.
 */
export function writeLayer(placement: Placement, first: number, origin: number, stretches: readonly Stretch[]): string {
  const { content, table, v } = placement;
  const style = content.styles[content.style[first]];
  const { a, b, c, d, fontSize, horizontalScaling } = style;
  const font = table.fonts[style.font];
  // Points in a unit of text space, along the line and across it.
  const along = Math.hypot(a, b) / Math.abs(fontSize * font.em * horizontalScaling);
  const across = style.size / Math.abs(fontSize * font.em);
  const upright = a * d < b * c ? 1 : -1;
  const slant = (upright * (a * c + b * d)) / (Math.hypot(a, b) * style.size);

  let pen = penBefore(placement, origin);
  let written = `${INVISIBLE} Tr${style.characterSpacing ? " 0 Tc" : ""}`;
  let size = 0;
  for (const stretch of stretches) {
    const wanted = Number((stretch.size / across).toPrecision(4)) || Math.abs(fontSize);
    if (wanted !== size) written += selectFont(LAYER_FONT, wanted * Math.sign(fontSize));
    size = wanted;
    const lift = v[first] - stretch.baseline;
    const rise = rounded(style.rise + (lift / across) * upright * Math.sign(fontSize), 3);
    const [words, end] = writeWords(stretch, pen + lift * slant, size * along, Math.sign(horizontalScaling));
    written += ` ${writeNumber(rise)} Ts${words}`;
    pen = end - lift * slant;
  }
  return `${written}${restore(style)}`;
}
