// Settles the ballots one after another, each among the present winners of the others, until they agree.
import { isLetter } from "../../unicode/scripts.ts";
import type { Standing } from "../claims/claims.ts";
import type { Ballot, Candidate } from "./ballots.ts";
import { calibrate } from "./calibrate.ts";
import type { Judge } from "./judge.ts";
import { addFeature, type Feature, scoreOf, weightOf } from "./model.ts";
import { lookAlike } from "./same-picture.ts";
import { estimateErrorRate } from "./trust.ts";
import { isGuess } from "./witnesses.ts";

const ROUNDS = 3;
const MOST_CANDIDATES = 10;
/** A candidate this far behind the best cannot matter. */
const HOPELESS = 9;
/** Faults in this share of a glyph's words may be the doing of its neighbours. */
const INNOCENT_FAULTS = 0.5;

/** Arabic letters have a form for each place, and the sign i a width for each cluster. */
const MANY_FORMS = /\p{Script=Arabic}|^[िीિીিীਿੀ]$/u;

/** What the PDF's claim adds to a candidate's score, in a font with this rate of wrong claims. */
export function claimBonus({ claimed, errorRate }: Ballot, candidate: Candidate): number {
  const rate = candidate.disputed ? Math.max(errorRate, 0.5) : errorRate;
  return candidate === claimed ? Math.log1p((1 - rate) / rate / candidate.prior) : 0;
}

function addScore(candidate: Candidate, feature: Feature, value: number): void {
  addFeature(candidate.features, feature, value);
  candidate.score += weightOf(feature) * value;
}

function resetScore(candidate: Candidate): void {
  candidate.features = new Map(candidate.own);
  candidate.score = scoreOf(candidate.own);
}

/** Turns scores into probabilities by softmax, and names the winner. */
function count(ballot: Ballot): void {
  const { claimed } = ballot;
  // A guess from the picture, or another edition, speaks just as well for a claim that prints alike.
  for (const { source, key, score } of ballot.candidates) {
    const goesByPrint = isGuess(source) || source === "source-text";
    if (claimed && goesByPrint && score > claimed.score && lookAlike(key, claimed.key))
      addScore(claimed, "prints like the claim", score - claimed.score);
  }
  const all = [...ballot.candidates, ballot.other];
  const scores = all.map((candidate) => candidate.score + claimBonus(ballot, candidate));
  const top = Math.max(...scores);
  const total = scores.reduce((sum, score) => sum + Math.exp(score - top), 0);
  for (const [at, candidate] of all.entries()) candidate.probability = Math.exp(scores[at] - top) / total;
  ballot.candidates.sort((a, b) => b.probability - a.probability);
  ballot.best = ballot.candidates[0] ?? ballot.other;
}

/** A font seldom draws one text in two ways, and still more seldom in two that look unlike. */
function addRepetition(
  ballot: Ballot,
  candidate: Candidate,
  judge: Judge,
  holders: ReadonlyMap<string, Ballot[]>,
): void {
  const { key } = candidate;
  const rival = holders.get(key)?.find((holder) => holder !== ballot && holder.best.key === key);
  if (!rival || MANY_FORMS.test(key)) return;
  const certainty = rival.best.probability * (rival.count >= ballot.count ? 1 : 0.3);
  addScore(candidate, isLetter(key) ? "repeated letter" : "repeated sign", certainty);
  if (isGuess(candidate.source))
    addScore(candidate, "repeated in another shape", certainty * judge.unlikeness(ballot, rival));
}

function score(ballot: Ballot, judge: Judge, holders: ReadonlyMap<string, Ballot[]>): void {
  const { candidates, other } = ballot;
  const tests = judge.byReadings(ballot);
  const read = tests.find(({ source }) => isGuess(source))?.support ?? 0;
  for (const candidate of candidates) {
    resetScore(candidate);
    for (const { source, shares } of tests) {
      if (candidate.disputed && !isGuess(source)) continue;
      const { explained, exact } = shares(candidate.text);
      addScore(candidate, `${source} readings`, explained);
      if (isGuess(source)) addScore(candidate, `${source} exact readings`, exact);
    }
    // Pictures and OCR look at the same ink, and err together.
    addScore(candidate, "look-alike, also read", read * (candidate.own.get("look-alike") ?? 0));
    addRepetition(ballot, candidate, judge, holders);
  }

  const { words, faultShare } = judge.byGrammar(ballot);
  const support = words / (words + 1.5);
  // Guesses have letter statistics in them already, so the grammar tells less among them.
  const grammar = other.own.has("unnamed") ? "grammar among guesses" : "grammar";
  const total = (candidate: Candidate): number => candidate.score + claimBonus(ballot, candidate);
  let [best, fewest] = [-Infinity, 1];
  let leading: number | undefined;
  for (const candidate of candidates.toSorted((a, b) => total(b) - total(a))) {
    // A hopeless candidate is not tried, and neither gains nor loses on the leader.
    const share = leading === undefined || total(candidate) > best - HOPELESS ? faultShare(candidate.text) : leading;
    leading ??= share;
    addScore(candidate, grammar, support * share);
    fewest = Math.min(fewest, share);
    best = Math.max(best, total(candidate));
  }
  resetScore(other);
  addScore(other, grammar, support * fewest);
  addScore(other, "unnamed, since none is possible", support * Math.max(0, fewest - INNOCENT_FAULTS));
  addScore(other, "unnamed, though read", read);
}

/** True where the glyph has one text put forward, by a source or a sound font that is sure of it. */
function isUncontested({ candidates, best, claimed }: Ballot, standing: Standing): boolean {
  if (candidates.length !== 1) return candidates.length === 0;
  if (best.disputed || (best.pictured && best !== claimed)) return false;
  return best === claimed
    ? standing !== "suspect" || best.probability > 0.9999
    : best.probability > 0.995 && best.expected === 0;
}

/** Fills in each ballot's probabilities and winner, and keeps `texts`, which `judge` reads, up to date. */
export function settle(
  ballots: readonly Ballot[],
  standings: readonly Standing[],
  judge: Judge,
  texts: string[],
): void {
  const byFont = standings.map((): Ballot[] => []);
  for (const ballot of ballots.toSorted((a, b) => b.count - a.count)) byFont[ballot.font].push(ballot);
  for (const { candidates } of ballots) {
    for (const candidate of candidates) {
      resetScore(candidate);
      candidate.score += candidate.expected;
    }
  }
  const elect = (ballot: Ballot): boolean => {
    count(ballot);
    const changed = texts[ballot.glyphs[0]] !== ballot.best.text;
    for (const id of ballot.glyphs) texts[id] = ballot.best.text;
    return changed;
  };
  const recount = (): boolean => {
    let changed = false;
    for (const [font, own] of byFont.entries()) {
      const rate = estimateErrorRate(standings[font], own);
      for (const ballot of own) {
        ballot.errorRate = rate;
        changed = elect(ballot) || changed;
      }
    }
    return changed;
  };
  recount();
  for (const ballot of ballots)
    ballot.candidates = ballot.candidates.filter((each, at) => at < MOST_CANDIDATES || each === ballot.claimed);
  const contested = byFont.map((own, font) => own.filter((ballot) => !isUncontested(ballot, standings[font])));
  for (let round = 0, changed = true; round < ROUNDS && changed; round++) {
    changed = false;
    for (const [font, own] of contested.entries()) {
      const holders = Map.groupBy(own.length > 0 ? byFont[font] : [], ({ best }) => best.key);
      for (const ballot of own) {
        score(ballot, judge, holders);
        changed = elect(ballot) || changed;
      }
    }
    changed = recount() || changed;
  }
  for (const own of contested) calibrate(own, judge);
}
