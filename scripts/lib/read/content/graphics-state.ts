import { type Matrix, multiply } from "../../base/geometry/matrix.ts";
import type { Operands } from "./operands.ts";
import * as op from "./operators.ts";

/** The part of the graphics state (ISO 32000-2 §8.4, §9.3) that places and paints a glyph. */
export class GraphicsState {
  /** To display space. */
  ctm: Matrix;
  colour = 0;
  /** Index into the glyph table's fonts; -1 before the first Tf. */
  font = -1;
  fontName = "";
  fontSize = 0;
  characterSpacing = 0;
  wordSpacing = 0;
  horizontalScaling = 1;
  leading = 0;
  rise = 0;
  renderMode = 0;

  constructor(ctm: Matrix) {
    this.ctm = ctm;
  }

  /** Runs an operator that only sets one parameter. False for any other. */
  set(operator: number, operands: Operands): boolean {
    const value = operands.number(0);
    switch (operator) {
      case op.CONCATENATE:
        this.ctm = multiply(operands.matrix(), this.ctm);
        return true;
      case op.FILL_GREY:
      case op.FILL_RGB:
      case op.FILL_CMYK:
      case op.FILL_COLOUR:
      case op.FILL_COLOUR_NAMED:
        this.colour = readColour(operands);
        return true;
      case op.CHARACTER_SPACING:
        this.characterSpacing = value;
        return true;
      case op.WORD_SPACING:
        this.wordSpacing = value;
        return true;
      case op.HORIZONTAL_SCALING:
        this.horizontalScaling = value / 100;
        return true;
      case op.LEADING:
        this.leading = value;
        return true;
      case op.RISE:
        this.rise = value;
        return true;
      case op.RENDER_MODE:
        this.renderMode = value;
        return true;
      default:
        return false;
    }
  }

  copy(): GraphicsState {
    const copy = new GraphicsState(this.ctm);
    copy.colour = this.colour;
    copy.font = this.font;
    copy.fontName = this.fontName;
    copy.fontSize = this.fontSize;
    copy.characterSpacing = this.characterSpacing;
    copy.wordSpacing = this.wordSpacing;
    copy.horizontalScaling = this.horizontalScaling;
    copy.leading = this.leading;
    copy.rise = this.rise;
    copy.renderMode = this.renderMode;
    return copy;
  }
}

/** A colour as 0xRRGGBB, taking one operand for grey, three for RGB and four for CMYK (§10.4.2). */
function readColour(operands: Operands): number {
  let colour = 0;
  for (let i = 0; i < 3; i++) {
    const value = operands.number(operands.count < 3 ? 0 : i);
    const level = operands.count === 4 ? 1 - value - operands.number(3) : value;
    colour = (colour << 8) | Math.round(255 * Math.min(1, Math.max(0, level)));
  }
  return colour;
}
