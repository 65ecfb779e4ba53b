import type { GlyphTable } from "../content/glyph-table.ts";
import type { GlyphStyle, PageContent } from "../content/types.ts";

/** Each glyph of a page in the frame of its own line: `u` runs along the baseline and `v` down from line to line. */
export interface Placement {
  content: PageContent;
  table: GlyphTable;
  u: Float32Array;
  v: Float32Array;
  /** In points. */
  advance: Float32Array;
  /** By style: whole degrees clockwise from level, and the size. */
  angles: Int16Array;
  sizes: Float64Array;
  /** 1 for an overprinted copy. */
  overprinted: Uint8Array;
}

/** Scans are a little askew; so is their OCR layer, which still reads as level lines. */
const SKEW = 3;

function angleOf(style: GlyphStyle, vertical: boolean): number {
  if (!vertical && style.b === 0 && style.a >= 0) return 0;
  const degrees = ((vertical ? Math.atan2(-style.d, -style.c) : Math.atan2(style.b, style.a)) * 180) / Math.PI;
  const square = Math.round(degrees / 90) * 90;
  return ((Math.abs(degrees - square) <= SKEW ? square : Math.round(degrees)) + 360) % 360;
}

export function place(content: PageContent, table: GlyphTable): Placement {
  const { glyph, x, y, style, styles } = content;
  const count = glyph.length;
  // One buffer for all four, since each costs the collector.
  const memory = new ArrayBuffer(12 * styles.length + 5 * count);
  const sizes = new Float64Array(memory, 0, styles.length);
  const advance = new Float32Array(memory, sizes.byteLength, count);
  const angles = new Int16Array(memory, sizes.byteLength + advance.byteLength, styles.length);
  const overprinted = new Uint8Array(memory, memory.byteLength - count);
  const widths = table.width;
  let u = x;
  let v = y;
  for (let start = 0, end = 0; start < count; start = end) {
    const index = style[start];
    const current = styles[index];
    const font = table.fonts[current.font];
    const scale = Math.sqrt(current.a * current.a + current.b * current.b) / font.em;
    for (; end < count && style[end] === index; end++) advance[end] = Math.abs(widths[glyph[end]]) * scale;
    sizes[index] = current.size;
    angles[index] = angleOf(current, font.vertical);
    if (angles[index] === 0 && !font.vertical) continue;
    if (u === x) [u, v] = [x.slice(), y.slice()];
    const cos = Math.cos((angles[index] * Math.PI) / 180);
    const sin = Math.sin((angles[index] * Math.PI) / 180);
    for (let i = start; i < end; i++) {
      u[i] = x[i] * cos + y[i] * sin;
      v[i] = y[i] * cos - x[i] * sin;
      if (!font.vertical) continue;
      // Back from the glyph's origin to the pen (ISO 32000-2 §9.7.4.3).
      const metrics = font.verticalMetrics(table.code[glyph[i]]);
      u[i] -= metrics.y * current.size;
      v[i] -= metrics.x * scale;
      advance[i] = Math.abs(metrics.advance) * current.size;
    }
  }
  return { content, table, u, v, advance, angles, sizes, overprinted };
}

export function sizeOf({ content }: Placement, glyph: number): number {
  return content.styles[content.style[glyph]].size;
}

/** Where a glyph's ink starts and ends along the line, if its font can tell. */
export function inkOf({ content, table, u }: Placement, glyph: number): [number, number] | undefined {
  const { a, b } = content.styles[content.style[glyph]];
  const ink = table.ink(content.glyph[glyph]);
  const scale = Math.sqrt(a * a + b * b);
  return ink && [u[glyph] + ink.x0 * scale, u[glyph] + ink.x1 * scale];
}

/** Bold and shadows are faked by printing a glyph again a hair away. */
export function isCopyOf(placement: Placement, copy: number, first: number): boolean {
  const { content, u, v, advance } = placement;
  if (content.glyph[copy] !== content.glyph[first]) return false;
  const size = sizeOf(placement, copy);
  const reach = 0.12 * size;
  return (
    Math.abs(v[copy] - v[first]) < reach &&
    Math.abs(u[copy] - u[first]) < Math.min(reach, 0.4 * advance[copy] || reach) &&
    Math.abs(size - sizeOf(placement, first)) < reach
  );
}
