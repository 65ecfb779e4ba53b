// Weighs the evidence of all sources. It is pure and quick; docs/evidence.md explains the model.

import { wordKeyOf } from "../../decode/word-keys.ts";
import {
  type Entry,
  type FontMap,
  isClaim,
  isSequenceKey,
  isWordKey,
  keyOf,
  type Source,
  SURE,
  UNKNOWN,
  UNKNOWN_TEXT,
} from "../../maps/types.ts";
import type { Survey, SurveyGlyph } from "../../read/survey/types.ts";
import { spellingKey } from "../../unicode/spelling.ts";
import { type Claims, claimsOf } from "../claims/claims.ts";
import type { Evidence, Proposal, Verdict } from "../types.ts";
import { settleArabicScript } from "./arabic-script.ts";
import { type Ballot, type Candidate, collectBallots } from "./ballots.ts";
import { settleFullWidth } from "./full-width.ts";
import { settleHomoglyphs } from "./homoglyphs.ts";
import { Judge } from "./judge.ts";
import { proseFonts } from "./prose.ts";
import { settleRadicals } from "./radicals.ts";
import { otherSpelling } from "./same-picture.ts";
import { settle } from "./settle.ts";
import { firstTwins } from "./twins.ts";
import { isGuess, PRIORS } from "./witnesses.ts";

const MOST_ALTERNATIVES = 5;
/** Only a person is certain. */
const HIGHEST = 0.999;
/** For the likelier of two texts that print alike. */
const TOSS = 0.6;
/** A guessed symbol outside words gets LONE, unless its picture is as plain as PLAIN. */
const [LONE, PLAIN] = [0.85, 0.99];
const SYMBOL = /^[ -~\p{P}\p{S}]+$/u;

/** Shapers draw a joiner as a blank glyph. */
function blankEntry({ claims: [claim] }: SurveyGlyph): Entry {
  if (claim && /^[\u200C\u200D]$/.test(claim.text)) return { ...claim, confidence: HIGHEST };
  return { text: " ", source: "blank", confidence: 1 };
}

/** A private character may be what its author meant, so it is kept, as a doubt, until something better is found. */
function unexplained({ claims }: SurveyGlyph): Entry {
  const claim = claims.find(({ text }) => /^\p{Co}+$/u.test(text));
  return claim ? { ...claim, confidence: PRIORS.leastGuess } : UNKNOWN;
}

function entryOf(candidate: Candidate, id: number, { byGlyph }: Claims): Entry {
  const { text, source, probability, key } = candidate;
  const claim = byGlyph[id];
  const isToss = (isGuess(source) || probability < 0.99) && otherSpelling(text) !== undefined;
  const isClaimed = claim && spellingKey(claim.text) === key && !/[\u200C\u200D]/.test(text.replace(claim.text, ""));
  if (isClaimed) return { text: claim.text, source: claim.source, confidence: Math.min(HIGHEST, probability) };
  return { text, source, confidence: Math.min(isToss ? TOSS : HIGHEST, probability) };
}

/** A symbol among other text has no neighbours to bear a guess out, so as a rule it is a doubt, and only a clear one beats a likely claim. */
function winnerOf(
  { best, claimed, other }: Ballot,
  id: number,
  claims: Claims,
  isLoneGuess: boolean,
): Entry | undefined {
  // A claim that nothing better replaces is kept, unless the ink has refuted it.
  const kept = claimed && claimed.probability >= PRIORS.leastGuess ? entryOf(claimed, id, claims) : undefined;
  if (best === other || best.probability < PRIORS.leastGuess) return kept;
  const entry = entryOf(best, id, claims);
  if (!isLoneGuess || !SYMBOL.test(best.text)) return entry;
  if (best.probability >= SURE) return best.probability < PLAIN ? { ...entry, confidence: LONE } : entry;
  return kept ?? (claimed && entry);
}

/** The entries that need no weighing: blanks, a person's, and the claims of simple fonts that nothing speaks of. */
function settledEntries(
  survey: Survey,
  claims: Claims,
  evidence: readonly Evidence[],
  given: readonly FontMap[],
): (Entry | undefined)[] {
  const spokenOf = evidence.flatMap(({ proposals, disputes = [] }) => [
    ...proposals.map(({ glyphs }) => glyphs[0]),
    ...disputes.map(({ glyph }) => glyph),
  ]);
  const heardOf = new Set(spokenOf.map((id) => survey.glyphs[id].font));
  const unclaimed = new Set(
    survey.glyphs.filter(({ shape }, id) => shape !== 0 && !claims.byGlyph[id]).map(({ shape }) => shape),
  );
  return survey.glyphs.map((glyph, id) => {
    const entry = given[glyph.font]?.get(keyOf(glyph.code));
    if (entry || glyph.blank) return entry ?? blankEntry(glyph);
    const claim = claims.byGlyph[id];
    const stands = claims.standings[glyph.font] === "simple" && !heardOf.has(glyph.font) && !unclaimed.has(glyph.shape);
    return claim && stands ? { text: claim.text, source: claim.source, confidence: HIGHEST } : undefined;
  });
}

type Sequence = Proposal & { source: Source };

/** Texts for several glyphs in a row, the longest and then the surest first. */
function sequencesOf(evidence: readonly Evidence[]): Sequence[] {
  return evidence
    .flatMap(({ source, proposals, joint }) =>
      proposals
        .filter(({ glyphs, confidence, wholeWord }) => glyphs.length > 1 && !wholeWord && (joint || confidence >= 0.5))
        .map((each) => ({ ...each, source })),
    )
    .sort((a, b) => b.glyphs.length - a.glyphs.length || b.confidence - a.confidence);
}

/** What a person wrote for one glyph is evidence for the others of its outline. */
function givenEvidence(survey: Survey, entries: readonly (Entry | undefined)[]): Evidence {
  const twins = firstTwins(survey);
  const written = new Map(
    entries.flatMap((entry, id) => (entry?.source === "manual" ? [[twins[id], entry.text]] : [])),
  );
  const proposals = twins.flatMap((twin, id): Proposal[] => {
    const text = written.get(twin);
    return text === undefined || entries[id] ? [] : [{ glyphs: [id], text, confidence: 1 }];
  });
  return { source: "manual", proposals, readings: [], notes: [] };
}

function runnersUp({ candidates }: Ballot, id: number, claims: Claims, chosen: Entry): Entry[] {
  const other = otherSpelling(chosen.text);
  const twin = other === undefined ? [] : [{ text: other, source: chosen.source, confidence: 1 - TOSS }];
  const rivals = candidates
    .map((candidate) => entryOf(candidate, id, claims))
    .filter(
      ({ text, source, confidence }) =>
        text !== chosen.text && text !== other && (confidence > 1e-4 || isClaim(source)),
    );
  return [...twin, ...rivals].slice(0, MOST_ALTERNATIVES);
}

function hasGivenGlyph(all: Survey["glyphs"], glyphs: readonly number[], given: readonly FontMap[]): boolean {
  return glyphs.some((id) => given[all[id].font]?.has(keyOf(all[id].code)));
}

/** An entry for a whole word would hide what a person has written for one of its glyphs, and is then left out. */
function addWords(survey: Survey, maps: FontMap[], evidence: readonly Evidence[], given: readonly FontMap[]): void {
  for (const { source, proposals } of evidence) {
    for (const { glyphs, text, confidence, wholeWord } of proposals) {
      if (!wholeWord || hasGivenGlyph(survey.glyphs, glyphs, given)) continue;
      const { font, key } = wordKeyOf(survey, glyphs);
      maps[font].set(key, { text, source, confidence: Math.min(HIGHEST, confidence) });
    }
  }
}

function addSequences(
  { glyphs: all }: Survey,
  maps: FontMap[],
  sequences: Sequence[],
  given: readonly FontMap[],
): void {
  for (const { glyphs, text, source, confidence } of sequences) {
    const { font } = all[glyphs[0]];
    const key = keyOf(...glyphs.map((id) => all[id].code));
    const isOneFont = glyphs.every((id) => all[id].font === font);
    // A doubtful key may be no more than the former texts of its glyphs, and must not hide a correction of one.
    const isOutdated = confidence < SURE && hasGivenGlyph(all, glyphs, given);
    if (isOneFont && !isOutdated && !maps[font].has(key))
      maps[font].set(key, { text, source, confidence: Math.min(HIGHEST, confidence) });
  }
  for (const [font, map] of given.entries())
    for (const [key, entry] of map) if (isSequenceKey(key) || isWordKey(key)) maps[font].set(key, entry);
}

/** Joint evidence has weighed the rest already, so it replaces every entry but a person's, or an exact source's that is sure. */
function takeJoint(
  { glyphs: all }: Survey,
  entries: Entry[],
  evidence: readonly Evidence[],
  given: readonly FontMap[],
): void {
  for (const { source, proposals } of evidence.filter(({ joint }) => joint)) {
    for (const { glyphs, text, confidence } of proposals.filter(({ wholeWord }) => !wholeWord)) {
      const [id] = glyphs;
      const entry = entries[id];
      const isExact = entry.confidence >= SURE && !isGuess(entry.source) && !isClaim(entry.source);
      if (glyphs.length > 1 || hasGivenGlyph(all, glyphs, given) || (isExact && source !== "manual")) continue;
      if (text === UNKNOWN_TEXT) entries[id] = UNKNOWN;
      else entries[id] = { text, source: text === entry.text ? entry.source : source, confidence };
    }
  }
}

/** Settles each glyph's text. `given` holds, by font, entries that a person wrote: they stand, and inform the rest. */
export function weigh(survey: Survey, evidence: readonly Evidence[], given: readonly FontMap[] = []): Verdict {
  return weighOpenly(survey, evidence, given).verdict;
}

/** The same, with the ballot of each glyph that needed one, by glyph id. */
export function weighOpenly(
  survey: Survey,
  all: readonly Evidence[],
  given: readonly FontMap[],
): { verdict: Verdict; ballotOf: (Ballot | undefined)[] } {
  const evidence = all.filter(({ joint }) => !joint);
  const claims = claimsOf(survey);
  const settled = settledEntries(survey, claims, evidence, given);
  const sequences = sequencesOf(evidence);
  let ballotOf: (Ballot | undefined)[] = [];
  if (settled.includes(undefined)) {
    ballotOf = collectBallots(survey, claims, [...evidence, givenEvidence(survey, settled)], settled);
    const texts = settled.map((entry) => entry?.text ?? UNKNOWN_TEXT);
    const ballots = [...new Set(ballotOf)].filter((ballot) => ballot !== undefined);
    settle(ballots, claims.standings, new Judge(survey, ballotOf, texts, evidence, sequences), texts);
  }
  const isGuessed = (id: number): boolean =>
    isGuess(ballotOf[id]?.best.source ?? "none") && ballotOf[id]?.best !== ballotOf[id]?.claimed;
  const prose = evidence.some(({ source }) => isGuess(source)) ? proseFonts(survey, isGuessed) : new Set();
  const entries = survey.glyphs.map((glyph, id): Entry => {
    const ballot = ballotOf[id];
    return (
      settled[id] ??
      (ballot && winnerOf(ballot, id, claims, isGuessed(id) && !prose.has(glyph.font))) ??
      unexplained(glyph)
    );
  });
  takeJoint(survey, entries, all, given);
  settleArabicScript(survey, entries, ballotOf);
  settleFullWidth(survey, entries);
  settleRadicals(survey, entries);
  settleHomoglyphs(survey, entries, (id) => settled[id] !== undefined);

  const maps = survey.fonts.map((): FontMap => new Map());
  const alternatives = new Map<number, Entry[]>();
  survey.glyphs.forEach(({ font, code }, id) => {
    const ballot = ballotOf[id];
    maps[font].set(keyOf(code), entries[id]);
    if (ballot && entries[id].confidence < SURE) alternatives.set(id, runnersUp(ballot, id, claims, entries[id]));
  });
  addWords(survey, maps, all, given);
  addSequences(survey, maps, sequencesOf(all), given);
  return { verdict: { maps, alternatives }, ballotOf };
}
