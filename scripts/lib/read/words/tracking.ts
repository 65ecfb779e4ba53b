// Letter-spacing: even gaps between all the letters, or all the syllables, of a word. Widths are in thousandths of an em.
import { median } from "../../base/statistics.ts";
import { COMPLEX_SCRIPT, VIRAMAS } from "../../unicode/characters.ts";
import type { Gap, GappedSegment } from "./gaps.ts";
import { type Placement, sizeOf } from "./placement.ts";
import { betweenLetters, EVEN, varietyOf } from "./spacing.ts";

/** Evenly spaced letters closer than this are one word even if nothing else on the line says so. */
const PLAIN_TRACKING = 200;
/** The same where the character spacing accounts for the gaps. */
const MOST_TRACKING = 450;
/** Between letter-spaced words, the gap is wider by this much. */
const WIDER = 150;
/** How far rounding takes a gap from the others, and how far kerning narrows it. */
const UNEVEN = 50;
const KERNED = 150;
const SYLLABLE_GLYPHS = 5;
/** It takes so many gaps, after different letters, to show letter-spacing. */
const FEWEST_GAPS = 3;
/** More gaps than a row of single letters usually has. */
const LONG_CHAIN = 8;
/** The least share of spaces among the glyphs of a page that draws its spaces. Thai has few. */
const SPACE_SHARE = 0.01;

/** A letter that is not part of a conjunct. Thai and Lao have vowel signs that Unicode calls letters. */
const FULL_LETTER = new RegExp(`(?<![${VIRAMAS}])(?![าำາຳ])\\p{L}(?![${VIRAMAS}])`, "gu");

/** Gaps in a row, with no more than a letter or a syllable between each two. */
interface Chain {
  segment: GappedSegment;
  gaps: Gap[];
}

class TrackingFinder {
  private readonly placement: Placement;
  private readonly order: Int32Array;
  /** By size, the letter-spacings that this page is known to use. */
  private readonly known = new Map<string, number[]>();
  private spaces: number | undefined;

  constructor(placement: Placement, order: Int32Array) {
    this.placement = placement;
    this.order = order;
  }

  chainsOf(segment: GappedSegment, fewestGaps = 1): Chain[] {
    const { gaps } = segment;
    const chains: Chain[] = [];
    for (let first = 0, end = 1; first < gaps.length; first = end++) {
      while (end < gaps.length && this.isOneUnit(gaps[end - 1].after, gaps[end].before)) end++;
      if (end - first >= fewestGaps) chains.push({ segment, gaps: gaps.slice(first, end) });
    }
    return chains;
  }

  /** Takes the letter-spacing out of a chain that shows by itself that it has some. */
  settle(chain: Chain): boolean {
    const { placement, order } = this;
    const { gaps } = chain;
    const bare = betweenLetters(placement, order, gaps);
    if (bare.length < FEWEST_GAPS) return false;
    const usual = median(bare.map(({ width }) => width));
    const even = bare.filter(({ width }) => Math.abs(width - usual) < UNEVEN);
    const others = gaps.filter((gap) => !isWider(gap, usual) && Math.abs(gap.width - usual) >= UNEVEN);
    if (usual < UNEVEN || even.length < 0.6 * bare.length || others.length > even.length) return false;
    if (varietyOf(placement, order, even) < FEWEST_GAPS) return false;
    // Arabic letters join, so a gap in that script is never letter-spacing, though a whole word may be one glyph.
    if (/\p{Script=Arabic}/u.test(this.claimsOf(chain.segment.start, chain.segment.end - 1))) return false;
    const claims = even.map(({ before }) => this.claimsOf(before, before));
    const hasLetters = claims.some((claim) => !/^[\p{N}\p{P}\p{S}\p{Co}]$/u.test(claim));
    const wider = gaps.filter((gap) => isWider(gap, usual));
    const isDeclared = this.isDeclared(even[0], usual);
    const isAmongDrawnSpaces =
      this.drawsSpaces() && (this.adjoinsSpace(chain.segment, usual) || even.length >= LONG_CHAIN);
    const pieces = gaps.slice(1).map(({ before }, at) => ({ first: gaps[at].after, last: before }));
    const long = pieces.filter(({ first, last }) => last > first);
    const unsure = long.filter(({ first, last }) => !this.isSyllable(first, last));
    if (2 * unsure.length > pieces.length) return false;
    let isTracked = usual < PLAIN_TRACKING || isDeclared || (hasLetters && (wider.length > 0 || isAmongDrawnSpaces));
    // Pieces of several glyphs may as well be short words, so it takes a wider space to tell.
    if (4 * long.length > pieces.length) {
      const isSpace = ({ blank, width }: Gap): boolean => width > usual + WIDER && (blank >= 0 || unsure.length === 0);
      isTracked = wider.some(isSpace) || (isAmongDrawnSpaces && unsure.length === 0);
    }
    if (!(this.isBounded(chain, usual) ? isTracked : isDeclared && usual < PLAIN_TRACKING)) return false;
    this.known.getOrInsert(this.sizeAt(even[0]), []).push(usual);
    this.narrow(gaps, usual);
    return true;
  }

  /** A word that is too short to tell is letter-spaced if the page has longer ones like it. */
  settleByOthers(chain: Chain): void {
    const bare = chain.gaps.filter(({ blank }) => blank < 0);
    const fits = (usual: number): boolean =>
      bare.every((gap) => isWider(gap, usual) || (gap.width < usual + UNEVEN && gap.width > usual - KERNED)) &&
      this.isBounded(chain, usual);
    const usual = bare[0] && this.known.get(this.sizeAt(bare[0]))?.find(fits);
    if (usual) this.narrow(chain.gaps, usual);
  }

  private drawsSpaces(): boolean {
    const { content, table, blanks } = this.placement;
    this.spaces ??= blanks === 0 ? 0 : content.glyph.filter((id) => table.space[id]).length;
    return this.spaces > SPACE_SHARE * this.order.length;
  }

  /** A wide space parts a line into segments, and is then drawn just before or after one. */
  private adjoinsSpace({ start, end }: GappedSegment, usual: number): boolean {
    const { content, table, u, v, advance, sizes } = this.placement;
    return [this.order[start] - 1, this.order[end - 1] + 1].some((at) => {
      if (!table.space[content.glyph[at]] || v[at - 1] !== v[at + 1]) return false;
      const width = (1000 * (u[at + 1] - u[at - 1] - advance[at - 1] - advance[at])) / sizes[content.style[at]];
      // The letter-spacing lies on both sides of it.
      return Math.abs(width - 2 * usual) < KERNED;
    });
  }

  private narrow(gaps: Gap[], usual: number): void {
    for (const gap of gaps) {
      // Character spacing follows each mark too.
      const spacing = usual * (this.isDeclared(gap, usual) ? gap.after - gap.before : 1);
      if (gap.width > spacing + WIDER) continue;
      gap.width -= spacing;
      gap.isPlain = false;
    }
  }

  /** A gap like the others between a chain and a tight word is a space, and then so are they. */
  private isBounded({ segment, gaps }: Chain, usual: number): boolean {
    const [first, last] = [gaps[0], gaps[gaps.length - 1]];
    // A quote or a stop may cling to the word at either end.
    const isEnd = (from: number, to: number): boolean => to - from < 2 || this.isOneUnit(from, to);
    return (
      (isWider(first, usual) || isEnd(segment.start, first.before)) &&
      (isWider(last, usual) || isEnd(last.after, segment.end - 1))
    );
  }

  /** Whether the glyphs at these positions, and those between, may be one letter or one syllable. */
  private isOneUnit(first: number, last: number): boolean {
    if (first === last) return true;
    if (last - first >= SYLLABLE_GLYPHS) return false;
    const claims = this.claimsOf(first, last);
    if (claims === "" || COMPLEX_SCRIPT.test(claims)) return this.drawsSpaces() || this.isSyllable(first, last);
    return last - first === 1 && this.isKerned(first);
  }

  /** Whether the PDF calls them one. */
  private isSyllable(first: number, last: number): boolean {
    const claims = this.claimsOf(first, last);
    return COMPLEX_SCRIPT.test(claims) && (claims.match(FULL_LETTER)?.length ?? 0) <= 1;
  }

  /** Kerning may take all the letter-spacing from one pair, but seldom exactly. */
  private isKerned(at: number): boolean {
    const { u, advance } = this.placement;
    const glyph = this.order[at];
    return u[this.order[at + 1]] - u[glyph] - advance[glyph] > 0.005 * sizeOf(this.placement, glyph);
  }

  private isDeclared({ before }: Gap, usual: number): boolean {
    const { styles, style } = this.placement.content;
    const { characterSpacing, fontSize, a, b, size } = styles[style[this.order[before]]];
    const declared = (1000 * characterSpacing * Math.hypot(a, b)) / fontSize / size;
    return Math.abs(declared - usual) < EVEN && usual < MOST_TRACKING;
  }

  private claimsOf(first: number, last: number): string {
    const { content, table } = this.placement;
    let claims = "";
    for (let at = first; at <= last; at++) claims += table.claim(content.glyph[this.order[at]]);
    return claims;
  }

  private sizeAt({ before }: Gap): string {
    return sizeOf(this.placement, this.order[before]).toFixed(1);
  }
}

function isWider({ blank, width }: Gap, usual: number): boolean {
  return blank >= 0 || width > usual + WIDER;
}

/** Narrows the gaps of a page's letter-spaced words by their letter-spacing. */
export function removeTracking(placement: Placement, order: Int32Array, segments: readonly GappedSegment[]): void {
  const finder = new TrackingFinder(placement, order);
  const settled = new Set<Gap>();
  for (const segment of segments) {
    if (segment.gaps.length < FEWEST_GAPS) continue;
    for (const chain of finder.chainsOf(segment, FEWEST_GAPS)) if (finder.settle(chain)) settled.add(chain.gaps[0]);
  }
  if (settled.size === 0) return;
  for (const chain of segments.flatMap((segment) => finder.chainsOf(segment)))
    if (!settled.has(chain.gaps[0])) finder.settleByOthers(chain);
}
