// What one glyph must stand for, if the others beside it are right and together they read as given.
import { memoizeShort } from "../../base/memo.ts";
import { atomsOf, PREC, withoutMarkers } from "../../unicode/atoms.ts";
import { hasRightToLeft } from "../../unicode/bidi.ts";
import { readWord } from "../../unicode/decode.ts";
import { compositesOf, isLetter, isMark, scriptOf } from "../../unicode/scripts.ts";
import { plainSpelling } from "../../unicode/spelling.ts";
import { glyphText, piecesOf } from "./pieces.ts";

/** Single characters, but a reph whole. */
const partsOfPiece = memoizeShort((piece): readonly string[] =>
  piece.endsWith(PREC) ? [piece] : [...plainSpelling(withoutMarkers(piece))],
);

const partsOfGlyph = memoizeShort((text): readonly string[] => {
  const parts = atomsOf(text).flatMap((atom) => partsOfPiece(atom.kind === "reph" ? atom.text + PREC : atom.text));
  return hasRightToLeft(text) ? parts.reverse() : parts;
});

/** The parts as they are, and with one of them drawn in two, as ो may be drawn as ा and े. */
function variantsOf(parts: readonly string[]): string[][] {
  const script = scriptOf(parts.join(""));
  const composites = script ? compositesOf(script) : [];
  const split = composites.flatMap(([pair, whole]) => {
    const at = parts.indexOf(whole);
    return at < 0 ? [] : [parts.toSpliced(at, 1, ...pair)];
  });
  // A half form and a stem make the plain letter.
  const [stem] = composites.find(([, whole]) => whole === "") ?? [];
  const halved = parts.flatMap((part, at) => (stem && isLetter(part) ? [parts.toSpliced(at + 1, 0, ...stem)] : []));
  return [[...parts], ...split, ...halved];
}

const variantsOfText = memoizeShort((text): readonly (readonly string[])[] =>
  variantsOf(piecesOf(text).flatMap(partsOfPiece)),
);

/** Takes out the parts of the glyphs before, from the left, and of those after, from the right. */
function subtract(whole: readonly string[], before: readonly string[], after: readonly string[]): string[] | undefined {
  const taken = before.length + after.length;
  if (whole.length < taken) return undefined;
  const parts = [...whole];
  for (let index = 0; index < taken; index++) {
    const at = index < before.length ? parts.indexOf(before[index]) : parts.lastIndexOf(after[taken - 1 - index]);
    if (at < 0) return undefined;
    parts.splice(at, 1);
  }
  return parts;
}

/** Orders in which the parts may have to be written: a sign may be drawn early, and a subjoined letter is virama first. */
function spellingsOf(parts: readonly string[]): string[] {
  const virama = scriptOf(parts.join(""))?.virama;
  const orders = [parts];
  if (parts.length === 2 && (parts[0] === virama || parts[1] === virama || parts.every(isMark)))
    orders.push(parts.toReversed());
  return orders.map(glyphText);
}

/** A text for the glyph at `at` with which `pieces`, the texts of some glyphs in a row, read as `text`; if there is one. */
export function remainder(pieces: readonly string[], at: number, text: string): string | undefined {
  const before = pieces.slice(0, at).flatMap(partsOfGlyph);
  const after = pieces.slice(at + 1).flatMap(partsOfGlyph);
  for (const variant of variantsOfText(text)) {
    const parts = subtract(variant, before, after);
    const found =
      parts &&
      spellingsOf(parts).find((each) => plainSpelling(readWord(pieces.with(at, each))) === plainSpelling(text));
    if (found !== undefined) return found;
  }
  return undefined;
}
