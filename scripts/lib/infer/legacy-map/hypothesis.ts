// The hypothesis that a font is in one encoding, and the proposals that rival hypotheses come to.

import { inkBox } from "../../base/geometry/outline.ts";
import { codesOf, keyOf, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import type { Proposal } from "../types.ts";
import type { Codes } from "./codes.ts";
import { type Encoding, textsOf } from "./encodings.ts";
import type { Ink } from "./ink.ts";

export interface InkedGlyph {
  id: number;
  shape: number;
  /** Times drawn. */
  count: number;
  ink: Ink | undefined;
}

/** A key of a map, as glyph ids. */
export interface Key {
  glyphs: number[];
  text: string;
}

export interface Hypothesis {
  encoding: Encoding;
  /** By glyph id; a glyph that the encoding lacks is left out. */
  texts: Map<number, string>;
  /** The keys of several codes whose glyphs the font has, the longest first. */
  sequences: Key[];
  /** Glyphs whose ink contradicts their text. */
  misfits: Set<number>;
  /** Its log-likelihood, up to a constant. */
  score: number;
}

/** The confidence in a table's entry, and in one that the glyph's ink contradicts. */
const TRUSTED = 0.995;
const MISFIT = 0.6;
/** An encoding refutes the Latin claim of a glyph that it lacks, but cannot name it. */
const REFUTED = 0.5;
const NEGLIGIBLE = 0.02;

export function inkedGlyph({ glyphs }: Survey, id: number): InkedGlyph {
  const box = inkBox(glyphs[id].outline);
  return { id, shape: glyphs[id].shape, count: glyphs[id].count, ink: box && { ...box, advance: glyphs[id].width } };
}

export function assume(encoding: Encoding, inked: readonly InkedGlyph[], codes: Codes): Hypothesis {
  const table = textsOf(encoding);
  const texts = new Map<number, string>();
  const ids = new Map<number | undefined, number>();
  for (const [at, { id }] of inked.entries()) {
    const code = codes[at];
    if (code === undefined) continue;
    ids.set(code, id);
    const text = table.get(keyOf(code)) ?? (encoding.bilingual && code < 0x80 ? String.fromCharCode(code) : undefined);
    if (text !== undefined) texts.set(id, text);
  }
  const sequences = [...table]
    .filter(([key]) => key.includes(" "))
    .map(([key, text]) => ({ glyphs: codesOf(key).map((code) => ids.get(code) ?? -1), text }))
    .filter(({ glyphs }) => !glyphs.includes(-1))
    .sort((a, b) => b.glyphs.length - a.glyphs.length);
  return { encoding, texts, sequences, misfits: new Set(), score: 0 };
}

/** Cuts a word into the hypothesis's keys, the longest first. */
export function keysOf(word: readonly number[], { texts, sequences }: Hypothesis): Key[] {
  const keys: Key[] = [];
  for (let at = 0; at < word.length; ) {
    const found = sequences.find(({ glyphs }) => glyphs.every((id, index) => word[at + index] === id));
    keys.push(found ?? { glyphs: [word[at]], text: texts.get(word[at]) ?? UNKNOWN_TEXT });
    at += found?.glyphs.length ?? 1;
  }
  return keys;
}

/** Keeps the sequences that the document draws. A glyph that is only ever part of one adds nothing by itself. */
export function keepDrawnSequences({ words }: Survey, hypothesis: Hypothesis): void {
  if (hypothesis.sequences.length === 0) return;
  const drawn = new Set<Key>();
  const alone = new Set<number>();
  for (const word of words) {
    for (const key of keysOf(word.glyphs, hypothesis)) {
      if (key.glyphs.length > 1) drawn.add(key);
      else alone.add(key.glyphs[0]);
    }
  }
  hypothesis.sequences = [...drawn];
  for (const id of hypothesis.sequences.flatMap(({ glyphs }) => glyphs)) {
    if (!alone.has(id) && !hypothesis.texts.has(id)) hypothesis.texts.set(id, "");
  }
}

/** Averages over the hypotheses by their posterior probabilities, so that a glyph on which near rivals differ is in doubt. */
export function propose(hypotheses: readonly Hypothesis[], inked: readonly InkedGlyph[], trust = TRUSTED): Proposal[] {
  const best = Math.max(...hypotheses.map(({ score }) => score));
  const total = hypotheses.reduce((sum, { score }) => sum + Math.exp(score - best), 0);
  const proposals = new Map<string, Proposal>();
  const vote = (glyphs: number[], text: string, confidence: number): void => {
    const key = `${glyphs} ${text}`;
    proposals.set(key, { glyphs, text, confidence: confidence + (proposals.get(key)?.confidence ?? 0) });
  };
  for (const { texts, sequences, misfits, score } of hypotheses) {
    const share = Math.exp(score - best) / total;
    for (const { id } of inked) {
      const text = texts.get(id);
      vote([id], text ?? UNKNOWN_TEXT, share * (text === undefined ? REFUTED : misfits.has(id) ? MISFIT : trust));
    }
    if (score === best)
      for (const { glyphs, text } of sequences) proposals.set(`${glyphs}`, { glyphs, text, confidence: trust });
  }
  return [...proposals.values()].filter(({ confidence }) => confidence > NEGLIGIBLE);
}
