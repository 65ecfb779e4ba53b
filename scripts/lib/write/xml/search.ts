import { IN_TOKEN } from "./keys.ts";
import { Gaps, lowerBound, type Sides } from "./sides.ts";
import { LONGEST, type Point, Round, type Tile } from "./tiles.ts";

/** Tiles shorter than this are looked for only within `NEAR` keys of one that is laid. */
const SHORT = 4;
const NEAR = 100;
const REPEATS = 4;

function bestTile(round: Round, i: number, before: Point, after: Point): Tile | undefined {
  let best: Tile | undefined;
  for (const j of round.placesOf(i, before, after)) {
    const found = round.tileAt(i, j, LONGEST);
    if (!found) continue;
    const tile = round.trim(found);
    if (tile.length < round.size) continue;
    tile.rank = round.judge(tile, before, after);
    if (tile.rank > (best?.rank ?? -Infinity)) best = tile;
  }
  return best;
}

/** Proposes the best tile for each token of a gap in the source. */
function searchGap(round: Round, start: number, end: number): void {
  const { source, print } = round.sides;
  const before = { i: start, j: start > 0 ? source.partner[start - 1] + 1 : 0 };
  const after = { i: end, j: end < source.keys.length ? source.partner[end] : print.keys.length };
  for (let i = start; i + round.size <= end; i++) {
    if (round.size < SHORT && i - start > NEAR && end - i > NEAR) i = end - NEAR;
    const best = i === start || source.breaks[i] > IN_TOKEN ? bestTile(round, i, before, after) : undefined;
    if (!best) continue;
    round.proposed.push(best);
    i = Math.max(i, best.i + best.length - 1);
  }
}

/** Matches what is left with tiles of at least `size` keys. Each can vouch for a neighbour, so its gap is searched again. */
export function searchGaps(sides: Sides, size: number): void {
  let changed = { starts: [0], ends: [sides.source.keys.length] };
  for (let repeat = 0; repeat < REPEATS && changed.starts.length > 0; repeat++) {
    const round = new Round(sides, size);
    const { starts, ends } = new Gaps(sides.source);
    const previous = changed;
    changed = { starts: [], ends: [] };
    for (let gap = 0; gap < starts.length; gap++) {
      if (!(previous.starts[lowerBound(previous.ends, ends[gap])] <= starts[gap])) continue;
      const count = round.proposed.length;
      searchGap(round, starts[gap], ends[gap]);
      if (round.proposed.length === count) continue;
      changed.starts.push(starts[gap]);
      changed.ends.push(ends[gap]);
    }
    round.lay();
  }
}
