// Reads words without OCR: a beam search over the ways to cut a word into runs of glyphs, each run named by its picture,
// under the script's letter model.

import type { Entry } from "../../maps/types.ts";
import { UNKNOWN_TEXT } from "../../maps/types.ts";
import { readWord } from "../../unicode/decode.ts";
import { faults } from "../../unicode/grammar.ts";
import { letterModelOf } from "../look-alike/shipped.ts";
import { EDGE, spell } from "../look-alike/spelling.ts";
import type { Pictures } from "./pictures.ts";
import type { WordReading } from "./types.ts";

const LONGEST_RUN = 4;
const BEAM = 12;
/** Log-odds: what each run is charged, so that a word gains nothing by falling into many; and a glyph that reads as nothing. */
const RUN = -5.5;
const NOTHING = -9;

interface Path {
  pieces: string[];
  symbols: string;
  score: number;
}

export class PictureReader {
  private readonly pictures: Pictures;
  private readonly beliefs: (glyph: number) => Entry[];

  constructor(pictures: Pictures, beliefs: (glyph: number) => Entry[]) {
    this.pictures = pictures;
    this.beliefs = beliefs;
  }

  /** A single glyph keeps the names that all its occurrences have given it. */
  private namesOf(run: readonly number[], alphabet: string): { text: string; score: number }[] {
    if (run.length > 1) return this.pictures.nearest(run, alphabet);
    const best = this.pictures.bestScore(run[0]);
    const believed = this.beliefs(run[0]).filter(({ text, confidence }) => text !== UNKNOWN_TEXT && confidence > 0.01);
    const names = believed.map(({ text, confidence }) => ({ text, score: best + Math.log(confidence) }));
    return [...names, { text: "", score: NOTHING - RUN }];
  }

  read(glyphs: number[], reliability: number): WordReading[] {
    const alphabet = this.pictures.alphabetOf(glyphs, (id) => this.beliefs(id)[0].text);
    const model = letterModelOf(alphabet);
    const extend = ({ pieces, symbols, score }: Path, text: string, added: string, own: number): Path => ({
      pieces: [...pieces, text],
      symbols: symbols + added,
      score: score + own + model.logProbability(symbols, added),
    });
    const best = (paths: Path[]): Path[] => paths.sort((a, b) => b.score - a.score).slice(0, BEAM);
    const beams: Path[][] = [[{ pieces: [], symbols: EDGE, score: 0 }]];
    for (let end = 1; end <= glyphs.length; end++) {
      const paths: Path[] = [];
      for (let start = Math.max(0, end - LONGEST_RUN); start < end; start++) {
        for (const { text, score } of this.namesOf(glyphs.slice(start, end), alphabet)) {
          const symbols = spell(text);
          for (const path of beams[start]) paths.push(extend(path, text, symbols, score + RUN));
        }
      }
      beams.push(best(paths));
    }
    const texts = best(beams[glyphs.length].map((path) => extend(path, "", EDGE, 0))).map(({ pieces }) =>
      readWord(pieces),
    );
    const text = texts.find((each) => faults(each) === 0);
    return text ? [{ glyphs, text, reliability }] : [];
  }
}
