import { FREE, type Side, type Sides } from "./sides.ts";

/** How much of each text was found in the other. Spaces and combining marks are not counted. */
export interface Coverage {
  /** Per cent of the source text that lies in a span. */
  source: number;
  /** Per cent of the PDF's text that a span accounts for. */
  pdf: number;
  /** False when the two files do not seem to belong together. One may well be just a part of the other. */
  related: boolean;
}

/** Keys in a row that make a passage. Any two texts in one language share shorter phrases. */
const PASSAGE = 32;
/** The share of the shorter text that lies in common passages when the two are the same work. */
const RELATED = 0.2;
/** Per cent of a source of short items, which has no passages, that shows it to be the same work. */
const NEARLY_ALL = 90;

function percentMatched({ partner }: Side): number {
  let matched = 0;
  for (let at = 0; at < partner.length; at++) if (partner[at] !== FREE) matched++;
  return matched && Math.floor((1000 * matched) / partner.length) / 10;
}

/** Keys that are matched in runs of at least `least`, a hyphen or the like apart. */
function keysInPassages({ partner }: Side, least: number): number {
  let total = 0;
  for (let start = 0, end = 1; start < partner.length; start = end++) {
    if (partner[start] === FREE) continue;
    while (end < partner.length && partner[end] !== FREE && Math.abs(partner[end] - partner[end - 1]) <= 3) end++;
    if (end - start >= least) total += end - start;
  }
  return total;
}

export function measureCoverage({ source, print }: Sides): Coverage {
  const shorter = Math.min(source.keys.length, print.keys.length);
  const inPassages = shorter > 0 && keysInPassages(source, Math.min(PASSAGE, shorter / 4)) >= RELATED * shorter;
  const found = percentMatched(source);
  return { source: found, pdf: percentMatched(print), related: inPassages || found >= NEARLY_ALL };
}

export function describeCoverage({ source, pdf }: Coverage): string {
  return `${source}% of the source text was found in the PDF, covering ${pdf}% of the PDF's text`;
}
