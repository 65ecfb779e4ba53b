// Makes typeset documents as hard as real ones, and counts the errors in what is recovered from them.
import { operandCount } from "../../scripts/lib/base/geometry/outline.ts";
import { Decoder } from "../../scripts/lib/decode/decoder.ts";
import { type FontMap, SURE } from "../../scripts/lib/maps/types.ts";
import type { Survey } from "../../scripts/lib/read/survey/types.ts";
import { plainSpelling } from "../../scripts/lib/unicode/spelling.ts";

/** Bends each outline along two waves of this amplitude in ems, with phases of its own: a font that nobody has seen. */
export function bend(survey: Survey, amplitude: number): void {
  for (const [phase, glyph] of survey.glyphs.entries()) {
    const { outline } = glyph;
    if (!outline) continue;
    const bent = outline.slice();
    for (let at = 0; at < outline.length; at += 1 + operandCount(outline[at])) {
      for (let point = at + 1; point < at + operandCount(outline[at]); point += 2) {
        bent[point] += amplitude * Math.sin(9 * outline[point + 1] + phase);
        bent[point + 1] += amplitude * Math.sin(11 * outline[point] + 1.7 * phase);
      }
    }
    glyph.outline = bent;
  }
}

/** Without the differences that no picture shows. */
export function asPrinted(text: string): string {
  return plainSpelling(text).replace(/[يى]/g, "ی").replaceAll("ك", "ک").replaceAll("្ដ", "្ត");
}

export function wordsOf(lines: readonly string[]): Set<string> {
  return new Set(lines.flatMap((line) => line.split(" ")).map(asPrinted));
}

/** `silent` words are wrong and not flagged, and `needless` ones right and flagged. */
export function noErrors() {
  return { all: 0, wrong: 0, silent: 0, needless: 0 };
}

/** Adds the document's words to the counts. A word is right if the lines have it. */
export function countErrors(
  counts: ReturnType<typeof noErrors>,
  survey: Survey,
  maps: FontMap[],
  lines: readonly string[],
): void {
  const [decoder, typed] = [new Decoder(survey, maps), wordsOf(lines)];
  for (const word of survey.words) {
    const isWrong = !typed.has(asPrinted(decoder.read(word)));
    const isFlagged = decoder.decode(word).confidence < SURE;
    counts.all += word.count;
    if (isWrong) counts.wrong += word.count;
    if (isWrong !== isFlagged) counts[isWrong ? "silent" : "needless"] += word.count;
  }
}
