// Cuts what was read for a word into readings of single syllables, so that a slip in one says nothing about the next.

import { decodeWord, type GlyphCluster, readWord } from "../../unicode/decode.ts";
import { scriptOf } from "../../unicode/scripts.ts";
import { plainSpelling } from "../../unicode/spelling.ts";
import type { Reading } from "../types.ts";
import type { Pair } from "./emissions.ts";

/** The decoder parts glyphs wherever their order is the order typed; this joins them again up to the next letter. */
export function syllablesOf(pieces: readonly string[]): GlyphCluster[] {
  const syllables: GlyphCluster[] = [];
  for (const { text, start, end } of decodeWord(pieces)) {
    const last = syllables.at(-1);
    const script = last && scriptOf(last.text);
    const isOpen =
      script?.virama && !script.viramaCloses && script.name !== "Tamil" && last?.text.endsWith(script.virama);
    if (last && isOpen) Object.assign(last, { text: last.text + plainSpelling(text), end });
    else syllables.push({ text: plainSpelling(text), start, end });
  }
  return syllables;
}

/** The pairs of indices of equal syllables in a cheapest edit. */
function matches(a: readonly GlyphCluster[], b: readonly GlyphCluster[]): [number, number][] {
  const width = b.length + 1;
  const costs = new Float32Array((a.length + 1) * width);
  const change = (i: number, j: number): number => (a[i].text === b[j].text ? 0 : 1.2);
  for (let i = a.length; i >= 0; i--) {
    for (let j = b.length; j >= 0; j--) {
      const at = i * width + j;
      if (i === a.length || j === b.length) costs[at] = a.length - i + b.length - j;
      else costs[at] = Math.min(costs[at + width + 1] + change(i, j), costs[at + width] + 1, costs[at + 1] + 1);
    }
  }
  const found: [number, number][] = [];
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const at = i * width + j;
    if (Math.abs(costs[at] - costs[at + width + 1] - change(i, j)) < 1e-3) {
      if (change(i, j) === 0) found.push([i, j]);
      i++;
      j++;
    } else if (costs[at + width] <= costs[at + 1]) i++;
    else j++;
  }
  return found;
}

/** `texts` has, by glyph id, the present guess. Syllables that it explains come singly, and the stretches between them whole. */
export function cutIntoSyllables({ glyphs, pieces, weight }: Pair, texts: readonly string[]): Reading[] {
  const drawn = syllablesOf(glyphs.map((id) => texts[id]));
  const read = syllablesOf(pieces);
  const found = matches(drawn, read);
  const cuts: [number, number][] = [[0, 0]];
  for (const [at, [i, j]] of found.entries()) {
    const [before, after] = [found[at - 1] ?? [-1, -1], found[at + 1] ?? [drawn.length, read.length]];
    // Text that no glyph accounts for belongs to the syllable on one side of it, so neither is taken as matched.
    if ((before[0] === i - 1 && before[1] < j - 1) || (after[0] === i + 1 && after[1] > j + 1)) continue;
    cuts.push([drawn[i].start, read[j].start], [drawn[i].end, read[j].end]);
  }
  cuts.push([glyphs.length, pieces.length]);
  return cuts.slice(1).flatMap(([endGlyph, endPiece], at) => {
    const [firstGlyph, firstPiece] = cuts[at];
    if (endGlyph === firstGlyph) return [];
    const text = plainSpelling(readWord(pieces.slice(firstPiece, endPiece)));
    return [{ glyphs: glyphs.slice(firstGlyph, endGlyph), text, weight }];
  });
}

/** Adds up the weights of equal readings. */
export function mergeReadings(readings: readonly Reading[]): Reading[] {
  const merged = new Map<string, Reading>();
  for (const reading of readings) {
    const key = `${reading.glyphs} ${reading.text}`;
    merged.set(key, { ...reading, weight: reading.weight + (merged.get(key)?.weight ?? 0) });
  }
  return [...merged.values()];
}
