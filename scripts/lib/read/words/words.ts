import { once } from "../../base/memo.ts";
import { IDEOGRAPHIC } from "../../unicode/characters.ts";
import type { Gap, GappedSegment } from "./gaps.ts";
import { fontOf, inkOf, type Placement, sizeOf } from "./placement.ts";
import { type FontSpacing, SPACE, tightSpace, USUAL_SPACING } from "./spacing.ts";

// In thousandths of an em.
/** The least room that a drawn space takes in a line squeezed to fit. A joiner takes none. */
const SQUEEZED_SPACE = 50;
/** A gap from here to the width of a space may be one after all, and a space below DOUBTFUL_SPACE may be none. */
const DOUBTFUL_GAP = 90;
const DOUBTFUL_SPACE = 160;
const NARROW_GLYPH = 250;
/** Chinese and Japanese are justified by parting their characters, by up to this much. */
const JUSTIFIED_IDEOGRAPHS = 450;
/** TeX sets an exponent off a slanted letter by up to this much of the letter's em. */
const ITALIC_CORRECTION = 160;
const ROOM_AFTER_MARK = 450;
/** How far an exponent is off the baseline at least, and a numerator off its denominator. */
const RAISED = 120;
const STACKED = 300;
/** The limits of an operator start this far back, under or over it. */
const LIMIT_SET_BACK = 1000;

/** Sizes that differ by more than this part are not one size, rounded. */
const RESIZED = 0.002;

const FULL_WIDTH_PAIR = new RegExp(`^(?:${IDEOGRAPHIC.source}|[、-〟︐-﹈，．：；！？（）“”]){2}$`, "u");

/** Decides which gaps end a word. */
export class WordCutter {
  /** Where each word starts in `order`. */
  readonly starts: number[] = [];
  /** By position in `order`: a blank glyph that took no room before it, which stands for a joiner. */
  readonly joiners = new Map<number, number>();
  /** The positions in `order` with a gap before them that was hard to judge. The decoded text may judge it otherwise. */
  readonly doubts = new Set<number>();
  private readonly placement: Placement;
  private readonly order: Int32Array;
  private readonly fonts: ReadonlyMap<number, FontSpacing>;
  private readonly spaces: readonly number[];
  private readonly drawsSpaces: () => boolean;

  constructor(
    placement: Placement,
    order: Int32Array,
    fonts: ReadonlyMap<number, FontSpacing>,
    spaces: readonly number[],
  ) {
    this.spaces = spaces;
    this.placement = placement;
    this.order = order;
    this.fonts = fonts;
    this.drawsSpaces = once(() => placement.content.glyph.some((id) => placement.table.space[id]));
  }

  add(segment: GappedSegment): void {
    const { placement, order, starts, spaces } = this;
    const tight = tightSpace(placement, order, segment);
    starts.push(segment.start);
    let space = segment.firstSpace;
    for (const gap of segment.gaps) {
      while (space < segment.endSpace && spaces[space] <= gap.before) starts.push(spaces[space++]);
      let at = gap.after;
      if (!gap.isPlain) at = gap.blank >= 0 ? this.breakAtBlank(gap) : this.breakAtBareGap(gap, tight, segment);
      if (at >= 0) starts.push(at);
    }
    while (space < segment.endSpace) starts.push(spaces[space++]);
  }

  /** What the PDF calls the glyph at a position. */
  private claimAt(at: number): string {
    const { content, table } = this.placement;
    return at < this.order.length ? table.claim(content.glyph[this.order[at]]) : "";
  }

  /** These give the position at which the next word starts, or -1. */
  private breakAtBlank(gap: Gap): number {
    const { before, after, width, blank, blankAt } = gap;
    const { placement, order } = this;
    const { u, advance } = placement;
    const room = (1000 * (u[order[after]] - u[blank])) / sizeOf(placement, order[after]);
    // An OCR layer gives each word a size of its own, and may set the next one on top of the space.
    const isResized = Math.abs(sizeOf(placement, order[before]) / sizeOf(placement, order[after]) - 1) > RESIZED;
    const takesNoRoom = advance[blank] === 0 || (room <= SQUEEZED_SPACE && !isResized);
    const least = SPACE + SQUEEZED_SPACE;
    if (
      takesNoRoom &&
      (width <= least || (after > before + 1 && this.breakAmongMarks(gap, least, USUAL_SPACING) < 0))
    ) {
      // Word starts a leader where its dots fall in line, however little of the space that leaves.
      if (this.claimAt(after) + this.claimAt(after + 1) === "..") return blankAt;
      this.joiners.set(blankAt, blank);
      return -1;
    }
    // InDesign pads a ligature to its number of letters with spaces, which it sets back under the ligature.
    const isPadding = Math.abs(width) < SQUEEZED_SPACE && /^(?:f[fil]+|[ﬀ-ﬆ]|Th)$/.test(this.claimAt(before));
    if (isPadding) return -1;
    // A mark that is drawn apart from its word may come before the blank, and lie over the glyph after it.
    let at = blankAt;
    while (at - 1 > before && (inkOf(placement, order[at - 1])?.[0] ?? -Infinity) > u[blank] + advance[blank] / 2) at--;
    // Beside true spaces, another blank may only make room within a syllable.
    if (!placement.table.space[placement.content.glyph[blank]] && this.drawsSpaces()) this.doubts.add(at);
    return at;
  }

  private breakAtBareGap(gap: Gap, tight: number, segment: GappedSegment): number {
    const { placement, order } = this;
    const { style } = placement.content;
    const { before, after, width } = gap;
    const [left, right] = [order[before], order[after]];
    const isBreak = placement.v[left] === placement.v[right] ? undefined : this.breaksAtShift(gap);
    if (isBreak !== undefined) return isBreak ? after : -1;
    const font = this.fonts.get(fontOf(placement, left)) ?? USUAL_SPACING;
    const isOneFont = fontOf(placement, left) === fontOf(placement, right);
    const drawsSpaces = font.drawnSpaces > font.bareSpaces;
    const least =
      gap.isSeam || style[left] !== style[right] ? SPACE : drawsSpaces ? font.least : Math.min(font.least, tight);
    if (width <= least) {
      if (width > DOUBTFUL_GAP && isOneFont && after === before + 1) this.doubts.add(after);
      return -1;
    }
    if (this.hangsBack(right) || this.onlyJustifies(gap, segment)) return -1;
    const at = after === before + 1 ? after : this.breakAmongMarks(gap, least, font);
    if (at >= 0 && isOneFont && (drawsSpaces || width < DOUBTFUL_SPACE || after > before + 1)) this.doubts.add(at);
    return at;
  }

  /** Between two Chinese or Japanese characters, a gap is a space only where it is wide or alone on its line. */
  private onlyJustifies({ before, after, width }: Gap, { gaps }: GappedSegment): boolean {
    const { content, table, u, advance } = this.placement;
    const [left, right] = [this.order[before], this.order[after]];
    const [one, other] = [content.glyph[left], content.glyph[right]];
    if (!table.ideograph[one] && !table.ideograph[other]) return false;
    // The white beside a full-width comma is part of it.
    const room = (1000 * (u[right] - u[left] - advance[left])) / sizeOf(this.placement, right);
    if (Math.min(width, room) > JUSTIFIED_IDEOGRAPHS) return false;
    if (!FULL_WIDTH_PAIR.test(this.claimAt(before) + this.claimAt(after))) return false;
    return !(table.ideograph[one] && table.ideograph[other]) || gaps.filter((gap) => gap.width > width / 3).length > 2;
  }

  /** Whether a change of baseline ends a word, where that alone can tell. */
  private breaksAtShift({ before, after, width }: Gap): boolean | undefined {
    const { placement, order } = this;
    const [left, right] = [order[before], order[after]];
    const [em, scale] = [sizeOf(placement, left), sizeOf(placement, left) / sizeOf(placement, right)];
    const rise = (1000 * (placement.v[left] - placement.v[right])) / Math.max(em, em / scale);
    const isScript = scale > 1.1;
    // An exponent, a footnote's mark or a denominator must not run into the number before it.
    const claims = [before, after, after + 1].map((at) => this.claimAt(at) || "?").join("");
    if (Math.abs(rise) >= (isScript || scale < 0.9 ? RAISED : STACKED) && /^\d[-+−]?\d/.test(claims)) return true;
    if (isScript && Math.abs(rise) > STACKED && width < -LIMIT_SET_BACK) return true;
    const isExponent = isScript && scale < 1.6 && rise > RAISED && !/^\d/.test(claims);
    return isExponent && width <= ITALIC_CORRECTION * scale ? false : undefined;
  }

  /** A narrow glyph whose ink lies behind its origin is a sign on the letter before, wherever the shaper put the pen. */
  private hangsBack(glyph: number): boolean {
    const { placement } = this;
    const em = sizeOf(placement, glyph);
    const ink = 1000 * placement.width[glyph] < NARROW_GLYPH * em ? inkOf(placement, glyph) : undefined;
    return ink !== undefined && (ink[0] + ink[1]) / 2 < placement.left[glyph] - 0.05 * em;
  }

  /**
   * Where the next word starts when marks lie between two glyphs that are apart, or -1 if the marks fill the gap.
   * A mark goes with the side that its ink is on: after its base in most scripts, before it right to left.
   */
  private breakAmongMarks({ before, after, width }: Gap, leastWidth: number, font: FontSpacing): number {
    const { placement, order } = this;
    const unit = sizeOf(placement, order[after]) / 1000;
    const least = leastWidth * unit;
    const nextStart = placement.left[order[after]];
    const edge = nextStart - width * unit;
    let right = edge;
    let at = before + 1;
    for (; at < after; at++) {
      const ink = inkOf(placement, order[at]);
      if (!ink) continue;
      if ((ink[0] + ink[1]) / 2 > (edge + nextStart) / 2 && ink[0] > edge + least / 2) break;
      // A mark that starts where its base ends is a spacing one, whose advance the shaper supplied.
      if (font.drawnSpaces > font.bareSpaces || ink[0] > edge - least) right = Math.max(right, ink[1]);
    }
    // Shapers make room after a sign. Where the font draws its spaces, such room is none.
    const mayBeRoom = at > before + 1 && 4 * font.drawnSpaces > font.bareSpaces && !this.startsTextObject(order[after]);
    return nextStart - right > (mayBeRoom ? ROOM_AFTER_MARK * unit : least) ? at : -1;
  }

  /** PowerPoint leaves out the space between two runs, and starts a text object for the second. */
  private startsTextObject(glyph: number): boolean {
    const { sources, styles, style, showStart, showEnd } = this.placement.content;
    const between = sources[styles[style[glyph]].source].bytes.subarray(showEnd[glyph - 1], showStart[glyph]);
    return Buffer.from(between.buffer, between.byteOffset, between.length).includes("BT");
  }
}
