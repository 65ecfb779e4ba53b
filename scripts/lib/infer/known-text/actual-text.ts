// Sound ActualText, in the page or in the structure tree (ISO 32000-2 §14.9.4), teaches the glyphs that it covers.

import type { Survey } from "../../read/survey/types.ts";
import { directionBalance } from "../../unicode/bidi.ts";
import { faults } from "../../unicode/grammar.ts";
import { isMark } from "../../unicode/scripts.ts";
import { plainSpelling } from "../../unicode/spelling.ts";
import { coveringSample } from "../sample.ts";
import type { Gather, Reading } from "../types.ts";
import { NO_ADVANCE } from "./expectations.ts";
import { learn } from "./learn.ts";

const WORDS_PER_GLYPH = 12;

function spanned({ words, glyphs }: Survey): Reading[] {
  return words.flatMap((word) =>
    (word.spans ?? []).flatMap(({ start, end, text }) => {
      const covered = word.glyphs.slice(start, end);
      const isDrawn = covered.every((id) => !glyphs[id].invisible);
      // A span that ends before a sign does not hold its own glyphs' text: LibreOffice leaves out the first part of a
      // two-part vowel, and Distiller puts in the signs that follow.
      const next = word.spans?.some((span) => span.start === end) ? undefined : glyphs[word.glyphs[end]];
      const isCut = next && (next.width < NO_ADVANCE || isMark(next.claims[0]?.text ?? ""));
      return isDrawn && !isCut && plainSpelling(text).trim() ? [{ glyphs: covered, text, weight: 1 }] : [];
    }),
  );
}

function tagged({ words, taggedText }: Survey): Reading[] {
  return taggedText.flatMap(({ text, words: ids }) => {
    const parts = text.trim().split(/\s+/);
    if (parts.length !== ids.length || parts.some((part) => faults(part) > 0)) return [];
    // Word writes right-to-left text word by word in either order, and only single words are beyond doubt.
    if (directionBalance(text) > 0 && parts.length > 1) return [];
    return parts.map((part, at) => ({ glyphs: words[ids[at]].glyphs, text: part, weight: 1 }));
  });
}

export const gather: Gather = async (inquiry) => {
  const known = [...spanned(inquiry.survey), ...tagged(inquiry.survey)];
  const distinct = [...new Map(known.map((reading) => [`${reading.glyphs} ${reading.text}`, reading])).values()];
  return learn(
    inquiry,
    "actual-text",
    coveringSample(distinct, new Map(inquiry.open.map((id) => [id, WORDS_PER_GLYPH]))),
  );
};
