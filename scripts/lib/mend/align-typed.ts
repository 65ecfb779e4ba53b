// Which typed words stand for which drawn words, when a person types several at once.

import { UNKNOWN_TEXT } from "../maps/types.ts";

/** Some neighbouring drawn words and the typed words that they read as, each as a range. */
export interface Group {
  drawn: [start: number, end: number];
  typed: [start: number, end: number];
}

/** How many drawn and typed words one step of the alignment may take. */
const STEPS = [
  [1, 1],
  [1, 0],
  ...[2, 3, 4, 5].flatMap((count) => [
    [1, count],
    [count, 1],
  ]),
];
/** In edits, for each word break that is added or dropped. */
const BREAK = 1;
/** A group with no more edits than this for each letter shows where its neighbours end. */
const ALIKE = 0.3;
const MOST_WORDS = 80;

/** Levenshtein's distance, in which an unknown glyph is half a match for any letter. */
function distance(read: string, typed: string): number {
  let row = Array.from({ length: typed.length + 1 }, (_, at) => at);
  for (let from = 0; from < read.length; from++) {
    const next = [from + 1];
    const mismatch = read[from] === UNKNOWN_TEXT ? 0.5 : 1;
    for (let to = 0; to < typed.length; to++)
      next.push(Math.min(row[to + 1] + 1, next[to] + 1, row[to] + (read[from] === typed[to] ? 0 : mismatch)));
    row = next;
  }
  return row[typed.length];
}

interface Path {
  cost: number;
  last?: Group & { isAlike: boolean };
  before?: Path;
}

function cheapestPath(drawn: readonly string[], typed: readonly string[]): Path | undefined {
  const best: (Path | undefined)[][] = Array.from({ length: drawn.length + 1 }, () => []);
  best[0][0] = { cost: 0 };
  for (let d = 0; d < drawn.length; d++) {
    for (const [t, before] of best[d].entries()) {
      for (const [takeDrawn, takeTyped] of before ? STEPS : []) {
        const [dEnd, tEnd] = [d + takeDrawn, t + takeTyped];
        if (!before || dEnd > drawn.length || tEnd > typed.length) continue;
        const text = typed.slice(t, tEnd).join("");
        const edits = distance(drawn.slice(d, dEnd).join(""), text);
        const cost = before.cost + edits + BREAK * Math.abs(takeDrawn - takeTyped);
        const last: Path["last"] = {
          drawn: [d, dEnd],
          typed: [t, tEnd],
          isAlike: text !== "" && edits <= ALIKE * text.length,
        };
        if (cost < (best[dEnd][tEnd]?.cost ?? Infinity)) best[dEnd][tEnd] = { cost, last, before };
      }
    }
  }
  return best[drawn.length][typed.length];
}

/** Both lists are in the same order. Where the parting between two groups would be a guess, they stay one. */
export function alignTyped(drawn: readonly string[], typed: readonly string[]): Group[] {
  const steps: NonNullable<Path["last"]>[] = [];
  const isLong = Math.max(drawn.length, typed.length) > MOST_WORDS;
  for (let path = isLong ? undefined : cheapestPath(drawn, typed); path?.last; path = path.before)
    steps.unshift(path.last);
  if (steps.length === 0) return [{ drawn: [0, drawn.length], typed: [0, typed.length] }];
  if (steps.length === drawn.length && steps.every(({ typed: [start, end] }) => end - start === 1)) return steps;
  const groups: Group[] = [];
  for (const [at, step] of steps.entries()) {
    const open = at > 0 && !step.isAlike && !steps[at - 1].isAlike ? groups.pop() : undefined;
    groups.push({ drawn: [(open ?? step).drawn[0], step.drawn[1]], typed: [(open ?? step).typed[0], step.typed[1]] });
  }
  return groups;
}
