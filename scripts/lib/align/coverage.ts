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

/** Per cent of one text or the other that is found when they are the same work. */
const RELATED = 40;

function percentMatched({ partner }: Side): number {
  let matched = 0;
  for (let at = 0; at < partner.length; at++) if (partner[at] !== FREE) matched++;
  return matched && Math.floor((1000 * matched) / partner.length) / 10;
}

export function measureCoverage(sides: Sides): Coverage {
  const [source, pdf] = [percentMatched(sides.source), percentMatched(sides.print)];
  return { source, pdf, related: Math.max(source, pdf) >= RELATED };
}

export function describeCoverage({ source, pdf }: Coverage): string {
  return `${source}% of the source text was found in the PDF, covering ${pdf}% of the PDF's text`;
}
