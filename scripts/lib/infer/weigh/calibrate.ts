// Turns each winner's share of its ballot into a confidence: of entries at 0.9, nine in ten are right.

import { isLetter, isMark } from "../../unicode/scripts.ts";
import type { Ballot, Candidate } from "./ballots.ts";
import type { Judge } from "./judge.ts";
import { type Cue, confidenceOf, type Feature } from "./model.ts";
import { READ_MOSTLY } from "./ratings.ts";
import { isGuess } from "./witnesses.ts";

const LEAST_AGREEMENT = 0.75;
const UNSEEN_REPEAT = 0.7;
/** Log odds are taken within these, and have another slope above HIGH. */
const [LOWEST, HIGH, HIGHEST] = [-5, 4, 14];

function readShare({ other }: Ballot): number {
  return other.features.get("unnamed, though read") ?? 0;
}

/** True where pictures or OCR have spoken of the glyph, and no exact source bears its winner out. */
function restsOnInk({ best, candidates }: Ballot): boolean {
  const isExact = ({ source, support }: Candidate): boolean => !isGuess(source) && support > 0 && !best.disputed;
  return candidates.some(({ own }) => own.has("look-alike") || own.has("ocr")) && !isExact(best);
}

/** The mean over the ballots, in which a common glyph counts for more and `usual` for one ballot. */
function meanOver(ballots: readonly Ballot[], value: (ballot: Ballot) => number, usual: number): number {
  let [sum, total] = [usual, 1];
  for (const ballot of ballots) {
    sum += Math.log1p(ballot.count) * value(ballot);
    total += Math.log1p(ballot.count);
  }
  return sum / total;
}

/** A font that reads badly as a whole, as one of pieces does, casts doubt on each of its glyphs. */
function fontCues(ballots: readonly Ballot[]): [Cue, number][] {
  const read = ballots.filter((ballot) => readShare(ballot) > 0);
  const misread = (ballot: Ballot): number =>
    1 - (ballot.best.features.get("ocr exact readings") ?? 0) / readShare(ballot);
  return [
    ["misread in the font", read.length > 0 ? meanOver(read, misread, 0.2) : 0],
    ["doubt in the font", Math.sqrt(meanOver(ballots, ({ best }) => 1 - best.probability, 0.05))],
  ];
}

function cuesOf(ballot: Ballot): [Cue, number][] {
  const { probability, key, features } = ballot.best;
  const logOdds = Math.max(LOWEST, Math.min(HIGHEST, Math.log(probability / (1 - probability))));
  const isDigit = /^\p{Nd}/u.test(key);
  const shortfall = (feature: Feature): number =>
    Math.max(...ballot.candidates.map((each) => each.features.get(feature) ?? 0)) - (features.get(feature) ?? 0);
  return [
    ...features,
    ["read otherwise", shortfall("ocr readings")],
    ["pictured otherwise", shortfall("look-alike")],
    ["bias", 1],
    ["log odds", logOdds],
    ["high log odds", Math.max(0, logOdds - HIGH)],
    ["log odds, also read", readShare(ballot) * logOdds],
    ["read", readShare(ballot)],
    [ballot.isSuspect ? "claimed by a suspect font" : "claimed", Number(ballot.best === ballot.claimed)],
    ["sign", Number(isMark(key))],
    ["digit", Number(isDigit)],
    ["symbol", Number(!isDigit && !isMark(key) && !isLetter(key) && !key.startsWith("^"))],
    ["times drawn", Math.min(4, Math.log(ballot.count))],
  ];
}

/** OCR drops the small part that tells a letter from a commoner one. So that one's text is no more than likely for a glyph that does not look it. */
function isUnseenRepeat({ best, claimed }: Ballot): boolean {
  return best !== claimed && !best.pictured && (best.features.get("repeated in another shape") ?? 0) > 0;
}

/** `ballots` are the contested ones of one font. */
export function calibrate(ballots: readonly Ballot[], judge: Judge): void {
  const guessed = ballots.filter(restsOnInk);
  const ofFont = fontCues(guessed);
  for (const ballot of guessed) {
    ballot.cues = new Map([...cuesOf(ballot), ...ofFont]);
    // A winner with a close rival is a doubt, however well such glyphs do as a rule.
    ballot.best.probability = Math.min(confidenceOf(ballot.cues), (1 + ballot.best.probability) / 2);
    if (isUnseenRepeat(ballot)) ballot.best.probability = Math.min(ballot.best.probability, UNSEEN_REPEAT);
  }
  for (const ballot of ballots) {
    const { best, claimed, candidates } = ballot;
    if (best === claimed || candidates.some(({ disputed }) => disputed)) continue;
    // An exact source does not contradict itself. Where it seems to, no text fits the glyph, unless OCR reads the same.
    const isBorneOut = !isGuess(best.source) && (best.own.get("ocr") ?? 0) > READ_MOSTLY;
    const agreement = isBorneOut ? 1 : judge.agreement(ballot, best.text);
    if (agreement < LEAST_AGREEMENT) best.probability = Math.min(best.probability, agreement);
    // Ink that reads as nothing is more often a part of its neighbour that alignment has missed. A table knows.
    if (best.key === "" && best.expected > 0 && best.source !== "legacy-map")
      best.probability = Math.min(best.probability, LEAST_AGREEMENT);
  }
}
