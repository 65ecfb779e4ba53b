// Whether a line at the top or bottom of a page recurs on the pages around it.
import { remember } from "../../base/memo.ts";
import { asciiDigits } from "../page/patterns.ts";

/** A row of text near the top or bottom of a page. */
export interface EdgeRow {
  page: number;
  baseline: number;
  words: string[];
}

/** The page numbers of front matter. */
export const ROMAN = /^(?=.)(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})$/;
const NUMBER = /^\P{L}{0,2}?\p{Nd}{1,5}\P{L}{0,2}$/u;
/** Words. A head may name its chapter and then its own section. */
const OPENING = 4;
const LETTER = /\p{L}/u;

const ROMAN_DIGITS: Record<string, number> = { i: 1, v: 5, x: 10, l: 50 };

function romanValue(numeral: string): number {
  const digits = [...numeral].map((letter) => ROMAN_DIGITS[letter]);
  return digits.reduce((sum, digit, at) => sum + (digit < digits[at + 1] ? -digit : digit), 0);
}

const numbersAtEnds = remember((words: readonly string[]): number[] => {
  const ends = words.length > 4 ? [...words.slice(0, 2), ...words.slice(-2)] : words;
  return ends.flatMap((word) => {
    if (word.length >= 10) return [];
    return NUMBER.test(word) ? Number(asciiDigits(word).replace(/\D/g, "")) : ROMAN.test(word) ? romanValue(word) : [];
  });
});

/** Another page has a row in the same place with the same words, the same opening, or a number that counts the pages. */
export function recurs({ page, baseline, words }: EdgeRow, size: number, others: readonly EdgeRow[]): boolean {
  const near = others.filter((other) => Math.abs(other.baseline - baseline) < 0.3 * size);
  if (near.length === 0) return false;
  const numbers = numbersAtEnds(words);
  const counts = (other: EdgeRow): boolean =>
    numbers.length > 0 &&
    other.words.length < 20 &&
    numbersAtEnds(other.words).some((number) => numbers.includes(number + page - other.page));
  const repeats = (other: EdgeRow): boolean =>
    words.every((word) => other.words.includes(word) || !LETTER.test(word)) && words.some((word) => LETTER.test(word));
  const opensAlike = (other: EdgeRow): boolean =>
    words.length > OPENING && words.slice(0, OPENING).every((word, at) => word === other.words[at]);
  return near.some((other) => counts(other) || opensAlike(other) || repeats(other));
}

/** Another page has a row of just these words at one of its ends, as where the foot follows the text up a short page. */
export function recursAnywhere({ words }: EdgeRow, others: readonly EdgeRow[]): boolean {
  const isSame = (other: string, at: number): boolean => other === words[at] || !LETTER.test(other + words[at]);
  return words.length > 2 && others.some((other) => other.words.length === words.length && other.words.every(isSame));
}
