// Scores the texts that a key may have, with all other keys as they stand. Scores are natural logarithms of odds.

import { UNKNOWN_TEXT } from "../../maps/types.ts";
import { readWord } from "../../unicode/decode.ts";
import { faults } from "../../unicode/grammar.ts";
import { distance, misreading, plainSpelling } from "../../unicode/spelling.ts";
import { syllablesOf } from "../known-text/syllables.ts";
import { spelt } from "./candidates.ts";
import { type KeyTable, pairsOf } from "./key-table.ts";
import type { PictureScore, WordReading } from "./types.ts";

/** A text for a key. Undefined stands for doing without the key, and U+FFFD for every text that nobody has put forward. */
export type Option = string | undefined;

const WEIGHTS = {
  /** What any number of readings come to, since a reader repeats its mistakes; and how many come to half of that. */
  readings: 12,
  half: 1.5,
  /** The most that the readings of one word count for. */
  oneWord: 1.2,
  /** For each typed word. */
  typed: 12,
  /** For a text that makes every word impossible. */
  grammar: 4,
  /** The power of the pictures' likelihood, and the most that they can say. */
  picture: 1,
  ownPicture: 0.7,
  mostPicture: 6,
};
/** The edit distance that counts as one whole error. */
const ONE_ERROR = 0.7;
const MOST_READINGS = 24;
const MOST_PICTURES = 3;
/** An option this far behind is not worth drawing. */
const HOPELESS = 9;
/** A glyph whose picture scores less for every option is a piece, of which that picture says nothing. */
const RECOGNISED = 3;

interface Outcome {
  distance: number;
  isFaulty: boolean;
}

export class Jury {
  private readonly table: KeyTable;
  private readonly pictureScore: PictureScore | undefined;
  /** By symbol and by pair of symbols, the readings that hold it, the most reliable first. */
  private readonly holders = new Map<string, { reading: WordReading; symbols: string }[]>();
  private readonly readings: readonly WordReading[];
  /** By the symbols of a word, the reliabilities of its readings added up. */
  private readonly byWord = new Map<string, number>();
  private readonly outcomes = new Map<WordReading, Map<string, Outcome>>();

  constructor(table: KeyTable, readings: readonly WordReading[], pictureScore?: PictureScore) {
    this.table = table;
    this.readings = readings;
    this.pictureScore = pictureScore;
    for (const reading of readings.toSorted((a, b) => b.reliability - a.reliability)) {
      const symbols = table.keyOf(reading.glyphs);
      this.byWord.set(symbols, (this.byWord.get(symbols) ?? 0) + reading.reliability);
      for (const run of new Set([...symbols.split(""), ...pairsOf(symbols)]))
        this.holders.getOrInsert(run, []).push({ reading, symbols });
    }
  }

  /** Readers err alike on one print, so all the readings of a word count for little more than one. */
  private weightOf({ glyphs, reliability }: WordReading): number {
    return reliability / Math.max(1, (this.byWord.get(this.table.keyOf(glyphs)) ?? 0) / WEIGHTS.oneWord);
  }

  /** The share of the readings, by their reliability, that the map explains in full. */
  agreement(): number {
    let [agreeing, all] = [1, 1];
    for (const reading of this.readings) {
      all += reading.reliability;
      if (this.outcome(reading).distance === 0) agreeing += reading.reliability;
    }
    return agreeing / all;
  }

  /** How the present map fares against a reading. */
  outcome(reading: WordReading): Outcome {
    const pieces = this.table.piecesOf(reading.glyphs);
    const known = this.outcomes.getOrInsertComputed(reading, () => new Map());
    return known.getOrInsertComputed(pieces.join("\0"), () => {
      const text = readWord(pieces);
      const measure = reading.reliability < 1 ? misreading : distance;
      return {
        distance: measure(spelt(this.table, reading, plainSpelling(text)), reading.text),
        isFaulty: faults(text) > 0,
      };
    });
  }

  /** The readings in which the key would be used. */
  witnesses(key: string, most = MOST_READINGS): WordReading[] {
    const { table } = this;
    return table.supposing(key, UNKNOWN_TEXT, () => {
      const found: WordReading[] = [];
      for (const { reading, symbols } of this.holders.get(key.slice(0, 2)) ?? []) {
        if (symbols.includes(key) && table.cut(reading.glyphs).some((each) => each.key === key)) found.push(reading);
        if (found.length === most) break;
      }
      return found;
    });
  }

  /** How many errors the text would take out of the readings. */
  gain(key: string, text: Option): number {
    const witnesses = this.witnesses(key);
    const errors = (): number =>
      witnesses.reduce((sum, each) => sum + each.reliability * this.outcome(each).distance, 0);
    return errors() - this.table.supposing(key, text, errors);
  }

  /** The score of each option, given its prior. With `forWinner` no option is drawn that its picture could not put first. */
  score(key: string, priors: ReadonlyMap<Option, number>, forWinner = false): Map<Option, number> {
    const witnesses = this.witnesses(key);
    const options = [...priors.keys()];
    const outcomes = options.map((text) =>
      this.table.supposing(key, text, () => witnesses.map((reading) => this.outcome(reading))),
    );
    const weights = witnesses.map((reading) => this.weightOf(reading));
    const total = weights.reduce((sum, weight) => sum + weight, WEIGHTS.half);
    const scores = [...priors.values()];
    for (const [at, { reliability }] of witnesses.entries()) {
      // Only the distance beyond the best option's counts, since the rest is the doing of other keys or of the reader.
      const least = Math.min(...outcomes.map((own) => own[at].distance));
      const perError = reliability < 1 ? (WEIGHTS.readings * weights[at]) / total : WEIGHTS.typed;
      for (const [option, own] of outcomes.entries()) {
        scores[option] -= perError * Math.min(1, (own[at].distance - least) / ONE_ERROR);
        if (own[at].isFaulty && options[option] !== UNKNOWN_TEXT) scores[option] -= WEIGHTS.grammar / witnesses.length;
      }
    }
    const best = Math.max(...scores);
    const reach = forWinner && key.length > 1 ? WEIGHTS.mostPicture : HOPELESS;
    const finalists = options.filter((text, at) => text !== UNKNOWN_TEXT && scores[at] > best - reach);
    const byPicture = finalists.length > 1 ? this.byPicture(key, finalists, witnesses) : undefined;
    return new Map(options.map((text, at) => [text, scores[at] + (byPicture?.get(text) ?? -WEIGHTS.mostPicture / 2)]));
  }

  /** The glyphs round the key that are whole syllables under every option. */
  private syllableRound(key: string, options: readonly Option[], glyphs: readonly number[]): number[] {
    const { table } = this;
    const segment = table.supposing(key, UNKNOWN_TEXT, () => table.cut(glyphs).find((each) => each.key === key));
    const starts = options
      .map((text) => table.supposing(key, text, () => syllablesOf(table.piecesOf(glyphs))))
      .map((syllables) => new Set(syllables.map(({ start }) => start)))
      .reduce((a, b) => a.intersection(b));
    const start = Math.max(0, ...[...starts].filter((at) => at <= (segment?.start ?? 0)));
    return glyphs.slice(start, Math.min(glyphs.length, ...[...starts].filter((at) => at >= (segment?.end ?? 0))));
  }

  /** A piece is like nothing by itself, so it is judged by the pictures of the syllables that it stands in. 0 at best. */
  private byPicture(
    key: string,
    options: readonly Option[],
    witnesses: readonly WordReading[],
  ): Map<Option, number> | undefined {
    const { table, pictureScore } = this;
    if (!pictureScore) return undefined;
    const syllables = new Map<string, number[]>();
    for (const { glyphs } of witnesses) {
      const syllable = this.syllableRound(key, options, glyphs);
      syllables.set(table.keyOf(syllable), syllable);
    }
    const shortest = [...syllables.values()].sort((a, b) => a.length - b.length).slice(0, MOST_PICTURES);
    const losses = options.map(() => 0);
    for (const glyphs of shortest) {
      const scores = options.map((text) =>
        table.supposing(key, text, () => pictureScore(glyphs, readWord(table.piecesOf(glyphs)))),
      );
      const best = Math.max(...scores.map((score) => score ?? -Infinity));
      for (const [at, score] of scores.entries()) {
        const loss = score === undefined ? WEIGHTS.mostPicture / 2 : WEIGHTS.picture * (best - score);
        losses[at] += Math.min(WEIGHTS.mostPicture, loss) / shortest.length;
      }
    }
    // A small sign is lost in the picture of its syllable, and plain in its own.
    const glyph = key.length === 1 ? witnesses[0]?.glyphs.find((id) => table.keyOf([id]) === key) : undefined;
    const own = options.map((text) => (glyph !== undefined && text ? pictureScore([glyph], text) : undefined));
    const best = Math.max(...own.map((score) => score ?? -Infinity));
    for (const [at, score = best] of own.entries())
      if (best > RECOGNISED) losses[at] += Math.min(WEIGHTS.mostPicture, WEIGHTS.ownPicture * (best - score));
    return new Map(options.map((text, at) => [text, -losses[at]]));
  }
}
