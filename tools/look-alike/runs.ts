// What a font might draw as one glyph.
import { PREC, SUCC, withoutMarkers } from "../../scripts/lib/unicode/atoms.ts";
import { readWord } from "../../scripts/lib/unicode/decode.ts";
import { isLetter, type Script } from "../../scripts/lib/unicode/scripts.ts";

export function runText(run: string[]): string {
  const rephs = run.filter((piece) => piece.endsWith(PREC));
  const rest = run.filter((piece) => !piece.endsWith(PREC));
  const text = rest.some(isLetter) ? readWord(rest) : withoutMarkers(rest.join(""));
  return rephs.join("") + text.replace(/[\u200C\u200D]+$/, "");
}

/** The rows of pieces within one syllable, each of which some font may fuse. */
export function* runsOf(pieces: string[], script: Script): Generator<string[]> {
  const early = (piece: string): boolean => script.preBase?.includes(piece) === true || piece.endsWith(SUCC);
  const joins = (piece = ""): boolean => piece.replace(/\u200D/g, "") === script.virama;
  for (let start = 0; start < pieces.length; start++) {
    yield [pieces[start]];
    if (joins(pieces[start]) || !/^[\p{L}\p{M}\u200D]/u.test(pieces[start])) continue;
    if (early(pieces[start]) && !pieces[start].endsWith(SUCC)) {
      // A sign before the letter can share its glyph with the reph and the dot above; Burmese ra, with what is below.
      const after = pieces.slice(start + 1).findIndex((piece, at, rest) => isLetter(piece) && !joins(rest[at + 1]));
      const marks = pieces.slice(start + after + 2, start + after + 4);
      const last = marks.findIndex(
        (piece) => !piece.endsWith(PREC) && !(pieces[start] === "ြ" ? /^[ုူွှ]$/ : /^[ँंઁંঁਂ]$/).test(piece),
      );
      if (last !== 0 && marks.length > 0) yield [pieces[start], ...marks.slice(0, last < 0 ? 2 : last)];
      continue;
    }
    for (let end = start + 1; end < Math.min(pieces.length, start + 7); end++) {
      const opens = isLetter(pieces[end]) && !pieces[end].endsWith(PREC);
      const held = early(pieces[end - 1]) || (joins(pieces[end - 1]) && !/்$|^්$/.test(pieces[end - 1]));
      if (early(pieces[end]) || !/[\p{L}\p{M}]/u.test(pieces[end]) || (opens && !held)) break;
      yield pieces.slice(start, end + 1);
    }
  }
}
