import { fold, IDEOGRAPH, UNKNOWN } from "./fold.ts";
import { GramIndex, hashOf } from "./grams.ts";
import { IN_TOKEN, RUN } from "./keys.ts";
import { FREE, Gaps, link, type Sides } from "./sides.ts";

// A round covers what is still free with tiles: stretches that are equal on both sides, in any order. A tile is laid
// when what it tells, in bits, outweighs the number of places at which it could have matched by chance.

/** Source position `i` goes with printed position `j`. */
interface Point {
  i: number;
  j: number;
}

interface Tile extends Point {
  length: number;
  /** Of two tiles that want the same keys, the higher is laid. */
  rank: number;
}

/** Occurrences tried on either side of the expected place. This bound keeps a round linear on repetitive text. */
const REACH = 4;
/** Keys by which a running head or a few lost words can shift the text. */
const NEAR = 200;
/** Keys for which `follow` waits for the text to resume nearby before it looks elsewhere. */
const PATIENCE = 48;
/** Keys after which a tile needs no other evidence. */
const LONG = 24;
const MARGIN = 2;

class Round {
  private readonly sides: Sides;
  private readonly size: number;
  private readonly sourceGaps: Gaps;
  private readonly printGaps: Gaps;
  private readonly index: GramIndex;
  private readonly tiles: Tile[] = [];

  constructor(sides: Sides, size: number) {
    this.sides = sides;
    this.size = size;
    this.sourceGaps = new Gaps(sides.source);
    this.printGaps = new Gaps(sides.print);
    this.index = new GramIndex(sides.print.keys, this.printGaps, size);
  }

  /** Returns the number of keys matched. */
  run(following: boolean): number {
    const { source, print } = this.sides;
    this.sourceGaps.starts.forEach((start, gap) => {
      const end = this.sourceGaps.ends[gap];
      const before = { i: start, j: start > 0 ? source.partner[start - 1] + 1 : 0 };
      const after = { i: end, j: end < source.keys.length ? source.partner[end] : print.keys.length };
      if (following) this.follow(before, after);
      else this.search(before, after);
    });
    this.tiles.sort((a, b) => b.rank - a.rank);
    return this.tiles.reduce((laid, tile) => laid + this.lay(tile), 0);
  }

  /** Walks along both texts, and leaves their common course only for a passage that has no rival. */
  private follow(start: Point, after: Point): void {
    let before = start;
    for (let i = start.i; i + this.size <= after.i; ) {
      const isNear = (j: number): boolean =>
        Math.min(Math.abs(j - before.j), Math.abs(j - before.j - (i - before.i))) <= NEAR;
      const places = this.placesOf(i, before, after);
      const near = places.filter(isNear);
      const waited = i - before.i > PATIENCE;
      const [best, rival] = this.rankTiles(i, waited ? places : near, before, after);
      const alone = best && best.length >= LONG && !(rival && rival.length * 2 > best.length);
      if (best && (alone || isNear(best.j + i - best.i))) {
        this.tiles.push(best);
        before = { i: best.i + best.length, j: best.j + best.length };
        i = Math.max(i + 1, before.i);
      } else i += best ? Math.ceil(best.length / 4) : 1;
    }
  }

  /** Proposes the best tile for each place in a gap. */
  private search(before: Point, after: Point): void {
    for (let i = before.i; i + this.size <= after.i; ) {
      // A short tile can only be believed beside one that is laid.
      if (this.size < 4 && i - before.i > NEAR && after.i - i > NEAR) i = after.i - NEAR;
      const [best] = this.rankTiles(i, this.placesOf(i, before, after), before, after);
      if (best) this.tiles.push(best);
      i = Math.max(i + 1, best ? best.i + best.length : 0);
    }
  }

  private placesOf(i: number, before: Point, after: Point): number[] {
    const hash = hashOf(this.sides.source.keys, i, this.size);
    const places: number[] = [];
    this.index.around(hash, before.j, REACH, places);
    if (places.length >= REACH) {
      this.index.around(hash, before.j + i - before.i, 1, places);
      this.index.around(hash, after.j, REACH, places);
    }
    return places;
  }

  private rankTiles(i: number, places: number[], before: Point, after: Point): Tile[] {
    const tiles: Tile[] = [];
    for (const j of places) {
      const tile = this.extend(i, j);
      if (tile.length < this.size) continue;
      const evidence = this.evidence(tile);
      const end = { i: tile.i + tile.length, j: tile.j + tile.length };
      const chance = Math.min(this.chance(before, tile), this.chance(end, after));
      // Length counts for less and less, so that of two good copies the nearer wins.
      tile.rank = 8 * Math.log2(evidence) - chance;
      if (evidence >= chance + MARGIN) tiles.push(tile);
    }
    return tiles.sort((a, b) => b.rank - a.rank);
  }

  /** The longest equal stretch through a point, less any letters that two different words share at its ends. */
  private extend(i: number, j: number): Tile {
    const { source, print } = this.sides;
    const equal = (n: number): boolean =>
      source.keys[i + n] === print.keys[j + n] && source.partner[i + n] === FREE && print.partner[j + n] === FREE;
    const cutsWords = (n: number): boolean => source.breaks[i + n] === IN_TOKEN && print.breaks[j + n] === IN_TOKEN;
    let [start, end] = [0, 0];
    while (equal(end)) end++;
    if (end < this.size) return { i, j, length: 0, rank: 0 };
    while (equal(start - 1)) start--;
    for (let n = 0; n < LONG && start < end && cutsWords(start); n++) start++;
    for (let n = 0; n < LONG && start < end && cutsWords(end); n++) end--;
    return { i: i + start, j: j + start, length: end - start, rank: 0 };
  }

  /** Bits that a tile tells: by its keys, and by ending where both texts divide. */
  private evidence({ i, j, length }: Tile): number {
    const { source, print } = this.sides;
    let bits = Math.max(0, length - LONG) * 2.5;
    for (let at = i; at < i + Math.min(length, LONG); at++) {
      if (source.keys[at] !== UNKNOWN) bits += fold(source.keys[at]).kind === IDEOGRAPH ? 5 : 2.5;
    }
    for (const n of [0, length]) {
      const shared = Math.min(source.breaks[i + n], print.breaks[j + n]);
      bits += shared === IN_TOKEN ? -1 : source.breaks[i + n] >= RUN ? shared + 2 : shared;
    }
    return bits;
  }

  /** Bits that it takes to get from one point to the next. Text that is already matched is quickly passed. */
  private chance(from: Point, to: Point): number {
    const free = Math.abs(this.printGaps.rank(to.j) - this.printGaps.rank(from.j));
    const printed = Math.min(free + Math.abs(to.j - from.j) / 32, this.printGaps.total);
    return Math.log2((1 + Math.abs(to.i - from.i)) * (1 + printed)) + (to.j < from.j ? 1 : 0);
  }

  /** Lays a tile, or the long parts of it that better tiles have left free. */
  private lay({ i, j, length }: Tile): number {
    const { source, print } = this.sides;
    let laid = 0;
    for (let start = 0, end = 0; start < length; start = ++end) {
      while (end < length && source.partner[i + end] === FREE && print.partner[j + end] === FREE) end++;
      if (end - start < Math.min(length, LONG)) continue;
      link(source, print, i + start, j + start, end - start);
      laid += end - start;
    }
    return laid;
  }
}

/** Matches the main course of the two texts, and passages that moved. */
export function followCourse(sides: Sides): void {
  new Round(sides, 12).run(true);
}

/** Matches what is left with tiles of at least `size` keys. Each tile laid can vouch for a neighbour, hence the repeats. */
export function layTiles(sides: Sides, size: number): void {
  for (let repeats = 0; repeats < 4 && new Round(sides, size).run(false) > 0; ) repeats++;
}
