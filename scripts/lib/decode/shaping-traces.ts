// Glyphs that a shaper adds, and that nobody typed.
import { COMPLEX_SCRIPT, KASHIDA } from "../unicode/characters.ts";
import type { GlyphCluster } from "../unicode/decode.ts";

/** Shapers of complex scripts give a mark with no letter a dotted circle to stand on. */
const DOTTED_CIRCLE = new RegExp(`\\u25CC(?=\\p{M})(?=${COMPLEX_SCRIPT.source})`, "gu");
const ARABIC_LETTER = /^(?!\u0640)(?=\p{L})\p{Script=Arabic}/u;

export const MAY_BE_ADDED = /[\u25CC\u0640]/;

/**
 * Takes out dotted circles, and the kashidas between two letters, which only fill the line. One that carries a mark or
 * ends a word, as in هـ, is spelling. What `isWritten` stands as it is.
 */
export function dropShapingTraces(clusters: GlyphCluster[], isWritten: (cluster: GlyphCluster) => boolean): void {
  const isKashida = (at: number): boolean => at in clusters && clusters[at].text.replaceAll(KASHIDA, "") === "";
  for (let at = 0, end = 1; at < clusters.length; at = end++) {
    if (isWritten(clusters[at])) continue;
    clusters[at].text = clusters[at].text.replace(DOTTED_CIRCLE, "");
    if (at === 0 || !isKashida(at)) continue;
    while (isKashida(end)) end++;
    if (![at - 1, end].every((side) => ARABIC_LETTER.test(clusters[side]?.text ?? ""))) continue;
    clusters[at - 1].end = clusters[end - 1].end;
    clusters.splice(at, end - at);
    end = at;
  }
}
