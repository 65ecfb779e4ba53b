import { bridgeGaps } from "./bridge.ts";
import type { Keys } from "./keys.ts";
import { slideSeams } from "./seams.ts";
import { FREE, type Side, type Sides } from "./sides.ts";
import type { Source } from "./source.ts";
import { followCourse, layTiles } from "./tiling.ts";

/** Fewer keys than this in a row can be equal by accident. */
const ACCIDENT = 12;

function sideOf({ keys, breaks, origins }: Keys): Side {
  return { keys, breaks, origins, partner: new Int32Array(keys.length).fill(FREE) };
}

/** Frees the odd word or stop that was matched in a text node of which next to nothing else was printed. */
function dropStrays({ source, print }: Sides, starts: readonly number[]): void {
  for (let node = 1; node < starts.length; node++) {
    const [start, end] = [starts[node - 1], starts[node]];
    let [matched, run] = [0, 0];
    for (let i = start; i < end && run < ACCIDENT; i++) {
      if (source.partner[i] === FREE) continue;
      matched++;
      run = source.partner[i] === source.partner[i - 1] + 1 ? run + 1 : 1;
    }
    if (run >= ACCIDENT || end - start < ACCIDENT || matched * 3 >= end - start) continue;
    for (let i = start; i < end; i++) {
      if (source.partner[i] !== FREE) print.partner[source.partner[i]] = FREE;
      source.partner[i] = FREE;
    }
  }
}

/** Matches the keys of the source to those of the print, the surest first. No printed key is used twice. */
export function align(source: Source, print: Keys): Sides {
  const sides = { source: sideOf(source), print: sideOf(print) };
  followCourse(sides);
  slideSeams(sides);
  for (const size of [12, 6, 3]) layTiles(sides, size);
  slideSeams(sides);
  bridgeGaps(sides);
  dropStrays(sides, source.starts);
  layTiles(sides, 1);
  bridgeGaps(sides);
  dropStrays(sides, source.starts);
  return sides;
}
