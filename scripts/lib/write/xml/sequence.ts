import { RUN, TOKEN } from "./keys.ts";
import { Gaps, link, type Sides } from "./sides.ts";
import { equalRun } from "./tiles.ts";

// Short items that repeat, with generated numbers or units between them, give no tile that could be told from its
// copies. Only their order can place them.

const FEWEST_ITEMS = 8;
/** Items times printed tokens. Comparing a gap takes that many steps. */
const MOST_STEPS = 4_000_000;
/** Printed keys for each of the source's, beyond which the gap's neighbours cannot be the items' own. */
const SPREAD = 10;
/** The share of the items that must be found in order for the order to be believed. */
const FOUND = 0.9;

function positions(breaks: Uint8Array, start: number, end: number, least: number): number[] {
  const found = [start];
  for (let at = start + 1; at < end; at++) if (breaks[at] >= least) found.push(at);
  return [...found, end];
}

/** Matches whole text nodes to runs of printed tokens, keeping their order, so that as many are found as can be. */
function matchInOrder(sides: Sides, items: number[], tokens: number[]): void {
  const { source, print } = sides;
  const width = tokens.length;
  /** The token after item `a` if it is printed from token `b` on, or else 0. */
  const tokenAfter = (a: number, b: number): number => {
    const length = items[a + 1] - items[a];
    if (equalRun(sides, items[a], tokens[b], 1, length) < length) return 0;
    let next = b + 1;
    while (tokens[next] < tokens[b] + length) next++;
    return tokens[next] === tokens[b] + length ? next : 0;
  };
  // The best score for the items from `a` on, in the tokens from `b` on. An item that ends its line or word counts more.
  const best = new Int32Array(items.length * width);
  for (let a = items.length - 2; a >= 0; a--) {
    for (let b = width - 2, at = a * width + b; b >= 0; b--, at--) {
      const next = tokenAfter(a, b);
      const taken = next && 2 + print.breaks[tokens[b]] + 2 * print.breaks[tokens[next]] + best[at + width + next - b];
      best[at] = Math.max(taken, best[at + 1], best[at + width]);
    }
  }
  const found: [item: number, token: number][] = [];
  for (let a = 0, b = 0; best[a * width + b] > 0; ) {
    const at = a * width + b;
    if (best[at] === best[at + width]) a++;
    else if (best[at] === best[at + 1]) b++;
    else {
      found.push([a, b]);
      b = tokenAfter(a++, b);
    }
  }
  if (found.length < FOUND * (items.length - 1)) return;
  for (const [a, b] of found) link(source, print, items[a], tokens[b], items[a + 1] - items[a]);
}

/** Places the items of each gap that holds many, in the print that lies between the same two matches. */
export function matchSequences(sides: Sides): void {
  const { source, print } = sides;
  const { starts, ends } = new Gaps(source);
  starts.forEach((start, gap) => {
    const end = ends[gap];
    const items = positions(source.breaks, start, end, RUN);
    const from = start > 0 ? source.partner[start - 1] + 1 : 0;
    const to = end < source.keys.length ? source.partner[end] : print.keys.length;
    if (items.length <= FEWEST_ITEMS || from >= to || to - from > SPREAD * (end - start)) return;
    const tokens = positions(print.breaks, from, to, TOKEN);
    if (items.length * tokens.length <= MOST_STEPS) matchInOrder(sides, items, tokens);
  });
}
