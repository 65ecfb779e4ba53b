// A candidate's score is the logarithm of its odds: a weighted sum of named features. docs/evidence.md defines each.

import type { Source } from "../../maps/types.ts";

/** A source's name stands for its proposal. */
export type Feature =
  | Source
  | `${Source} readings`
  | "prior"
  | "claim"
  | "prints like the claim"
  | "known slip"
  | "likeness"
  | "word list"
  | "grammar"
  | "repeated letter"
  | "repeated sign";

export type Features = Map<Feature, number>;

/** A feature that is not listed is a logarithm of odds already, and has the weight 1. */
const FEATURE_WEIGHTS: Partial<Record<Feature, number>> = {
  "actual-text readings": 22,
  "source-text readings": 19,
  "ocr readings": 12,
  likeness: 0.35,
  "word list": 14,
  grammar: -9,
  "repeated letter": -4,
  "repeated sign": -2,
};

export function weightOf(feature: Feature): number {
  return FEATURE_WEIGHTS[feature] ?? 1;
}

export function scoreOf(features: Features): number {
  let score = 0;
  for (const [feature, value] of features) score += weightOf(feature) * value;
  return score;
}

export function addFeature(features: Features, feature: Feature, value: number): void {
  if (value !== 0) features.set(feature, value + (features.get(feature) ?? 0));
}
