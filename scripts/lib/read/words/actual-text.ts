import { memoizeShort } from "../../base/memo.ts";
import { directionBalance } from "../../unicode/bidi.ts";
import { faults } from "../../unicode/grammar.ts";
import { isMark } from "../../unicode/scripts.ts";
import { type Placement, sizeOf } from "./placement.ts";

/** ActualText that stands for the glyphs `start` to `end` of a word. */
export interface TextSpan {
  start: number;
  end: number;
  text: string;
}

/** In ems. */
const LETTER_WIDTH = 0.1;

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

/** A font that draws two signs as one leaves a blank for the second, which Chromium names outside the syllable's span. */
function signsOfBlanks({ content: { glyph, marks }, table }: Placement, from: number): string {
  let signs = "";
  for (let at = from; at < glyph.length && table.blank[glyph[at]] && isMark(table.claim(glyph[at])); at++) {
    if (marks.some((mark) => mark.firstGlyph === at && mark.actualText !== undefined)) break;
    signs += table.claim(glyph[at]);
  }
  return signs;
}

/** Cairo gives an empty span to each glyph that it has no name for. Within a word, one as wide as a letter is a letter. */
function hidesLetter(placement: Placement, word: Int32Array, { start, end }: TextSpan): boolean {
  const { content, table, advance } = placement;
  const isUnnamedLetter = (glyph: number): boolean =>
    advance[glyph] > LETTER_WIDTH * sizeOf(placement, glyph) && table.claim(content.glyph[glyph]) === "";
  return end - start < word.length && word.subarray(start, end).some(isUnnamedLetter);
}

/** By word, the stretches of its glyphs that sound ActualText replaces (ISO 32000-2 §14.9.4). */
export function findSpans(placement: Placement, order: Int32Array, starts: readonly number[]): Map<number, TextSpan[]> {
  const spans = new Map<number, TextSpan[]>();
  const sound: { text: string; parts: TextSpan[] }[] = [];
  let spanOf: Int32Array | undefined;
  let covered = 0;
  for (const { actualText, firstGlyph, endGlyph } of placement.content.marks) {
    // The outermost span speaks for those within it.
    if (actualText === undefined || firstGlyph < covered || !isSound(actualText)) continue;
    covered = endGlyph;
    spanOf ??= new Int32Array(order.length);
    spanOf.fill(sound.push({ text: actualText + signsOfBlanks(placement, endGlyph), parts: [] }), firstGlyph, endGlyph);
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
  for (const [word, own] of spans) {
    const glyphs = order.subarray(starts[word], starts[word + 1]);
    if (own.every(({ text }) => text === "") && own.some((span) => hidesLetter(placement, glyphs, span)))
      spans.delete(word);
  }
  return spans;
}
