// A legacy font passes for Latin: its cmap and glyph names repeat an 8-bit encoding, whatever its glyphs draw.

import { textOfGlyphName } from "../../read/fonts/glyph-names.ts";
import type { Face } from "../../read/opentype/face.ts";
import type { Survey } from "../../read/survey/types.ts";
import { screenClaims } from "../claims/screen.ts";
import type { Proposal } from "../types.ts";
import type { MatchedFace } from "./proof.ts";

/** A letter or sign that no Windows or Macintosh Latin encoding has. */
const BEYOND_LATIN = /(?![\p{Script=Latin}\p{Script=Common}\p{Script=Inherited}ΔΩμπΣ])[\p{L}\p{M}]/u;
const MOST_CHARACTERS = 420;
/** For a Latin reading that the outlines do not contradict. */
const PLAUSIBLE = 0.92;

/** Legacy fonts have no layout tables, and no letters of the script that they draw. */
export function mayBeEightBit(face: Face): boolean {
  if (face.tables.has("GSUB")) return false;
  const codePoints = face.unicodes();
  return codePoints.length <= MOST_CHARACTERS && !BEYOND_LATIN.test(String.fromCodePoint(...codePoints));
}

function sameText(one: string, other: string): boolean {
  return one.normalize("NFKC") === other.normalize("NFKC");
}

/**
 * True if a whole font's cmap is shown to be a mere numbering, as in the TrueType copies of TeX's fonts: the PDF
 * claims a character that it lacks, or its own glyph names say otherwise.
 */
export function isDisowned(
  { glyphs }: Survey,
  { face, matches }: MatchedFace,
  proposals: readonly Proposal[],
): boolean {
  return proposals.some(({ glyphs: [id], text, confidence }) => {
    const claimed = glyphs[id].claims[0]?.text;
    const lacks = claimed && !sameText(claimed, text) && (claimed.length > 1 || !face.cmap.has(claimed.charCodeAt(0)));
    const named = textOfGlyphName(face.glyphName(matches.get(id)?.[0] ?? 0) ?? "");
    return confidence > 0.5 && (lacks || (named && /[\p{L}\p{N}]/u.test(named + text) && !sameText(named, text)));
  });
}

/** What is left of the proposals of such a font: those that add to the PDF's claims, and that the outlines allow. */
export function discountEightBit(survey: Survey, proposals: readonly Proposal[]): Proposal[] {
  const news = proposals.filter(
    ({ glyphs: [id], text }) =>
      !survey.glyphs[id].claims.some((claim) => claim.source === "encoding" || sameText(claim.text, text)),
  );
  if (news.length === 0) return [];
  const texts = new Map(proposals.toReversed().map(({ glyphs, text }) => [glyphs[0], text]));
  const suspects = screenClaims(survey, (glyph) => texts.get(glyph));
  return news
    .filter(({ glyphs }) => !suspects.fonts.includes(survey.glyphs[glyphs[0]].font))
    .map((proposal) => ({ ...proposal, confidence: proposal.confidence * PLAUSIBLE }));
}
