// The features that compare a candidate with the pictures' best, and with the word lists.

import { isLetter } from "../../unicode/scripts.ts";
import { spellingKey } from "../../unicode/spelling.ts";
import type { Evidence, Rating } from "../types.ts";
import type { Ballot, Candidate } from "./ballots.ts";
import { addFeature } from "./model.ts";
import { isGuess, PRIORS } from "./witnesses.ts";

/** Gains in log odds: of a picture at about 0.97, and of a text that half of the readings give. */
export const [VERY_SURE, READ_MOSTLY] = [7, 5];

function rated(ballotOf: readonly (Ballot | undefined)[], ratings: readonly Rating[]): Map<Candidate, number> {
  const values = new Map<Candidate, number>();
  for (const { glyph, text, value } of ratings) {
    const candidate = ballotOf[glyph]?.candidates.find(({ key }) => key === spellingKey(text));
    if (candidate) values.set(candidate, value);
  }
  return values;
}

function pictureGain({ own }: Candidate): number {
  return own.get("look-alike") ?? 0;
}

/** `other` if the pictures have proposed nothing. */
function bestPictured({ candidates, other }: Ballot): Candidate {
  return candidates.reduce((best, each) => (pictureGain(each) > pictureGain(best) ? each : best), other);
}

/** Corrections to the prior, for what pictures and OCR tend to propose wrongly or to miss. */
function addBiases(ballot: Ballot): void {
  const { candidates, other } = ballot;
  const pictured = bestPictured(ballot);
  for (const candidate of candidates) {
    const { source, key, own } = candidate;
    if (!isGuess(source)) continue;
    addFeature(own, key ? "length" : "no text", key ? key.length - 1 : 1);
    addFeature(own, "look-alike, very sure", Math.max(0, pictureGain(candidate) - VERY_SURE));
    // A picture of a ligature is like its larger letter, and OCR drops more than it invents.
    const addsLetter = pictured !== other && isLetter(pictured.key) && isLetter(key.replace(pictured.key, ""));
    if (addsLetter && key.includes(pictured.key))
      addFeature(own, "read with more", Math.max(0, (own.get("ocr") ?? 0) - READ_MOSTLY));
    other.own.set("unnamed", 1);
  }
}

export function addRatings(ballotOf: readonly (Ballot | undefined)[], evidence: readonly Evidence[]): void {
  const likenesses = evidence.flatMap((each) => each.likenesses ?? []);
  const spellings = evidence.flatMap((each) => each.spellings ?? []);
  const ballots = new Map(
    [...new Set(ballotOf)].flatMap((ballot) => ballot?.candidates.map((each) => [each, ballot] as const) ?? []),
  );
  for (const [candidate, value] of rated(ballotOf, likenesses)) {
    const ballot = ballots.get(candidate);
    // What the pictures have proposed has had its likeness counted already.
    if (!ballot || candidate.pictured) continue;
    const logRatio = Math.log((value + PRIORS.leastLikeness) / PRIORS.unknownLikeness);
    // A suspect font's claim is no better than a guess.
    const isGuessed = candidate === ballot.claimed ? ballot.isSuspect : isGuess(candidate.source);
    addFeature(candidate.own, isGuessed ? "likeness" : "likeness of the claim", logRatio);
    // The pictures propose only their labels. A claim that suits as well as the best of those deserves its gain.
    const gain = pictureGain(bestPictured(ballot)) + Math.log(value + PRIORS.leastLikeness);
    if (!isGuessed) addFeature(candidate.own, "claim as like as the best", Math.max(0, gain));
  }
  for (const [candidate, value] of rated(ballotOf, spellings)) addFeature(candidate.own, "word list", value);
  for (const ballot of new Set(ballotOf)) if (ballot) addBiases(ballot);
}
