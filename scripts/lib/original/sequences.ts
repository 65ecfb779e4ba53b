// Texts for glyphs whose meaning depends on a neighbour.
import type { Proposal } from "../evidence/types.ts";
import { scriptOf, ZWJ, ZWNJ } from "../script/scripts.ts";
import { joinPieces } from "../script/visual.ts";
import type { Survey } from "../survey/types.ts";
import type { Options } from "./prior.ts";
import { holds, type Run, type Sequence, type Trial, UNGRAMMATICAL } from "./runs.ts";

/** New texts for the glyphs of a run from `at` on. */
interface Change {
  at: number;
  texts: string[];
  cost: number;
}

/** How many glyphs before and after a change go into its sequence; the fewest that do no harm. */
const MARGINS = [
  [[0, 0]],
  [
    [0, 1],
    [1, 0],
  ],
  [
    [1, 1],
    [0, 2],
    [2, 0],
  ],
];
// Costs, as in `Candidate`.
const JOINER = 1;
const EXCHANGE = 8;

/** Runs shaped in all. A font or shaper that is not quite ours gives faults that nothing mends. */
const MOST_TRIALS = 6000;
const MOST_RUNS_CHECKED = 24;
const CONFIDENCE = 0.98;

function changesAt(run: Run, at: number, trial: Trial, options: Options): Change[] {
  const [current, next] = [trial.texts.get(run[at]) ?? "", trial.texts.get(run[at + 1])];
  const candidates = options.get(run[at]) ?? [];
  const changes = candidates
    .filter(({ text }) => text !== current)
    .map(({ text, cost }) => ({ at, texts: [text], cost: cost - candidates[0].cost }));
  const virama = scriptOf(current)?.virama;
  if (virama && current.endsWith(virama)) {
    // A joiner that the author typed shows only in the form of a dead consonant, or in a ligature that is not there.
    for (const joiner of [ZWNJ, ZWJ]) changes.push({ at, texts: [current + joiner], cost: JOINER });
    // Under the first Indic specification, a virama may be left before a form that it was typed after.
    if (next) changes.push({ at, texts: [next, current], cost: EXCHANGE });
  }
  return changes;
}

class Mender {
  private readonly survey: Survey;
  private readonly trial: Trial;
  private readonly runs: readonly Run[];
  private readonly refused = new Set<string>();
  budget = MOST_TRIALS;

  constructor(survey: Survey, trial: Trial, runs: readonly Run[]) {
    this.survey = survey;
    this.trial = trial;
    this.runs = runs;
  }

  /** Adds the shortest sequence that makes the change, lessens the run's faults and adds to those of no other run. */
  mend(run: Run, change: Change, faults: number): boolean {
    for (const margins of MARGINS) {
      const [best] = margins
        .flatMap(([before, after]) => this.tryOut(run, change, before, after, faults) ?? [])
        .sort((a, b) => b.gain - a.gain);
      if (!best) continue;
      this.trial.sequences = best.extended;
      return true;
    }
    return false;
  }

  private tryOut(
    run: Run,
    { at, texts }: Change,
    before: number,
    after: number,
    faults: number,
  ): { extended: Sequence[]; gain: number } | undefined {
    const { trial } = this;
    const [start, end] = [at - before, at + texts.length + after];
    if (start < 0 || end > run.length || end - start < 2 || this.budget <= 0) return undefined;
    const glyphs = run.slice(start, end);
    const text = joinPieces(glyphs.map((glyph, i) => texts[i - before] ?? trial.texts.get(glyph) ?? ""));
    const key = `${glyphs} ${text}`;
    const oneFont = new Set(glyphs.map((glyph) => this.survey.glyphs[glyph].font)).size === 1;
    if (!oneFont || this.refused.has(key) || trial.sequences.some((each) => `${each.glyphs}` === `${glyphs}`))
      return undefined;
    const extended = [...trial.sequences, { glyphs, text }].sort((a, b) => b.glyphs.length - a.glyphs.length);
    if (this.faults(run, extended) >= faults) return undefined;
    const others = this.runs.filter((other) => holds(other, glyphs)).slice(0, MOST_RUNS_CHECKED);
    const gains = others.map((other) => this.faults(other, trial.sequences) - this.faults(other, extended));
    if (gains.every((gain) => gain >= 0)) return { extended, gain: gains.reduce((sum, gain) => sum + gain, 0) };
    this.refused.add(key);
    return undefined;
  }

  private faults(run: Run, sequences: Sequence[]): number {
    this.budget--;
    return this.trial.faults(run, sequences).length;
  }
}

/** Tries other readings of the glyphs at each fault of the `failing` runs, and keeps those that shaping bears out. */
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
    const near = (at: number): boolean => faults.some((fault) => fault === UNGRAMMATICAL || Math.abs(fault - at) <= 1);
    const changes = [...run.keys()].filter(near).flatMap((at) => changesAt(run, at, trial, options));
    // An author's odd spelling stands, unless the very same glyphs have a regular one: a joiner would only disguise it.
    const allowed = faults[0] === UNGRAMMATICAL ? changes.filter(({ cost }) => cost !== JOINER) : changes;
    return allowed.sort((a, b) => a.cost - b.cost).some((change) => mender.mend(run, change, faults.length));
  };
  for (const run of failing.toSorted((a, b) => a.length - b.length)) while (mender.budget > 0 && mendOnce(run));
  return trial.sequences.map(({ glyphs, text }) => ({ glyphs: [...glyphs], text, confidence: CONFIDENCE }));
}
