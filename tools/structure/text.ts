// Seeded choices, and text to fill documents with: the licences in Debian's base-files, cut into sentences.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { random } from "../look-alike/random.ts";

const LICENCES = "/usr/share/common-licenses";

export const maybe = (probability: number): boolean => random() < probability;
export const between = (low: number, high: number): number => Math.round(100 * (low + random() * (high - low))) / 100;
export const whole = (low: number, high: number): number => low + Math.floor(random() * (high - low + 1));
export const pick = <const T>(choices: readonly T[]): T => choices[whole(0, choices.length - 1)];
export const several = <T>(count: number, make: (at: number) => T): T[] =>
  Array.from({ length: count }, (_, at) => make(at));

const SENTENCES = readdirSync(LICENCES)
  .sort()
  .flatMap((name) =>
    readFileSync(join(LICENCES, name), "utf8")
      .replace(/\s+/g, " ")
      .split(/(?<=[a-z]\.) /),
  )
  .filter((text) => /^[A-Z][a-z][A-Za-z0-9 ,;().-]{20,260}$/.test(text));
const WORDS = SENTENCES.join(" ")
  .toLowerCase()
  .match(/[a-z]+/g) as string[];
const LONG_WORDS = WORDS.filter((word) => word.length > 4);

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
export const word = (): string => pick(LONG_WORDS);

/** Running words that start and end with a long one, as titles and labels do. */
export function phrase(least: number, most: number, titleCase = false): string {
  const count = whole(least, most);
  const start = whole(0, WORDS.length - count);
  const words = WORDS.slice(start, start + count).map((each, at) => (at === 0 || at === count - 1 ? word() : each));
  return capitalised(words.map((each) => (titleCase && each.length > 3 ? capitalised(each) : each)).join(" "));
}

export function sentence(): string {
  if (maybe(0.25))
    return `${phrase(3, 12)}${pick([".", ".", ".", "?", ` (${phrase(1, 2, true)}, ${whole(1950, 2020)}).`])}`;
  const text = pick(SENTENCES);
  // Names, numbers and references open lines in the midst of a sentence too.
  const insert = pick([phrase(2, 3, true), `${whole(2, 900)}`, `(${whole(1, 9)})`, `Table ${whole(1, 9)}`, "-"]);
  return maybe(0.4) ? text.replace(/ (?:the|of|a) /, ` ${insert} `) : text;
}

export const sentences = (least: number, most: number): string => several(whole(least, most), sentence).join(" ");

/** The same text in Devanagari consonants, which stand for any script that has no capitals. */
export function caseless(text: string): string {
  const letter = (latin: string): string => String.fromCharCode(0x915 + latin.toLowerCase().charCodeAt(0) - 97);
  return text.replace(/[a-z]/gi, letter).replace(/(?<=\D)\.(?= |$)/g, "।");
}
