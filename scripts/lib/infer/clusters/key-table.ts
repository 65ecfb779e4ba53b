// A map in the making: a text for each glyph and for some runs of glyphs, applied as the decoder applies them.

import { type Entry, isClaim } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { folding } from "./fold.ts";

/** The glyphs of a word from `start` up to `end`, which one key covers. */
export interface Segment {
  key: string;
  text: string;
  start: number;
  end: number;
}

export const LONGEST_KEY = 6;

export class KeyTable {
  /** By key, which is a run of symbols, one character each. */
  readonly texts = new Map<string, string>();
  /** Spells alike what prints alike, so that readers are not contradicted on it. */
  readonly fold: (text: string) => string;
  /** By glyph id. A symbol is an outline, so the subsets of a font pool their readings. */
  private readonly symbols: string[];
  private readonly fonts: number[];

  constructor({ glyphs }: Survey, entries: readonly Entry[]) {
    const known = new Map<string, string>();
    this.fold = folding(
      entries,
      glyphs.map(({ count }) => count),
    );
    this.fonts = glyphs.map(({ font }) => font);
    this.symbols = glyphs.map(({ shape }, id) => {
      const { text, source } = entries[id];
      // One outline may serve two characters, as l and alef, and then only their claims part them.
      const identity = `${shape || -id - 1} ${isClaim(source) || source === "manual" ? text : ""}`;
      return known.getOrInsert(identity, String.fromCharCode(known.size));
    });
  }

  keyOf(glyphs: readonly number[]): string {
    let key = "";
    for (const id of glyphs) key += this.symbols[id];
    return key;
  }

  /** A map belongs to one font, and so does each of its keys. */
  mayJoin(glyphs: readonly number[], start: number, end: number): boolean {
    for (let at = start + 1; at < end; at++) if (this.fonts[glyphs[at]] !== this.fonts[glyphs[start]]) return false;
    return end - start <= LONGEST_KEY;
  }

  /** From left to right, the longest key first. */
  cut(glyphs: readonly number[]): Segment[] {
    const symbols = this.keyOf(glyphs);
    const segments: Segment[] = [];
    for (let start = 0, end = 0; start < glyphs.length; start = end) {
      end = Math.min(glyphs.length, start + LONGEST_KEY);
      while (end > start + 1 && !(this.texts.has(symbols.slice(start, end)) && this.mayJoin(glyphs, start, end))) end--;
      const key = symbols.slice(start, end);
      segments.push({ key, text: this.texts.get(key) ?? "", start, end });
    }
    return segments;
  }

  /** The text of each glyph. The later glyphs of a key have none. */
  piecesOf(glyphs: readonly number[]): string[] {
    const pieces = glyphs.map(() => "");
    for (const { text, start } of this.cut(glyphs)) pieces[start] = text;
    return pieces;
  }

  /** With no text, takes the key out. */
  set(key: string, text: string | undefined): void {
    if (text === undefined) this.texts.delete(key);
    else this.texts.set(key, text);
  }

  /** What `measure` gives if the key has this text. */
  supposing<T>(key: string, text: string | undefined, measure: () => T): T {
    const present = this.texts.get(key);
    this.set(key, text);
    const result = measure();
    this.set(key, present);
    return result;
  }
}
