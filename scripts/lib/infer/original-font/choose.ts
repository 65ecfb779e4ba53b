// From a face whose glyphs have been matched with a document's to a text for each of them.

import type { Survey } from "../../read/survey/types.ts";
import { withoutMarkers } from "../../unicode/atoms.ts";
import { readWord } from "../../unicode/decode.ts";
import { scriptOf, ZWNJ } from "../../unicode/scripts.ts";
import type { Proposal } from "../types.ts";
import { BEATEN, Chooser } from "./chooser.ts";
import { cheaperFirst, type Form } from "./forms.ts";
import { GlyphForms } from "./glyph-forms.ts";
import { type FormsByGlyph, weighByDocument } from "./prior.ts";
import { inBestLanguage, type MatchedFace } from "./proof.ts";
import { distinctRuns, type GlyphRun, runKind, sampleRuns, Trial } from "./runs.ts";
import { findSequences } from "./sequences.ts";

/** A cost, as in `Form`. */
const GUESS = 7;
/** Below this cost a reading follows from the cmap and from rules that hold in every context. */
const PLAIN = 1;

const CERTAINTY = { proved: 0.998, plain: 0.995, untried: 0.93, plainButRefuted: 0.96, refuted: 0.5 };
// Below these shares of runs proved and of glyphs read, faults come from another shaper, another version of the font or
// a subset's missing rules, and sequences that mend them would mean nothing.
const LEAST_PROVED = 0.6;
const LEAST_READ = 0.95;

/** What the tables do not say outright: a glyph may also draw a sign that vanished, or nothing of its own. */
function guesses(best: Form, contextual: boolean, vanishing: readonly string[]): Form[] {
  const texts = contextual ? ["", ...vanishing.map((sign) => best.text + sign)] : [];
  if (/(?=\p{L})\p{Script=Arabic}$/u.test(best.text)) texts.push(best.text + ZWNJ);
  return texts.map((text) => ({ text, cost: best.cost + GUESS }));
}

function listOptions(survey: Survey, matched: MatchedFace): { options: FormsByGlyph; found: FormsByGlyph } {
  const readings = new GlyphForms(matched.face, [...matched.matches.values()].flat(), matched.isBlank);
  const found: FormsByGlyph = new Map();
  for (const [id, glyphs] of matched.matches) {
    const all = glyphs.flatMap((glyph) => readings.of(glyph)).sort(cheaperFirst);
    const distinct = all.filter(({ text }, i) => all.findIndex((each) => each.text === text) === i);
    if (distinct.length > 0) found.set(id, distinct);
  }
  const options = weighByDocument(survey, found);
  for (const [id, candidates] of options) {
    const contextual = !!matched.matches.get(id)?.some((glyph) => readings.contextual.has(glyph));
    const more = candidates.slice(0, 2).flatMap((each) => guesses(each, contextual, readings.vanishing));
    for (const guess of more) if (!candidates.some(({ text }) => text === guess.text)) candidates.push(guess);
  }
  return { options, found };
}

/** A ligature's components come in the order drawn, which may have a vowel sign before a subjoined letter. */
function inLogicalOrder(text: string): string {
  // Normalising could part a virama from the letter that it subjoins.
  if (!scriptOf(text)?.virama) return text.normalize();
  return /^\p{L}[\p{L}\p{M}]{2,}$/u.test(text) ? readWord([text]) : text;
}

/** Forms that differ only in joiners, markers or order count as one, and the best speaks for them. */
function proposalsFor(glyph: number, judged: readonly Form[], certainty: number): Proposal[] {
  const groups = new Map<string, { text: string; odds: number }>();
  for (const { text, cost } of judged.filter((each) => each.cost < judged[0].cost + BEATEN)) {
    const key = [
      ...withoutMarkers(text)
        .replace(/[\u200C\u200D]/g, "")
        .normalize("NFD"),
    ]
      .sort()
      .join("");
    if (!groups.has(key)) groups.set(key, { text, odds: Math.exp(judged[0].cost - cost) });
  }
  const total = [...groups.values()].reduce((sum, { odds }) => sum + odds, 0);
  return [...groups.values()]
    .map(({ text, odds }) => ({ glyphs: [glyph], text: inLogicalOrder(text), confidence: (certainty * odds) / total }))
    .filter(({ confidence }) => confidence > 0.02);
}

/** What the face's tables say of the glyphs that were matched with its own. */
export function proposeTexts(survey: Survey, matched: MatchedFace): Proposal[] {
  const { options, found } = listOptions(survey, matched);
  const kindOf = (id: number): string => {
    const claimed = survey.glyphs[id].claims[0]?.text;
    // Punctuation from another font ends a run; any other stranger spoils it.
    return options.has(id) ? runKind(options.get(id)?.[0].text) : runKind(claimed) && runKind(undefined);
  };
  const kinds = survey.glyphs.map((_, id) => kindOf(id));
  const shapes = matched.face.tables.has("GSUB") && [...options.keys()].some((id) => kinds[id]);
  const texts = new Map([...options].map(([id, [best]]) => [id, best.text]));
  const runs = shapes ? distinctRuns(survey, texts, kinds) : [];
  const sample = sampleRuns(runs, survey.glyphs.length);
  const fails = (tried: MatchedFace, run: GlyphRun): boolean => new Trial(tried, texts).faults(run).length > 0;
  const chooser = new Chooser(new Trial(inBestLanguage(matched, sample, fails), texts), options);
  const failing = chooser.settle(sample);
  const fonts = new Set([...options.keys()].map((id) => survey.glyphs[id].font));
  const inked = survey.glyphs.filter(({ font, blank }) => fonts.has(font) && !blank).length;
  const trusted = failing.length <= (1 - LEAST_PROVED) * sample.length && options.size >= LEAST_READ * inked;
  const certaintyOf = (id: number, text: string): number => {
    const plain = found.get(id)?.some((each) => each.text === text && each.cost < PLAIN);
    const borneOut = chooser.isBorneOut(id);
    if (borneOut) return CERTAINTY.proved;
    if (borneOut === false) return plain ? CERTAINTY.plainButRefuted : CERTAINTY.refuted;
    // A reading in a shaped script goes untried when its neighbours are unknown, as in a subset with half its rules.
    return plain ? CERTAINTY.plain : kinds[id] ? CERTAINTY.refuted : CERTAINTY.untried;
  };
  return [
    ...[...chooser.judged].flatMap(([id, judged]) => proposalsFor(id, judged, certaintyOf(id, judged[0].text))),
    ...(trusted ? findSequences(survey, chooser.trial, options, failing, runs) : []),
  ];
}
