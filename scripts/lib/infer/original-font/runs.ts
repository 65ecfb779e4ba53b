// The stretches of a document that a shaper saw as one, and how well a choice of texts accounts for them.

import type { Survey } from "../../read/survey/types.ts";
import { withoutMarkers } from "../../unicode/atoms.ts";
import { readWord } from "../../unicode/decode.ts";
import { faults } from "../../unicode/grammar.ts";
import { isLetter, scriptOf } from "../../unicode/scripts.ts";
import { differences, inkOf, type MatchedFace } from "./proof.ts";

/** Glyphs of one script and one face within a word. */
export type GlyphRun = readonly number[];

/** Scripts in which a letter's glyph hardly depends on its neighbours, and producers differ on ligatures. */
const UNSHAPED = ["Latin", "Greek", "Cyrillic", "Han"];
const LONGEST_RUN = 200;
/** A run is sampled if it has a new pair of glyphs, or a glyph seen fewer times than this. */
const FEWEST_EXAMPLES = 6;

/** A wrong text moves or changes glyphs up to this far away. */
const REACH = 2;
/** The place of a fault that lies in the spelling as a whole. */
export const UNGRAMMATICAL = -1;

const JOINS_ANY = "any";
const BREAKS = "";
const UNKNOWN = "unknown";

/** The script whose runs a glyph with this text belongs to. */
export function runKind(text: string | undefined): string {
  if (text === undefined) return UNKNOWN;
  const bare = withoutMarkers(text);
  const script = scriptOf(bare);
  if (/^[\p{Nd}\p{P}\p{Z}]/u.test(bare)) return BREAKS;
  if (!script) return /^[\p{M}\u0640\u200C\u200D]*$/u.test(bare) ? JOINS_ANY : BREAKS;
  return UNSHAPED.includes(script.name) ? BREAKS : script.name;
}

/** A right-to-left word in the order that a shaper has, whichever way the producer drew its marks. */
export function withMarksFirst(glyphs: GlyphRun, { glyphs: all, fonts }: Survey): GlyphRun {
  if (!glyphs.some((glyph) => fonts[all[glyph].font].marksFollow)) return glyphs;
  const ordered: number[] = [];
  let letter = 0;
  for (const [at, glyph] of glyphs.entries()) {
    if (all[glyph].width !== 0) letter = at;
    ordered.splice(letter, 0, glyph);
  }
  return ordered;
}

/** Every distinct run in which all glyphs have a text. `kinds` is by glyph id. */
export function distinctRuns(survey: Survey, texts: ReadonlyMap<number, string>, kinds: readonly string[]): GlyphRun[] {
  const runs = new Map<string, GlyphRun>();
  const isLetterAt = (glyph: number): boolean => isLetter(texts.get(glyph) ?? "");
  for (const word of survey.words) {
    const rightToLeft = word.glyphs.some((glyph) => kinds[glyph] === "Arabic" || kinds[glyph] === "Hebrew");
    const glyphs = rightToLeft ? withMarksFirst(word.glyphs, survey) : word.glyphs;
    let start = 0;
    let script = JOINS_ANY;
    let known = true;
    for (let at = 0; at <= glyphs.length; at++) {
      const kind = kinds[glyphs[at]] ?? BREAKS;
      const neutral = kind === JOINS_ANY || kind === UNKNOWN;
      const parted =
        rightToLeft &&
        word.joiners?.some((joiner) => joiner.at === at) &&
        isLetterAt(glyphs[at - 1]) &&
        isLetterAt(glyphs[at]);
      if (kind === BREAKS || parted || (!neutral && script !== JOINS_ANY && kind !== script)) {
        const run = at - start === glyphs.length ? glyphs : glyphs.slice(start, at);
        if (known && script !== JOINS_ANY && run.length <= LONGEST_RUN) runs.set(String.fromCharCode(...run), run);
        start = kind === BREAKS ? at + 1 : at;
        script = JOINS_ANY;
        known = true;
      }
      if (kind === UNKNOWN) known = false;
      else if (kind !== BREAKS && !neutral) script = kind;
    }
  }
  return [...runs.values()];
}

/** Few runs, that still show every glyph beside each of its neighbours. */
export function sampleRuns(runs: readonly GlyphRun[], glyphCount: number): GlyphRun[] {
  const pairs = new Set<number>();
  const examples = new Int32Array(glyphCount);
  return runs.filter((run) => {
    const before = pairs.size;
    for (let at = 1; at < run.length; at++) pairs.add(run[at - 1] * glyphCount + run[at]);
    if (pairs.size === before && run.every((glyph) => examples[glyph] >= FEWEST_EXAMPLES)) return false;
    for (const glyph of run) examples[glyph]++;
    return true;
  });
}

export function isNear(fault: number, at: number): boolean {
  return fault !== UNGRAMMATICAL && Math.abs(fault - at) <= REACH;
}

function startsAt(run: GlyphRun, at: number, glyphs: GlyphRun): boolean {
  return run[at] === glyphs[0] && glyphs.every((glyph, i) => run[at + i] === glyph);
}

export function holds(run: GlyphRun, glyphs: GlyphRun): boolean {
  return run.includes(glyphs[0]) && run.some((_, at) => startsAt(run, at, glyphs));
}

/** One text for several glyphs in a row. */
export interface Sequence {
  glyphs: GlyphRun;
  text: string;
}

/** A map on trial. */
export class Trial {
  readonly texts: Map<number, string>;
  /** Longest first. They apply from left to right, as in text/decoder.ts. */
  sequences: Sequence[] = [];
  private readonly matched: MatchedFace;
  private readonly shaped = new Map<string, number[]>();

  constructor(matched: MatchedFace, texts: Map<number, string>) {
    this.matched = matched;
    this.texts = texts;
  }

  read(run: GlyphRun, sequences = this.sequences): string {
    const pieces = run.map((glyph) => this.texts.get(glyph) ?? "");
    for (let at = 0; at < run.length && sequences.length > 0; at++) {
      const found = sequences.find(({ glyphs }) => startsAt(run, at, glyphs));
      if (!found) continue;
      pieces.fill("", at, at + found.glyphs.length)[at] = found.text;
      at += found.glyphs.length - 1;
    }
    return readWord(pieces);
  }

  /** Where the run, read and shaped again, differs from what was drawn. */
  faults(run: GlyphRun, sequences = this.sequences): number[] {
    const text = this.read(run, sequences);
    if (!this.shaped.has(text)) this.shaped.set(text, inkOf(this.matched, text));
    const places = differences(this.matched, run, this.shaped.get(text) ?? []);
    return faults(text) > 0 ? [...places, UNGRAMMATICAL] : places;
  }
}
