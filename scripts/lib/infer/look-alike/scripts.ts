// Which scripts a font draws, going by its pictures alone.

import { memoize, remember } from "../../base/memo.ts";
import { ALPHABETS, COMMON } from "../../unicode/alphabets.ts";
import { nearestShapes, shapeScore } from "./likeness.ts";
import { coreTemplates } from "./shipped.ts";
import { sum } from "./statistics.ts";
import type { Subject } from "./subjects.ts";

/** From an alphabet's name to its part of the glyphs. */
export type Shares = Map<string, number>;

const MOST_GLYPHS = 150;
/** The likelihood of a glyph in no alphabet. Among thousands of templates one is always this near by accident. */
const UNEXPLAINED = Math.exp(1);
const WELL_EXPLAINED = Math.exp(4);
const [LEAST_SHAPE, MOST_TEMPLATES] = [-10, 6];

interface Observation {
  weight: number;
  /** For each alphabet, the likelihood of the glyph. */
  fits: Float64Array;
}

const fitsOf = remember((vector: Float32Array) =>
  memoize((alphabet: string) => {
    let best = 0;
    for (const template of nearestShapes(vector, coreTemplates(alphabet), LEAST_SHAPE, MOST_TEMPLATES)) {
      // The later a label, the rarer.
      best = Math.max(best, Math.exp(shapeScore(vector, template)) / (1 + template.label / 30));
    }
    return best;
  }),
);

/** The most frequent glyphs are tried in every alphabet; the others only if those that have done well so far fail. */
function observationsOf(subjects: readonly Subject[]): Observation[] {
  const stride = Math.ceil(subjects.length / MOST_GLYPHS);
  const sample = subjects.toSorted((a, b) => b.count - a.count).filter((_, at) => at < 60 || at % stride === 0);
  const likely = new Set([COMMON, "Latin"]);
  return sample.map((subject, rank) => {
    const fitOf = fitsOf(subject.vector);
    const first = ALPHABETS.map(({ name }) => (likely.has(name) ? fitOf(name) : undefined));
    const settled = rank >= 20 && first.some((fit = 0) => fit > WELL_EXPLAINED);
    const fits = Float64Array.from(first, (fit, at) => fit ?? (settled ? 0 : fitOf(ALPHABETS[at].name)));
    const best = Math.max(WELL_EXPLAINED, ...fits);
    for (const [at, { name }] of ALPHABETS.entries()) if (fits[at] > best / 3) likely.add(name);
    return { weight: 1 + Math.log(subject.count || 1) / 2, fits };
  });
}

/** The mixture of alphabets that explains the glyphs best, by expectation maximisation. `prior` holds pseudo-counts. */
function mixture(observations: readonly Observation[], prior: readonly number[]): Float64Array {
  let shares = new Float64Array(ALPHABETS.length).fill(1 / ALPHABETS.length);
  for (let round = 0; round < 25; round++) {
    const counts = Float64Array.from(prior);
    for (const { weight, fits } of observations) {
      let total = UNEXPLAINED;
      for (let at = 0; at < fits.length; at++) total += fits[at] * shares[at];
      for (let at = 0; at < fits.length; at++) counts[at] += (weight * fits[at] * shares[at]) / total;
    }
    // A sparsity penalty: small counts shrink, so that a few accidental matches do not keep an alphabet.
    const kept = counts.map((count) => (count * count) / (count + (round < 5 ? 0 : 1.5)));
    const total = sum(kept) || 1;
    shares = kept.map((count) => count / total);
  }
  return shares;
}

const IN_ANY_FONT = ALPHABETS.map(({ name }) => (name === COMMON || name === "Latin" ? 1 : 0));
/** An alphabet with a smaller part is left out, unless it is one that any font may hold. */
export const TRACE = 0.02;

/** The shares of the whole `document` are the prior for a font with few glyphs. */
export function recogniseScripts(subjects: readonly Subject[], document: Shares = new Map()): Shares {
  const around = ALPHABETS.map(({ name }) => document.get(name) ?? 0);
  const prior = around.map((share, at) => 6 * share + IN_ANY_FONT[at] / 2);
  const shares = mixture(observationsOf(subjects), prior).map((share, at) =>
    Math.max(share, around[at] / 3, TRACE * IN_ANY_FONT[at]),
  );
  return new Map(ALPHABETS.flatMap(({ name }, at) => (shares[at] >= TRACE ? [[name, shares[at]]] : [])));
}
