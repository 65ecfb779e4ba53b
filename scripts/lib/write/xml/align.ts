import { bridgeGaps } from "./bridge.ts";
import { followCourse } from "./course.ts";
import type { Keys } from "./keys.ts";
import type { Print } from "./print.ts";
import { slideSeams } from "./seams.ts";
import { searchGaps } from "./search.ts";
import { matchSequences } from "./sequence.ts";
import { FREE, type Side, type Sides } from "./sides.ts";
import { dropStrays } from "./strays.ts";
import { orderTwins } from "./twins.ts";

/** The least lengths of tiles, round by round. The second stage takes up what strays had kept from the first. */
const STAGES = [
  [12, 6, 3, 1],
  [6, 3, 1],
];

function sideOf({ keys, breaks }: Keys): Side {
  return { keys, breaks, partner: new Int32Array(keys.length).fill(FREE) };
}

/** Matches the keys of the source to those of the print, the surest first. No printed text is used twice. */
export function align(source: Keys, print: Print): Sides {
  const refused = new Int32Array(source.keys.length);
  const sides = { source: sideOf(source), print: sideOf(print), inRunningHead: print.inRunningHead, refused };
  followCourse(sides);
  matchSequences(sides);
  bridgeGaps(sides);
  for (const sizes of STAGES) {
    for (const size of sizes) searchGaps(sides, size);
    slideSeams(sides);
    bridgeGaps(sides);
    dropStrays(sides);
  }
  orderTwins(sides);
  bridgeGaps(sides);
  return sides;
}
