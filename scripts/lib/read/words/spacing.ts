// What a page's own gaps say about which of them are spaces. All widths are in thousandths of an em.
import { median } from "../../base/statistics.ts";
import type { Gap, GapFinder, GappedSegment } from "./gaps.ts";
import { fontOf, type Placement } from "./placement.ts";

/** The least gap that is a space, where nothing else is known. TeX's thin space is a sixth of an em, and kerning stays below an eighth. */
export const SPACE = 140;
/** The same in a font that has marks and draws its spaces: shapers move the glyphs of a syllable apart. */
const SHAPED_SPACE = 190;
const MOST_NOISE = 240;
/** Gaps that differ by less are of one kind. */
export const EVEN = 30;
/** The least space of a line that is squeezed to fit. */
const TIGHT_SPACE = 75;

export interface FontSpacing {
  /** The least bare gap that is a space. */
  least: number;
  /** The gaps after its glyphs that hold a blank, and the bare ones that are as wide as a space. */
  drawnSpaces: number;
  bareSpaces: number;
  hasMarks: boolean;
}

export const USUAL_SPACING: FontSpacing = { least: SPACE, drawnSpaces: 0, bareSpaces: 0, hasMarks: false };

/** By font. In one that draws its spaces, bare gaps that run on from kerning with no empty band are only noise. */
export function learnSpacing(
  placement: Placement,
  { order, drawnSpaces }: GapFinder,
  segments: GappedSegment[],
): Map<number, FontSpacing> {
  const fonts = new Map<number, FontSpacing & { narrow: number[] }>();
  if (placement.blanks === 0) return fonts;
  const unknown = (font: number): FontSpacing & { narrow: number[] } => ({
    ...USUAL_SPACING,
    drawnSpaces: drawnSpaces[font],
    narrow: [],
  });
  for (const { gaps } of segments) {
    for (const { before, after, width, blank } of gaps) {
      const index = fontOf(placement, order[before]);
      const font = fonts.getOrInsertComputed(index, unknown);
      if (blank >= 0) font.drawnSpaces += width > TIGHT_SPACE ? 1 : 0;
      else if (width > SPACE) font.bareSpaces++;
      if (blank < 0 && width > SPACE - EVEN && width < MOST_NOISE && index === fontOf(placement, order[after]))
        font.narrow.push(width);
      if (after > before + 1) font.hasMarks = true;
    }
  }
  fonts.forEach((font) => {
    if (font.drawnSpaces <= font.bareSpaces) return;
    let noise = SPACE - EVEN;
    for (const width of font.narrow.sort((a, b) => a - b)) if (width <= noise + EVEN / 2) noise = width;
    font.least = Math.max(noise + 1, font.hasMarks ? SHAPED_SPACE : SPACE);
  });
  return fonts;
}

/** The bare gaps between different glyphs of one font. Leaders and formulas say nothing of the spacing of letters. */
export function betweenLetters(placement: Placement, order: Int32Array, gaps: Gap[]): Gap[] {
  const { glyph } = placement.content;
  // Chromium cuts a large font into Type 3 fonts of 255 glyphs.
  const isPart = (at: number): boolean =>
    placement.blanks > 0 && placement.table.fonts[fontOf(placement, at)].subtype === "Type3";
  return gaps.filter(({ before, after, blank }) => {
    const [left, right] = [order[before], order[after]];
    const isOneFont = fontOf(placement, left) === fontOf(placement, right) || (isPart(left) && isPart(right));
    return blank < 0 && glyph[left] !== glyph[right] && isOneFont && placement.v[left] === placement.v[right];
  });
}

/** How many different glyphs these gaps follow. */
export function varietyOf({ content }: Placement, order: Int32Array, gaps: Gap[]): number {
  return new Set(gaps.map(({ before }) => content.glyph[order[before]])).size;
}

/** Justification gives every space of a line one width. Gives the least of them where that is below SPACE, or else Infinity. */
export function tightSpace(placement: Placement, order: Int32Array, segment: GappedSegment): number {
  const { start, end, gaps, firstSpace, endSpace } = segment;
  let tight = 0;
  for (const { width, blank } of gaps) if (blank < 0 && width > TIGHT_SPACE && width <= SPACE) tight++;
  if (tight < 3 || 3 * tight > end - start) return Infinity;
  const bare = betweenLetters(placement, order, gaps).filter(({ width }) => width >= 50);
  const usual = median(bare.map(({ width }) => width));
  const even = bare.filter(({ width, before, after }) => Math.abs(width - usual) < EVEN / 2 && after === before + 1);
  return usual > TIGHT_SPACE &&
    varietyOf(placement, order, even) >= 3 &&
    even.length > 0.7 * (gaps.length + endSpace - firstSpace)
    ? usual - EVEN
    : Infinity;
}
