// Chooses the words that are worth reading, and keeps count of those that have been read.

import { SURE } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { readWord } from "../../unicode/decode.ts";
import { faults } from "../../unicode/grammar.ts";
import { type Specimen, specimensOf } from "../ocr/specimens.ts";
import { coveringSample } from "../sample.ts";
import type { RecognisedWord } from "../types.ts";
import { unsettledKeys } from "./confidence.ts";
import { pairsOf } from "./key-table.ts";
import type { KeySearch } from "./search.ts";
import type { WordReading } from "./types.ts";

/** In one round. */
const MOST_WORDS = 400;
/** Words read for each key that is in doubt, in each round. */
const WORDS_FOR_A_DOUBT = 3;
/** What a word is worth when OCR reads it once more. */
const AGAIN = 0.6;

/** Few of the specimens, that between them show each key so many times. */
function covering(
  specimens: readonly Specimen[],
  keysOf: (specimen: Specimen) => string[],
  times: (key: string) => number,
): Specimen[] {
  const ids = new Map<string, number>();
  const items = specimens.map((specimen) => ({
    specimen,
    glyphs: keysOf(specimen).map((key) => ids.getOrInsert(key, ids.size)),
  }));
  const sample = coveringSample(items, new Map(ids.entries().map(([key, id]) => [id, times(key)])));
  // The rarest keys choose first.
  return sample.slice(-MOST_WORDS).map(({ specimen }) => specimen);
}

export class Sampler {
  private readonly survey: Survey;
  private readonly search: KeySearch;
  private readonly specimens: Specimen[];
  private readonly timesRead = new Map<string, number>();

  constructor(survey: Survey, fonts: ReadonlySet<number>, search: KeySearch) {
    this.survey = survey;
    this.search = search;
    // A piece may keep a claim that nothing has shaken, so the other glyphs of an open font count too.
    const glyphs = new Set([...fonts].flatMap((font) => survey.fonts[font].glyphs));
    this.specimens = specimensOf(
      survey,
      glyphs,
      search.entries.map(({ text }) => text),
    );
  }

  private times({ glyphs }: Pick<Specimen, "glyphs">): number {
    return this.timesRead.get(this.search.table.keyOf(glyphs)) ?? 0;
  }

  count(words: readonly Pick<Specimen, "glyphs">[]): void {
    for (const word of words) this.timesRead.set(this.search.table.keyOf(word.glyphs), this.times(word) + 1);
  }

  readingsOf(words: readonly RecognisedWord[]): WordReading[] {
    return words.map((word) => {
      const reliability = (0.25 + 0.7 * word.confidence) * AGAIN ** Math.min(1, this.times(word));
      this.count([word]);
      return { glyphs: word.glyphs, text: word.text, reliability };
    });
  }

  /** Words not yet read that show the signs of pieces: a glyph in doubt, or a spelling that cannot be. */
  suspects(): Specimen[] {
    const { table, entries } = this.search;
    const keysOf = ({ glyphs }: Specimen): string[] => {
      const isFaulty = faults(readWord(table.piecesOf(glyphs))) > 0;
      return glyphs.filter((id) => isFaulty || entries[id].confidence < SURE).map((id) => table.keyOf([id]));
    };
    return covering(
      this.specimens.filter((each) => this.times(each) === 0),
      keysOf,
      () => WORDS_FOR_A_DOUBT,
    );
  }

  /** Words of these fonts that show each pair of neighbours that no reading has, and each key that is in doubt. */
  next(fonts: ReadonlySet<number>, mostTimes: number): Specimen[] {
    const { table } = this.search;
    const seen = new Set(this.timesRead.keys().flatMap(pairsOf));
    const doubts = new Set(unsettledKeys(this.search));
    const keysOf = ({ glyphs }: Specimen): string[] => {
      const symbols = table.keyOf(glyphs);
      return [
        ...pairsOf(symbols).filter((pair) => !seen.has(pair) && this.search.isOpen(pair)),
        ...doubts.values().filter((key) => symbols.includes(key)),
      ];
    };
    const specimens = this.specimens
      .filter(
        (each) => this.times(each) < mostTimes && each.glyphs.some((id) => fonts.has(this.survey.glyphs[id].font)),
      )
      .sort((a, b) => this.times(a) - this.times(b));
    return covering(specimens, keysOf, (key) => (doubts.has(key) ? WORDS_FOR_A_DOUBT : 1));
  }
}
