// The fitted model. A candidate's score is the logarithm of its odds, a weighted sum of named features; the winner's
// confidence is a logistic function of named cues. docs/evidence.md defines them, and tools/weigh/ fits the weights.

import { machine } from "#machine";
import { once } from "../../base/memo.ts";
import type { Source } from "../../maps/types.ts";

/** A source's name stands for its proposal. */
export type Feature =
  | Source
  | `${Source} readings`
  | `${Source} exact readings`
  | "look-alike, also read"
  | "look-alike, very sure"
  | "read with more"
  | "prior"
  | "claim"
  | "prints like the claim"
  | "known slip"
  | "likeness"
  | "likeness of the claim"
  | "claim as like as the best"
  | "word list"
  | "grammar"
  | "grammar among guesses"
  | "repeated letter"
  | "repeated sign"
  | "repeated in another shape"
  | "length"
  | "no text"
  | "unnamed"
  | "unnamed, since none is possible"
  | "unnamed, though read";

export type Cue =
  | Feature
  | "bias"
  | "log odds"
  | "high log odds"
  | "log odds, also read"
  | "read"
  | "claimed"
  | "claimed by a suspect font"
  | "read otherwise"
  | "pictured otherwise"
  | "sign"
  | "digit"
  | "symbol"
  | "times drawn"
  | "misread in the font"
  | "doubt in the font";

export type Features = Map<Feature, number>;

export interface Weights {
  /** A feature that is not listed is a logarithm of odds already, and has the weight 1. */
  score: Partial<Record<Feature, number>>;
  /** A cue that is not listed has the weight 0. */
  confidence: Partial<Record<Cue, number>>;
}

export const WEIGHTS_FILE = "data/weights.json";

/** The fitter changes them in place. */
export const weights = once((): Weights => JSON.parse(machine.readShipped(WEIGHTS_FILE).toString()));

export function weightOf(feature: Feature): number {
  return weights().score[feature] ?? 1;
}

export function scoreOf(features: Features): number {
  let score = 0;
  for (const [feature, value] of features) score += weightOf(feature) * value;
  return score;
}

export function addFeature(features: Features, feature: Feature, value: number): void {
  if (value !== 0) features.set(feature, value + (features.get(feature) ?? 0));
}

export function confidenceOf(cues: ReadonlyMap<Cue, number>): number {
  let logOdds = 0;
  for (const [cue, value] of cues) logOdds += (weights().confidence[cue] ?? 0) * value;
  return 1 / (1 + Math.exp(-logOdds));
}
