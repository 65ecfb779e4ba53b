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
  /**
   * The room that a glyph takes on its line. These are `u` and `advance`, unless its font's advances are false.
   * A blank that only moves the pen for the glyph before it has no place: its `left` is -Infinity.
   */
  left: Float32Array;
  width: Float32Array;
  /** Whole degrees clockwise from level. */
  angles: Int16Array;
  /** By style. */
  sizes: Float64Array;
  /** See `stringEnd` and strings.ts. */
  stringEnds: Int32Array;
  /** OPENS_WORD, DRAWN_SPACE or 0. */
  roles: Uint8Array;
  /** 1 for an overprinted copy. */
  overprinted: Uint8Array;
  /** How many of the glyphs are blank. */
  blanks: number;
}

// In ems.
/** A glyph that advances less is a mark. */
export const MARK_ADVANCE = 0.02;
/** A smaller gap or overlap is kerning or rounding, whatever the font. */
export const KERNING = 0.05;

/** Scans are a little askew; so is their OCR layer, which still reads as level lines. */
const SKEW = 3;

function angleOf(style: GlyphStyle, vertical: boolean): number {
  if (!vertical && style.b === 0 && style.a >= 0) return 0;
  const degrees = ((vertical ? Math.atan2(-style.d, -style.c) : Math.atan2(style.b, style.a)) * 180) / Math.PI;
  const square = Math.round(degrees / 90) * 90;
  return ((Math.abs(degrees - square) <= SKEW ? square : Math.round(degrees)) + 360) % 360;
}

/** The vertical fonts that this page sets in columns. Some producers place their glyphs one by one along a row. */
function fontsInColumns({ styles, style, x, y }: PageContent, { fonts }: GlyphTable): Set<number> {
  const votes = new Map<number, number>();
  for (const { font } of styles) if (fonts[font].vertical) votes.set(font, 0);
  for (let glyph = 1; glyph < style.length; glyph++) {
    const { font, a, b, c, d, size } = styles[style[glyph]];
    if (!votes.has(font) || style[glyph] !== style[glyph - 1]) continue;
    const [dx, dy] = [x[glyph] - x[glyph - 1], y[glyph] - y[glyph - 1]];
    const isAlongRow = dx * a + dy * b > 0 && Math.abs(dx * c + dy * d) < KERNING * size * size;
    votes.set(font, (votes.get(font) ?? 0) + (isAlongRow ? -1 : 1));
  }
  return new Set(votes.keys().filter((font) => (votes.get(font) ?? 0) >= 0));
}

/** Gives the placement coordinates of its own, where it still shares those of the page. */
export function detach(placement: Placement): void {
  if (placement.u !== placement.content.x) return;
  placement.left = placement.u = placement.u.slice();
  placement.v = placement.v.slice();
}

/** Puts the glyphs from `start` up to `end`, which share a style, in the frame of their direction. */
function turn(placement: Placement, start: number, end: number, angle: number, vertical: boolean): void {
  detach(placement);
  const { content, table, u, v, advance } = placement;
  const { x, y, glyph } = content;
  const { font, a, b, size } = content.styles[content.style[start]];
  const cos = Math.cos((angle * Math.PI) / 180);
  const sin = Math.sin((angle * Math.PI) / 180);
  placement.angles.fill(angle, start, end);
  for (let i = start; i < end; i++) {
    u[i] = x[i] * cos + y[i] * sin;
    v[i] = y[i] * cos - x[i] * sin;
    if (!vertical) continue;
    // Back from the glyph's origin to the pen (ISO 32000-2 §9.7.4.3).
    const metrics = table.fonts[font].verticalMetrics(table.code[glyph[i]]);
    u[i] -= metrics.y * size;
    v[i] -= metrics.x * Math.hypot(a, b);
    advance[i] = Math.abs(metrics.advance) * size;
  }
}

export function place(content: PageContent, table: GlyphTable): Placement {
  const { glyph, x, y, style, styles } = content;
  const count = glyph.length;
  // One buffer for all, since each costs the collector.
  const memory = new ArrayBuffer(8 * styles.length + 12 * count);
  const sizes = new Float64Array(memory, 0, styles.length);
  const advance = new Float32Array(memory, sizes.byteLength, count);
  const stringEnds = new Int32Array(memory, sizes.byteLength + 4 * count, count);
  const angles = new Int16Array(memory, sizes.byteLength + 8 * count, count);
  const overprinted = new Uint8Array(memory, sizes.byteLength + 10 * count, count);
  const roles = new Uint8Array(memory, sizes.byteLength + 11 * count, count);
  const placement = {
    content,
    table,
    u: x,
    v: y,
    advance,
    left: x,
    width: advance,
    angles,
    sizes,
    stringEnds,
    roles,
    overprinted,
    blanks: 0,
  };
  const vertical = styles.some(({ font }) => table.fonts[font].vertical) ? fontsInColumns(content, table) : undefined;
  const { width: widths, blank } = table;
  for (let start = 0, end = 0; start < count; start = end) {
    const index = style[start];
    const current = styles[index];
    const scale = Math.sqrt(current.a * current.a + current.b * current.b) / table.fonts[current.font].em;
    for (; end < count && style[end] === index; end++) {
      advance[end] = Math.abs(widths[glyph[end]]) * scale;
      if (blank[glyph[end]]) placement.blanks++;
    }
    sizes[index] = current.size;
    const isVertical = vertical?.has(current.font) === true;
    const angle = angleOf(current, isVertical);
    if (angle !== 0 || isVertical) turn(placement, start, end, angle, isVertical);
  }
  return placement;
}

/** Where the string that starts at a glyph ends. A glyph that starts none is one by itself. */
export function stringEnd({ stringEnds }: Placement, glyph: number): number {
  return stringEnds[glyph] || glyph + 1;
}

export function sizeOf({ content, sizes }: Placement, glyph: number): number {
  return sizes[content.style[glyph]];
}

export function fontOf({ content, table }: Placement, glyph: number): number {
  return table.font[content.glyph[glyph]];
}

/** Where a glyph's ink starts and ends along the line, if its font can tell. */
export function inkOf({ content, table, u }: Placement, glyph: number): [number, number] | undefined {
  const { a, b } = content.styles[content.style[glyph]];
  const ink = table.ink(content.glyph[glyph]);
  const scale = Math.sqrt(a * a + b * b);
  return ink && [u[glyph] + ink.x0 * scale, u[glyph] + ink.x1 * scale];
}
