// What each glyph is called where a font draws one character as several.
import { memoize } from "../fonts/data.ts";
import { readWord } from "../script/decode.ts";
import type { Candidate } from "./forms.ts";

/** Arabic letters without their dots, and the dots (Unicode's pedagogical symbols). The decoder joins them. */
const SKELETONS = "ٮٯڡںىیحدرسصطعهکكلوا";
const DOTS = "\uFBB2\uFBB3\uFBB4\uFBB5\uFBB6\uFBB7\uFBB8\uFBB9\uFBBA\uFBBB\uFBBD\uFBBE\uFBC0";

/** Which part gets the text is a guess, for shaping to settle. */
const GUESSED = 3;

const dottedSpellings = memoize((letter: string): string[][] =>
  /^[\u0620-\u06FF]$/.test(letter)
    ? [...SKELETONS]
        .flatMap((bare) => [...DOTS].map((dots) => [bare, dots]))
        .filter(([bare, dots]) => readWord([dots, bare]) === letter)
    : [],
);

/** The readings of each part of `text`. `known` has the text of those parts that are characters in their own right. */
export function shareOut(text: string, known: readonly (string | undefined)[]): Candidate[][] {
  const parts = known.map((): Candidate[] => []);
  const decomposed = [...text.normalize("NFD")];
  const fitting = [decomposed, ...dottedSpellings(text)].filter((spelling) => spelling.length === known.length);
  for (const spelling of known.includes(text) ? [] : fitting) {
    for (const [i, part] of spelling.entries()) parts[i].push({ text: part, cost: 0.5 });
  }

  let rest = decomposed.join("");
  for (const part of known) rest = rest.replace(part?.normalize("NFD") ?? "", "");
  const unknown = parts.filter((_, i) => known[i] === undefined);
  for (const [i, readings] of unknown.entries()) {
    readings.push(
      { text: rest.normalize(), cost: i === 0 || !rest ? 1 : GUESSED },
      { text: "", cost: i === 0 ? GUESSED : 1 },
    );
  }
  return parts;
}
