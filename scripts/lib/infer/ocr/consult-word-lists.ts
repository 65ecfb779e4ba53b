// Tesseract's word lists as a judge of glyphs in doubt, and as a source of candidates that no reader thought of.

import type { Survey } from "../../read/survey/types.ts";
import { spellingKey } from "../../unicode/spelling.ts";
import type { Evidence, Proposal, Rating } from "../types.ts";
import { specimensOf } from "./specimens.ts";
import { type Occurrence, occurrenceOf, wordFillers, wordSupport } from "./spelling-check.ts";
import type { WordList } from "./word-list.ts";

const MOST_GLYPHS = 400;
const MOST_WORDS = 6;
const MOST_NOMINEES = 6;
const ENOUGH = 0.5;

/** Support from one word may be chance, so it counts for half of what many come to. */
function rate(lists: readonly WordList[], occurrences: readonly Occurrence[], text: string): number {
  const total = occurrences.reduce((sum, occurrence) => sum + wordSupport(lists, occurrence, text), 0);
  return Number((total / (occurrences.length + 1)).toFixed(3));
}

/** `listsFor` gives the lists for a text's script, and `texts` the present text of each glyph. */
export function consultWordLists(
  survey: Survey,
  glyphs: readonly number[],
  texts: readonly string[],
  evidence: readonly Evidence[],
  listsFor: (text: string) => WordList[],
): { nominees: Proposal[]; spellings: Rating[] } {
  const commonest = new Set(
    glyphs.toSorted((a, b) => survey.glyphs[b].count - survey.glyphs[a].count).slice(0, MOST_GLYPHS),
  );
  const specimens = specimensOf(survey, commonest, texts);
  const proposals = evidence
    .flatMap((each) => each.proposals)
    .filter(({ glyphs: ids }) => ids.length === 1 && commonest.has(ids[0]));
  const nominees: Proposal[] = [];
  const spellings: Rating[] = [];
  for (const glyph of commonest) {
    const words = specimens.filter((specimen) => specimen.glyphs.includes(glyph)).slice(0, MOST_WORDS);
    const known = [...survey.glyphs[glyph].claims, ...proposals.filter((proposal) => proposal.glyphs[0] === glyph)].map(
      ({ text }) => text,
    );
    // A list that cannot speak for one candidate would hand the glyph to its rivals.
    const lists = listsFor(words.flatMap((word) => word.glyphs.map((id) => texts[id])).join("")).filter((list) =>
      known.every((text) => list.judges(text)),
    );
    if (lists.length === 0) continue;
    const occurrences = words.map((word) => occurrenceOf(word.glyphs, glyph, texts));
    const rated = (candidates: readonly string[]): Rating[] =>
      [...Map.groupBy(candidates, spellingKey).values()]
        .map(([text]) => ({ glyph, text, value: rate(lists, occurrences, text) }))
        .filter(({ value }) => value > 0);
    const own = rated(known);
    const best = Math.max(0, ...own.map(({ value }) => value));
    // The search for other texts is slow, and only needed where none of the known ones makes words.
    const isLost = best < ENOUGH * (occurrences.length / (occurrences.length + 1));
    const fillers = rated(occurrences.slice(0, isLost ? 3 : 0).flatMap((occurrence) => wordFillers(lists, occurrence)));
    const better = fillers
      .filter(({ value }) => value > best)
      .sort((a, b) => b.value - a.value)
      .slice(0, MOST_NOMINEES);
    spellings.push(...own, ...better);
    nominees.push(...better.map(({ text }) => ({ glyphs: [glyph], text, confidence: 1e-3 })));
  }
  return { nominees, spellings };
}
