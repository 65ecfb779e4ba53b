// Which scripts a font draws, going by its pictures alone.
import { ALPHABETS, COMMON } from "./alphabets.ts";
import { coreTemplates } from "./library.ts";
import { shapeScore } from "./likeness.ts";
import { sum } from "./statistics.ts";
import type { Subject } from "./subjects.ts";

/** From an alphabet's name to its part of the glyphs. */
export type Shares = Map<string, number>;

const MOST_GLYPHS = 150;
/** Among some thousand shapes, one is like anything; an alphabet must do better than this to explain a glyph. */
const UNEXPLAINED = Math.exp(1);

interface Row {
  weight: number;
  /** For each alphabet, the likelihood of the glyph. */
  fits: number[];
}

function rowsOf(subjects: readonly Subject[]): Row[] {
  const stride = Math.ceil(subjects.length / MOST_GLYPHS);
  const sample = subjects.toSorted((a, b) => b.count - a.count).filter((_, at) => at < 60 || at % stride === 0);
  return sample.map((subject) => ({
    weight: 1 + Math.log(subject.count || 1) / 2,
    fits: ALPHABETS.map(({ name }) => {
      let best = 0;
      for (const template of coreTemplates(name)) {
        best = Math.max(best, (Math.exp(shapeScore(subject, template)) * 30) / (30 + template.label));
      }
      return best;
    }),
  }));
}

/** The mixture of alphabets that explains the rows best, by expectation and maximisation. `prior` adds made-up rows. */
function mixture(rows: readonly Row[], prior: readonly number[]): number[] {
  let shares = ALPHABETS.map(() => 1 / ALPHABETS.length);
  for (let round = 0; round < 25; round++) {
    const counts = [...prior];
    for (const { weight, fits } of rows) {
      const total = UNEXPLAINED + sum(fits.map((fit, at) => fit * shares[at]));
      for (const [at, fit] of fits.entries()) counts[at] += (weight * fit * shares[at]) / total;
    }
    // Each alphabet pays for being there, so that a few chance likenesses do not keep it.
    const kept = counts.map((count) => (count * count) / (count + (round < 5 ? 0 : 1.5)));
    const total = sum(kept) || 1;
    shares = kept.map((count) => count / total);
  }
  return shares;
}

/** For each font. One with few glyphs takes after the others of its document. */
export function recogniseScripts(fonts: readonly (readonly Subject[])[]): Shares[] {
  const rows = fonts.map(rowsOf);
  const everywhere = ALPHABETS.map(({ name }) => (name === COMMON || name === "Latin" ? 1 : 0));
  const document = mixture(rows.flat(), everywhere);
  const prior = document.map((share, at) => 6 * share + everywhere[at] / 2);
  return rows.map((own) => {
    const shares = mixture(own, prior).map((share, at) => Math.max(share, 0.02 * everywhere[at]));
    return new Map(ALPHABETS.flatMap(({ name }, at) => (shares[at] >= 0.02 ? [[name, shares[at]]] : [])));
  });
}
