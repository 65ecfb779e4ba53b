// Glyphs that stand in for a character of the same shape, where their own could not stand.

const VISARGA = /^[ःঃઃ]$/;
/** Tamil ra loses its tail under these signs, and is then the sign aa (Unicode §12.6). */
const ON_TAMIL_RA = /^[்ிீ]/;

export const STAND_IN: RegExp = /[ःঃઃா]/;

export function replaceStandIns(pieces: readonly string[], fixed?: readonly boolean[]): string[] {
  const firstLetter = pieces.findIndex((piece) => /[\p{L}\uFFFD]/u.test(piece));
  return pieces.map((piece, at) => {
    if (fixed?.[at]) return piece;
    if (piece === "ா" && ON_TAMIL_RA.test(pieces[at + 1] ?? "")) return "ர";
    // Typewriter layouts have one key for the visarga and the colon.
    const isColon = VISARGA.test(piece) && (firstLetter < 0 || at < firstLetter);
    return isColon ? ":" : piece;
  });
}
