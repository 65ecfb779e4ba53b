// The stretches of a document that a shaper saw as one, and how well a choice of texts accounts for them.
import { withoutMarkers } from "../script/atoms.ts";
import { readWord } from "../script/decode.ts";
import { scriptOf } from "../script/scripts.ts";
import type { Survey } from "../survey/types.ts";
import { differences, inkOf, type Setting } from "./proof.ts";

/** Glyphs of one script and one face within a word. */
export type Run = readonly number[];

/** Scripts in which a letter's glyph hardly depends on its neighbours, and producers differ on ligatures. */
const UNSHAPED = ["Latin", "Greek", "Cyrillic", "Han"];
const LONGEST_RUN = 200;
/** A run is sampled if it has a new pair of glyphs, or a glyph seen fewer times than this. */
const FEWEST_EXAMPLES = 6;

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

/** Every distinct run in which all glyphs have a text. `kinds` is by glyph id. */
export function distinctRuns({ words }: Survey, kinds: readonly string[]): Run[] {
  const runs = new Map<string, Run>();
  for (const { glyphs, joiners } of words) {
    let start = 0;
    let script = JOINS_ANY;
    let known = true;
    for (let at = 0; at <= glyphs.length; at++) {
      const kind = kinds[glyphs[at]] ?? BREAKS;
      const neutral = kind === JOINS_ANY || kind === UNKNOWN;
      const parted = script === "Arabic" && joiners?.some((joiner) => joiner.at === at);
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
export function sampleRuns(runs: readonly Run[], glyphCount: number): Run[] {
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

export function indexOfSequence(run: Run, sequence: Run, from = 0): number {
  for (let at = run.indexOf(sequence[0], from); at >= 0; at = run.indexOf(sequence[0], at + 1)) {
    if (sequence.every((glyph, i) => run[at + i] === glyph)) return at;
  }
  return -1;
}

/** A map on trial. */
export class Trial {
  readonly texts: Map<number, string>;
  /** Texts of several glyphs in a row, longest first. They apply from left to right, as in text/decoder.ts. */
  sequences: { glyphs: Run; text: string }[] = [];
  private readonly setting: Setting;
  private readonly shaped = new Map<string, number[]>();

  constructor(setting: Setting, texts: Map<number, string>) {
    this.setting = setting;
    this.texts = texts;
  }

  /** Where the run, read and shaped again, differs from what was drawn. */
  faults(run: Run): number[] {
    const pieces = run.map((glyph) => this.texts.get(glyph) ?? "");
    for (let at = 0; at < run.length && this.sequences.length > 0; at++) {
      const found = this.sequences.find(({ glyphs }) => glyphs.every((glyph, i) => run[at + i] === glyph));
      if (!found) continue;
      pieces.fill("", at, at + found.glyphs.length)[at] = found.text;
      at += found.glyphs.length - 1;
    }
    const text = readWord(pieces);
    if (!this.shaped.has(text)) this.shaped.set(text, inkOf(this.setting, text));
    return differences(this.setting, run, this.shaped.get(text) ?? []);
  }
}
