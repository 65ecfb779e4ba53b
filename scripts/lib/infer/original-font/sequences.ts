// Texts for glyphs whose meaning depends on a neighbour.

import type { Survey } from "../../read/survey/types.ts";
import { scriptOf, ZWJ, ZWNJ } from "../../unicode/scripts.ts";
import { joinPieces } from "../../unicode/visual.ts";
import type { Proposal } from "../types.ts";
import { cheaperFirst } from "./forms.ts";
import type { FormsByGlyph } from "./prior.ts";
import { type GlyphRun, holds, isNear, type Sequence, type Trial, UNGRAMMATICAL } from "./runs.ts";

/** New texts for the glyphs of a run from `at` on; undefined leaves one as it is. */
interface Change {
  at: number;
  texts: (string | undefined)[];
  cost: number;
}

/** How many glyphs before and after a change go into its sequence; the fewest that do no harm. */
const MARGINS = ["00", "01 10", "11 02 20"].map((level) => level.split(" ").map((pair) => [...pair].map(Number)));

// Costs, as in `Form`.
const JOINER = 1;
const EXCHANGE = 8;
const SECOND_CHANGE = 3;

/** Runs shaped in all. A font or shaper that is not quite ours gives faults that nothing mends. */
const MOST_TRIALS = 8000;
const MOST_CHANGES_AT_FAULT = 150;
const MOST_RUNS_CHECKED = 24;
const CONFIDENCE = 0.997;

/** Some fonts draw a conjunct as another one and a stroke, so that two glyphs change their meaning together. */
function withPairs(changes: Change[]): Change[] {
  const singles = changes
    .filter(({ texts }) => texts.length === 1)
    .sort(cheaperFirst)
    .slice(0, MOST_CHANGES_AT_FAULT / 3);
  const pairs = singles.flatMap((first) =>
    singles
      .filter(({ at }) => at > first.at && at <= first.at + 2)
      .map((second) => ({
        at: first.at,
        texts: [...first.texts, ...new Array(second.at - first.at - 1).fill(undefined), ...second.texts],
        cost: first.cost + second.cost + SECOND_CHANGE,
      })),
  );
  return [...changes, ...pairs].sort(cheaperFirst).slice(0, MOST_CHANGES_AT_FAULT);
}

class SequenceFinder {
  private readonly survey: Survey;
  private readonly trial: Trial;
  private readonly options: FormsByGlyph;
  private readonly runs: readonly GlyphRun[];
  /** The stretches of glyphs around faults that nothing mended. */
  private readonly hopeless = new Set<string>();
  private budget = MOST_TRIALS;

  constructor(survey: Survey, trial: Trial, options: FormsByGlyph, runs: readonly GlyphRun[]) {
    this.survey = survey;
    this.trial = trial;
    this.options = options;
    this.runs = runs;
  }

  /** Returns true if one of the run's faults was mended. */
  mendOnce(run: GlyphRun): boolean {
    const faults = this.faults(run, this.trial.sequences);
    // The first of each group of neighbouring faults speaks for the group.
    for (const fault of faults.filter((at, i) => i === 0 || at > faults[i - 1] + 1)) {
      const spelling = fault === UNGRAMMATICAL;
      const places = [...run.keys()].filter((at) => spelling || (at >= fault - 1 && at <= fault + 3));
      const key = String(places.map((at) => run[at]));
      if (this.hopeless.has(key) || this.budget <= 0) continue;
      const singles = places.flatMap((at) => this.changesAt(run, at));
      // An author's odd spelling stands, unless the very same glyphs have a regular one: a joiner would only disguise it.
      const changes = spelling ? singles.filter(({ cost }) => cost !== JOINER).sort(cheaperFirst) : withPairs(singles);
      const cures = (sequences: Sequence[]): boolean => {
        const left = this.faults(run, sequences);
        return left.length < faults.length && !left.some((at) => (at === UNGRAMMATICAL ? spelling : isNear(at, fault)));
      };
      if (changes.slice(0, MOST_CHANGES_AT_FAULT).some((change) => this.adopt(run, change, cures))) return true;
      this.hopeless.add(key);
    }
    return false;
  }

  private changesAt(run: GlyphRun, at: number): Change[] {
    const [current = "", next] = [this.trial.texts.get(run[at]), this.trial.texts.get(run[at + 1])];
    const candidates = this.options.get(run[at]) ?? [];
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

  private sequenceOf(run: GlyphRun, { at, texts }: Change, before: number, after: number): Sequence {
    const start = Math.max(0, at - before);
    const glyphs = run.slice(start, at + texts.length + after);
    return {
      glyphs,
      text: joinPieces(glyphs.map((glyph, i) => texts[start + i - at] ?? this.trial.texts.get(glyph) ?? "")),
    };
  }

  private extended(sequence: Sequence): Sequence[] {
    return [...this.trial.sequences, sequence].sort((a, b) => b.glyphs.length - a.glyphs.length);
  }

  /** Adds the shortest sequence that makes the change, cures the fault, and adds to the faults of no other run. */
  private adopt(run: GlyphRun, change: Change, cures: (sequences: Sequence[]) => boolean): boolean {
    const exchanges = change.cost === EXCHANGE;
    if (!cures(this.extended(this.sequenceOf(run, change, 0, Number(exchanges))))) return false;
    for (const margins of MARGINS) {
      const [best] = margins
        .map(([before, after]) => this.sequenceOf(run, change, before, after))
        .filter((sequence) => this.canBeKey(sequence.glyphs) && cures(this.extended(sequence)))
        .map((sequence) => ({ sequence, gain: this.gainOf(sequence) }))
        .sort((a, b) => b.gain - a.gain);
      if (!best || best.gain < 0) continue;
      this.trial.sequences = this.extended(best.sequence);
      return true;
    }
    return false;
  }

  private canBeKey(glyphs: GlyphRun): boolean {
    const oneFont = new Set(glyphs.map((glyph) => this.survey.glyphs[glyph].font)).size === 1;
    return glyphs.length > 1 && oneFont && !this.trial.sequences.some((each) => `${each.glyphs}` === `${glyphs}`);
  }

  /** How many faults the sequence takes away; -1 if it adds to those of any run. */
  private gainOf(sequence: Sequence): number {
    const runs = this.runs.filter((run) => holds(run, sequence.glyphs)).slice(0, MOST_RUNS_CHECKED);
    const gains = runs.map(
      (run) => this.faults(run, this.trial.sequences).length - this.faults(run, this.extended(sequence)).length,
    );
    return gains.some((gain) => gain < 0) ? -1 : gains.reduce((sum, gain) => sum + gain, 0);
  }

  private faults(run: GlyphRun, sequences: Sequence[]): number[] {
    this.budget--;
    return this.trial.faults(run, sequences);
  }
}

/** Tries other readings of the glyphs at each fault of the `failing` runs, and keeps those that shaping bears out. */
export function findSequences(
  survey: Survey,
  trial: Trial,
  options: FormsByGlyph,
  failing: readonly GlyphRun[],
  all: readonly GlyphRun[],
): Proposal[] {
  const mender = new SequenceFinder(survey, trial, options, all);
  for (const run of failing.toSorted((a, b) => a.length - b.length)) while (mender.mendOnce(run));
  return trial.sequences.map(({ glyphs, text }) => ({ glyphs: [...glyphs], text, confidence: CONFIDENCE }));
}
