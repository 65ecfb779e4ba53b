// Compares each glyph of one font with the templates of its scripts.
import { COMMON, type Label } from "./alphabets.ts";
import type { Library, WeightedTemplate } from "./library.ts";
import { type Frame, fitFrame, type Pairing, PLAIN_FRAME, placeScore, shapeScore, surprise } from "./likeness.ts";
import type { Shares } from "./scripts.ts";
import { labelsOf } from "./shipped.ts";
import { sum } from "./statistics.ts";
import type { Subject } from "./subjects.ts";
import { T } from "./tuning.ts";

export interface Candidate {
  alphabet: string;
  label: Label;
  /** The logarithms of the picture's likelihood, and of the chance that a glyph drawn so often has this label. */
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

interface Hit {
  alphabet: string;
  template: WeightedTemplate;
  shape: number;
}

/** How far below the best shape a template may score and still be rescued by its size, place and frequency. */
const REACH = 12;
const MOST_CANDIDATES = 16;

function hitsOf(subject: Subject, alphabets: Iterable<string>, library: Library): Hit[] {
  const hits: Hit[] = [];
  let best = 0;
  for (const alphabet of alphabets) {
    for (const template of library.templates(alphabet)) {
      const shape = shapeScore(subject, template) + (template.rarity ?? 0);
      if (shape > best - REACH) hits.push({ alphabet, template, shape });
      if (shape > best) best = shape;
    }
  }
  return hits
    .filter(({ shape }) => shape > best - REACH)
    .sort((a, b) => b.shape - a.shape)
    .slice(0, 400);
}

/** A label must be in the font, must occur in so much text, and must occur about as often as the glyph does. */
export function priorOf(
  { frequency, fused }: Pick<Label, "frequency" | "fused">,
  count: number,
  characters: number,
): number {
  const expected = frequency * characters;
  const excess = Math.log(Math.max(1, count) / (1 + expected));
  // A letter may well be rarer than expected, since ligatures and its other forms take their part.
  const fit = surprise(excess / (excess > 0 ? T.highSpread : T.lowSpread));
  return T.fused * Math.log(fused) + T.prior * (0.7 * Math.log(expected / (1 + expected)) - fit);
}

function candidatesOf(
  subject: Subject,
  hits: Hit[],
  shares: Shares,
  characters: number,
  frames?: Map<string, Frame>,
): Candidate[] {
  const best = new Map<Label, Candidate>();
  for (const { alphabet, template, shape } of hits) {
    const label = labelsOf(alphabet)[template.label];
    const frame = frames?.get(alphabet);
    const likeness = shape + (frame ? placeScore(subject, template, frame) : 0);
    const known = best.get(label);
    if (known && known.likeness >= likeness) continue;
    // The frequencies of digits and punctuation are already their part of any text.
    const share = alphabet === COMMON ? 1 : (shares.get(alphabet) ?? 0);
    const prior = known?.prior ?? priorOf(label, subject.count, characters * share * share) + Math.log(share) / 2;
    best.set(label, { alphabet, label, likeness, prior, template });
  }
  return [...best.values()].sort((a, b) => b.likeness + b.prior - a.likeness - a.prior).slice(0, MOST_CANDIDATES);
}

function fitFrames(matches: readonly Match[], shares: Shares): Map<string, Frame> {
  const pairings = matches.flatMap(({ subject, candidates: [best] }): (Pairing & { alphabet: string })[] => {
    if (!best) return [];
    const weight = Math.log(2 + subject.count) / (1 + Math.exp(4 - shapeScore(subject, best.template)));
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

export function matchFont(subjects: readonly Subject[], shares: Shares, library: Library): FontMatches {
  const characters = sum(subjects.map(({ count }) => count));
  const hits = subjects.map((subject) => hitsOf(subject, shares.keys(), library));
  const rank = (frames?: Map<string, Frame>): Match[] =>
    subjects.map((subject, at) => ({
      subject,
      candidates: candidatesOf(subject, hits[at], shares, characters, frames),
    }));
  // Shapes alone give the font's scale; sizes then put some of them right, which gives the scale better.
  const frames = fitFrames(rank(fitFrames(rank(), shares)), shares);
  return { matches: rank(frames), frames };
}
