// Writes invisible text. It goes in where the pen is at the start of a line, and is placed by TJ and Ts alone. That
// leaves the text line matrix as it is (ISO 32000-2 §9.4.2), so that "0 0 Td" brings the pen back with no rounding.
import { Operands } from "../content/operands.ts";
import type { GlyphStyle } from "../content/types.ts";
import type { Placement } from "../layout/placement.ts";
import { Lexer } from "../pdf/lexer.ts";
import { LAYER_FONT } from "./layer-font.ts";
import { writeName, writeNumber } from "./syntax.ts";

/** A word's Tj operator, which ends in a space, and its width in ems. */
export interface WordCode {
  operator: string;
  width: number;
}

/** Neighbouring words of one line, from left to right, in the line's frame. */
export interface Stretch {
  size: number;
  baseline: number;
  codes: WordCode[];
  lefts: number[];
  rights: number[];
}

// In ems.
/** The room given to the space after a word that no other follows closely. */
const SPACE = 0.2;
/** A word and its space are stretched over a gap up to this wide. */
const GAP = 0.6;
const INVISIBLE = 3;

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

export function selectFont(name: string, size: number): string {
  return `${writeName(name)} ${writeNumber(size)} Tf`;
}

function restore({ fontName, fontSize, renderMode, characterSpacing, horizontalScaling, rise }: GlyphStyle): string {
  const spacing = characterSpacing ? ` ${writeNumber(characterSpacing)} Tc` : "";
  const scaling = writeNumber(100 * horizontalScaling);
  return `${selectFont(fontName, fontSize)} ${renderMode} Tr ${scaling} Tz ${writeNumber(rise)} Ts${spacing}`;
}

/** The stretches as operators to go before the one that starts with the glyph `first`. They leave the text state as it was. */
export function writeLayer({ content, table, u, v }: Placement, first: number, stretches: readonly Stretch[]): string {
  const style = content.styles[content.style[first]];
  const { a, b, c, d, fontSize, horizontalScaling } = style;
  const font = table.fonts[style.font];
  // Points in a unit of text space, along the line and across it.
  const along = Math.hypot(a, b) / Math.abs(fontSize * font.em * horizontalScaling);
  const across = style.size / Math.abs(fontSize * font.em);
  const upright = a * d < b * c ? 1 : -1;
  const slant = (upright * (a * c + b * d)) / (Math.hypot(a, b) * style.size);
  const sign = Math.sign(horizontalScaling);

  const adjustment = leadingAdjustment(content.sources[style.source].bytes, content.showStart[first]);
  let pen = u[first] + (adjustment / 1000) * Math.abs(fontSize * horizontalScaling) * along;
  let written = `${INVISIBLE} Tr${style.characterSpacing ? " 0 Tc" : ""}`;
  let size = 0;
  for (const { size: points, baseline, codes, lefts, rights } of stretches) {
    const wanted = Number((points / across).toPrecision(4)) || Math.abs(fontSize);
    if (wanted !== size) written += selectFont(LAYER_FONT, wanted * Math.sign(fontSize));
    size = wanted;
    const em = size * along;
    const lift = v[first] - baseline;
    const shift = lift * slant;
    written += ` ${writeNumber(rounded(style.rise + (lift / across) * upright * Math.sign(fontSize), 3))} Ts`;
    for (let word = 0, apart = true; word < codes.length; word++) {
      if (apart) {
        const thousandths = rounded((1000 * (pen - lefts[word] + shift)) / em, -1);
        written += ` ${100 * sign} Tz[${writeNumber(thousandths)}]TJ`;
        pen -= (thousandths * em) / 1000;
      }
      apart = word + 1 === codes.length || lefts[word + 1] - rights[word] > GAP * points;
      const end = (apart ? rights[word] + SPACE * points : lefts[word + 1]) - shift;
      const { operator, width } = codes[word];
      const scaling = Math.max(1, Math.round((100 * (end - pen)) / (width * em)));
      written += ` ${scaling * sign} Tz${operator}`;
      pen += (scaling * width * em) / 100;
    }
  }
  return `${written}${restore(style)} 0 0 Td`;
}
