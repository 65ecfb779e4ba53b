import { UNKNOWN } from "./fold.ts";
import { IN_TOKEN, RUN } from "./keys.ts";
import { FREE, Gaps, type Sides } from "./sides.ts";

/** Keys that may differ within a word, or stand for one unnamed glyph. */
const SLIP = 4;
/** Keys in the longest gap that is bridged. Comparing a gap takes quadratic time. */
const WIDEST = 80;

/** The source's keys `i` to `iEnd`, and the printed keys `j` to `jEnd` that lie between the same two matches. */
interface Gap {
  i: number;
  iEnd: number;
  j: number;
  jEnd: number;
}

/** What is left of a gap between the keys of a longest common subsequence, and the number of those keys. */
function differences({ source, print }: Sides, { i, iEnd, j, jEnd }: Gap): { parts: Gap[]; common: number } {
  const width = jEnd - j + 1;
  const lengths = new Uint8Array((iEnd - i + 1) * width);
  for (let a = iEnd - 1; a >= i; a--) {
    for (let b = jEnd - 1, at = (a - i) * width + b - j; b >= j; b--, at--) {
      const equal = source.keys[a] === print.keys[b];
      lengths[at] = equal ? lengths[at + width + 1] + 1 : Math.max(lengths[at + width], lengths[at + 1]);
    }
  }
  const parts = [{ i, iEnd, j, jEnd }];
  for (let a = i, b = j; a < iEnd && b < jEnd; ) {
    const at = (a - i) * width + b - j;
    if (source.keys[a] === print.keys[b]) {
      Object.assign(parts[parts.length - 1], { iEnd: a, jEnd: b });
      parts.push({ i: ++a, iEnd, j: ++b, jEnd });
    } else if (lengths[at + width] >= lengths[at + 1]) a++;
    else b++;
  }
  return { parts, common: lengths[0] };
}

/** Whether the printed keys can be the source's, misread or spelt with other characters. */
function standsFor({ source, print }: Sides, { i, iEnd, j, jEnd }: Gap, common: number): boolean {
  const [written, printed] = [iEnd - i, jEnd - j];
  const [cutBefore, cutAfter] = [i, iEnd].map((at) => source.breaks[at] === IN_TOKEN);
  if (printed === 0) return cutBefore && cutAfter && written <= SLIP;
  const unknown = print.keys.subarray(j, jEnd).filter((key) => key === UNKNOWN).length;
  if (unknown * 2 >= printed) return written <= printed * SLIP;
  const inOneNode = source.breaks.subarray(i + 1, iEnd).every((strength) => strength < RUN);
  const wholeNode = source.breaks[i] >= RUN && source.breaks[iEnd] >= RUN;
  if (inOneNode && !wholeNode && (common + unknown) * 2 >= Math.max(written, printed, SLIP)) return true;
  if (written > SLIP || printed > SLIP) return false;
  if (cutBefore && (cutAfter || print.breaks[j] === IN_TOKEN)) return true;
  if (cutAfter && print.breaks[jEnd] === IN_TOKEN) return true;
  // A sign may have another code in the PDF. A word or number that reads differently is another word.
  return !/[a-z\d]/.test(String.fromCharCode(...source.keys.subarray(i, iEnd)));
}

/** Shares the printed keys of a difference evenly among the source's. If there are none, a neighbour in the node serves. */
function spread({ source, print }: Sides, { i, iEnd, j, jEnd }: Gap): void {
  const neighbour = source.breaks[i] < RUN ? j - 1 : source.breaks[iEnd] < RUN ? j : FREE;
  if (jEnd === j && source.breaks.subarray(i + 1, iEnd).some((strength) => strength >= RUN)) return;
  for (let at = i; at < iEnd; at++) {
    source.partner[at] = jEnd > j ? j + Math.floor(((at - i) * (jEnd - j)) / (iEnd - i)) : neighbour;
  }
  if (iEnd > i) print.partner.fill(i, j, jEnd);
}

function bridge(sides: Sides, gap: Gap): void {
  const { source, print } = sides;
  const [written, printed] = [gap.iEnd - gap.i, gap.jEnd - gap.j];
  if (printed < 0 || printed > (written + 1) * SLIP || Math.max(written, printed) > WIDEST) return;
  if (print.partner.subarray(gap.j, gap.jEnd).some((partner) => partner !== FREE)) return;
  const { parts, common } = differences(sides, gap);
  if (!standsFor(sides, gap, common)) return;
  for (const part of parts.slice(1)) {
    source.partner[part.i - 1] = part.j - 1;
    print.partner[part.j - 1] = part.i - 1;
  }
  for (const part of parts) spread(sides, part);
}

/** Matches each gap in the source to the gap that lies between the same two matches in print, if they are alike. */
export function bridgeGaps(sides: Sides): void {
  const { source, print } = sides;
  const { starts, ends } = new Gaps(source);
  starts.forEach((i, index) => {
    const iEnd = ends[index];
    const j = i > 0 ? source.partner[i - 1] + 1 : 0;
    bridge(sides, { i, iEnd, j, jEnd: iEnd < source.keys.length ? source.partner[iEnd] : print.keys.length });
  });
}
