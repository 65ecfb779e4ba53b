// Runs what paints and clips (ISO 32000-2 §8.5, §8.9, §11), as far as that can hide text.
import type { Box } from "../../base/geometry/box.ts";
import type { PdfDict } from "../pdf/objects.ts";
import type { GraphicsState } from "./graphics-state.ts";
import type { Operands } from "./operands.ts";
import * as op from "./operators.ts";
import { clipped, type PathBuilder, type Shape, unknownShape } from "./shapes.ts";
import type { Visibility } from "./visibility.ts";

/** In points. Thinner paint is a rule, which may cross text but hides none. */
const THINNEST = 2.5;
const UNIT_SQUARE: Box = { x0: 0, y0: 0, x1: 1, y1: 1 };
/** With one of these, what lies under an image may show through (§8.9.6, §11.6.5.2). */
const MASKS = ["ImageMask", "Mask", "SMask", "SMaskInData"];

export class Painter {
  private readonly path: PathBuilder;
  private readonly visibility: Visibility;
  /** The operator W or W*, which takes effect when the path ends. */
  private clipping = 0;

  constructor(path: PathBuilder, visibility: Visibility) {
    this.path = path;
    this.visibility = visibility;
    path.clear();
  }

  /** In a layer that is switched off nothing is painted, but paths still clip (§8.11.3.1). */
  run(operator: number, operands: Operands, state: GraphicsState, shows: boolean): void {
    const { path } = this;
    if (path.run(operator, operands, state.ctm)) return;
    if (operator === op.CLIP || operator === op.CLIP_EVEN_ODD) this.clipping = operator;
    else if (operator === op.SHADING && shows)
      this.visibility.painted({ shape: unknownShape(state.clip.box), clip: state.clip, opaque: false });
    if (path.isEmpty) return;
    const [fills, strokes] = [op.FILLS.includes(operator), op.STROKES.includes(operator)];
    if (!fills && !strokes && operator !== op.DISCARD) return;
    if (fills && shows) this.fill(op.EVEN_ODD_FILLS.includes(operator), state);
    if (strokes && shows) this.stroke(state);
    if (this.clipping) state.clip = clipped(state.clip, path.shape(this.clipping === op.CLIP_EVEN_ODD));
    this.clipping = 0;
    path.clear();
  }

  /** A box in user space. */
  clipTo(box: Box, state: GraphicsState): void {
    state.clip = clipped(state.clip, this.shapeOf(box, state));
  }

  fillBox(box: Box, state: GraphicsState): void {
    this.visibility.painted({ shape: this.shapeOf(box, state), clip: state.clip, opaque: true });
  }

  image(image: PdfDict, state: GraphicsState): void {
    const opaque = state.fillAlpha === 1 && state.isNormal && MASKS.every((key) => !image.get(key)) && !image.get("IM");
    this.visibility.placed({ shape: this.shapeOf(UNIT_SQUARE, state), clip: state.clip, opaque });
  }

  private shapeOf({ x0, y0, x1, y1 }: Box, { ctm }: GraphicsState): Shape {
    this.path.clear();
    this.path.rectangle(x0, y0, x1, y1, ctm);
    const shape = this.path.shape(false);
    this.path.clear();
    return shape;
  }

  private fill(evenOdd: boolean, state: GraphicsState): void {
    const { box } = this.path;
    if (Math.min(box.x1 - box.x0, box.y1 - box.y0) < THINNEST) return;
    const opaque = state.fillsOpaquely;
    const colour = opaque && state.colourKind === "exact" ? state.colour : undefined;
    if (this.visibility.heeds(box, colour))
      this.visibility.painted({ shape: this.path.shape(evenOdd), clip: state.clip, opaque, colour });
  }

  private stroke({ ctm, lineWidth, clip, strokeAlpha, isNormal }: GraphicsState): void {
    const width = lineWidth * Math.sqrt(Math.abs(ctm[0] * ctm[3] - ctm[1] * ctm[2]));
    if (width >= THINNEST)
      this.visibility.painted({
        shape: this.path.shape(false, width / 2),
        clip,
        opaque: strokeAlpha === 1 && isNormal,
      });
  }
}
