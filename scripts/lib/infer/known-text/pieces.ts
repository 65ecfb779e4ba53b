// Between a text and its pieces, the least that one glyph may draw.
import { atomsOf, PREC, SUCC, withoutMarkers } from "../../unicode/atoms.ts";
import { readWord } from "../../unicode/decode.ts";
import { faults } from "../../unicode/grammar.ts";
import { isLetter, scriptOf, ZWNJ } from "../../unicode/scripts.ts";
import { plainSpelling, spellingKey } from "../../unicode/spelling.ts";
import { drawingOrder, joinPieces } from "../../unicode/visual.ts";

/** Many fonts draw the hamza or madda of these as a mark. */
const WITH_HAMZA = /^[آ-ئۀ]$/;

/** The pieces of a text from left to right, without what draws nothing. */
export function piecesOf(text: string): string[] {
  const pieces = drawingOrder(plainSpelling(text).replace(/\s/g, ""));
  return pieces.flatMap((piece) => (WITH_HAMZA.test(piece) ? [...piece.normalize("NFD")].reverse() : piece));
}

/** The pieces of a map text, which may be less than a syllable. */
export function piecesOfGlyph(text: string): string[] {
  const atoms = atomsOf(text);
  if (atoms.some(({ kind }) => kind === "base"))
    return piecesOf(atoms.some(({ kind }) => kind === "reph") ? readWord([text]) : withoutMarkers(text));
  return atoms.flatMap(({ text: part, kind, early }) => {
    if (kind === "sign") return [...plainSpelling(part)];
    return part + (kind === "reph" ? PREC : early ? SUCC : "");
  });
}

/** The map text of one glyph that draws these pieces. */
export function glyphText(pieces: readonly string[]): string {
  const text = joinPieces(pieces);
  const script = scriptOf(text);
  if (!script?.order) return text.normalize();
  // Ra with a visible virama is no reph.
  if (text === script.reph && !script.rephNeedsMarker && pieces.length > 1) return text + ZWNJ;
  const isSyllable =
    pieces.length > 1 && pieces.some(isLetter) && !text.includes(PREC) && !text.endsWith(script.virama ?? "\0");
  const logical = isSyllable ? readWord([text]) : text;
  return faults(logical) === 0 && spellingKey(logical) === spellingKey(text) ? logical : text;
}

/** For each piece, whether a syllable starts with it. */
export function syllableStarts(pieces: readonly string[]): boolean[] {
  let isOpen = false;
  return pieces.map((piece) => {
    const script = scriptOf(piece);
    const isEarly = piece.endsWith(SUCC) || script?.preBase?.includes(piece) === true;
    const isSign = /^[\p{M}\u200D]/u.test(piece) || piece.endsWith(PREC);
    const starts = (isEarly || !isSign) && !isOpen;
    isOpen = isEarly || (piece === script?.virama && script.name !== "Tamil");
    return starts;
  });
}
