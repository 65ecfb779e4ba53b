// What each glyph is called where a font draws one character as several.
import { memoize } from "../../base/memo.ts";
import { readWord } from "../../unicode/decode.ts";
import type { Form } from "./forms.ts";

/** Arabic letters without their dots, and the dots (Unicode's pedagogical symbols). The decoder joins them. */
const SKELETONS = "ٮٯڡںىیحدرسصطعهکكلوا";
const DOTS = Array.from({ length: 16 }, (_, i) => String.fromCharCode(0xfbb2 + i));

/** Which part gets the text is a guess, for shaping to settle. */
const GUESSED = 3;

const dottedSpellings = memoize((letter: string): string[][] =>
  /^[\u0620-\u06FF]$/.test(letter)
    ? [...SKELETONS]
        .flatMap((bare) => DOTS.map((dots) => [bare, dots]))
        .filter(([bare, dots]) => readWord([dots, bare]) === letter)
    : [],
);

/** The readings of each part of `text`. `known` has the text of those parts that are characters in their own right. */
export function shareOut(text: string, known: readonly (string | undefined)[]): Form[][] {
  const parts = known.map((): Form[] => []);
  const decomposed = [...text.normalize("NFD")];
  const fitting = [decomposed, ...dottedSpellings(text)].filter((spelling) => spelling.length === known.length);
  for (const spelling of fitting) {
    for (const [i, part] of spelling.entries()) parts[i].push({ text: part, cost: [...text].length === 1 ? 0.5 : 2 });
  }

  const doubt = dottedSpellings(text).length > 0 ? GUESSED : 0;
  // A glyph that is put in beside the one that keeps the text is a stroke or a filler.
  if (known.includes(text)) return known.map((part) => (part === undefined ? [{ text: "", cost: 0.3 }] : []));

  let rest = decomposed.join("");
  for (const part of known) rest = rest.replace(part?.normalize("NFD") ?? "", "");
  const unknown = parts.filter((_, i) => known[i] === undefined);
  for (const [i, readings] of unknown.entries()) {
    readings.push(
      { text: rest.normalize(), cost: doubt + (i === 0 || !rest ? 1 : GUESSED) },
      { text: "", cost: doubt + (i === 0 ? GUESSED : 1) },
    );
  }
  return parts;
}
