// Labels all the glyphs of a document together, by a few rounds of mean-field inference: each label should suit its
// neighbours, and a font seldom draws one letter twice.
import { memoize, remember } from "../../base/memo.ts";
import type { Survey } from "../../read/survey/types.ts";
import { isMark } from "../../unicode/scripts.ts";
import { alphabetOf, type Label } from "./alphabets.ts";
import { cosine } from "./embedding.ts";
import { languageBias } from "./languages.ts";
import type { Candidate, Match } from "./match.ts";
import { type Belief, neighbourScore, neighboursOf, type Token, tokenOf } from "./neighbours.ts";
import { needsCarrier } from "./spelling.ts";
import { sum } from "./statistics.ts";
import type { Subject } from "./subjects.ts";

export interface Guess {
  alphabet: string;
  text: string;
  confidence: number;
}

interface Option extends Omit<Candidate, "template"> {
  token: Token;
  /** The part of the score that comes from other glyphs wanting this label. */
  crowding: number;
  probability: number;
}

interface Question {
  subject: Subject;
  font: number;
  options: Option[];
  answer: string | undefined;
  /** How far letter frequencies and neighbours are to be trusted in its font, up to 1. */
  prose: number;
}

const ROUNDS = 5;
const NEIGHBOUR_WEIGHT = 3.6;
/** The score of "none of these", and what frequency and neighbours give a label where they are not consulted. */
const UNKNOWN = -4.5;
const MEAN_LANGUAGE_SCORE = -3;
/** The probability that a font has a second glyph for one label. */
const REPEATS = { letter: 0.008, sign: 0.06, varied: 0.3 };

/** The signs i come in several widths, Thai marks in several heights, and Arabic letters in many variants. */
function repeatProbability({ alphabet, label }: Option): number {
  return alphabet === "Arabic" ? REPEATS.varied : repeatProbabilityOf(label);
}

const repeatProbabilityOf = remember(({ text }: Label): number => {
  if (/^[िीિીিীਿੀြ]|[\p{sc=Thai}\p{sc=Lao}]/u.test(text)) return REPEATS.varied;
  return needsCarrier(text) ? REPEATS.sign : REPEATS.letter;
});

/** Lowers each option by the odds that other glyphs of its font have a better right to its label. */
function crowd(questions: readonly Question[]): void {
  const claims = new Map<number, Map<Label, { subject: Subject; odds: number }[]>>();
  for (const { subject, font, options } of questions) {
    const byLabel = claims.getOrInsertComputed(font, () => new Map());
    for (const { label, probability, crowding } of options) {
      const odds = probability / (1.000001 - probability) / Math.exp(crowding);
      if (odds > 0.02) byLabel.getOrInsert(label, []).push({ subject, odds });
    }
  }
  for (const { subject, font, options } of questions) {
    for (const option of options) {
      const rivals = claims.get(font)?.get(option.label) ?? [];
      const odds = sum(rivals.map((rival) => (cosine(rival.subject.vector, subject.vector) > 0.995 ? 0 : rival.odds)));
      const repeat = repeatProbability(option);
      option.crowding = (option.crowding + Math.log(repeat + (1 - repeat) / (1 + odds))) / 2;
    }
  }
}

function updateProbabilities({ options, answer, prose }: Question, fit: (option: Option) => number): void {
  const odds = options.map((option) => {
    if (answer !== undefined && option.label.text !== answer) return 0;
    const languageScore = option.prior + NEIGHBOUR_WEIGHT * fit(option);
    return Math.exp(
      option.likeness + option.crowding + prose * languageScore + (1 - prose) * MEAN_LANGUAGE_SCORE - UNKNOWN,
    );
  });
  const total = sum(odds) + (answer === undefined ? 1 : 1e-9);
  for (const [at, option] of options.entries()) option.probability = odds[at] / total;
}

function beliefOf({ options }: Question): Belief {
  return options.filter(({ probability }) => probability > 0.03);
}

/** For each font, the weight of the language model. It is low where the best matches make no words, as in formulas. */
function proseOf(
  questions: readonly Question[],
  fit: (question: Question, token: Token) => number,
): (font: number) => number {
  return memoize((font) => {
    const own = questions.filter((question) => question.font === font && question.options.length > 0);
    const weights = own.map(({ subject }) => Math.sqrt(subject.count));
    const fits = own.map((question) => {
      const best = Math.max(...question.options.map(({ likeness }) => likeness));
      return Math.max(
        ...question.options.filter(({ likeness }) => likeness > best - 2).map(({ token }) => fit(question, token)),
      );
    });
    const usual = sum(fits.map((value, at) => value * weights[at])) / (sum(weights) + 3);
    return Math.max(0.35, Math.min(1, 1 + usual));
  });
}

/** The forms of an Arabic letter are one text. */
function guessesOf({ options }: Question): Guess[] {
  const guesses = new Map<string, Guess>();
  for (const { alphabet, label, probability } of options) {
    const confidence = (guesses.get(label.text)?.confidence ?? 0) + probability;
    guesses.set(label.text, { alphabet, text: label.text, confidence });
  }
  return [...guesses.values()].sort((a, b) => b.confidence - a.confidence);
}

/** By glyph id, the guesses for each matched glyph, best first. `known` holds the texts of the glyphs that are sure. */
export function resolve(
  survey: Survey,
  matches: readonly Match[],
  known: ReadonlyMap<number, string>,
): Map<number, Guess[]> {
  const biasOf = memoize((alphabet: string) => languageBias(alphabet, matches));
  const questions = matches.map(
    ({ subject, candidates }): Question => ({
      subject,
      font: survey.glyphs[subject.glyph].font,
      answer: known.get(subject.glyph),
      prose: 1,
      options: candidates.map((candidate) => {
        const { alphabet, label, likeness } = candidate;
        const prior = candidate.prior + biasOf(alphabet)(label);
        const token = tokenOf(alphabet, label.text, label.joins);
        return { alphabet, label, likeness, prior, token, crowding: 0, probability: 0 };
      }),
    }),
  );
  const beliefs: (Belief | undefined)[] = [];
  // The vowel marks of Arabic and Hebrew are optional, and do not part the letters that they stand between.
  const passed = new Set<number>();
  const pass = (glyph: number, text: string, alphabet: string): void => {
    if (text === "" || (/^(Arabic|Hebrew|Common)$/.test(alphabet) && (isMark(text) || /[﮲-﯁]/.test(text))))
      passed.add(glyph);
  };
  for (const [glyph, text] of known) {
    beliefs[glyph] = [{ token: tokenOf(alphabetOf(text), text), probability: 1 }];
    pass(glyph, text, alphabetOf(text));
  }
  for (const question of questions) {
    updateProbabilities(question, () => 0);
    const [best] = question.options;
    if (question.answer !== undefined) continue;
    beliefs[question.subject.glyph] = beliefOf(question);
    if (best) pass(question.subject.glyph, best.label.text, best.alphabet);
  }
  const neighbours = neighboursOf(survey, passed);
  const open = questions.filter(({ answer }) => answer === undefined).sort((a, b) => b.subject.count - a.subject.count);
  const prose = proseOf(open, ({ subject: { glyph } }, token) =>
    neighbourScore(token, glyph, neighbours[glyph], beliefs),
  );
  for (const question of open) question.prose = prose(question.font);
  for (let round = 0; round < ROUNDS; round++) {
    crowd(questions);
    for (const question of open) {
      const { glyph } = question.subject;
      updateProbabilities(question, ({ token }) => neighbourScore(token, glyph, neighbours[glyph], beliefs));
      beliefs[glyph] = beliefOf(question);
    }
  }
  return new Map(open.map((question) => [question.subject.glyph, guessesOf(question)]));
}
