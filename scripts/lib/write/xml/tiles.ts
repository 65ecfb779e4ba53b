import { bitsOf, LETTER_BITS } from "./fold.ts";
import { GramIndex, hashOf } from "./grams.ts";
import { BLOCK, IN_TOKEN, RUN } from "./keys.ts";
import { FREE, Gaps, link, type Sides } from "./sides.ts";

// A round covers what is still free with tiles: stretches that are equal on both sides, in any order. A tile is laid
// when what it tells, in bits, outweighs the number of places at which it could have matched by chance.

/** Source position `i` goes with printed position `j`. */
export interface Point {
  i: number;
  j: number;
}

export interface Tile extends Point {
  length: number;
  /** Of two tiles that want the same keys, the higher is laid. */
  rank: number;
}

/** Keys after which a tile needs no other evidence. */
export const LONG = 24;
// These two bounds keep a round linear, however repetitive the text.
/** Occurrences tried on either side of an expected place. */
const REACH = 4;
/** Keys that a tile is followed for at one go. */
export const LONGEST = 1000;
const MARGIN = 2;

export function endOf({ i, j, length }: Tile): Point {
  return { i: i + length, j: j + length };
}

/** How many free keys are equal on both sides from a point on, or back from it if `step` is -1. */
export function equalRun({ source, print }: Sides, i: number, j: number, step: 1 | -1, most: number): number {
  const limit = Math.min(most, step > 0 ? Math.min(source.keys.length - i, print.keys.length - j) : Math.min(i, j));
  let count = 0;
  for (let n = step > 0 ? 0 : -1; count < limit; n += step, count++) {
    if (source.keys[i + n] !== print.keys[j + n]) break;
    if (source.partner[i + n] !== FREE || print.partner[j + n] !== FREE) break;
  }
  return count;
}

export class Round {
  readonly sides: Sides;
  /** The least length of a tile. */
  readonly size: number;
  readonly proposed: Tile[] = [];
  private readonly printGaps: Gaps;
  private readonly index: GramIndex;

  /** A tile is found from any printed key that has a break of at least `least` before it. */
  constructor(sides: Sides, size: number, least = IN_TOKEN) {
    this.sides = sides;
    this.size = size;
    this.printGaps = new Gaps(sides.print);
    this.index = new GramIndex(sides.print, this.printGaps, size, least);
  }

  /** Printed positions that may match source position `i`, near to where the tiles on either side of it point. */
  placesOf(i: number, before: Point, after: Point): number[] {
    const hash = hashOf(this.sides.source.keys, i, this.size);
    const places: number[] = [];
    this.index.around(hash, before.j, REACH, places);
    if (places.length >= REACH) {
      this.index.around(hash, before.j + i - before.i, 1, places);
      this.index.around(hash, after.j, REACH, places);
    }
    return places;
  }

  /** The equal stretch through a point, if it is long enough. */
  tileAt(i: number, j: number, mostBack: number): Tile | undefined {
    const ahead = equalRun(this.sides, i, j, 1, LONGEST);
    if (ahead < this.size || this.sides.refused[i] === j + 1) return undefined;
    const back = equalRun(this.sides, i, j, -1, Math.min(LONGEST, mostBack));
    return { i: i - back, j: j - back, length: back + ahead, rank: 0 };
  }

  /** Takes off what a tile's ends may share by chance. */
  trim(tile: Tile, atStart = true, atEnd = true): Tile {
    const { i, j, length, rank } = tile;
    const start = atStart ? this.overhang(i, j, 1, length) : 0;
    const end = atEnd ? this.overhang(i + length, j + length, -1, length - start) : 0;
    return { i: i + start, j: j + start, length: length - start - end, rank };
  }

  /** The few keys that reach into another block, since many headings begin alike; or else those of two different words. */
  private overhang(i: number, j: number, step: 1 | -1, length: number): number {
    const { source, print } = this.sides;
    const most = Math.min(LONG, length);
    for (let n = 0; length >= LONG && n < most && 2 * n <= length; n++) {
      if (source.breaks[i + n * step] === BLOCK && print.breaks[j + n * step] >= RUN) return n;
    }
    let n = 0;
    while (n < most && source.breaks[i + n * step] === IN_TOKEN && print.breaks[j + n * step] === IN_TOKEN) n++;
    return n;
  }

  /** The rank of a tile between two that are laid, or -Infinity if it may well be an accident. */
  judge(tile: Tile, before: Point, after: Point): number {
    const evidence = this.evidence(tile);
    const end = endOf(tile);
    const nearest = Math.min(Math.abs(tile.i - before.i), Math.abs(after.i - end.i));
    if (evidence < Math.log2(1 + nearest) + MARGIN) return -Infinity;
    const behind = this.chance(before, tile);
    const ahead = this.chance(end, after);
    const chance = Math.min(behind, ahead);
    if (evidence < chance + MARGIN) return -Infinity;
    // Length counts for less and less, so that of two good copies the nearer wins.
    return 8 * Math.log2(evidence) - chance - Math.max(behind, ahead) / 4 + this.preference(tile);
  }

  /** Bits that a tile tells: by its keys, and by ending where both texts divide. */
  private evidence({ i, j, length }: Tile): number {
    const bits =
      bitsOf(this.sides.source.keys, i, i + Math.min(length, LONG)) + Math.max(0, length - LONG) * LETTER_BITS;
    return bits + this.edgeBits(i, j, true) + this.edgeBits(i + length, j + length, false);
  }

  private edgeBits(i: number, j: number, atStart: boolean): number {
    const { source, print } = this.sides;
    const shared = Math.min(source.breaks[i], print.breaks[j]);
    if (shared > IN_TOKEN) return source.breaks[i] >= RUN ? shared + 2 : shared;
    // A word may be cut short in print, but the rest of a printed word must come from somewhere.
    const loose = print.breaks[j] === IN_TOKEN ? print.partner[atStart ? j - 1 : j] === FREE : atStart;
    return loose ? -5 : -1;
  }

  /** A block that fills its lines goes before a part of one, and the text itself before a running head. */
  private preference({ i, j, length }: Tile): number {
    const { source, print, inRunningHead } = this.sides;
    if (inRunningHead[j] && inRunningHead[j + length - 1]) return -8;
    const weakest = Math.min(source.breaks[i], print.breaks[j], source.breaks[i + length], print.breaks[j + length]);
    return weakest === BLOCK ? 4 : 0;
  }

  /** Bits that it takes to get from one point to the next. Text that is already matched is quickly passed. */
  private chance(from: Point, to: Point): number {
    const free = Math.abs(this.printGaps.rank(to.j) - this.printGaps.rank(from.j));
    const printed = Math.min(free + Math.abs(to.j - from.j) / 32, this.printGaps.total);
    return Math.log2((1 + Math.abs(to.i - from.i)) * (1 + printed)) + (to.j < from.j ? 1 : 0);
  }

  /** Lays each proposed tile, or the long parts of it that better ones have left free. */
  lay(): void {
    const { source, print } = this.sides;
    for (const { i, j, length } of this.proposed.sort((a, b) => b.rank - a.rank)) {
      for (let start = 0; start < length; start++) {
        const free = equalRun(this.sides, i + start, j + start, 1, length - start);
        if (free >= Math.min(length, LONG)) link(source, print, i + start, j + start, free);
        start += free;
      }
    }
  }
}
