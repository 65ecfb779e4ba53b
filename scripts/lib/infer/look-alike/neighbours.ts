// How well a label of a glyph suits the glyphs that stand beside it in words.

import { memoize, recentResults } from "../../base/memo.ts";
import type { Survey } from "../../read/survey/types.ts";
import { COMMON } from "../../unicode/alphabets.ts";
import { JOINS_LEFT, JOINS_RIGHT } from "./alphabets.ts";
import { letterModelOf } from "./shipped.ts";
import { EDGE, spell } from "./spelling.ts";

/** A text, as far as its neighbours care. Equal ones are the same object. */
export class Token {
  readonly alphabet: string;
  readonly symbols: string;
  /** Undefined where it is not known. */
  readonly joins: number | undefined;

  constructor(alphabet: string, symbols: string, joins: number | undefined) {
    this.alphabet = alphabet;
    this.symbols = symbols;
    this.joins = joins;
  }

  /** How much likelier than at random it is that another stands to its right. */
  readonly affinity: (right: Token) => number = memoize((right) => affinity(this, right));
}

const interned = memoize((key: string) => new Token(...(JSON.parse(key) as [string, string, number])));

const recentTokens = recentResults<Token>(20_000);

export function tokenOf(alphabet: string, text: string, joins = -1): Token {
  return recentTokens(`${alphabet} ${joins} ${text}`, () => interned(JSON.stringify([alphabet, spell(text), joins])));
}

const WORD_EDGE = new Token(COMMON, EDGE, 0);
const UNLIKELY = 0.01;

function affinity(left: Token, right: Token): number {
  const alphabet = left.alphabet === COMMON ? right.alphabet : left.alphabet;
  if (right.alphabet !== COMMON && right.alphabet !== alphabet) return UNLIKELY;
  const model = letterModelOf(alphabet === COMMON ? "Latin" : alphabet);
  let lift = model.affinity(left.symbols, right.symbols);
  if (left.symbols === "0" && right.symbols === "0" && left.alphabet !== right.alphabet) lift *= UNLIKELY;
  // An 8-bit font may build any letter from its half form and a stem.
  if (/[्્]$/.test(left.symbols) && /^[ाोौાોૌ]/.test(right.symbols)) lift = 0.3;
  const [leftJoins = -1, rightJoins = -1] = [left.joins, right.joins];
  if (alphabet === "Arabic" && leftJoins >= 0 && rightJoins >= 0) {
    lift *= !(leftJoins & JOINS_RIGHT) === !(rightJoins & JOINS_LEFT) ? 1 : 2 * UNLIKELY;
  }
  return Math.max(UNLIKELY, Math.min(20, lift));
}

/** A distribution over what a glyph is. What the probabilities lack of 1 is for "none of these". */
export type Belief = { token: Token; probability: number }[];

export interface Neighbour {
  /** -1 for the edge of a word. */
  glyph: number;
  onLeft: boolean;
  weight: number;
}

const MOST_NEIGHBOURS = 48;
/** The weight of neighbours that earns half of the trust that any number can. */
const HALF_TRUSTED = 4;

/** By glyph id. Words are read without the glyphs that are `passed` over, which get no neighbours. */
export function neighboursOf({ glyphs, words }: Survey, passed: ReadonlySet<number>): Neighbour[][] {
  const pairs = new Map<number, number>();
  const stride = glyphs.length + 1;
  for (const word of words) {
    let left = -1;
    for (const right of [...word.glyphs.filter((glyph) => !passed.has(glyph)), -1]) {
      const key = (left + 1) * stride + right + 1;
      pairs.set(key, (pairs.get(key) ?? 0) + 1);
      left = right;
    }
  }
  const all = glyphs.map((): Neighbour[] => []);
  for (const [key, times] of pairs) {
    const [left, right, weight] = [Math.floor(key / stride) - 1, (key % stride) - 1, times ** 0.7];
    all[left]?.push({ glyph: right, onLeft: false, weight });
    all[right]?.push({ glyph: left, onLeft: true, weight });
  }
  return all.map((own) => own.sort((a, b) => b.weight - a.weight).slice(0, MOST_NEIGHBOURS));
}

/**
 * The mean log affinity with its neighbours, shrunk towards 0 if they are few. A sum would grow without bound, though
 * a text differs from the letter model in ways that more of that text does not cure.
 */
export function neighbourScore(
  token: Token,
  glyph: number,
  neighbours: readonly Neighbour[],
  beliefs: readonly (Belief | undefined)[],
): number {
  let [total, weights] = [0, 0];
  for (const { glyph: other, onLeft, weight } of neighbours) {
    const belief =
      other < 0 || other === glyph ? [{ token: other < 0 ? WORD_EDGE : token, probability: 1 }] : beliefs[other];
    let lift = 1;
    for (const { token: beside, probability } of belief ?? []) {
      lift += probability * ((onLeft ? beside.affinity(token) : token.affinity(beside)) - 1);
    }
    total += weight * Math.log(Math.max(UNLIKELY, lift));
    weights += weight;
  }
  return total / (weights + HALF_TRUSTED);
}
