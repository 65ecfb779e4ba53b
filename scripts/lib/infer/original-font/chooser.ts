// Chooses among the readings of each glyph: those with which the document's words, shaped again, give its glyphs.
import { cheaperFirst } from "./forms.ts";
import type { FormsByGlyph } from "./prior.ts";
import { type GlyphRun, isNear, type Trial, UNGRAMMATICAL } from "./runs.ts";

// Costs, as in `Form`.
const FAULT = 10;
const MISSPELLING = 5;
/** A candidate this far behind the best is out of the running. */
export const BEATEN = 6;

const MOST_PASSES = 3;
const MOST_EXAMPLES = 6;
/** Runs tried with another reading. Where the producer did not shape its text at all, every reading fails. */
const MOST_TRIALS = 20_000;

/** Spread evenly, each with the number of runs that it stands for. */
function spread(runs: readonly GlyphRun[]): { run: GlyphRun; weight: number }[] {
  const count = Math.min(runs.length, MOST_EXAMPLES);
  return Array.from({ length: count }, (_, i) => ({
    run: runs[Math.floor((i * runs.length) / count)],
    weight: runs.length / count,
  }));
}

/** Only a glyph with no fault near it counts as right: a reading that merely makes a fault smaller is no better. */
function costOfFaults(glyph: number, run: GlyphRun, faults: readonly number[]): number {
  if (faults.length === 0) return 0;
  const spoilt = run.filter((each, at) => each === glyph && faults.some((fault) => isNear(fault, at)));
  return FAULT * spoilt.length + (faults.includes(UNGRAMMATICAL) ? MISSPELLING : 0);
}

export class Chooser {
  readonly trial: Trial;
  /** With the faults of each reading added to its cost. */
  readonly judged: FormsByGlyph;
  private readonly options: FormsByGlyph;
  private readonly faults = new Map<GlyphRun, number[]>();
  private readonly runsWith = new Map<number, GlyphRun[]>();
  private budget = MOST_TRIALS;

  constructor(trial: Trial, options: FormsByGlyph) {
    this.options = options;
    this.judged = new Map(options);
    this.trial = trial;
  }

  /** Changes one glyph's text at a time, for as long as that helps. Returns the runs that still fail. */
  settle(runs: readonly GlyphRun[]): GlyphRun[] {
    for (const run of runs) {
      this.faults.set(run, this.trial.faults(run));
      for (const glyph of new Set(run)) this.runsWith.getOrInsert(glyph, []).push(run);
    }
    const failing = (among: readonly GlyphRun[]): GlyphRun[] => among.filter((run) => this.faults.get(run)?.length);
    const blame = new Map([...this.runsWith].map(([glyph, own]) => [glyph, failing(own).length / (own.length + 1)]));
    let pending = new Set([...blame.keys()].sort((a, b) => (blame.get(b) ?? 0) - (blame.get(a) ?? 0)));
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const changed = [...pending].filter((glyph) => this.judge(glyph));
      pending = new Set(changed.flatMap((glyph) => this.runsWith.get(glyph)?.flat() ?? []));
    }
    return failing(runs);
  }

  /** Undefined if the glyph is in no run; else true if shaping gives it in its place at least once. */
  isBorneOut(glyph: number): boolean | undefined {
    return this.runsWith
      .get(glyph)
      ?.some((run) => !this.faults.get(run)?.length || this.trial.faults(run).every((at) => run[at] !== glyph));
  }

  /** Returns true if the glyph's text changed. */
  private judge(glyph: number): boolean {
    const { trial, faults } = this;
    const candidates = this.options.get(glyph) ?? [];
    const current = candidates.find(({ text }) => text === trial.texts.get(glyph));
    const runs = this.runsWith.get(glyph) ?? [];
    if (!current || candidates.length === 1 || this.budget <= 0) return false;
    const costIn = (run: GlyphRun): number => costOfFaults(glyph, run, faults.get(run) ?? []);
    const examples = [...spread(runs.filter((run) => !costIn(run))), ...spread(runs.filter(costIn))];
    const standing = examples.reduce((sum, { run, weight }) => sum + weight * costIn(run), current.cost);
    const others = candidates.filter((each) => each !== current && each.cost < standing + BEATEN);
    const read = (): string => examples.map(({ run }) => trial.read(run)).join();
    const words = others.length > 0 ? read() : "";
    const judged = [{ text: current.text, cost: standing }];
    for (const { text, cost } of others) {
      trial.texts.set(glyph, text);
      let total = cost;
      for (const { run, weight } of examples) {
        if (total >= judged[0].cost + BEATEN) break;
        total += weight * costOfFaults(glyph, run, trial.faults(run));
        this.budget--;
      }
      // A reading that decodes to the same words is no rival.
      if (total >= judged[0].cost + BEATEN || read() === words) continue;
      judged.push({ text, cost: total });
      judged.sort(cheaperFirst);
    }
    this.judged.set(glyph, judged);
    trial.texts.set(glyph, judged[0].text);
    if (judged[0].text === current.text) return false;
    for (const run of runs) faults.set(run, trial.faults(run));
    return true;
  }
}
