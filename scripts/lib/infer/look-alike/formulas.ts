// Whether a font is one of mathematical symbols. In such a font a bar is a minus sign, and `≈` is no rarer than a comma.
import { COMMON } from "../../unicode/alphabets.ts";
import type { Label } from "./alphabets.ts";
import type { Candidate, Match } from "./match.ts";
import { sum } from "./statistics.ts";

const PRIOR_LOG_ODDS = -1;
/** The most that one glyph adds to the log odds, or takes from them. */
const MOST_EVIDENCE = 2.5;
/** Letters, beside their frequency in prose: formulas have Latin and Greek ones, and next to no others. */
const LETTERS_IN_FORMULAS: Record<string, number | undefined> = { Latin: 0.5, Greek: 0.5 };
const OTHER_LETTERS = 0.01;

function frequencyInFormulas({ alphabet, label }: Candidate): number {
  if (alphabet === COMMON) return label.inFormulas ?? label.frequency;
  return label.frequency * (LETTERS_IN_FORMULAS[alphabet] ?? OTHER_LETTERS);
}

function evidenceOf({ candidates }: Match): number {
  // A bar is what the other glyphs have to decide.
  if (candidates.length === 0 || /^[\p{Pd}−_¯]$/u.test(candidates[0].label.text)) return 0;
  const likelihood = (frequencyOf: (candidate: Candidate) => number): number =>
    sum(candidates.map((candidate) => Math.exp(candidate.likeness) * frequencyOf(candidate)));
  const ratio = likelihood(frequencyInFormulas) / likelihood(({ label }) => label.frequency);
  return Math.max(-MOST_EVIDENCE, Math.min(MOST_EVIDENCE, Math.log(ratio) || 0));
}

/** The probability that the font with these glyphs sets formulas and not prose. */
export function formulaProbability(matches: readonly Match[]): number {
  return 1 / (1 + Math.exp(-PRIOR_LOG_ODDS - sum(matches.map(evidenceOf))));
}

/** A label's frequency in a font that sets formulas with this probability: the weighted geometric mean of its two. */
export function frequencyIn({ frequency, inFormulas = frequency }: Label, formulas: number): number {
  return frequency * (inFormulas / frequency) ** formulas;
}
