// How often a font's claims are wrong. Either nearly all are right, or the producer or the font is at fault and many are not.

import type { Standing } from "../claims/claims.ts";
import type { Ballot } from "./ballots.ts";

/** Rates of wrong claims in a font that is not sound: a few slips, Word's pairs, a shuffled map, a legacy font. */
const RATES = [0.04, 0.2, 0.5, 0.97];

/** The rate in a sound font, and the probabilities of that and of each of RATES before any glyph is looked at. */
const PRIORS: Record<Standing, { sound: number; probabilities: number[] }> = {
  simple: { sound: 2e-5, probabilities: [0.999, 2e-4, 2e-4, 2e-4, 4e-4] },
  complex: { sound: 3e-3, probabilities: [0.85, 0.1, 0.04, 0.008, 0.002] },
  suspect: { sound: 3e-3, probabilities: [0.03, 0.12, 0.45, 0.2, 0.2] },
};

/** How much likelier the other evidence makes the claim than it was before. */
function corroboration({ claimed, candidates, other }: Ballot): number {
  if (!claimed) return 1;
  const rivals = candidates.reduce((sum, { score }) => sum + Math.exp(score - claimed.score), 0);
  return 1 / (rivals + Math.exp(other.score - claimed.score)) / claimed.prior;
}

/** The posterior mean of the font's rate of wrong claims, over the mixture of RATES. */
export function estimateErrorRate(standing: Standing, ballots: readonly Ballot[]): number {
  const { sound, probabilities } = PRIORS[standing];
  const rates = [sound, ...RATES];
  const ratios = ballots.filter(({ claimed }) => claimed).map(corroboration);
  // One glyph refuted beyond doubt is a slip, and no proof against the rest.
  const scores = rates.map((rate, at) =>
    ratios.reduce(
      (sum, ratio) => sum + Math.log((1 - rate) * Math.max(ratio, 0.01) + rate),
      Math.log(probabilities[at]),
    ),
  );
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  return odds.reduce((sum, each, at) => sum + each * rates[at], 0) / odds.reduce((sum, each) => sum + each);
}
