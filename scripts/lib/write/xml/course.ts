import { IN_TOKEN, RUN, TOKEN } from "./keys.ts";
import type { Sides } from "./sides.ts";
import { endOf, equalRun, LONG, LONGEST, type Point, Round, type Tile } from "./tiles.ts";

const SEED = 12;
/** Past this many printed keys, about a thousand pages, only tokens start a seed. That takes a quarter of the memory. */
const HUGE = 2_000_000;
/** Keys by which a running head or a few lost words can shift the text. */
const NEAR = 200;
/** Keys to wait for the text to resume nearby before looking elsewhere. */
const PATIENCE = 48;
/** Keys that a hyphen or a misread letter or two can put between tiles. */
const SLIP = 6;

/** Tiles with only slips between them. */
interface Chain {
  tiles: Tile[];
  /** From the start of the first to the end of the last. */
  whole: Tile;
}

/** The tile with which the texts agree again after a slip inside a text node. */
function resume(sides: Sides, { i, j }: Point, most: number): Tile | undefined {
  let best: Tile | undefined;
  for (let di = 0; di <= SLIP && sides.source.breaks[i + di] < RUN; di++) {
    for (let dj = 0; dj <= SLIP; dj++) {
      const length = equalRun(sides, i + di, j + dj, 1, most);
      const rank = length - 2 * Math.abs(di - dj) - Math.max(di, dj);
      if (rank > (best?.rank ?? 1)) best = { i: i + di, j: j + dj, length, rank };
    }
  }
  return best;
}

function chainFrom(round: Round, first: Tile): Chain {
  const tiles = [first];
  let end = endOf(first);
  while (end.i - first.i < LONGEST) {
    const next = resume(round.sides, end, LONGEST);
    if (!next) break;
    tiles.push(next);
    end = endOf(next);
  }
  return { tiles, whole: { ...first, length: end.i - first.i } };
}

function propose(round: Round, { tiles, whole }: Chain): void {
  tiles.forEach((tile, index) => {
    const trimmed = round.trim(tile, index === 0, index === tiles.length - 1);
    round.proposed.push({ ...trimmed, rank: whole.rank });
  });
}

/** The chains through source position `i` that can be believed, the best first. */
function chainsAt(round: Round, i: number, places: number[], before: Point, after: Point): Chain[] {
  const chains: Chain[] = [];
  for (const j of places) {
    const tile = round.tileAt(i, j, i - before.i + PATIENCE);
    if (!tile) continue;
    const chain = chainFrom(round, tile);
    chain.whole.rank = round.judge(chain.whole, before, after);
    if (chain.whole.rank > -Infinity) chains.push(chain);
  }
  return chains.sort((a, b) => b.whole.rank - a.whole.rank);
}

/** Walks along both texts, and leaves their common course only for a passage that has no rival. */
export function followCourse(sides: Sides): void {
  const round = new Round(sides, SEED, sides.print.keys.length > HUGE ? TOKEN : IN_TOKEN);
  const after = { i: sides.source.keys.length, j: sides.print.keys.length };
  let before = { i: 0, j: 0 };
  let doubtful: Chain | undefined;
  const isNear = (i: number, j: number): boolean =>
    j >= before.j && (j - before.j <= NEAR || Math.abs(j - before.j - (i - before.i)) <= NEAR);
  for (let i = 0; i + SEED <= after.i; ) {
    const places = round.placesOf(i, before, after).filter((j) => i - before.i > PATIENCE || isNear(i, j));
    const [best, rival] = chainsAt(round, i, places, before, after);
    const length = best?.whole.length ?? 0;
    const rivalLength = rival?.whole.length ?? 0;
    const alone = length >= LONG && rivalLength < Math.max(LONG, length / 8);
    if (!best || !(alone || isNear(i, best.whole.j + i - best.whole.i))) {
      i += 1 + (length >> 2);
      continue;
    }
    // A short chain, or one of two equal copies, is left to a later round unless the course goes on from it.
    const goesOn = best.whole.i - before.i <= LONG && Math.abs(best.whole.j - before.j) <= NEAR;
    if (doubtful && goesOn) propose(round, doubtful);
    before = endOf(best.tiles[best.tiles.length - 1]);
    i = before.i;
    doubtful = length < 2 * LONG || (length === rivalLength && length < LONGEST) ? best : undefined;
    if (!doubtful) propose(round, best);
  }
  round.lay();
}
