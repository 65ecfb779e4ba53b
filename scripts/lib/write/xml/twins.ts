import { BLOCK } from "./keys.ts";
import { FREE, link, type Side, type Sides } from "./sides.ts";
import { LONG } from "./tiles.ts";

// Blocks that read the same and have all moved, as floats do, have no neighbours to tell them apart. Print seldom
// changes their order.

/** Printed keys that a label or a running head can put between two neighbours. */
const NEAR = 40;

/** Whether a block was found whole, but beside neither the text before it nor the text after it. */
function hasMoved({ partner }: Side, start: number, end: number): boolean {
  const adjoins = (at: number): boolean =>
    partner[at - 1] >= 0 && partner[at] > partner[at - 1] && partner[at] - partner[at - 1] <= NEAR;
  return !adjoins(start) && !adjoins(end) && !partner.subarray(start, end).includes(FREE);
}

/** Gives equal blocks that have moved their places in print in the source's order. */
export function orderTwins({ source, print }: Sides): void {
  const twins = new Map<string, { length: number; starts: number[] }>();
  for (let start = 0, end = 0; start < source.keys.length; start = end) {
    end = source.breaks.indexOf(BLOCK, start + 1);
    if (end - start < LONG || !hasMoved(source, start, end)) continue;
    const text = source.keys.subarray(start, end).join();
    if (!twins.get(text)?.starts.push(start)) twins.set(text, { length: end - start, starts: [start] });
  }
  for (const { length, starts } of twins.values()) {
    // Key by key, since one block may have taken its start from one copy and its end from another.
    for (let n = 0; n < length && starts.length > 1; n++) {
      const places = starts.map((start) => source.partner[start + n]).sort((a, b) => a - b);
      for (const [index, start] of starts.entries()) link(source, print, start + n, places[index], 1);
    }
  }
}
