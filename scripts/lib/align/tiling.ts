import { bitsOf, LETTER_BITS } from "./fold.ts";
import { GramIndex, hashOf } from "./grams.ts";
import { BLOCK, IN_TOKEN, RUN } from "./keys.ts";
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
/** Keys that a misread word or a generated number puts between two tiles. */
const SLIP = 12;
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
    let doubtful: Tile | undefined;
    for (let i = start.i; i + this.size <= after.i; ) {
      const isNear = (j: number): boolean =>
        Math.min(Math.abs(j - before.j), Math.abs(j - before.j - (i - before.i))) <= NEAR;
      const places = this.placesOf(i, before, after);
      const near = places.filter(isNear);
      const waited = i - before.i > PATIENCE;
      const [best, rival] = this.rankTiles(i, waited ? places : near, before, after);
      const alone = best && best.length >= LONG && !(rival && rival.length * 2 > best.length);
      if (best && (alone || isNear(best.j + i - best.i))) {
        // A short tile, or one of two equal copies, is left to a later round unless the course goes on from it.
        if (doubtful && Math.max(best.i - before.i, Math.abs(best.j - before.j)) <= SLIP) this.tiles.push(doubtful);
        const tile = this.withoutOverhangs(best);
        doubtful = best.length < 2 * LONG || rival?.length === best.length ? tile : undefined;
        if (!doubtful) this.tiles.push(tile);
        before = { i: best.i + best.length, j: best.j + best.length };
        i = Math.max(i + 1, before.i);
      } else i += best ? Math.ceil(best.length / 4) : 1;
    }
  }

  /** A tile that runs a few keys into the next block may do so by chance: many headings begin alike. */
  private withoutOverhangs({ i, j, length, rank }: Tile): Tile {
    const { source, print } = this.sides;
    const divides = (n: number): boolean => source.breaks[i + n] === BLOCK && print.breaks[j + n] >= RUN;
    let [start, end] = [0, length];
    while (start < LONG && start < length && !divides(start)) start++;
    if (start === LONG || start * 2 > length) start = 0;
    while (length - end < LONG && end > start && !divides(end)) end--;
    if (length - end === LONG || end * 2 < length || end === start) end = length;
    return { i: i + start, j: j + start, length: end - start, rank };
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
      if (this.sides.refused[i] === j) continue;
      const tile = this.extend(i, j);
      if (tile.length < this.size) continue;
      const evidence = this.evidence(tile);
      const end = { i: tile.i + tile.length, j: tile.j + tile.length };
      const [behind, ahead] = [this.chance(before, tile), this.chance(end, after)];
      const chance = Math.min(behind, ahead);
      // Length counts for less and less, so that of two good copies the nearer wins.
      tile.rank = 8 * Math.log2(evidence) - chance - Math.max(behind, ahead) / 4 + this.preference(tile);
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
    let bits = bitsOf(source.keys, i, i + Math.min(length, LONG)) + Math.max(0, length - LONG) * LETTER_BITS;
    for (const n of [0, length]) {
      const shared = Math.min(source.breaks[i + n], print.breaks[j + n]);
      const beside = n === 0 ? -1 : n;
      // A word may be cut short in print, but the rest of a printed word must come from somewhere.
      const loose = print.breaks[j + n] === IN_TOKEN ? print.partner[j + beside] === FREE : n === 0;
      if (shared === IN_TOKEN) bits -= loose ? 5 : 1;
      else bits += source.breaks[i + n] >= RUN ? shared + 2 : shared;
    }
    return bits;
  }

  /** A block that fills its lines goes before a part of one, and the text itself before a running head. */
  private preference({ i, j, length }: Tile): number {
    const { source, print, inRunningHead } = this.sides;
    if (inRunningHead[j] && inRunningHead[j + length - 1]) return -8;
    return [0, length].every((n) => source.breaks[i + n] === BLOCK && print.breaks[j + n] === BLOCK) ? 4 : 0;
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
