// The PDF's glyphs and the source's text as two long sequences in reading order, so that one can be found in the other.

import { memoize } from "../../base/memo.ts";
import type { Survey } from "../../read/survey/types.ts";
import { unpackRuns } from "../../read/words/lines.ts";
import { hasRightToLeft } from "../../unicode/bidi.ts";
import { readWord } from "../../unicode/decode.ts";
import type { Reading } from "../types.ts";
import { piecesOf, syllableStarts } from "./pieces.ts";

/** Symbols without the spaces between them. */
export interface Stream {
  symbols: Int32Array;
  /** For each symbol, WORD if a word starts with it, SYLLABLE if only a syllable does, else 0. One more for the end. */
  starts: Uint8Array;
}

export const SYLLABLE = 1;
export const WORD = 2;

/** Its symbols are indices into `pieces`. */
export interface TextStream extends Stream {
  pieces: string[];
  /** Both streams then run from right to left. */
  rightToLeft: boolean;
}

/** Glyphs of the stream with pieces of the text, as a reading. Its glyphs run from left to right. */
export function readingOf(written: TextStream, glyphs: Int32Array, symbols: Int32Array): Reading {
  const turned = <T>(items: T[]): T[] => (written.rightToLeft ? items.reverse() : items);
  const text = readWord(turned([...symbols].map((id) => written.pieces[id])));
  return { glyphs: turned([...glyphs]), text, weight: 1 };
}

interface Token {
  symbols: readonly number[];
  starts?: readonly number[];
}

function join(tokens: readonly Token[]): Stream {
  const length = tokens.reduce((sum, { symbols }) => sum + symbols.length, 0);
  const stream = { symbols: new Int32Array(length), starts: new Uint8Array(length + 1) };
  let at = 0;
  for (const { symbols, starts } of tokens) {
    for (let index = 0; index < symbols.length; index++, at++) {
      stream.symbols[at] = symbols[index];
      stream.starts[at] = index === 0 ? WORD : (starts?.[index] ?? 0);
    }
  }
  stream.starts[length] = WORD;
  return stream;
}

export function textStream(text: string): TextStream {
  const words = text.split(/\s+/);
  const pieces: string[] = [];
  const symbolOf = memoize((piece: string) => pieces.push(piece) - 1);
  const rightToLeft = words.filter((word, at) => at % 7 === 0 && hasRightToLeft(word)).length > words.length / 21;
  const tokenOf = memoize((word: string): Token => {
    const drawn = rightToLeft ? piecesOf(word).reverse() : piecesOf(word);
    return { symbols: drawn.map(symbolOf), starts: syllableStarts(drawn).map((starts) => (starts ? SYLLABLE : 0)) };
  });
  return { ...join(words.map(tokenOf)), pieces, rightToLeft };
}

/** The lines of each page, leaving out those that repeat an earlier one. */
export function glyphStream({ pages, words }: Survey, rightToLeft: boolean): Stream {
  const tokens = words.map(({ glyphs }): Token => ({ symbols: rightToLeft ? glyphs.toReversed() : glyphs }));
  const seen = new Set<string>();
  const drawn: Token[] = [];
  for (const page of pages) {
    for (const { firstWord, endWord } of unpackRuns(page.lines)) {
      const line = page.words.slice(firstWord, endWord);
      if (line.length > 3 && seen.has(line.join())) continue;
      seen.add(line.join());
      for (const id of rightToLeft ? line.reverse() : line) drawn.push(tokens[id]);
    }
  }
  return join(drawn);
}
