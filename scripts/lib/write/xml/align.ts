import { bridgeGaps } from "./bridge.ts";
import { followCourse } from "./course.ts";
import type { Keys } from "./keys.ts";
import type { Print } from "./print.ts";
import { slideSeams } from "./seams.ts";
import { searchGaps } from "./search.ts";
import { matchSequences } from "./sequence.ts";
import { FREE, type Side, type Sides } from "./sides.ts";
import type { Source } from "./source.ts";
import { dropStrays } from "./strays.ts";
import { orderTwins } from "./twins.ts";

/** The least lengths of tiles, round by round. The second stage takes up what strays had kept from the first. */
const STAGES = [
  [12, 6, 3, 1],
  [6, 3, 1],
];

/** A noncharacter, which no print has. */
const NO_KEY = 0xffff;

function sideOf({ keys, breaks }: Keys): Side {
  return { keys, breaks, partner: new Int32Array(keys.length).fill(FREE) };
}

/** Matches the keys of the source to those of the print, the surest first. No printed text is used twice. */
export function align(
  { alternatives = [], ...source }: Keys & Partial<Pick<Source, "alternatives">>,
  print: Print,
): Sides {
  const refused = new Int32Array(source.keys.length);
  const sides = { source: sideOf(source), print: sideOf(print), inRunningHead: print.inRunningHead, refused };
  // A title's second form is hidden at first, so that it gets only the print that the title itself leaves.
  if (alternatives.length > 0) sides.source.keys = source.keys.slice();
  for (const [start, end] of alternatives) sides.source.keys.fill(NO_KEY, start, end);
  followCourse(sides);
  matchSequences(sides);
  bridgeGaps(sides);
  for (const [stage, sizes] of (alternatives.length > 0 ? [...STAGES, STAGES[0]] : STAGES).entries()) {
    if (stage === STAGES.length) sides.source.keys = source.keys;
    for (const size of sizes) searchGaps(sides, size);
    slideSeams(sides);
    bridgeGaps(sides);
    dropStrays(sides);
  }
  orderTwins(sides);
  bridgeGaps(sides);
  return sides;
}
