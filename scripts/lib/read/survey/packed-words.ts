import type { PackedWords } from "./word-table.ts";

function nextFlagged(glyphs: Int32Array, flags: Uint8Array, from: number): number {
  let at = from;
  while (at < glyphs.length && flags[glyphs[at]] === 0) at++;
  return at;
}

/**
 * The words that hold a glyph whose flag is set, with their glyphs. Flags may be cleared meanwhile. It reads the packed
 * words, since a sound book never builds the others.
 */
export function* wordsWith(
  { starts, glyphs }: PackedWords,
  flags: Uint8Array,
): Generator<[word: number, ids: number[]]> {
  let word = 0;
  for (let at = nextFlagged(glyphs, flags, 0); at < glyphs.length; at = nextFlagged(glyphs, flags, starts[word + 1])) {
    while (starts[word + 1] <= at) word++;
    yield [word, Array.from(glyphs.subarray(starts[word], starts[word + 1]))];
  }
}
