// Compares each glyph of one font with the templates of its scripts.

import { remember } from "../../base/memo.ts";
import { COMMON } from "../../unicode/alphabets.ts";
import type { Label } from "./alphabets.ts";
import { formulaProbability, frequencyIn } from "./formulas.ts";
import {
  type Frame,
  fitFrame,
  nearestShapes,
  type Pairing,
  PLAIN_FRAME,
  placeScore,
  shapeScore,
  studentCost,
} from "./likeness.ts";
import type { Shares } from "./scripts.ts";
import { coreTemplates, labelsOf } from "./shipped.ts";
import { sum } from "./statistics.ts";
import type { Subject } from "./subjects.ts";
import type { WeightedTemplate } from "./variants.ts";

export interface Candidate {
  alphabet: string;
  label: Label;
  /** The log likelihood of the picture, and the log prior of the label for a glyph that is drawn so often. */
  likeness: number;
  prior: number;
  template: WeightedTemplate;
}

export interface Match {
  subject: Subject;
  /** The best first. */
  candidates: Candidate[];
}

export interface FontMatches {
  matches: Match[];
  /** By alphabet. */
  frames: Map<string, Frame>;
}

/** What is believed of a font as a whole. */
interface FontModel {
  shares: Shares;
  /** How many glyphs it draws. */
  characters: number;
  /** The probability that it sets formulas. */
  formulas: number;
  frames?: Map<string, Frame>;
}

interface Hit {
  template: WeightedTemplate;
  shape: number;
}

/** How far below the best shape a template may score and still be rescued by its size, place and frequency. */
const REACH = 12;
const LEAST_SHAPE = -4;
/** A glyph that is this much like one letter is no unusual form of another in the same script. */
const WELL_MATCHED = 5;
const MOST_HITS = 200;
const MOST_CANDIDATES = 16;
const WEIGHTS = { fused: 0.55, present: 0.9, count: 1.3 };

function nearest(hits: Hit[]): Hit[] {
  hits.sort((a, b) => b.shape - a.shape);
  return hits.slice(0, MOST_HITS).filter(({ shape }) => shape > hits[0].shape - REACH);
}

const hitsAmong = remember((templates: WeightedTemplate[]) =>
  remember((vector: Float32Array) => {
    const hits: Hit[] = [];
    for (const template of nearestShapes(vector, templates, LEAST_SHAPE, MOST_HITS)) {
      const shape = shapeScore(vector, template) + template.rarity;
      if (shape > LEAST_SHAPE) hits.push({ template, shape });
    }
    return nearest(hits);
  }),
);

/** A label must be in the font, must occur in so much text, and must occur about as often as the glyph does. */
function priorOf(label: Label, count: number, characters: number, formulas: number): number {
  const expected = frequencyIn(label, formulas) * characters;
  const excess = Math.log(Math.max(1, count) / (1 + expected));
  // A letter may well be rarer than expected, since ligatures and its other forms take their part.
  const fit = studentCost(excess / (excess > 0 ? 1 : 1.8));
  return (
    WEIGHTS.fused * Math.log(label.fused) + WEIGHTS.present * Math.log(expected / (1 + expected)) - WEIGHTS.count * fit
  );
}

function candidatesOf(subject: Subject, hits: Hit[], { shares, characters, formulas, frames }: FontModel): Candidate[] {
  const best = new Map<Label, Candidate>();
  for (const { template, shape } of hits) {
    const { alphabet } = template;
    const label = labelsOf(alphabet)[template.label];
    const frame = frames?.get(alphabet);
    const likeness = shape + (frame ? placeScore(subject, template, frame) : 0);
    const known = best.get(label);
    if (known && known.likeness >= likeness) continue;
    // The frequencies of digits and punctuation are already their part of any text.
    const share = alphabet === COMMON ? 1 : (shares.get(alphabet) ?? 0);
    const prior =
      known?.prior ?? priorOf(label, subject.count, characters * share * share, formulas) + Math.log(share) / 2;
    best.set(label, { alphabet, label, likeness, prior, template });
  }
  return [...best.values()].sort((a, b) => b.likeness + b.prior - a.likeness - a.prior).slice(0, MOST_CANDIDATES);
}

function fitFrames(matches: readonly Match[], shares: Shares): Map<string, Frame> {
  const pairings = matches.flatMap(({ subject, candidates: [best] }): (Pairing & { alphabet: string })[] => {
    if (!best) return [];
    const weight = Math.log(2 + subject.count) / (1 + Math.exp(4 - shapeScore(subject.vector, best.template)));
    return [{ glyph: subject, template: best.template, weight, alphabet: best.alphabet }];
  });
  const whole = fitFrame(pairings, PLAIN_FRAME, 1.5);
  return new Map(
    [...shares.keys()].map((name) => {
      const own = pairings.filter(({ alphabet }) => alphabet === name);
      return [name, fitFrame(own, whole, 4)];
    }),
  );
}

/**
 * A common letter that no glyph has taken may have a shape that no template has, such as the Calcutta form of
 * Devanagari a. It is offered to other glyphs with a shape score of 0, for size and neighbours to decide.
 */
function missingLetters(matches: readonly Match[], shares: Shares, characters: number): Hit[] {
  const taken = new Set(matches.map(({ candidates }) => candidates[0]?.label.text));
  return [...shares].flatMap(([alphabet, share]) => {
    const labels = labelsOf(alphabet);
    return coreTemplates(alphabet).flatMap((template) => {
      const { text, frequency, fused } = labels[template.label];
      const missed = share > 0.5 && fused === 1 && frequency * characters > 10 && !taken.has(text);
      return missed ? { template: { ...template, alphabet, rarity: 0 }, shape: 0 } : [];
    });
  });
}

export function matchFont(
  subjects: readonly Subject[],
  shares: Shares,
  templatesOf: (alphabet: string) => WeightedTemplate[],
): FontMatches {
  const characters = sum(subjects.map(({ count }) => count));
  const hits = subjects.map(({ vector }) =>
    nearest([...shares.keys()].flatMap((alphabet) => hitsAmong(templatesOf(alphabet))(vector))),
  );
  const rank = (formulas: number, frames?: Map<string, Frame>): Match[] =>
    subjects.map((subject, at) => ({
      subject,
      candidates: candidatesOf(subject, hits[at], { shares, characters, formulas, frames }),
    }));
  // Shapes alone give the font's scale; sizes then put some of them right, which gives the scale better.
  const unsized = rank(0.5);
  const formulas = formulaProbability(unsized);
  const sized = rank(formulas, fitFrames(unsized, shares));
  const frames = fitFrames(sized, shares);
  const missing = missingLetters(sized, shares, characters);
  for (const [at, { candidates }] of sized.entries()) {
    const [best] = candidates;
    const plainIn = best?.likeness > WELL_MATCHED && /^\p{L}/u.test(best.label.text) ? best.alphabet : undefined;
    hits[at].push(...missing.filter(({ template }) => template.alphabet !== plainIn));
  }
  return { matches: rank(formulas, frames), frames };
}
