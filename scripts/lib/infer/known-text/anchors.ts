// With some glyphs known, finds the stretches that read as the source does, and pairs up what lies between them.

import { memoize } from "../../base/memo.ts";
import { UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Reading } from "../types.ts";
import { piecesOfGlyph } from "./pieces.ts";
import { readingOf, type Stream, SYLLABLE, type TextStream, WORD } from "./streams.ts";

/** Pieces in a row that must match to start a run, and to continue one that stands near. */
const SEED = 7;
const RESUME = 3;
/** The most pieces between two matches that are still taken to be the same words. */
const LONGEST_GAP = 24;
/** A run with fewer matched pieces may be a common phrase met by chance. */
const SHORTEST_RUN = 16;
const MOST_PLACES = 6;
/** Scripts without spaces are cut into readings of about this many glyphs. */
const CHUNK = 10;

/** The glyph stream as the present map reads it. An unknown glyph is one symbol that matches nothing. */
interface Spelt {
  symbols: Int32Array;
  /** For each symbol, its glyph's place in the stream if it is that glyph's first, else -1. One more for the end. */
  glyphAt: Int32Array;
}

function spell(drawn: Stream, written: TextStream, texts: readonly string[]): Spelt {
  const ids = new Map(written.pieces.map((piece, id) => [piece, id]));
  const symbolsOf = memoize((glyph: number) => {
    const pieces = texts[glyph] === UNKNOWN_TEXT ? [""] : piecesOfGlyph(texts[glyph]);
    return (written.rightToLeft ? pieces.reverse() : pieces).map((piece) => ids.get(piece) ?? -1);
  });
  const symbols: number[] = [];
  const glyphAt: number[] = [];
  for (let at = 0; at < drawn.symbols.length; at++) {
    const own = symbolsOf(drawn.symbols[at]);
    for (let index = 0; index < own.length; index++) {
      symbols.push(own[index]);
      glyphAt.push(index === 0 ? at : -1);
    }
  }
  glyphAt.push(drawn.symbols.length);
  return { symbols: Int32Array.from(symbols), glyphAt: Int32Array.from(glyphAt) };
}

function hashAt(symbols: Int32Array, at: number): number {
  let hash = 0;
  for (let index = 0; index < SEED; index++)
    hash = Math.imul(hash + symbols[at + index] + 1, 0x9e3779b1) ^ (hash >>> 16);
  return hash >>> 0;
}

/** The places of each stretch of SEED pieces in the source, as chains through a hash table. */
function indexOf({ symbols }: Stream): (hash: number) => number[] {
  const heads = new Int32Array(2 * symbols.length + 1).fill(-1);
  const next = new Int32Array(symbols.length);
  for (let at = symbols.length - SEED; at >= 0; at--) {
    const slot = hashAt(symbols, at) % heads.length;
    next[at] = heads[slot];
    heads[slot] = at;
  }
  return (hash) => {
    const places: number[] = [];
    for (let at = heads[hash % heads.length]; at >= 0 && places.length < MOST_PLACES; at = next[at]) places.push(at);
    return places;
  };
}

/** `length` symbols from `drawn` on are those of the source from `written` on. */
interface Match {
  drawn: number;
  written: number;
  length: number;
}

function matchLength(a: Int32Array, b: Int32Array, i: number, j: number): number {
  let length = 0;
  while (i + length < a.length && a[i + length] === b[j + length]) length++;
  return length;
}

/** The nearest place after a difference at which the two agree again. The further off, the longer it must be. */
function resume(a: Int32Array, b: Int32Array, i: number, j: number): Match | undefined {
  for (let gap = 1; gap <= 2 * LONGEST_GAP; gap++) {
    const slack = 3 + gap / 5;
    for (
      let skipped = Math.max(0, Math.ceil((gap - slack) / 2));
      skipped <= Math.min(gap, (gap + slack) / 2);
      skipped++
    ) {
      const length = matchLength(a, b, i + skipped, j + gap - skipped);
      if (length >= RESUME + (gap > 12 ? 1 : 0)) return { drawn: i + skipped, written: j + gap - skipped, length };
    }
  }
  return undefined;
}

function runFrom(a: Int32Array, b: Int32Array, drawn: number, written: number): Match[] {
  const run: Match[] = [];
  let match: Match | undefined = { drawn, written, length: matchLength(a, b, drawn, written) };
  // Short matches far apart are chance; the run ends at the last place where it was doing well.
  for (let credit = 0, best = 0, kept = 0; ; ) {
    credit += match.length;
    run.push(match);
    if (credit > best) [best, kept] = [credit, run.length];
    const end: number = match.drawn + match.length;
    match = resume(a, b, end, match.written + match.length);
    credit -= match ? 2 + (match.drawn - end) / 3 : 0;
    if (!match || credit < best - 14) return run.slice(0, kept);
  }
}

function matchedIn(run: readonly Match[]): number {
  return run.reduce((sum, { length }) => sum + length, 0);
}

export interface Located {
  readings: Reading[];
  /** How many pieces matched. */
  matched: number;
}

/** Finds one text in one PDF, again and again as the map improves. */
export class Locator {
  private readonly drawn: Stream;
  private readonly written: TextStream;
  private readonly places: (hash: number) => number[];

  constructor(drawn: Stream, written: TextStream) {
    this.drawn = drawn;
    this.written = written;
    this.places = indexOf(written);
  }

  /** `texts` has the present text of each glyph, by id. */
  locate(texts: readonly string[]): Located {
    const spelt = spell(this.drawn, this.written, texts);
    const [a, b] = [spelt.symbols, this.written.symbols];
    const readings = new Map<string, Reading>();
    let matched = 0;
    for (let at = 0, floor = 0; at + SEED <= a.length; at++) {
      const starts = this.places(hashAt(a, at)).filter((place) => matchLength(a, b, at, place) >= SEED);
      let run: Match[] = [];
      for (const place of starts) {
        const tried = matchedIn(run) > 200 ? run : runFrom(a, b, at, place);
        if (matchedIn(tried) > matchedIn(run)) run = tried;
      }
      if (matchedIn(run) < SHORTEST_RUN) continue;
      matched += matchedIn(run);
      this.cut(spelt, [...this.lead(spelt, run[0], floor), ...run], readings);
      const last = run[run.length - 1];
      floor = last.drawn + last.length;
      at = floor - 1;
    }
    // A word that is found often is no slip of the edition or of the alignment.
    const commonest = [...readings.values()].sort((a, b) => b.weight - a.weight);
    return { readings: commonest.map((each) => ({ ...each, weight: 1 + Math.log(each.weight) })), matched };
  }

  /** The matches that lead up to a run's first, found by running backwards as far as `floor`. */
  private lead({ symbols }: Spelt, first: Match, floor: number): Match[] {
    const a = symbols.slice(Math.max(floor, first.drawn - 200), first.drawn + SEED).reverse();
    const b = this.written.symbols.slice(Math.max(0, first.written - 250), first.written + SEED).reverse();
    return runFrom(a, b, 0, 0)
      .slice(1)
      .reverse()
      .map(({ drawn, written, length }) => ({
        drawn: first.drawn + SEED - drawn - length,
        written: first.written + SEED - written - length,
        length,
      }));
  }

  /** The places, as a glyph's and a piece's, where both sides may be cut. */
  private cutsOf({ glyphAt }: Spelt, run: readonly Match[]): [number, number][] {
    const { drawn, written } = this;
    const cuts: [number, number][] = [];
    for (const match of run) {
      for (let offset = 0; offset <= match.length; offset++) {
        const [glyph, piece] = [glyphAt[match.drawn + offset], match.written + offset];
        if (glyph < 0 || glyph <= (cuts.at(-1)?.[0] ?? -1) || piece <= (cuts.at(-1)?.[1] ?? -1)) continue;
        const isInside = offset > 1 && offset < match.length - 1 && written.starts[piece] >= SYLLABLE;
        const isDue = drawn.starts[glyph] === WORD || glyph - (cuts.at(-1)?.[0] ?? -CHUNK) >= CHUNK;
        if ((drawn.starts[glyph] === WORD && written.starts[piece] === WORD) || (isInside && isDue))
          cuts.push([glyph, piece]);
      }
    }
    return cuts;
  }

  private cut(spelt: Spelt, run: readonly Match[], readings: Map<string, Reading>): void {
    const { drawn, written } = this;
    const wordStarts = ({ starts }: Stream, from: number, to: number): number[] => {
      const found = [from];
      for (let at = from + 1; at < to; at++) if (starts[at] === WORD) found.push(at);
      return [...found, to];
    };
    const cuts = this.cutsOf(spelt, run);
    for (let at = 1; at < cuts.length; at++) {
      const [[glyph, piece], [endGlyph, endPiece]] = [cuts[at - 1], cuts[at]];
      const inner = [wordStarts(drawn, glyph, endGlyph), wordStarts(written, piece, endPiece)];
      const [own, its] =
        inner[0].length === inner[1].length
          ? inner
          : [
              [glyph, endGlyph],
              [piece, endPiece],
            ];
      for (let word = 1; word < own.length; word++) {
        const [glyphs, symbols] = [
          drawn.symbols.subarray(own[word - 1], own[word]),
          written.symbols.subarray(its[word - 1], its[word]),
        ];
        const key = `${glyphs.join()} ${symbols.join()}`;
        const known = readings.get(key);
        if (known) known.weight++;
        else readings.set(key, readingOf(written, glyphs, symbols));
      }
    }
  }
}
