import { UNKNOWN } from "./fold.ts";
import { IN_TOKEN, RUN } from "./keys.ts";
import { FREE, Gaps, link, type Sides } from "./sides.ts";

/** Keys that may differ within a word, or stand for one unnamed glyph. */
const SLIP = 4;

function isPlain(key: number): boolean {
  return /[a-z\d]/.test(String.fromCharCode(key));
}

/** Whether the printed keys `j` to `jEnd` can be the source's `i` to `iEnd`, misread or spelt with other characters. */
function standsFor({ source, print }: Sides, i: number, iEnd: number, j: number, jEnd: number): boolean {
  const unknown = print.keys.subarray(j, jEnd).filter((key) => key === UNKNOWN).length;
  if (unknown > 0 && unknown * 2 >= jEnd - j) return iEnd - i <= (jEnd - j) * SLIP;
  if (iEnd - i === jEnd - j) {
    const equal = source.keys.subarray(i, iEnd).filter((key, n) => key === print.keys[j + n]).length;
    const inOneNode = source.breaks.subarray(i + 1, iEnd).every((strength) => strength < RUN);
    if (inOneNode && equal * 2 >= iEnd - i) return true;
  }
  if (iEnd - i > SLIP || jEnd - j > SLIP) return false;
  const inWord = (at: number, printed: number): boolean =>
    source.breaks[at] === IN_TOKEN && print.breaks[printed] === IN_TOKEN;
  if (source.breaks[i] === IN_TOKEN && source.breaks[iEnd] === IN_TOKEN) return true;
  // A sign may have another code in the PDF. A word or number that reads differently is another word.
  return inWord(i, j) || inWord(iEnd, jEnd) || (jEnd > j && !source.keys.subarray(i, iEnd).some(isPlain));
}

/** Matches a short gap in the source to the gap that lies between the same two tiles in print. */
export function bridgeGaps(sides: Sides): void {
  const { source, print } = sides;
  const gaps = new Gaps(source);
  gaps.starts.forEach((start, gap) => {
    const end = gaps.ends[gap];
    const from = start > 0 ? source.partner[start - 1] + 1 : 0;
    const to = end < source.keys.length ? source.partner[end] : print.keys.length;
    if (to <= from || to - from > (end - start + 1) * SLIP) return;
    if (print.partner.subarray(from, to).some((partner) => partner !== FREE)) return;
    const shorter = Math.min(end - start, to - from);
    let [head, tail] = [0, 0];
    while (head < shorter && source.keys[start + head] === print.keys[from + head]) head++;
    while (head + tail < shorter && source.keys[end - 1 - tail] === print.keys[to - 1 - tail]) tail++;
    const [i, iEnd, j, jEnd] = [start + head, end - tail, from + head, to - tail];
    if (!standsFor(sides, i, iEnd, j, jEnd)) return;
    link(source, print, start, from, head);
    link(source, print, iEnd, jEnd, tail);
    // Letters that print has nothing for go with their neighbour in the word.
    const neighbour = head > 0 ? j - 1 : j;
    for (let at = i; at < iEnd; at++) {
      source.partner[at] = jEnd > j ? j + Math.floor(((at - i) * (jEnd - j)) / (iEnd - i)) : neighbour;
    }
    if (iEnd > i) print.partner.fill(i, j, jEnd);
  });
}
