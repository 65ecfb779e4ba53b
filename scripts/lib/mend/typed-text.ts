// From what a person types for some printed words to the entries that say just that. Nothing here guesses at single glyphs.

import { InputError } from "../base/errors.ts";
import { type DecodedWord, Decoder, logicalText } from "../decode/decoder.ts";
import { type PrintedLine, placesOf, printedLines, wordsOf } from "../decode/printed-lines.ts";
import { wordKeyOf } from "../decode/word-keys.ts";
import { type FontMap, UNKNOWN_TEXT } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";
import { TableWord } from "../read/survey/word-table.ts";
import { directionBalance, hasRightToLeft, logicalOrder, visualOrder } from "../unicode/bidi.ts";
import { alignTyped } from "./align-typed.ts";

/** A survey with its maps. */
export interface Readable {
  survey: Survey;
  maps: readonly FontMap[];
  decoder: Decoder;
}

/** Printed words, from `from` up to `to` in logical order, of a line in reading order. All count from 0. */
export interface Selection {
  page: number;
  line: number;
  from: number;
  to: number;
}

/** An entry for a font's manual map. */
export interface Answer {
  font: string;
  key: string;
  text: string;
}

export const MOST_TYPED = 2000;

/** What a person typed, in the form that is stored. A stand-in that was only copied from the screen is refused. */
export function checkedText(typed: string): string {
  if (typed.length > MOST_TYPED) throw new InputError(`That is longer than the limit of ${MOST_TYPED} characters.`);
  if (typed.includes(UNKNOWN_TEXT))
    throw new InputError(
      `That still holds ${UNKNOWN_TEXT}, which stands for a glyph that is not known. Type what is printed there.`,
    );
  if (/\u25CC\p{M}|\p{M}\u25CC/u.test(typed))
    throw new InputError(
      "That holds a dotted circle, which only shows where a letter would be. Type the whole word instead.",
    );
  return typed.normalize().trim().replace(/\s+/g, " ");
}

/** A page's lines, and its words by their places on it. */
export function linesOf(
  { survey, decoder }: Omit<Readable, "maps">,
  page: number,
): { lines: PrintedLine[]; ids: Int32Array; decoded: DecodedWord[] } {
  const { words: ids, lines } = survey.pages[page];
  const decoded: DecodedWord[] = [];
  for (const id of ids) decoded[id] ??= decoder.decode(new TableWord(survey.packedWords, id));
  return { lines: printedLines(ids, lines, decoded), ids, decoded };
}

export interface Selected {
  /** As it now reads. */
  text: string;
  /** The ids of its drawn words, from left to right. */
  words: number[];
  /** The printed words on either side that share a drawn word with it, as punctuation does in a line of mixed directions. */
  before: string[];
  after: string[];
  wordsInLine: number;
  rightToLeft: boolean;
}

export function selected(document: Omit<Readable, "maps">, { page, line: index, from, to }: Selection): Selected {
  const { lines, ids, decoded } = linesOf(document, page);
  const line = lines[index];
  const words = line ? wordsOf(line, ids, decoded) : [];
  if (!(from >= 0 && from < to && to <= words.length))
    throw new InputError("That page has no such words. Open it again.");
  const all = placesOf(line);
  const ranks = words.map(({ origin }) =>
    (typeof origin === "number" ? [origin] : origin.map(({ word }) => word)).map((place) => all.indexOf(place)),
  );
  let [first, end, places] = [from, to, all];
  for (let size = 0; size < end - first && end - first < words.length; ) {
    size = end - first;
    const held = ranks.slice(first, end).flat();
    const [left, right] = [Math.min(...held), Math.max(...held)];
    const isWithin = (own: number[]): boolean => own.some((rank) => left <= rank && rank <= right);
    [first, end] = [ranks.findIndex(isWithin), ranks.findLastIndex(isWithin) + 1];
    places = end - first < words.length ? all.slice(left, right + 1) : all;
  }
  const texts = words.map((word) => word.decoded.text);
  return {
    text: texts.slice(from, to).join(" "),
    before: texts.slice(first, from),
    after: texts.slice(to, end),
    words: places.map((place) => ids[place]),
    wordsInLine: words.length,
    rightToLeft: line.rightToLeft,
  };
}

/** The document as it would read with these entries, if nothing else followed from them. */
function withAnswers({ survey, maps }: Readable, answers: readonly Answer[]): Omit<Readable, "maps"> {
  const changed = maps.map((map) => new Map(map));
  for (const { font, key, text } of answers)
    changed[survey.fonts.findIndex(({ id }) => id === font)].set(key, { text, source: "manual", confidence: 1 });
  return { survey, decoder: new Decoder(survey, changed) };
}

const GRAPHEMES = /\P{M}[\p{M}\u200C\u200D]*|\p{M}+/gu;

/** The typed words from left to right, each as it is drawn. */
function asDrawn(text: string, rightToLeft: boolean): string[][] {
  const typed = text.match(GRAPHEMES) ?? [];
  const words: string[][] = [[]];
  for (const each of rightToLeft ? visualOrder(typed) : logicalOrder(typed, false).map((cluster) => cluster.text)) {
    if (each === " ") words.push([]);
    else words[words.length - 1].push(each);
  }
  return words.filter((word) => word.length > 0);
}

function asTyped(words: readonly string[][], rightToLeft: boolean): string {
  const drawn = words.flatMap((word, at) => (at > 0 ? [" ", ...word] : word));
  return logicalOrder(drawn, rightToLeft).reduce((text, cluster) => text + cluster.text, "");
}

/** The entries that make the selection read as `typed`: one for each drawn word, or for several where they part otherwise. */
export function answersFor(document: Readable, selection: Selection, typed: string): Answer[] {
  const { survey, decoder } = document;
  const { before, after, words, rightToLeft: wasRightToLeft } = selected(document, selection);
  const text = [...before, checkedText(typed), ...after].filter(Boolean).join(" ");
  const answer = (some: readonly number[], reading: string): Answer => {
    const { font, key } = wordKeyOf(survey, ...some.map((id) => survey.words[id].glyphs));
    return { font: survey.fonts[font].id, key, text: reading };
  };
  const rightToLeft = wasRightToLeft || directionBalance(text) > 0;
  const drawn = asDrawn(text, rightToLeft);
  // A word's own entry is in logical order only if it has right-to-left letters: any other stands as it is drawn.
  const alone = (some: string[][]): string => asTyped(some, hasRightToLeft(some.join("")));
  const groups = alignTyped(
    words.map((id) => logicalText(decoder.decode(survey.words[id]))),
    drawn.map((word) => alone([word])),
  );
  const answers = groups.map((group) => {
    const [own, reading] = [words.slice(...group.drawn), drawn.slice(...group.typed)];
    return answer(own, own.length > 1 ? asTyped(reading, rightToLeft) : alone(reading));
  });
  const kept = answers.filter((each) => !each.text.includes(UNKNOWN_TEXT));
  if (words.length === 1 || kept.length < answers.length) return kept;
  // One word may be typed in two ways, or the line reorder what was typed. Then the stretch as a whole is the fact.
  const { lines, ids, decoded } = linesOf(withAnswers(document, answers), selection.page);
  const holds = lines.some((line) =>
    wordsOf(line, ids, decoded)
      .map((word) => word.decoded.text)
      .join(" ")
      .includes(text),
  );
  return holds ? answers : [answer(words, text)];
}

export interface ChangedWord {
  before: string;
  after: string;
  count: number;
}

/** The drawn words that read otherwise under the second decoder. */
export function changedWords({ words }: Survey, before: Decoder, after: Decoder): ChangedWord[] {
  const isSame = before.entries.map(
    ({ text }, id) => text === after.entries[id].text && !before.opensKey(id) && !after.opensKey(id),
  );
  return words.flatMap((word) => {
    if (word.glyphs.every((glyph) => isSame[glyph])) return [];
    const change = { before: before.read(word), after: after.read(word), count: word.count };
    return change.before === change.after ? [] : change;
  });
}
