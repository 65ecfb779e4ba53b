import { memoizeShort } from "../../base/memo.ts";
import { directionBalance } from "../../unicode/bidi.ts";
import { faults } from "../../unicode/grammar.ts";
import type { Mark } from "../content/types.ts";

/** ActualText that stands for the glyphs `start` to `end` of a word. */
export interface TextSpan {
  start: number;
  end: number;
  text: string;
}

/** ActualText is sound unless it holds unknown characters or syllables that cannot be. */
export const isSound = memoizeShort(
  (text) => !text.includes("\uFFFD") && text.split(/\s+/).every((word) => faults(word) === 0),
);

/** Shares a span's text out among the printed words that it covers; failing that, the first gets it all. */
function shareOut(text: string, parts: TextSpan[]): void {
  const words = text.trim().split(/\s+/);
  if (words.length !== parts.length) {
    parts[0].text = words.join(" ");
    return;
  }
  if (directionBalance(text) > 0) words.reverse();
  for (const [index, part] of parts.entries()) part.text = words[index];
}

/** By word, the stretches of its glyphs that sound ActualText replaces (ISO 32000-2 §14.9.4). */
export function findSpans(
  marks: readonly Mark[],
  order: Int32Array,
  starts: readonly number[],
): Map<number, TextSpan[]> {
  const spans = new Map<number, TextSpan[]>();
  const sound: { text: string; parts: TextSpan[] }[] = [];
  let spanOf: Int32Array | undefined;
  let covered = 0;
  for (const { actualText, firstGlyph, endGlyph } of marks) {
    // The outermost span speaks for those within it.
    if (actualText === undefined || firstGlyph < covered || !isSound(actualText)) continue;
    covered = endGlyph;
    spanOf ??= new Int32Array(order.length);
    spanOf.fill(sound.push({ text: actualText, parts: [] }), firstGlyph, endGlyph);
  }
  if (!spanOf) return spans;
  for (let word = 0; word + 1 < starts.length; word++) {
    const first = starts[word];
    for (let start = first, end = start; start < starts[word + 1]; start = end) {
      const span = spanOf[order[start]];
      while (end < starts[word + 1] && spanOf[order[end]] === span) end++;
      if (span === 0) continue;
      const part = { start: start - first, end: end - first, text: "" };
      sound[span - 1].parts.push(part);
      spans.getOrInsert(word, []).push(part);
    }
  }
  for (const { text, parts } of sound) if (parts.length > 0) shareOut(text, parts);
  return spans;
}
