import { type Matrix, multiply } from "../../base/geometry/matrix.ts";
import type { PdfDict } from "../pdf/objects.ts";
import type { Operands } from "./operands.ts";
import * as op from "./operators.ts";
import type { Clip } from "./shapes.ts";

/** These never lighten, so black paint stays black (§11.3.5.2). */
const DARKENING = ["Multiply", "Darken"];

/** The part of the graphics state (ISO 32000-2 §8.4, §9.3) that places, paints and hides a glyph. */
export class GraphicsState {
  /** To display space. */
  ctm: Matrix;
  clip: Clip;
  colour = 0;
  /** One operand may be a tint or an index, which `colour` takes for grey. A pattern may have holes. */
  colourKind: "exact" | "approximate" | "pattern" = "exact";
  lineWidth = 1;
  fillAlpha = 1;
  strokeAlpha = 1;
  blendMode = "Normal";
  softMasked = false;
  /** Within a transparency group that is itself translucent, blended or masked (§11.6.6). */
  veiled = false;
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

  constructor(ctm: Matrix, clip: Clip) {
    this.ctm = ctm;
    this.clip = clip;
  }

  /** Paint replaces what lies under it, but for its alpha. */
  get isNormal(): boolean {
    return this.blendMode === "Normal" && !this.softMasked && !this.veiled;
  }

  get fillsOpaquely(): boolean {
    if (this.fillAlpha < 1 || this.colourKind === "pattern" || this.softMasked || this.veiled) return false;
    const isBlack = this.colour === 0 && this.colourKind === "exact";
    return this.blendMode === "Normal" || (isBlack && DARKENING.includes(this.blendMode));
  }

  /** Text is drawn in `colour` and nothing else. */
  get showsInColour(): boolean {
    return this.renderMode === 0 && this.colourKind === "exact" && this.blendMode === "Normal";
  }

  /** Takes what an ExtGState says of painting (§8.4.5, table 57). */
  setParameters(parameters: PdfDict): void {
    this.lineWidth = parameters.number("LW") ?? this.lineWidth;
    this.fillAlpha = Math.min(1, parameters.number("ca") ?? this.fillAlpha);
    this.strokeAlpha = Math.min(1, parameters.number("CA") ?? this.strokeAlpha);
    const [mode] = parameters.list("BM");
    if (typeof mode === "string") this.blendMode = mode === "Compatible" ? "Normal" : mode;
    if (parameters.entries.has("SMask")) this.softMasked = parameters.dict("SMask") !== undefined;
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
        this.colour = readColour(operands);
        this.colourKind = "exact";
        return true;
      case op.FILL_COLOUR:
      case op.FILL_COLOUR_NAMED:
        this.colour = readColour(operands);
        this.colourKind = operands.name ? "pattern" : operands.count < 3 ? "approximate" : "exact";
        return true;
      case op.FILL_SPACE:
        this.colourKind = "approximate";
        return true;
      case op.LINE_WIDTH:
        this.lineWidth = value;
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
    const copy = new GraphicsState(this.ctm, this.clip);
    copy.colour = this.colour;
    copy.colourKind = this.colourKind;
    copy.lineWidth = this.lineWidth;
    copy.fillAlpha = this.fillAlpha;
    copy.strokeAlpha = this.strokeAlpha;
    copy.blendMode = this.blendMode;
    copy.softMasked = this.softMasked;
    copy.veiled = this.veiled;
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
