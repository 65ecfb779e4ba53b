// Texts for glyphs whose meaning depends on a neighbour.

import type { Proposal } from "../evidence/types.ts";
import { hasRightToLeft } from "../script/bidi.ts";
import { scriptOf, ZWJ, ZWNJ } from "../script/scripts.ts";
import { joinPieces } from "../script/visual.ts";
import type { Survey } from "../survey/types.ts";
import type { Options } from "./prior.ts";
import { indexOfSequence, type Run, type Trial } from "./runs.ts";

/** Where the glyphs of a sequence lie around the one that is read anew. */
const WINDOWS = [
  [0, 1],
  [-1, 0],
  [-1, 1],
  [0, 2],
  [-2, 0],
];
const MOST_RUNS_MENDED = 300;
const MOST_FAULTS_IN_RUN = 12;
const MOST_RUNS_CHECKED = 24;
const CONFIDENCE = 0.98;

/** A joiner that the author typed shows only in the form of a dead consonant, or in a ligature that is not there. */
function withJoiners(text: string): string[] {
  const virama = scriptOf(text)?.virama;
  return virama && text.endsWith(virama) ? [text + ZWNJ, text + ZWJ] : [];
}

class Mender {
  private readonly survey: Survey;
  private readonly trial: Trial;
  private readonly runs: readonly Run[];
  private readonly refused = new Set<string>();

  constructor(survey: Survey, trial: Trial, runs: readonly Run[]) {
    this.survey = survey;
    this.trial = trial;
    this.runs = runs;
  }

  /** Reads the glyph at `at` as `text`, together with the fewest neighbours for which that harms no other run. */
  mend(run: Run, at: number, text: string, faults: number): boolean {
    const { trial } = this;
    const fontOf = (glyph: number): number => this.survey.glyphs[glyph].font;
    for (const [before, after] of WINDOWS) {
      if (at + before < 0 || at + after >= run.length) continue;
      const glyphs = run.slice(at + before, at + after + 1);
      if (glyphs.some((glyph) => fontOf(glyph) !== fontOf(run[at]))) continue;
      const pieces = glyphs.map((glyph, i) => (i === -before ? text : (trial.texts.get(glyph) ?? "")));
      const sequence = { glyphs, text: joinPieces(pieces) };
      const key = `${glyphs} ${sequence.text}`;
      if (this.refused.has(key) || trial.sequences.some((each) => `${each.glyphs}` === `${glyphs}`)) continue;
      const without = trial.sequences;
      const extended = [...without, sequence].sort((a, b) => b.glyphs.length - a.glyphs.length);
      const faultsWith = (sequences: Trial["sequences"], other: Run): number => {
        trial.sequences = sequences;
        return trial.faults(other).length;
      };
      const helps = faultsWith(extended, run) < faults;
      const others = helps
        ? this.runs.filter((other) => indexOfSequence(other, glyphs) >= 0).slice(0, MOST_RUNS_CHECKED)
        : [];
      const harmless = others.every((other) => faultsWith(extended, other) <= faultsWith(without, other));
      trial.sequences = helps && harmless ? extended : without;
      if (!helps || harmless) return helps;
      this.refused.add(key);
    }
    return false;
  }
}

/** Tries the other readings of the glyphs at each fault of the `failing` runs, and keeps those that shaping bears out. */
export function findSequences(
  survey: Survey,
  trial: Trial,
  options: Options,
  failing: readonly Run[],
  all: readonly Run[],
): Proposal[] {
  const mender = new Mender(survey, trial, all);
  const mendOnce = (run: Run): boolean => {
    const faults = trial.faults(run);
    const places = new Set([...faults, ...faults.flatMap((at) => [at - 1, at + 1])].filter((at) => at in run));
    const changes = [...places].flatMap((at) => {
      const current = trial.texts.get(run[at]) ?? "";
      const candidates = options.get(run[at]) ?? [];
      const joined = hasRightToLeft(current)
        ? []
        : withJoiners(current).map((text) => ({ text, cost: candidates[0].cost + 1 }));
      return [...candidates, ...joined]
        .filter(({ text }) => text !== current)
        .map(({ text, cost }) => ({ at, text, cost: cost - candidates[0].cost }));
    });
    changes.sort((a, b) => a.cost - b.cost);
    return (
      faults.length <= MOST_FAULTS_IN_RUN && changes.some(({ at, text }) => mender.mend(run, at, text, faults.length))
    );
  };
  for (const run of failing.slice(0, MOST_RUNS_MENDED)) while (mendOnce(run));
  return trial.sequences.map(({ glyphs, text }) => ({ glyphs: [...glyphs], text, confidence: CONFIDENCE }));
}
