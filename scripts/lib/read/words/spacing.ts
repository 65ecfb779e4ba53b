// What a page's own gaps say about which of them are spaces. All widths are in thousandths of an em.
import { median } from "../../base/statistics.ts";
import type { Gap, GapFinder, GappedSegment } from "./gaps.ts";
import { fontOf, type Placement, sizeOf } from "./placement.ts";

/** The least gap that is a space, where nothing else is known. TeX's thin space is a sixth of an em, and kerning stays below an eighth. */
export const SPACE = 140;
/** The same in a font that has marks and draws its spaces: shapers move the glyphs of a syllable apart. */
const SHAPED_SPACE = 190;
const MOST_NOISE = 240;
/** Gaps that differ by less are of one kind. */
const EVEN = 30;
/** The least space of a line that is squeezed to fit. */
const TIGHT_SPACE = 75;
/** Evenly spaced letters closer than this are one word even if nothing else on the line says so. */
const PLAIN_TRACKING = 200;
/** The same where the character spacing accounts for the gaps. */
const DECLARED_TRACKING = 450;
/** Between letter-spaced words, the gap is wider by this much. */
const WIDER = 150;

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
  if (!placement.hasBlanks) return fonts;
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
function betweenLetters(placement: Placement, order: Int32Array, gaps: Gap[]): Gap[] {
  const { glyph } = placement.content;
  return gaps.filter(({ before, after, blank }) => {
    const [left, right] = [order[before], order[after]];
    return blank < 0 && glyph[left] !== glyph[right] && fontOf(placement, left) === fontOf(placement, right);
  });
}

/** How many different glyphs these gaps follow. */
function varietyOf({ content }: Placement, order: Int32Array, gaps: Gap[]): number {
  return new Set(gaps.map(({ before }) => content.glyph[order[before]])).size;
}

/** Takes the letter-spacing, if that is what it is, out of a stretch of gaps with a single glyph between each two. */
function untrack(placement: Placement, order: Int32Array, stretch: Gap[], segment: GappedSegment): void {
  const { content, table } = placement;
  const bare = betweenLetters(placement, order, stretch);
  const usual = median(bare.map(({ width }) => width));
  const even = bare.filter(({ width }) => Math.abs(width - usual) < 50);
  if (even.length < 0.6 * bare.length || varietyOf(placement, order, even) < 3) return;
  const { characterSpacing, fontSize, a, b } = content.styles[content.style[order[even[0].before]]];
  const declared = (1000 * characterSpacing * Math.hypot(a, b)) / fontSize / sizeOf(placement, order[even[0].before]);
  const isDeclared = Math.abs(declared - usual) < EVEN && usual < DECLARED_TRACKING;
  const isWider = ({ blank, width }: Gap): boolean => blank >= 0 || width > usual + WIDER;
  const [first, last] = [stretch[0], stretch[stretch.length - 1]];
  // A gap like the others between this stretch and a tight word is a space, and then so are they.
  const isBounded =
    (first.before <= segment.start + 1 || isWider(first)) && (last.after >= segment.end - 2 || isWider(last));
  const hasLetters = even.some(({ before }) => !/^[\p{N}\p{P}\p{S}]$/u.test(table.claim(content.glyph[order[before]])));
  const isNarrow = usual < PLAIN_TRACKING;
  if (!(isBounded ? isNarrow || isDeclared || (hasLetters && stretch.some(isWider)) : isNarrow && isDeclared)) return;
  // Character spacing follows each mark too.
  for (const gap of stretch) {
    gap.width -= usual * (isDeclared ? gap.after - gap.before : 1);
    gap.isPlain = false;
  }
}

/** Narrows the gaps of letter-spaced words by their letter-spacing. */
export function removeTracking(placement: Placement, order: Int32Array, segment: GappedSegment): void {
  const { gaps } = segment;
  for (let first = 0, end = 1; first < gaps.length; first = end++) {
    while (end < gaps.length && gaps[end].before === gaps[end - 1].after) end++;
    if (end - first >= 3) untrack(placement, order, gaps.slice(first, end), segment);
  }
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
