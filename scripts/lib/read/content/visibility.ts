// Which glyphs the page hides: under opaque paint, on paint of their own colour, clipped away or outside the crop box.
import { area, type Box, emptyBox, grow, intersection, meets } from "../../base/geometry/box.ts";
import { once } from "../../base/memo.ts";
import type { GlyphTable } from "./glyph-table.ts";
import type { GraphicsState } from "./graphics-state.ts";
import { type Clip, inBox, inClip, inShape, type Shape } from "./shapes.ts";
import type { GlyphBuffer } from "./text-object.ts";
import type { RemovedGlyph } from "./types.ts";

/** A glyph is hidden if these points of it are: shares of its advance, and of the height of its body. No letter covers all. */
const PROBES = [0.15, 0.5, 0.85].flatMap((along) => [0.1, 0.5, 0.9].map((up) => ({ along, up })));
// In ems.
const BODY = 0.6;
const MARK = 0.1;
// A glyph's flags: one for each probe that is hidden, and then these.
const ALL_HIDDEN = 2 ** PROBES.length - 1;
const INVISIBLE = ALL_HIDDEN + 1;
const UNDER_SCAN = 2 * INVISIBLE;

/** Glyphs in a row that share one box, so that paint far from them costs one comparison. */
const GROUP = 32;
const MOST_BACKDROPS = 200;
/** Opaque images on this share of a page are a scan of it, and the text under them is its OCR layer. */
const SCAN_SHARE = 0.5;
const WHITE = 0xffffff;

/** An area that was painted. */
export interface Paint {
  shape: Shape;
  clip: Clip;
  opaque: boolean;
  /** Where it is one flat colour, and that is known. */
  colour?: number;
}

function paints({ shape, clip }: Paint, x: number, y: number): boolean {
  return inShape(shape, x, y) === true && inClip(clip, x, y) === true;
}

/** Follows one page as it is drawn. */
export class Visibility {
  private readonly buffer: GlyphBuffer;
  private readonly table: GlyphTable;
  private readonly sheet: Box;
  /** By glyph. It stays empty on a page that hides nothing. */
  private readonly flags = new Map<number, number>();
  /** The boxes of the groups that are complete. */
  private readonly groups: Box[] = [];
  /** What was painted since the first flat colour that text could be lost on. */
  private readonly backdrops: Paint[] = [];
  /** The opaque images, each with the number of glyphs drawn before it. */
  private readonly images: [Paint, number][] = [];

  constructor(buffer: GlyphBuffer, table: GlyphTable, sheet: Box) {
    this.buffer = buffer;
    this.table = table;
    this.sheet = sheet;
  }

  /** Takes note of the glyphs from `first` on, which have just been shown. */
  shown(first: number, state: GraphicsState, invisible: boolean): void {
    const { x, y, count } = this.buffer;
    const { clip, colour } = state;
    const isBox = clip.shapes.length === 0;
    for (let glyph = first; glyph < count; glyph++)
      if (!(isBox && inBox(clip.box, x[glyph], y[glyph])) && this.isClipped(glyph, clip)) this.flag(glyph, ALL_HIDDEN);
    for (let glyph = first; invisible && glyph < count; glyph++) this.flag(glyph, INVISIBLE);
    if (this.backdrops.length > 0 && state.showsInColour) this.hideOnColour(first, colour);
  }

  /** Hides the glyphs from `first` on where they lie on paint of their own colour. */
  private hideOnColour(first: number, colour: number): void {
    const alike = this.backdrops.filter((each) => each.colour === colour);
    for (let glyph = first; alike.length > 0 && glyph < this.buffer.count; glyph++) {
      const reach = this.reachOf(glyph);
      if (!alike.some(({ shape }) => meets(shape.box, reach))) continue;
      this.hideWhere(glyph, (x, y) => {
        const top = this.backdrops.findLast(({ shape }) => inBox(shape.box, x, y));
        return top?.colour === colour && paints(top, x, y);
      });
    }
  }

  /** Whether paint in this box could matter. Asking first spares building its shape. */
  heeds(box: Box, colour: number | undefined): boolean {
    return (
      this.backdrops.length > 0 || (colour ?? WHITE) !== WHITE || !this.glyphsNear(box, this.buffer.count).next().done
    );
  }

  painted(paint: Paint): void {
    if (paint.opaque) this.cover(paint, this.buffer.count);
    // White text on white is as a rule the inside of a dingbat, or lies on something that is not followed here.
    const colour = paint.colour === WHITE ? undefined : paint.colour;
    if (colour !== undefined || this.backdrops.length > 0) this.backdrops.push({ ...paint, colour });
    if (this.backdrops.length > MOST_BACKDROPS) this.backdrops.shift();
  }

  /** An opaque image may be a scan of the text under it, which is known only when the page ends. */
  placed(paint: Paint): void {
    this.painted({ ...paint, opaque: false });
    const { count } = this.buffer;
    if (paint.opaque) this.images.push([paint, count]);
    // Some OCR programs put white between their text and the scan.
    if (paint.opaque && this.shareOf(paint) >= SCAN_SHARE)
      for (const [glyph, flags] of this.flags) this.flags.set(glyph, flags & ~ALL_HIDDEN);
  }

  /** The glyphs to leave out, in the order drawn. Blank ones stay, and so do copies of a glyph that shows in the same place. */
  removed(withoutOcrLayer: boolean): [glyph: number, reason: RemovedGlyph["reason"]][] {
    const isScan = this.images.reduce((sum, [paint]) => sum + this.shareOf(paint), 0) >= SCAN_SHARE;
    for (const [paint, count] of this.images) {
      if (!isScan) this.cover(paint, count, INVISIBLE);
      else if (withoutOcrLayer)
        for (const glyph of this.glyphsNear(paint.shape.box, count))
          if (paints(paint, this.buffer.x[glyph], this.buffer.y[glyph])) this.flag(glyph, UNDER_SCAN);
    }
    const isHidden = (glyph: number): boolean => ((this.flags.get(glyph) ?? 0) & ALL_HIDDEN) === ALL_HIDDEN;
    const shown = once(() => {
      const ids = this.buffer.glyph;
      const hidden = new Set([...this.flags.keys()].filter(isHidden).map((glyph) => ids[glyph]));
      return this.placesOf(
        (glyph) => hidden.has(ids[glyph]) && !isHidden(glyph) && !((this.flags.get(glyph) ?? 0) & INVISIBLE),
      );
    });
    const removed: [number, RemovedGlyph["reason"]][] = [];
    for (const [glyph, flags] of this.flags) {
      if (withoutOcrLayer && flags > ALL_HIDDEN) removed.push([glyph, "ocr-layer"]);
      else if (isHidden(glyph) && !this.table.blank[this.buffer.glyph[glyph]] && !shown().has(this.placeOf(glyph)))
        removed.push([glyph, "hidden"]);
    }
    return removed.sort(([a], [b]) => a - b);
  }

  private placeOf(at: number, shiftX = 0, shiftY = 0): string {
    const { glyph, x, y } = this.buffer;
    return `${glyph[at]} ${Math.round(x[at] + shiftX)} ${Math.round(y[at] + shiftY)}`;
  }

  /** The places of some glyphs, however they round. */
  private placesOf(isWanted: (glyph: number) => boolean): Set<string> {
    const places = new Set<string>();
    for (let glyph = 0; glyph < this.buffer.count; glyph++)
      if (isWanted(glyph))
        for (const x of [-0.25, 0.25]) for (const y of [-0.25, 0.25]) places.add(this.placeOf(glyph, x, y));
    return places;
  }

  private shareOf({ shape, clip }: Paint): number {
    return area(intersection(shape.box, clip.box)) / area(this.sheet);
  }

  private flag(glyph: number, flags: number): void {
    this.flags.set(glyph, (this.flags.get(glyph) ?? 0) | flags);
  }

  /** Paint hides the first `count` glyphs where it lies, but for those with a flag of `spared`. */
  private cover(paint: Paint, count: number, spared = 0): void {
    for (const glyph of this.glyphsNear(intersection(paint.shape.box, paint.clip.box), count))
      if (!((this.flags.get(glyph) ?? 0) & spared)) this.hideWhere(glyph, (x, y) => paints(paint, x, y));
  }

  private hideWhere(glyph: number, isHidden: (x: number, y: number) => boolean): void {
    const hidden = this.probesOf(glyph).reduce((bits, [x, y], probe) => bits | (Number(isHidden(x, y)) << probe), 0);
    if (hidden) this.flag(glyph, hidden);
  }

  /** A clip may be a thin strip between the probes, as where text is drawn again for each step of a gradient. */
  private isClipped(glyph: number, clip: Clip): boolean {
    const { x0, y0, x1, y1 } = intersection(this.boxOf(glyph), clip.box);
    if (x0 > x1 || y0 > y1) return true;
    const isOutside = ([x, y]: [number, number]): boolean => inClip(clip, x, y) === false;
    return isOutside([(x0 + x1) / 2, (y0 + y1) / 2]) && this.probesOf(glyph).every(isOutside);
  }

  private probesOf(glyph: number): [number, number][] {
    const { styles, style, x, y } = this.buffer;
    const { font, a, b, c, d } = styles[style[glyph]];
    const id = this.buffer.glyph[glyph];
    const width = this.table.width[id] / this.table.fonts[font].em;
    // A mark takes no room, and its ink lies beside its origin.
    const { x0, y0, x1, y1 } = (width < MARK && this.table.ink(id)) || { x0: 0, y0: 0, x1: width, y1: BODY };
    return PROBES.map(({ along, up }) => {
      const [u, v] = [x0 + along * (x1 - x0), y0 + up * (y1 - y0)];
      return [x[glyph] + a * u + c * v, y[glyph] + b * u + d * v];
    });
  }

  private boxOf(glyph: number): Box {
    return this.probesOf(glyph).reduce((box, [x, y]) => grow(box, { x0: x, y0: y, x1: x, y1: y }), emptyBox());
  }

  /** A box that surely holds the glyph, and is quick to find. */
  private reachOf(glyph: number): Box {
    const { styles, style, x, y } = this.buffer;
    const { size } = styles[style[glyph]];
    return { x0: x[glyph] - size, y0: y[glyph] - size, x1: x[glyph] + size, y1: y[glyph] + size };
  }

  private *glyphsNear(box: Box, count: number): Generator<number> {
    for (let group = 0, first = 0; first < count; group++, first += GROUP) {
      const end = Math.min(first + GROUP, count);
      if (end === first + GROUP && group === this.groups.length) {
        this.groups.push(emptyBox());
        for (let glyph = first; glyph < end; glyph++) grow(this.groups[group], this.reachOf(glyph));
      }
      if (group < this.groups.length && !meets(box, this.groups[group])) continue;
      for (let glyph = first; glyph < end; glyph++) if (meets(box, this.reachOf(glyph))) yield glyph;
    }
  }
}
