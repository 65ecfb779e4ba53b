// Tries a text for a glyph among the present texts of its neighbours: against what was read, and against the grammar.

import { remember } from "../../base/memo.ts";
import { type Source, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { decodeWord, readWord } from "../../unicode/decode.ts";
import { faults } from "../../unicode/grammar.ts";
import { distance, misreading, plainSpelling } from "../../unicode/spelling.ts";
import { signatureDistance, signatureIn } from "../claims/signature.ts";
import type { Evidence, Proposal, Reading } from "../types.ts";
import type { Ballot } from "./ballots.ts";
import { isGuess, PRIORS, witnessOf } from "./witnesses.ts";

const MOST_READINGS = 16;
const MOST_WORDS = 8;
/** Longer words, as in scripts without spaces, are tried a few syllables at a time. */
const LONGEST_WORD = 12;
/** The distance between the signatures of two outlines that are plainly not one letter. */
const UNLIKE = 25;

/** By their pieces, the words tried so far. A document is weighed many times, mostly with the same ones. */
const triedIn = remember((_: Survey) => ({ spelt: new Map<string, string>(), faulty: new Map<string, boolean>() }));

/** One source's readings of one glyph. Each share is of their weight plus a pseudo-count, so that few count for less than many. */
export interface ReadingTest {
  source: Source;
  /** The share that a text could explain at most. */
  support: number;
  /** The share that a text explains in part or whole, and the share that it explains exactly. */
  shares(text: string): { explained: number; exact: number };
}

export class Judge {
  private readonly survey: Survey;
  private readonly ballotOf: readonly (Ballot | undefined)[];
  /** By glyph id, the text that it has at present. The caller changes it as it goes. */
  private readonly texts: readonly string[];
  private readonly sequences = new Map<number, Proposal[]>();
  private readonly readings: [Source, Map<Ballot, Reading[]>][] = [];
  private words: Map<Ballot, number[][]> | undefined;
  private readonly spelt: Map<string, string>;
  private readonly faulty: Map<string, boolean>;

  constructor(
    survey: Survey,
    ballotOf: readonly (Ballot | undefined)[],
    texts: readonly string[],
    evidence: readonly Evidence[],
    sequences: readonly Proposal[],
  ) {
    this.survey = survey;
    this.ballotOf = ballotOf;
    this.texts = texts;
    ({ spelt: this.spelt, faulty: this.faulty } = triedIn(survey));
    for (const sequence of sequences) this.sequences.getOrInsert(sequence.glyphs[0], []).push(sequence);
    for (const [source, found] of Map.groupBy(evidence, (each) => each.source)) {
      const byBallot = new Map<Ballot, Reading[]>();
      for (const reading of found.flatMap(({ readings }) => readings).sort((a, b) => b.weight - a.weight)) {
        for (const ballot of new Set(reading.glyphs.map((id) => ballotOf[id]))) {
          const own = ballot && byBallot.getOrInsert(ballot, []);
          if (own && own.length < MOST_READINGS) own.push(reading);
        }
      }
      if (byBallot.size > 0) this.readings.push([source, byBallot]);
    }
  }

  private piecesOf(glyphs: readonly number[], ballot: Ballot, text: string): string[] {
    const pieces = glyphs.map((id) => (this.ballotOf[id] === ballot ? text : this.texts[id]));
    for (let at = 0; at < glyphs.length && this.sequences.size > 0; at++) {
      const found = this.sequences.get(glyphs[at])?.find((each) => each.glyphs.every((id, i) => glyphs[at + i] === id));
      if (!found) continue;
      pieces.fill("", at, at + found.glyphs.length)[at] = found.text;
      at += found.glyphs.length - 1;
    }
    return pieces;
  }

  private distance({ glyphs, text: reading }: Reading, ballot: Ballot, text: string, measure = distance): number {
    const pieces = this.piecesOf(glyphs, ballot, text);
    const spelt = this.spelt.getOrInsertComputed(pieces.join("\0"), () => plainSpelling(readWord(pieces)));
    return measure(spelt, reading);
  }

  /** A text explains the part of a reading's distance that it removes, beside the glyph being unknown. */
  byReadings(ballot: Ballot): ReadingTest[] {
    return this.readings.flatMap(([source, byBallot]): ReadingTest[] => {
      const readings = byBallot.get(ballot);
      if (!readings) return [];
      const measure = isGuess(source) ? misreading : distance;
      const unexplained = readings.map((reading) => this.distance(reading, ballot, UNKNOWN_TEXT, measure));
      const { half } = witnessOf(source);
      const total = readings.reduce((sum, { weight }) => sum + weight, half);
      const shares: ReadingTest["shares"] = (text) => {
        const sums = { explained: 0, exact: 0 };
        for (const [at, reading] of readings.entries()) {
          const part = 1 - this.distance(reading, ballot, text, measure) / unexplained[at];
          if (part > 0) sums.explained += (reading.weight * part ** PRIORS.exactness) / total;
          if (part === 1) sums.exact += reading.weight / total;
        }
        return sums;
      };
      return [{ source, support: 1 - half / total, shares }];
    });
  }

  /** From 0 to 1, how far the outlines of two ballots differ. */
  unlikeness(a: Ballot, b: Ballot): number {
    const [one, other] = [a, b].map(({ glyphs }) => this.survey.glyphs[glyphs[0]].outline);
    return one?.length && other?.length
      ? Math.min(1, signatureDistance(signatureIn(one), signatureIn(other)) / UNLIKE)
      : 0;
  }

  /** The share of what exact sources say of the ballot that this text explains in full; 1 where they say little. */
  agreement(ballot: Ballot, text: string): number {
    const said = this.readings.flatMap(([source, byBallot]) => (isGuess(source) ? [] : (byBallot.get(ballot) ?? [])));
    let [agreeing, all] = [1, 1];
    for (const reading of said) {
      all += reading.weight;
      if (this.distance(reading, ballot, text) === 0) agreeing += reading.weight;
    }
    return agreeing / all;
  }

  private wordsOf(ballot: Ballot): number[][] {
    if (!this.words) {
      this.words = new Map();
      for (const { glyphs } of this.survey.words) {
        for (const id of glyphs) {
          const owner = this.ballotOf[id];
          const words = owner && this.words.getOrInsert(owner, []);
          if (words && words.length < 2 * MOST_WORDS && words.at(-1) !== glyphs) words.push(glyphs);
        }
      }
    }
    return this.words.get(ballot) ?? [];
  }

  /** The part of a long word around the ballot's glyph, cut between syllables. */
  private around(glyphs: number[], ballot: Ballot): number[] {
    if (glyphs.length <= LONGEST_WORD) return glyphs;
    const at = glyphs.findIndex((id) => this.ballotOf[id] === ballot);
    const from = Math.max(0, at - 8);
    const near = glyphs.slice(from, at + 9);
    const clusters = decodeWord(near.map((id) => this.texts[id]));
    const start = clusters.findLast(({ start }) => start <= at - from - 2)?.start;
    return near.slice(start, clusters.find(({ end }) => end >= at - from + 3)?.end);
  }

  /** A function that gives, for a text, the share of the ballot's words that it makes impossible; and their number. */
  byGrammar(ballot: Ballot): { words: number; faultShare: (text: string) => number } {
    const words: number[][] = [];
    for (const word of this.wordsOf(ballot)) {
      if (words.length === MOST_WORDS) break;
      const glyphs = this.around(word, ballot);
      if (glyphs.every((id) => this.ballotOf[id] === ballot || this.texts[id] !== UNKNOWN_TEXT)) words.push(glyphs);
    }
    const isFaulty = (pieces: string[]): boolean =>
      this.faulty.getOrInsertComputed(pieces.join("\0"), () => faults(readWord(pieces)) > 0);
    const faultShare = (text: string): number =>
      words.filter((glyphs) => isFaulty(this.piecesOf(glyphs, ballot, text))).length / (words.length || 1);
    return { words: words.length, faultShare };
  }
}
