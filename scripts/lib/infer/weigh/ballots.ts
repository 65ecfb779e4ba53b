// Glyphs with one outline share a ballot, which lists every text that some source has put forward for them.

import { type Entry, type Source, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Claim } from "../../read/fonts/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { spellingKey } from "../../unicode/spelling.ts";
import type { Claims } from "../claims/claims.ts";
import { turnedClaim } from "../claims/slips.ts";
import type { Evidence } from "../types.ts";
import { addFeature, type Cue, type Features, scoreOf } from "./model.ts";
import { addRatings } from "./ratings.ts";
import { lookAlike } from "./same-picture.ts";
import { firstTwins } from "./twins.ts";
import { isGuess, PRIORS, witnessOf } from "./witnesses.ts";

export interface Candidate {
  key: string;
  text: string;
  /** The source that speaks for it most strongly, and how strongly. */
  source: Source;
  support: number;
  /** The pictures put it forward. */
  pictured: boolean;
  /** The audit has found against it, so the claim and the exact sources give it even odds at most. */
  disputed: boolean;
  /** Its probability before any evidence. */
  prior: number;
  /** The features that do not depend on other glyphs. */
  own: Features;
  /** Those, and the features that depend on the neighbours' present texts. */
  features: Features;
  /** What the sources with readings expect their readings to add. */
  expected: number;
  /** The score from everything but the PDF's claim. */
  score: number;
  probability: number;
}

export interface Ballot {
  glyphs: number[];
  font: number;
  /** Its font's claims were doubted before any source was asked. */
  isSuspect: boolean;
  count: number;
  candidates: Candidate[];
  /** Stands for every text that nobody has put forward. */
  other: Candidate;
  claimed: Candidate | undefined;
  best: Candidate;
  /** The probability that a claim of its font is wrong. */
  errorRate: number;
  /** What its winner's confidence was made of, where that rests on pictures or OCR. */
  cues?: Map<Cue, number>;
}

/** Shaping the text in the original font gave back the glyphs drawn, which leaves no room for another text. */
const PROVED = 0.995;
/** Another document may use the same outline for another character. */
const POOLED_FALLIBLE = 0.005;
/** An entry is credited to an exact source that favours it, however sure a guess is. */
const EXACT_SUPPORT = 100;

function newCandidate(text: string, source: Source, prior?: number): Candidate {
  const key = spellingKey(text);
  const probability = prior ?? (key ? PRIORS.character * PRIORS.further ** (key.length - 1) : PRIORS.nothing);
  const own: Features = new Map([["prior", Math.log(probability)]]);
  return {
    key,
    text,
    source,
    support: -Infinity,
    pictured: false,
    disputed: false,
    prior: probability,
    own,
    features: own,
    expected: 0,
    score: scoreOf(own),
    probability: 0,
  };
}

function candidateFor({ candidates }: Ballot, said: string, source: Source): Candidate {
  // A font makes one ligature of its letters with a kashida between them or without.
  const text = said.length > 2 ? said.replace(/(?<=\p{L})\u0640(?=\p{L})/gu, "") : said;
  const key = spellingKey(text);
  const known = candidates.find((candidate) => candidate.key === key);
  // A font knows of the joiners that a glyph stands for, which claims and readers leave out.
  if (known && source.endsWith("-font") && /[\u200C\u200D]/.test(text)) known.text = text;
  return known ?? candidates[candidates.push(newCandidate(text, source)) - 1];
}

/** `sign` is what the glyph stands for if its claim is that of a whole syllable. */
function addClaim(ballot: Ballot, { text, source }: Claim, sign: string | undefined): void {
  const claimed = candidateFor(ballot, text, source);
  const meant = sign ?? turnedClaim(text);
  if (meant) addFeature(candidateFor(ballot, meant, "look-alike").own, "known slip", PRIORS.slip);
  // A claim that is likely to be a slip is one candidate among others, whatever the font's other claims are worth.
  if (sign) addFeature(claimed.own, "known slip", PRIORS.slip - 1);
  else ballot.claimed = claimed;
}

/** By glyph id, what the PDF or an exact source names it. Glyphs with one outline and different names stay apart. */
function namesOf({ byGlyph }: Claims, evidence: readonly Evidence[]): (string | undefined)[] {
  const names = byGlyph.map((claim) => claim?.text);
  for (const { source, proposals, pooled } of evidence) {
    if (pooled || isGuess(source)) continue;
    for (const { glyphs, text, confidence } of proposals)
      if (confidence > 0.9 && glyphs.length === 1) names[glyphs[0]] ??= text;
  }
  return names;
}

function groupGlyphs(survey: Survey, names: readonly (string | undefined)[], ids: readonly number[]): number[][] {
  const byTwin = new Map<number, Map<string | undefined, number[]>>();
  for (const id of ids) {
    const twin = firstTwins(survey)[id];
    const name = names[id];
    const key = name === undefined ? undefined : spellingKey(name);
    byTwin.getOrInsert(twin, new Map()).getOrInsert(key, []).push(id);
  }
  return [...byTwin.values()].flatMap((groups) => {
    const unnamed = groups.get(undefined) ?? [];
    groups.delete(undefined);
    const [first = [], ...rest] = groups.values();
    return [[...first, ...unnamed], ...rest];
  });
}

/** The probability of the likeliest text, with those that print like it. */
function clearest(probabilities: ReadonlyMap<Candidate, number>): number {
  const ranked = [...probabilities].sort(([, a], [, b]) => b - a);
  const [[{ key }]] = ranked;
  return ranked.reduce(
    (sum, [each, probability]) => sum + (each.key === key || lookAlike(each.key, key) ? probability : 0),
    0,
  );
}

/** Each proposal is a probability by one source alone, so it multiplies the odds by its ratio to the prior. */
function addProposals(probabilities: ReadonlyMap<Candidate, number>, evidence: Evidence): void {
  const { source, pooled, readings } = evidence;
  const total = [...probabilities.values()].reduce((sum, probability) => sum + probability, 0);
  const { fallible } = witnessOf(source);
  const isProved = source === "original-font" && !pooled && total > PROVED;
  const unlisted = source === "look-alike" ? PRIORS.unlisted * Math.sqrt(Math.max(0, 1 - clearest(probabilities))) : 0;
  const scale =
    (1 - Math.max(fallible, unlisted, pooled ? POOLED_FALLIBLE : 0)) / (isProved ? total : Math.max(1, total));
  const rest = 1 - scale * total;
  for (const [candidate, probability] of probabilities) {
    const isDiscounted = candidate.disputed && !isGuess(source);
    const full = Math.log1p((scale * probability) / candidate.prior / rest);
    const gain = isDiscounted ? Math.min(full, -Math.log(candidate.prior)) : full;
    candidate.pictured ||= source === "look-alike";
    const leavesToReadings = readings.length > 0 && !isDiscounted;
    if (leavesToReadings) candidate.expected += gain;
    if (!leavesToReadings || isGuess(source)) candidate.own.set(source, Math.max(gain, candidate.own.get(source) ?? 0));
    const support = !isGuess(source) && !isDiscounted && probability > 0.25 ? EXACT_SUPPORT + gain : gain;
    if (support > candidate.support) Object.assign(candidate, { source, support });
  }
}

/** By glyph id, the ballot of each glyph that `entries` does not settle. */
export function collectBallots(
  survey: Survey,
  claims: Claims,
  evidence: readonly Evidence[],
  entries: readonly (Entry | undefined)[],
): (Ballot | undefined)[] {
  const ballotOf: (Ballot | undefined)[] = entries.map(() => undefined);
  const open = [...entries.keys()].filter((id) => !entries[id]);
  // A source may know that a claim is false and not what is true.
  const refuted = new Set(
    evidence.flatMap(({ proposals }) => proposals.flatMap(({ glyphs, text }) => (text === UNKNOWN_TEXT ? glyphs : []))),
  );
  for (const glyphs of groupGlyphs(survey, namesOf(claims, evidence), open)) {
    const other = newCandidate(UNKNOWN_TEXT, "none", 1);
    const count = glyphs.reduce((sum, id) => sum + survey.glyphs[id].count, 0);
    const { font } = survey.glyphs[glyphs[0]];
    const ballot: Ballot = {
      glyphs,
      font,
      isSuspect: claims.standings[font] === "suspect",
      count,
      candidates: [],
      other,
      claimed: undefined,
      best: other,
      errorRate: 0,
    };
    const claim = claims.byGlyph[glyphs[0]];
    if (claim && !refuted.has(glyphs[0])) addClaim(ballot, claim, claims.signs.get(glyphs[0]));
    for (const id of glyphs) ballotOf[id] = ballot;
  }
  for (const { glyph, text } of evidence.flatMap(({ disputes }) => disputes ?? [])) {
    const ballot = ballotOf[glyph];
    if (ballot) candidateFor(ballot, text, "none").disputed = true;
  }
  for (const each of evidence) {
    const byBallot = new Map<Ballot, Map<Candidate, number>>();
    for (const { glyphs, text, confidence } of each.proposals) {
      const ballot = glyphs.length === 1 && !text.includes(UNKNOWN_TEXT) ? ballotOf[glyphs[0]] : undefined;
      if (!ballot) continue;
      const probabilities = byBallot.getOrInsert(ballot, new Map());
      const candidate = candidateFor(ballot, text, each.source);
      probabilities.set(candidate, Math.max(confidence, probabilities.get(candidate) ?? 0));
    }
    for (const probabilities of byBallot.values()) addProposals(probabilities, each);
  }
  addRatings(ballotOf, evidence);
  return ballotOf;
}
