import { type Box, union } from "../base/geometry/box.ts";
import { ALPHABETS } from "../unicode/alphabets.ts";
import { IDEOGRAPHIC } from "../unicode/characters.ts";
import type { ScanWord } from "./types.ts";

const SPLIT_SCRIPTS = ALPHABETS.flatMap(({ name, readByLetter }) => (readByLetter ? `\\p{scx=${name}}` : []));
const SPLIT_LETTER = new RegExp(`[${SPLIT_SCRIPTS.join("")}]|${IDEOGRAPHIC.source}`, "u");
/** A gap is a space from this share of the line's thickness. */
const SPACE = 0.6;

function gapBetween(a: Box, b: Box): number {
  return Math.max(b.x0 - a.x1, a.x0 - b.x1, b.y0 - a.y1, a.y0 - b.y1);
}

/** Tesseract gives nearly every letter of a script without spaces as a word, and sara am in two parts. */
export function joinUnspaced(line: readonly ScanWord[]): ScanWord[] {
  const { x0, y0, x1, y1 } = union(line.map((word) => word.box));
  const least = SPACE * Math.min(x1 - x0, y1 - y0);
  const joined: ScanWord[] = [];
  for (const word of line) {
    const last = joined.at(-1);
    const unspaced = last && SPLIT_LETTER.test(last.text.slice(-1)) && SPLIT_LETTER.test(word.text[0]);
    if (!unspaced || (gapBetween(last.box, word.box) >= least && !/^\p{M}/u.test(word.text))) {
      joined.push(word);
      continue;
    }
    const length = last.text.length + word.text.length;
    joined[joined.length - 1] = {
      text: (last.text + word.text).replace(/\u0E4D([\u0E48-\u0E4B]?)\u0E32/g, "$1\u0E33").normalize(),
      confidence: (last.confidence * last.text.length + word.confidence * word.text.length) / length,
      box: union([last.box, word.box]),
    };
  }
  return joined;
}
