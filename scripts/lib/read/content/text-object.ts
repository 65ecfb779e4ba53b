import { tooMany } from "../../base/errors.ts";
import type { Matrix } from "../../base/geometry/matrix.ts";
import { LIMITS } from "../../base/limits.ts";
import type { GlyphTable } from "./glyph-table.ts";
import type { GraphicsState } from "./graphics-state.ts";
import type { Operands } from "./operands.ts";
import type { GlyphStyle, RemovedGlyph } from "./types.ts";

// Rendering modes (§9.3.6). From the second on, the glyphs are added to the clipping path.
export const INVISIBLE = 3;
export const CLIPPING = 4;
/** In points. No reader can draw text beyond it, and sums of such numbers would spoil the layout of the rest. */
const FARTHEST = 1e9;

/** The glyphs of the page being read. One set of arrays serves every page. */
export class GlyphBuffer {
  count = 0;
  styles: GlyphStyle[] = [];
  /** By font, where in `styles` to look for the style that it last had. */
  readonly lastStyles: number[] = [];
  glyph = new Int32Array(0);
  x = new Float32Array(0);
  y = new Float32Array(0);
  style = new Int32Array(0);
  showStart = new Int32Array(0);
  showEnd = new Int32Array(0);

  /** Ends the glyphs of one text-showing operator at `count`. */
  close(count: number, style: number, start: number, end: number): void {
    const { style: styles, showStart, showEnd } = this;
    for (let glyph = this.count; glyph < count; glyph++) {
      styles[glyph] = style;
      showStart[glyph] = start;
      showEnd[glyph] = end;
    }
    this.count = count;
  }

  /** Takes these glyphs out, which are in rising order. */
  remove(glyphs: readonly [glyph: number, reason: RemovedGlyph["reason"]][]): RemovedGlyph[] {
    const { glyph, x, y, style, showStart, showEnd } = this;
    const removed = glyphs.map(([at, reason], earlier) => {
      const show = { showStart: showStart[at], showEnd: showEnd[at] };
      return { reason, before: at - earlier, glyph: glyph[at], x: x[at], y: y[at], style: style[at], ...show };
    });
    for (const [earlier, [at]] of glyphs.entries()) {
      const end = glyphs[earlier + 1]?.[0] ?? this.count;
      for (const array of [glyph, x, y, style, showStart, showEnd]) array.copyWithin(at - earlier, at + 1, end);
    }
    this.count -= glyphs.length;
    return removed;
  }

  /** Makes room for `more` glyphs. */
  reserve(more: number): void {
    if (this.count + more <= this.glyph.length) return;
    if (this.count + more > 2 * LIMITS.glyphsOnPage || this.count > LIMITS.glyphsOnPage) {
      throw tooMany("glyphs", LIMITS.glyphsOnPage);
    }
    const size = Math.max(4096, this.count + more, Math.min(2 * (this.count + more), LIMITS.glyphsOnPage + 1));
    const wider = <T extends Int32Array | Float32Array>(old: T, room: T): T => {
      room.set(old);
      return room;
    };
    this.glyph = wider(this.glyph, new Int32Array(size));
    this.x = wider(this.x, new Float32Array(size));
    this.y = wider(this.y, new Float32Array(size));
    this.style = wider(this.style, new Int32Array(size));
    this.showStart = wider(this.showStart, new Int32Array(size));
    this.showEnd = wider(this.showEnd, new Int32Array(size));
  }
}

/** The text matrices of one content stream, and the showing of strings (ISO 32000-2 §9.4). */
export class TextObject {
  // The text line matrix, and how far the pen has gone from its origin in text space.
  private a = 1;
  private b = 0;
  private c = 0;
  private d = 1;
  private e = 0;
  private f = 0;
  private penX = 0;
  private penY = 0;
  private readonly table: GlyphTable;
  private readonly out: GlyphBuffer;
  private readonly source: number;

  constructor(table: GlyphTable, out: GlyphBuffer, source: number) {
    this.table = table;
    this.out = out;
    this.source = source;
  }

  setMatrix(matrix: Matrix): void {
    this.a = matrix[0];
    this.b = matrix[1];
    this.c = matrix[2];
    this.d = matrix[3];
    this.e = matrix[4];
    this.f = matrix[5];
    this.penX = this.penY = 0;
  }

  move(x: number, y: number): void {
    this.e += x * this.a + y * this.c;
    this.f += x * this.b + y * this.d;
    this.penX = this.penY = 0;
  }

  /** Shows the operands from `first` on: strings, and the adjustments between them (§9.4.3, §9.4.4). False if out of range. */
  show(operands: Operands, first: number, state: GraphicsState): boolean {
    const { table, out } = this;
    const { ctm, fontSize, horizontalScaling } = state;
    const font = table.fonts[state.font];
    const a = this.a * ctm[0] + this.b * ctm[2];
    const b = this.a * ctm[1] + this.b * ctm[3];
    const c = this.c * ctm[0] + this.d * ctm[2];
    const d = this.c * ctm[1] + this.d * ctm[3];
    const e = this.e * ctm[0] + this.f * ctm[2] + ctm[4] + state.rise * c;
    const f = this.e * ctm[1] + this.f * ctm[3] + ctm[5] + state.rise * d;
    const em = fontSize * font.em;
    const style = this.styleIndex(state, a * em * horizontalScaling, b * em * horizontalScaling, c * em, d * em);
    const { characterSpacing, wordSpacing } = state;
    const { numbers, stringStarts, stringEnds, count, start, lexer } = operands;
    const { strings: bytes, position: showEnd } = lexer;
    const { codeBytes, vertical } = font;
    const ids = table.idsByCode[state.font];
    const widths = table.width;
    const invisible = state.renderMode === INVISIBLE;
    out.reserve(operands.stringBytes);
    const { glyph: glyphs, x: xs, y: ys } = out;
    let next = out.count;
    let { penX, penY } = this;
    for (let operand = first; operand < count; operand++) {
      const adjustment = numbers[operand];
      if (!Number.isNaN(adjustment)) {
        if (vertical) penY -= (adjustment / 1000) * fontSize;
        else penX -= (adjustment / 1000) * fontSize * horizontalScaling;
        continue;
      }
      for (let at = stringStarts[operand], end = stringEnds[operand]; at < end; ) {
        const length = codeBytes || font.codeLength(bytes.subarray(0, end), at);
        let code = bytes[at++];
        for (let i = 1; i < length; i++) code = code * 256 + (at < end ? bytes[at++] : 0);
        let id = code < ids.length ? ids[code] - 1 : -1;
        if (id < 0) id = table.id(state.font, code, invisible);
        // Word spacing follows the single byte 32 only (§9.3.3).
        const spacing = code === 32 && length === 1 ? characterSpacing + wordSpacing : characterSpacing;
        let x = penX;
        let y = penY;
        if (vertical) {
          const metrics = font.verticalMetrics(code);
          x -= metrics.x * fontSize * horizontalScaling;
          y -= metrics.y * fontSize;
          penY += metrics.advance * fontSize + spacing;
        } else penX += (widths[id] * fontSize + spacing) * horizontalScaling;
        glyphs[next] = id;
        xs[next] = x * a + y * c + e;
        ys[next++] = x * b + y * d + f;
      }
    }
    out.close(next, style, start, showEnd);
    this.penX = penX;
    this.penY = penY;
    const reach = Math.abs(penX) + Math.abs(penY) + Math.abs(em * horizontalScaling);
    return Math.abs(a + b + c + d) * reach + Math.abs(e) + Math.abs(f) < FARTHEST;
  }

  private styleIndex(state: GraphicsState, a: number, b: number, c: number, d: number): number {
    const { styles } = this.out;
    const { font, fontName, fontSize, renderMode, colour, characterSpacing, wordSpacing, horizontalScaling, rise } =
      state;
    const { source } = this;
    const { lastStyles } = this.out;
    const index = font < lastStyles.length ? lastStyles[font] : styles.length;
    if (index < styles.length) {
      const last = styles[index];
      const sameShape = last.a === a && last.b === b && last.c === c && last.d === d && last.fontSize === fontSize;
      const sameFont = last.font === font && last.fontName === fontName && last.source === source;
      const sameSpacing =
        last.characterSpacing === characterSpacing &&
        last.wordSpacing === wordSpacing &&
        last.horizontalScaling === horizontalScaling &&
        last.rise === rise;
      if (sameShape && sameFont && sameSpacing && last.renderMode === renderMode && last.colour === colour)
        return index;
    }
    if (styles.length > LIMITS.glyphsOnPage) throw tooMany("changes of text style", LIMITS.glyphsOnPage);
    while (lastStyles.length <= font) lastStyles.push(0);
    lastStyles[font] = styles.length;
    // Measured square to the baseline, so that slanting does not count.
    const size = Math.abs(a * d - b * c) / Math.sqrt(a * a + b * b) || 0;
    return (
      styles.push({
        font,
        a,
        b,
        c,
        d,
        size,
        fontName,
        fontSize,
        renderMode,
        characterSpacing,
        wordSpacing,
        horizontalScaling,
        rise,
        colour,
        source,
      }) - 1
    );
  }
}
