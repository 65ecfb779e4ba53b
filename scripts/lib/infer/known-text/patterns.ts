// Finds the source text in the PDF with no glyph known. A substitution keeps the pattern of repeats: where "sense"
// is drawn, the fourth glyph is the first again and the fifth the second. A long pattern is seldom met by chance.
import type { Reading } from "../types.ts";
import { readingOf, type Stream, SYLLABLE, type TextStream, WORD } from "./streams.ts";

/** A stream cut into units, such as words. `ids` are equal for equal units, and `bounds` has one more for the end. */
interface Units {
  ids: Int32Array;
  bounds: number[];
}

/** So much of each stream is searched. */
const MOST_SYMBOLS = 400_000;

function unitsOf({ symbols, starts }: Stream, cutsAt: (at: number) => boolean): Units {
  const end = Math.min(symbols.length, MOST_SYMBOLS);
  const bounds: number[] = [];
  const ids: number[] = [];
  for (let at = 0; at < end; at++) {
    if (starts[at] === WORD || cutsAt(at)) {
      bounds.push(at);
      ids.push(0);
    }
    ids[ids.length - 1] = Math.imul(ids[ids.length - 1] + symbols[at] + 1, 0x9e3779b1) ^ (ids[ids.length - 1] >>> 15);
  }
  return { ids: Int32Array.from(ids), bounds: [...bounds, end] };
}

/** From the hash of each pattern with enough repeats to the start of its window; -1 where unlike windows share it. */
function patternsOf({ ids }: Units, size: number, repeats: number): Map<number, number> {
  const last = new Map<number, number>();
  const gaps = ids.map((id, at) => {
    const gap = at - (last.get(id) ?? -size);
    last.set(id, at);
    return gap;
  });
  const patterns = new Map<number, number>();
  for (let start = 0; start + size <= ids.length; start++) {
    let [hash, found] = [0, 0];
    for (let at = 1; at < size; at++) {
      if (gaps[start + at] > at) continue;
      hash = (Math.imul(hash, 0x2c1b3c6d) ^ (at * 256 + gaps[start + at]) ^ (hash >>> 13)) | 0;
      found++;
    }
    if (found < repeats) continue;
    const known = patterns.get(hash);
    if (known === undefined) patterns.set(hash, start);
    else if (known >= 0 && ids.subarray(start, start + size).some((id, at) => id !== ids[known + at]))
      patterns.set(hash, -1);
  }
  return patterns;
}

/** Pairs of units, by their indices, that stand at the same place in windows with the same pattern. */
function coincidences(drawn: Units, written: Units, size: number, repeats: number): [number, number][] {
  const inText = patternsOf(written, size, repeats);
  const pairs = new Map<number, [number, number]>();
  for (const [hash, start] of patternsOf(drawn, size, repeats)) {
    const found = inText.get(hash) ?? -1;
    for (let at = 0; at < size && start >= 0 && found >= 0; at++)
      pairs.set((start + at) * MOST_SYMBOLS + found + at, [start + at, found + at]);
  }
  return [...pairs.values()];
}

/** Chance matches scatter, and true ones pair the same units again and again. */
function consistent(drawn: Units, written: Units, pairs: readonly [number, number][]): [number, number][] {
  const tallies = new Map<string, { pair: [number, number]; count: number }>();
  for (const pair of pairs) {
    const key = `${drawn.ids[pair[0]]} ${written.ids[pair[1]]}`;
    tallies.set(key, { pair, count: 1 + (tallies.get(key)?.count ?? 0) });
  }
  const taken = [new Set<number>(), new Set<number>()];
  return [...tallies.values()]
    .sort((a, b) => b.count - a.count)
    .flatMap(({ pair, count }) => {
      const ids = [drawn.ids[pair[0]], written.ids[pair[1]]];
      if (count < 2 || ids.some((id, side) => taken[side].has(id))) return [];
      for (const [side, id] of ids.entries()) taken[side].add(id);
      return [pair];
    });
}

/** Several first guesses, each a list of readings. One of them is likely to be right in the main. */
export function* seedsOf(drawn: Stream, written: TextStream): Generator<Reading[]> {
  const readings = (a: Units, b: Units, pairs: readonly [number, number][]): Reading[] =>
    pairs
      .slice(0, 1500)
      .map(([i, j]) =>
        readingOf(
          written,
          drawn.symbols.subarray(a.bounds[i], a.bounds[i + 1]),
          written.symbols.subarray(b.bounds[j], b.bounds[j + 1]),
        ),
      );
  const [drawnWords, writtenWords] = [drawn, written].map((stream) => unitsOf(stream, () => false));
  for (const [size, repeats] of [
    [32, 4],
    [16, 2],
  ])
    yield readings(drawnWords, writtenWords, coincidences(drawnWords, writtenWords, size, repeats));

  // Without spaces the units are glyphs, which may draw one piece each, a stack of letters, or a whole syllable.
  const glyphs = unitsOf(drawn, () => true);
  const isStacked = (at: number): boolean => /^[\u0F8D-\u0FBC]/.test(written.pieces[written.symbols[at]]);
  for (const cutsAt of [() => true, (at: number) => !isStacked(at), (at: number) => written.starts[at] >= SYLLABLE]) {
    const units = unitsOf(written, cutsAt);
    for (const [size, repeats] of [
      [24, 6],
      [14, 4],
    ])
      yield readings(glyphs, units, consistent(glyphs, units, coincidences(glyphs, units, size, repeats)));
  }
}
