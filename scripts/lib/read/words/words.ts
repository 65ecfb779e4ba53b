import { SPACING_ACCENT } from "../../unicode/accents.ts";
import { MARK_ADVANCE } from "./fragments.ts";
import { inkOf, type Placement, sizeOf } from "./placement.ts";
import type { Segment } from "./segments.ts";

// In ems.
/** The least gap that is a space. TeX's thin space is a sixth of an em, and kerning stays below an eighth. */
const SPACE = 0.14;
/** The same in a line that draws its spaces, where a bare gap is more likely kerning. */
const SPACE_AMONG_BLANKS = 0.19;
/** Evenly spaced letters closer than this are one word even if nothing else on the line says so. */
const TRACKING = 0.2;
/** The same where the character spacing accounts for the gaps. */
const MOST_TRACKING = 0.45;
/** The least room that a drawn space takes in a line squeezed to fit. A joiner takes none. */
const SQUEEZED_SPACE = 0.05;
const NARROW = 0.25;
const ROOM_AFTER_MARK = 0.45;

/** Cuts segments into words by their gaps. */
export class WordCutter {
  /** The glyphs of all words so far, and where each word starts among them; one more start ends the last. */
  readonly order: Int32Array;
  readonly starts: number[] = [];
  /** By position in `order`: a blank glyph that took no room before it, which stands for a joiner. */
  readonly joiners = new Map<number, number>();
  length = 0;
  private readonly placement: Placement;
  private spaces: Map<number, number> | undefined;

  constructor(placement: Placement) {
    this.placement = placement;
    this.order = new Int32Array(placement.u.length);
  }

  add(segment: Segment): void {
    const { length } = this;
    const firstWord = this.starts.length;
    this.cut(segment, 0);
    const glyphs = this.length - length;
    const tracking = glyphs > 3 && this.starts.length - firstWord > 0.7 * glyphs ? this.tracking(length) : 0;
    if (tracking === 0) return;
    this.length = length;
    this.starts.length = firstWord;
    this.cut(segment, tracking);
  }

  /** The gap between the letters of letter-spaced text, in points, or 0 if these are words of one glyph. */
  private tracking(from: number): number {
    const { content, u, advance } = this.placement;
    const glyphs = [...this.order.subarray(from, this.length)];
    const em = sizeOf(this.placement, glyphs[0]);
    const gaps = glyphs.slice(1).map((glyph, i) => u[glyph] - u[glyphs[i]] - advance[glyphs[i]]);
    const usual = gaps.toSorted((a, b) => a - b)[gaps.length >> 1];
    const even = gaps.filter((gap) => Math.abs(gap - usual) < 0.05 * em).length;
    const leaders = new Set(glyphs.map((glyph) => content.glyph[glyph])).size < 3;
    const hasWiderGaps = gaps.some((gap) => gap > usual + TRACKING * em);
    const { characterSpacing, fontSize } = content.styles[content.style[glyphs[0]]];
    const isDeclared = Math.abs(characterSpacing / fontSize - usual / em) < 0.03 && usual < MOST_TRACKING * em;
    return !leaders && even >= 0.7 * gaps.length && (usual < TRACKING * em || hasWiderGaps || isDeclared) ? usual : 0;
  }

  private cut({ ranges }: Segment, tracking: number): void {
    const { placement, order, starts } = this;
    const { content, u, advance, sizes, overprinted } = placement;
    const { glyph, style } = content;
    const { blank, spacer } = placement.table;
    let length = this.length;
    /** The right end of the word so far, and the last glyph in it that advanced, by its position in `order`. */
    let edge = 0;
    let base = -1;
    /** The latest blank glyph since `base`, and its position in `order`. */
    let space = -1;
    let spaceAt = 0;
    let least = SPACE;
    const start = length;
    for (let range = 0; range < ranges.length; range += 2) {
      for (let i = ranges[range], end = ranges[range + 1]; i < end; i++) {
        if (overprinted[i]) continue;
        if (blank[glyph[i]]) {
          if (spacer[glyph[i]]) {
            edge = Math.max(edge, u[i] + advance[i]);
            continue;
          }
          if (space < 0 || advance[space] === 0 || u[i] < u[space]) space = i;
          spaceAt = length;
          continue;
        }
        const em = sizes[style[i]];
        order[length++] = i;
        if (advance[i] <= MARK_ADVANCE * em) continue;
        const gap = u[i] - edge - tracking;
        if (base < 0) starts.push(start);
        else if (space >= 0 && u[space] >= u[order[base]] && u[space] <= u[i] + 0.3 * em) {
          const tookRoom = advance[space] > 0 && u[i] - u[space] > SQUEEZED_SPACE * em;
          if (!tookRoom && gap <= SPACE_AMONG_BLANKS * em) this.joiners.set(spaceAt, space);
          else if (spaceAt === base + 1 || !this.signFills(spaceAt - 1, space, i, em)) {
            starts.push(spaceAt);
            least = SPACE_AMONG_BLANKS;
          }
        } else if (gap > (ranges.length > 2 && i === ranges[range] ? SPACE : least) * em && !this.hangsBack(i, em)) {
          const at = base === length - 2 ? length - 1 : this.breakAmongMarks(base, length - 1, edge, least * em);
          if (at >= 0) starts.push(at);
        } else if (gap < -NARROW * em && base === length - 2 && this.isAccentOn(i, order[base])) {
          // The decoder expects an accent before its letter, as TeX draws it.
          order[length - 1] = order[base];
          order[base] = i;
        }
        const right = u[i] + advance[i];
        if (base < 0 || right > edge || starts[starts.length - 1] > base) edge = right;
        base = length - 1;
        space = -1;
      }
    }
    if (base < 0 && length > start) starts.push(start);
    this.length = length;
  }

  /** Some fonts make room for a wide sign with a blank glyph other than their space. The sign's ink then takes up that room. */
  private signFills(at: number, blank: number, next: number, em: number): boolean {
    const { u, advance, content } = this.placement;
    if (content.glyph[blank] === this.spaceOf(blank)) return false;
    const right = inkOf(this.placement, this.order[at])?.[1] ?? -Infinity;
    return right > u[blank] + 0.3 * advance[blank] && u[next] - right < SPACE_AMONG_BLANKS * em;
  }

  /** Whether a glyph is a spacing accent that was set back over a Latin letter. */
  private isAccentOn(accent: number, letter: number): boolean {
    const { u, advance, content, table } = this.placement;
    const middle = u[accent] + advance[accent] / 2 - u[letter];
    if (Math.abs(middle - advance[letter] / 2) > advance[letter] / 3) return false;
    return (
      SPACING_ACCENT.test(table.claim(content.glyph[accent])) && /^[a-zı]$/i.test(table.claim(content.glyph[letter]))
    );
  }

  /** A narrow glyph whose ink lies behind its origin is a sign on the letter before, wherever the shaper put the pen. */
  private hangsBack(glyph: number, em: number): boolean {
    const ink = this.placement.advance[glyph] < NARROW * em ? inkOf(this.placement, glyph) : undefined;
    return ink !== undefined && (ink[0] + ink[1]) / 2 < this.placement.u[glyph] - 0.05 * em;
  }

  /**
   * Where the next word starts when marks lie between two glyphs that are apart, or -1 if the marks fill the gap.
   * A mark goes with the side that its ink is on: after its base in most scripts, before it right to left.
   */
  private breakAmongMarks(base: number, next: number, edge: number, least: number): number {
    const { placement, order } = this;
    const nextStart = placement.u[order[next]];
    let right = edge;
    let at = base + 1;
    for (; at < next; at++) {
      const ink = inkOf(placement, order[at]);
      if (!ink) continue;
      if ((ink[0] + ink[1]) / 2 > nextStart - least / 2 && ink[0] > edge + least / 2) break;
      // A mark that starts where its base ends is a spacing one, whose advance the shaper supplied.
      if (ink[0] > edge - least) right = Math.max(right, ink[1]);
    }
    // Shapers make room after a sign. Where the font draws its spaces, such room is none.
    const mayBeRoom = this.spaceOf(order[next]) !== undefined && !this.startsTextObject(order[next]);
    return nextStart - right > (mayBeRoom ? ROOM_AFTER_MARK * sizeOf(placement, order[next]) : least) ? at : -1;
  }

  /** PowerPoint leaves out the space between two runs, and starts a text object for the second. */
  private startsTextObject(glyph: number): boolean {
    const { sources, styles, style, showStart, showEnd } = this.placement.content;
    const between = sources[styles[style[glyph]].source].bytes.subarray(showEnd[glyph - 1], showStart[glyph]);
    return Buffer.from(between.buffer, between.byteOffset, between.length).includes("BT");
  }

  /** The id of the glyph that the font of a glyph draws most of its spaces with on this page, if it draws any. */
  private spaceOf(glyph: number): number | undefined {
    const { content, table, u, advance } = this.placement;
    if (!this.spaces) {
      const counts = new Map<number, number>();
      content.glyph.forEach((id, at) => {
        // A blank that takes no room is a joiner.
        if (table.blank[id] && u[at + 1] - u[at] > advance[at] / 2) counts.set(id, (counts.get(id) ?? 0) + 1);
      });
      this.spaces = new Map([...counts].sort((a, b) => a[1] - b[1]).map(([id]) => [table.font[id], id]));
    }
    return this.spaces.get(table.font[content.glyph[glyph]]);
  }
}
