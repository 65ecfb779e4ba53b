// Chooses among the readings of each glyph: those with which the document's words, shaped again, give its glyphs.
import type { Proposal } from "../evidence/types.ts";
import { withoutMarkers } from "../script/atoms.ts";
import { readWord } from "../script/decode.ts";
import { scriptOf, ZWNJ } from "../script/scripts.ts";
import type { Survey } from "../survey/types.ts";
import type { Candidate } from "./forms.ts";
import { type Options, weighByDocument } from "./prior.ts";
import type { Setting } from "./proof.ts";
import { Readings } from "./readings.ts";
import { distinctRuns, type Run, runKind, sampleRuns, Trial } from "./runs.ts";
import { findSequences } from "./sequences.ts";

// Costs, as in `Candidate`.
const FAULT = 5;
const GUESS = 7;
/** A candidate this far behind the best is out of the running. */
const BEATEN = 6;

const MOST_PASSES = 3;
const MOST_EXAMPLES = 6;
const SURE = 0.998;
/** For a text that only the glyph's name gives. */
const NAMED = 0.93;
/** Below this share of runs proved, the producer's shaper or font is too unlike ours for its quirks to mean anything. */
const TRUSTED_SHARE = 0.6;

/** What the tables do not say outright: a glyph may also draw a sign that vanished, or nothing of its own. */
function guesses(best: Candidate, contextual: boolean, vanishing: readonly string[]): Candidate[] {
  const texts = contextual ? ["", ...vanishing.map((sign) => best.text + sign)] : [];
  if (/(?=\p{L})\p{Script=Arabic}$/u.test(best.text)) texts.push(best.text + ZWNJ);
  return texts.map((text) => ({ text, cost: best.cost + GUESS }));
}

function listOptions(survey: Survey, setting: Setting): { options: Options; named: Set<number> } {
  const readings = new Readings(setting.face, [...setting.matches.values()].flat(), setting.isBlank);
  const found: Options = new Map();
  const named = new Set<number>();
  for (const [id, glyphs] of setting.matches) {
    const all = glyphs.flatMap((glyph) => readings.of(glyph)).sort((a, b) => a.cost - b.cost);
    if (all.length > 0)
      found.set(
        id,
        all.filter(({ text }, i) => all.findIndex((each) => each.text === text) === i),
      );
    if (glyphs.every((glyph) => readings.named.has(glyph))) named.add(id);
  }
  const options = weighByDocument(survey, found);
  for (const [id, candidates] of options) {
    const contextual = !!setting.matches.get(id)?.some((glyph) => readings.contextual.has(glyph));
    const more = candidates.slice(0, 2).flatMap((each) => guesses(each, contextual, readings.vanishing));
    for (const guess of more) if (!candidates.some(({ text }) => text === guess.text)) candidates.push(guess);
  }
  return { options, named };
}

/** Spread evenly, each with the number of runs that it stands for. */
function spread(runs: readonly Run[]): { run: Run; weight: number }[] {
  const count = Math.min(runs.length, MOST_EXAMPLES);
  return Array.from({ length: count }, (_, i) => ({
    run: runs[Math.floor((i * runs.length) / count)],
    weight: runs.length / count,
  }));
}

class Chooser {
  readonly trial: Trial;
  /** With the faults of each reading added to its cost. */
  readonly judged: Options;
  private readonly options: Options;
  private readonly faults = new Map<Run, number>();
  private readonly runsWith = new Map<number, Run[]>();

  constructor(setting: Setting, options: Options) {
    this.options = options;
    this.judged = new Map(options);
    this.trial = new Trial(setting, new Map([...options].map(([id, [best]]) => [id, best.text])));
  }

  /** Changes one glyph's text at a time, for as long as that helps. Returns the runs that still fail. */
  settle(runs: readonly Run[]): Run[] {
    for (const run of runs) {
      this.faults.set(run, this.trial.faults(run).length);
      for (const glyph of new Set(run)) if (!this.runsWith.get(glyph)?.push(run)) this.runsWith.set(glyph, [run]);
    }
    const failing = (among: readonly Run[]): Run[] => among.filter((run) => this.faults.get(run));
    const blame = new Map([...this.runsWith].map(([glyph, own]) => [glyph, failing(own).length / (own.length + 1)]));
    let pending = new Set([...blame.keys()].sort((a, b) => (blame.get(b) ?? 0) - (blame.get(a) ?? 0)));
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const changed = [...pending].filter((glyph) => this.judge(glyph));
      pending = new Set(changed.flatMap((glyph) => this.runsWith.get(glyph)?.flat() ?? []));
    }
    return failing(runs);
  }

  /** Returns true if the glyph's text changed. */
  private judge(glyph: number): boolean {
    const { trial, faults } = this;
    const candidates = this.options.get(glyph) ?? [];
    const current = candidates.find(({ text }) => text === trial.texts.get(glyph));
    const runs = this.runsWith.get(glyph) ?? [];
    if (!current || candidates.length === 1) return false;
    const examples = [
      ...spread(runs.filter((run) => !faults.get(run))),
      ...spread(runs.filter((run) => faults.get(run))),
    ];
    const standing = examples.reduce(
      (sum, { run, weight }) => sum + FAULT * weight * (faults.get(run) ?? 0),
      current.cost,
    );
    const read = (): string => examples.map(({ run }) => trial.read(run).text).join();
    const words = candidates.some((each) => each !== current && each.cost < standing + BEATEN) ? read() : "";
    const judged = [{ text: current.text, cost: standing }];
    for (const { text, cost } of candidates.filter((each) => each !== current)) {
      trial.texts.set(glyph, text);
      // A reading that decodes to the same words is no rival.
      if (examples.length > 0 && cost < standing + BEATEN && read() === words) continue;
      let total = cost;
      for (const { run, weight } of examples)
        if (total < judged[0].cost + BEATEN) total += FAULT * weight * trial.faults(run).length;
      judged.push({ text, cost: total });
      judged.sort((a, b) => a.cost - b.cost);
    }
    this.judged.set(glyph, judged);
    trial.texts.set(glyph, judged[0].text);
    if (judged[0].text === current.text) return false;
    for (const run of runs) faults.set(run, trial.faults(run).length);
    return true;
  }
}

/** A ligature's components come in the order drawn, which may have a vowel sign before a subjoined letter. */
function inLogicalOrder(text: string): string {
  return /^\p{L}[\p{L}\p{M}]{2,}$/u.test(text) && scriptOf(text)?.virama ? readWord([text]) : text.normalize();
}

/** Readings that differ only in joiners, markers or order count as one, and the best speaks for them. */
function proposalsFor(glyph: number, judged: readonly Candidate[], certainty: number): Proposal[] {
  const groups = new Map<string, { text: string; odds: number }>();
  for (const { text, cost } of judged.filter((each) => each.cost < judged[0].cost + BEATEN)) {
    const key = [
      ...withoutMarkers(text)
        .replace(/[\u200C\u200D]/g, "")
        .normalize("NFD"),
    ]
      .sort()
      .join("");
    if (!groups.has(key)) groups.set(key, { text, odds: Math.exp(judged[0].cost - cost) });
  }
  const total = [...groups.values()].reduce((sum, { odds }) => sum + odds, 0);
  return [...groups.values()]
    .map(({ text, odds }) => ({ glyphs: [glyph], text: inLogicalOrder(text), confidence: (certainty * odds) / total }))
    .filter(({ confidence }) => confidence > 0.02);
}

/** What the face's tables say of the glyphs that were matched with its own. */
export function proposeTexts(survey: Survey, setting: Setting): Proposal[] {
  const { options, named } = listOptions(survey, setting);
  const chooser = new Chooser(setting, options);
  const kindOf = (id: number): string => {
    const claimed = survey.glyphs[id].claims[0]?.text;
    // Punctuation from another font ends a run; any other stranger spoils it.
    return options.has(id) ? runKind(options.get(id)?.[0].text) : runKind(claimed) && runKind(undefined);
  };
  const kinds = survey.glyphs.map((_, id) => kindOf(id));
  const shapes = setting.face.tables.has("GSUB") && [...options.keys()].some((id) => kinds[id]);
  const runs = shapes ? distinctRuns(survey, kinds) : [];
  const sample = sampleRuns(runs, survey.glyphs.length);
  const failing = chooser.settle(sample);
  const trusted = failing.length <= (1 - TRUSTED_SHARE) * sample.length;
  return [
    ...[...chooser.judged].flatMap(([id, judged]) => proposalsFor(id, judged, named.has(id) ? NAMED : SURE)),
    ...(trusted ? findSequences(survey, chooser.trial, options, failing, runs) : []),
  ];
}
