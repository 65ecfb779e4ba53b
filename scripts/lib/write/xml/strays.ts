import { bitsOf, DIGIT, fold, LETTER_BITS } from "./fold.ts";
import { BLOCK, IN_TOKEN, RUN } from "./keys.ts";
import { FREE, type Side, type Sides } from "./sides.ts";

// Unprinted source text and text that only the PDF has share words and phrases by accident. Such a match is short,
// and leaves most of the text round it unexplained.

/** Keys in a chain that is no accident. */
const SURE = 40;
/** Keys that either side may skip within a chain. */
const SLACK = 4;
/** Keys looked at on either side of a chain. */
const CONTEXT = 100;

interface Stretch {
  start: number;
  end: number;
}

/** The stretch round a chain that reaches to breaks of some strength, and the share of it that is matched. */
interface Context extends Stretch {
  matched: number;
}

function contextOf({ breaks, partner }: Side, from: number, to: number, strength: number): Context {
  let [start, end, matched] = [from, to, 0];
  while (breaks[start] < strength && from - start < CONTEXT) start--;
  while (breaks[end] < strength && end - to < CONTEXT) end++;
  for (let at = start; at < end; at++) if (partner[at] !== FREE) matched++;
  return { start, end, matched: matched / (end - start) };
}

/** Whether the matched text that comes before or after a stretch of the source is printed close to `j`. */
function hasNeighbour({ partner }: Side, { start, end }: Stretch, j: number): boolean {
  let [before, after] = [start - 1, end];
  while (partner[before] === FREE && start - before < CONTEXT) before--;
  while (partner[after] === FREE && after - end < CONTEXT) after++;
  return [before, after].some((at) => partner[at] >= 0 && Math.abs(partner[at] - j) < SURE + end - start);
}

function isStray({ source, print }: Sides, start: number, end: number): boolean {
  if (end - start >= SURE || bitsOf(source.keys, start, end) >= SURE * LETTER_BITS) return false;
  // Part of a number is another number.
  const cutsNumber = source.breaks[end] === IN_TOKEN && fold(source.keys[end]).kind === DIGIT;
  if (cutsNumber && source.partner[end] === FREE && end - start <= SLACK) return true;
  const node = contextOf(source, start, end, RUN);
  const [j, jEnd] = [source.partner[start], source.partner[end - 1] + 1];
  const line = contextOf(print, j, jEnd, BLOCK);
  // Words from the middle of a node, far from the rest of it, are believed only as a line that was read out of turn.
  const inner = start > node.start && end < node.end && (j > line.start || jEnd < line.end);
  if (inner && !hasNeighbour(source, { start, end }, j)) return true;
  if (line.matched >= 0.6) {
    // Print may keep just the start of a name or a cross-reference.
    const shortened = start === node.start && (source.breaks[start] === RUN || node.end - start < SURE);
    return node.matched < 0.5 && !shortened;
  }
  // A field of its own, such as a year or a keyword, may be printed in any company.
  const isField = source.breaks[node.start] === BLOCK && source.breaks[node.end] === BLOCK;
  return node.matched < 0.8 || !(isField || hasNeighbour(source, node, j));
}

/** Frees the chains of tiles within a text node that are likely to be accidents. */
export function dropStrays(sides: Sides): void {
  const { source, print } = sides;
  const { partner } = source;
  const strays: [number, number][] = [];
  for (let start = 0, end = 0; start < partner.length; start = Math.max(end, start + 1)) {
    if (partner[start] === FREE) continue;
    end = start + 1;
    for (let at = end; source.breaks[at] < RUN && at - end <= SLACK; at++) {
      if (partner[at] === FREE) continue;
      const step = partner[at] - partner[end - 1];
      if (step < 0 || step > SLACK + 1) break;
      end = at + 1;
    }
    if (isStray(sides, start, end)) strays.push([start, end]);
  }
  for (const [start, end] of strays) {
    for (let i = start; i < end; i++) sides.refused[i] = partner[i] + 1;
    partner.fill(FREE, start, end);
  }
  // A bridge may have matched several keys to one, so a printed key is free only if none of them is left.
  const owner = print.partner;
  for (let j = 0; j < owner.length; j++) if (owner[j] !== FREE && partner[owner[j]] === FREE) owner[j] = FREE;
  for (let i = 0; i < partner.length; i++) if (partner[i] !== FREE && owner[partner[i]] === FREE) owner[partner[i]] = i;
}
