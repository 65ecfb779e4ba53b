// Why each glyph has its text: what every source proposed, and the terms of each candidate's score.

import { type Entry, type FontMap, isSequenceKey, isWordKey, keyOf, type Source, UNKNOWN } from "../../maps/types.ts";
import type { Claim } from "../../read/fonts/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { claimsOf, type Standing } from "../claims/claims.ts";
import type { Dispute, Evidence } from "../types.ts";
import type { Ballot, Candidate } from "./ballots.ts";
import { type Feature, weightOf } from "./model.ts";
import { claimBonus } from "./settle.ts";
import { weighOpenly } from "./weigh.ts";

export interface CandidateScore {
  /** U+FFFD stands for every text that no source proposed. */
  text: string;
  probability: number;
  /** Each feature times its weight. Their sum is the logarithm of the candidate's odds. */
  terms: Partial<Record<Feature, number>>;
}

export interface KeyEvidence extends Entry {
  font: string;
  /** How far the font's claims were trusted before any source was asked. */
  standing: Standing;
  key: string;
  /** Null for a key of several codes. */
  drawn: number | null;
  claims: Claim[];
  proposals: { source: Source; text: string; confidence: number }[];
  /** The texts that the audit found against, each with the test that it failed. */
  disputes: Omit<Dispute, "glyph">[];
  /** The best first; none where nothing contested the entry. */
  candidates: CandidateScore[];
}

const MOST_CANDIDATES = 4;

function rounded(value: number): number {
  return Number(value.toFixed(3));
}

function scoresOf(ballot: Ballot): CandidateScore[] {
  const scoreOf = (candidate: Candidate): CandidateScore => {
    const terms = [...candidate.features].map(([feature, value]) => [feature, rounded(weightOf(feature) * value)]);
    if (candidate === ballot.claimed) terms.push(["claim", rounded(claimBonus(ballot, candidate))]);
    return { text: candidate.text, probability: rounded(candidate.probability), terms: Object.fromEntries(terms) };
  };
  const ranked = [...ballot.candidates, ballot.other].sort((a, b) => b.probability - a.probability);
  return ranked.filter((candidate, rank) => rank < MOST_CANDIDATES || candidate === ballot.claimed).map(scoreOf);
}

/** One record for each key of the maps, font by font. */
export function explainMaps(survey: Survey, evidence: readonly Evidence[], maps: readonly FontMap[]): KeyEvidence[] {
  const manual = maps.map((map) => new Map([...map].filter(([, { source }]) => source === "manual")));
  const { ballotOf } = weighOpenly(survey, evidence, manual);
  const { standings } = claimsOf(survey);
  const proposed = Map.groupBy(
    evidence.flatMap(({ source, proposals }) => proposals.map((proposal) => ({ ...proposal, source }))),
    ({ glyphs }) => `${survey.glyphs[glyphs[0]].font} ${keyOf(...glyphs.map((id) => survey.glyphs[id].code))}`,
  );
  const disputed = Map.groupBy(
    evidence.flatMap(({ disputes }) => disputes ?? []),
    ({ glyph }): number | undefined => glyph,
  );
  return survey.fonts.flatMap((font, index) => {
    const explain = (key: string, id?: number): KeyEvidence => {
      const { text, source, confidence } = maps[index].get(key) ?? UNKNOWN;
      const [glyph, ballot] = id === undefined ? [] : [survey.glyphs[id], ballotOf[id]];
      const proposals = proposed.get(`${index} ${key}`) ?? [];
      return {
        ...{ font: font.id, standing: standings[index], key, drawn: glyph?.count ?? null },
        ...{ text, source, confidence, claims: glyph?.claims ?? [] },
        proposals: proposals.map(({ source, text, confidence }) => ({ source, text, confidence: rounded(confidence) })),
        disputes: (disputed.get(id) ?? []).map(({ text, test }) => ({ text, test })),
        candidates: ballot ? scoresOf(ballot) : [],
      };
    };
    return [
      ...font.glyphs.map((id) => explain(keyOf(survey.glyphs[id].code), id)),
      ...[...maps[index].keys()].filter((key) => isSequenceKey(key) || isWordKey(key)).map((key) => explain(key)),
    ];
  });
}

function quoted(text: string): string {
  // JSON leaves the C1 controls as they are, and a terminal would obey them.
  return JSON.stringify(text).replace(/\p{Cc}/gu, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}

export function evidenceText(record: KeyEvidence): string {
  const { font, standing, key, drawn, text, source, confidence, claims, proposals, candidates } = record;
  const lines = [
    ...claims.map((claim) => `${claim.source} claims ${quoted(claim.text)} (${standing} font)`),
    ...[...Map.groupBy(proposals, (proposal) => proposal.source)].map(
      ([name, own]) => `${name} proposes ${own.map((each) => `${quoted(each.text)} ${each.confidence}`).join(", ")}`,
    ),
    ...record.disputes.map((dispute) => `${quoted(dispute.text)} fails the audit by ${dispute.test}`),
    ...candidates.map((each) => {
      const terms = Object.entries(each.terms).map(([feature, term]) => `${feature} ${term.toFixed(1)}`);
      return `${each.probability.toFixed(3)} ${quoted(each.text)}: ${terms.join(", ")}`;
    }),
  ];
  const head = `${font} ${key} = ${quoted(text)} by ${source} at ${confidence}${drawn ? `, drawn ${drawn}` : ""}`;
  return `${[head, ...lines].join("\n  ")}\n`;
}
