// A map in the making: a text for each glyph and for some runs of glyphs, applied as the decoder applies them.

import { type Entry, isClaim } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { firstTwins } from "../weigh/twins.ts";
import { folding } from "./fold.ts";

/** The glyphs of a word from `start` up to `end`, which one key covers. */
export interface Segment {
  key: string;
  text: string;
  start: number;
  end: number;
}

/** A node of the trie of keys. */
interface Branch {
  key: string;
  text: string | undefined;
  /** How many keys go on from here. */
  longer: number;
  /** By the number of a symbol. */
  next: Map<number, Branch>;
}

export const LONGEST_KEY = 6;

/** Each two neighbours, or the one symbol that there is. */
export function pairsOf(symbols: string): string[] {
  return Array.from({ length: Math.max(1, symbols.length - 1) }, (_, at) => symbols.slice(at, at + 2));
}

function branchOf(key: string): Branch {
  return { key, text: undefined, longer: 0, next: new Map() };
}

export class KeyTable {
  /** By key, which is a run of symbols, one character each. */
  readonly texts = new Map<string, string>();
  /** Spells alike what prints alike, so that readers are not contradicted on it. */
  readonly fold: (text: string) => string;
  /** By glyph id. A symbol is an outline, so the subsets of a font pool their readings. */
  private readonly symbols: string[];
  private readonly numbers: number[];
  private readonly fonts: number[];
  private readonly roots: Branch[];

  constructor(survey: Survey, entries: readonly Entry[]) {
    const { glyphs } = survey;
    const known = new Map<string, string>();
    this.fold = folding(
      entries,
      glyphs.map(({ count }) => count),
    );
    this.fonts = glyphs.map(({ font }) => font);
    this.symbols = firstTwins(survey).map((twin, id) => {
      const { text, source } = entries[id];
      // One outline may serve two characters, as l and alef, and then only their claims part them.
      const identity = `${twin} ${isClaim(source) || source === "manual" ? text : ""}`;
      return known.getOrInsert(identity, String.fromCharCode(known.size));
    });
    this.numbers = this.symbols.map((symbol) => symbol.charCodeAt(0));
    this.roots = [...known.values()].map(branchOf);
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

  /** The longest key that the glyphs from `start` on begin with. */
  private longestAt(glyphs: readonly number[], start: number): Branch {
    const font = this.fonts[glyphs[start]];
    let longest = this.roots[this.numbers[glyphs[start]]];
    let branch: Branch | undefined = longest;
    for (let at = start + 1; branch?.longer && at < glyphs.length && this.fonts[glyphs[at]] === font; at++) {
      branch = branch.next.get(this.numbers[glyphs[at]]);
      if (branch?.text !== undefined) longest = branch;
    }
    return longest;
  }

  /** From left to right, the longest key first. */
  cut(glyphs: readonly number[]): Segment[] {
    const segments: Segment[] = [];
    for (let start = 0; start < glyphs.length; ) {
      const { key, text = "" } = this.longestAt(glyphs, start);
      segments.push({ key, text, start, end: start + key.length });
      start += key.length;
    }
    return segments;
  }

  /** The text of each glyph. The later glyphs of a key have none. */
  piecesOf(glyphs: readonly number[]): string[] {
    const pieces: string[] = [];
    while (pieces.length < glyphs.length) {
      const { key, text = "" } = this.longestAt(glyphs, pieces.length);
      pieces.push(text);
      for (let later = 1; later < key.length; later++) pieces.push("");
    }
    return pieces;
  }

  /** With no text, takes the key out. */
  set(key: string, text: string | undefined): void {
    const added = Number(text !== undefined) - Number(this.texts.has(key));
    if (text === undefined) this.texts.delete(key);
    else this.texts.set(key, text);
    if (key.length > LONGEST_KEY) return;
    let branch = this.roots[key.charCodeAt(0)];
    for (let at = 1; at < key.length; at++) {
      branch.longer += added;
      branch = branch.next.getOrInsertComputed(key.charCodeAt(at), () => branchOf(key.slice(0, at + 1)));
    }
    branch.text = text;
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
