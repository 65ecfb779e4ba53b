// Finds the shortest keys that explain the readings, by iterated conditional modes: each key in turn takes its best text
// given the others. Single glyphs settle first, and a key of several has to pay for itself.

import { once } from "../../base/memo.ts";
import { type Entry, isClaim, SURE, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { atomsOf, SUCC } from "../../unicode/atoms.ts";
import { faults } from "../../unicode/grammar.ts";
import { isLetter } from "../../unicode/scripts.ts";
import { plainSpelling, spellingKey } from "../../unicode/spelling.ts";
import { entriesOf } from "../entries.ts";
import { NO_ADVANCE } from "../known-text/expectations.ts";
import { pairsOf, proposalsOf } from "../known-text/learn.ts";
import type { Verdict } from "../types.ts";
import { isGuess } from "../weigh/witnesses.ts";
import { beliefsOf } from "./beliefs.ts";
import { candidatesOf, renamesOnePart, spelt } from "./candidates.ts";
import { Jury, type Option } from "./jury.ts";
import { KeyTable } from "./key-table.ts";
import { placeRun, standsApart } from "./placement.ts";
import type { PictureScore, WordReading } from "./types.ts";

/** Log-odds before any reading. */
const PRIOR = {
  /** Of a text that nobody has put forward for a glyph, and its fall with each further character. */
  text: -4.6,
  further: -0.3,
  /** For a letter as the text of a glyph that takes no room. */
  letterOnMark: -6,
  /** Of a key of several glyphs with a given text, and with any other, against the glyphs read one by one. */
  key: -5,
  otherKey: -7,
  /** For each part beyond two, and for parts with paper between them. */
  furtherPart: -0.5,
  apart: -3,
  /** For each part beyond one that is surely a letter by itself. */
  sureLetter: -2.5,
  /** For a key that only renames one of its parts, which is how a reader errs and not how a font is built. */
  renames: -4,
  /** The most that earlier evidence counts. Pictures and OCR err together, and a claim is often that of a Latin code. */
  guess: 4,
  exact: 14,
};
const MOST_ROUNDS = 8;
/** Rounds in which keys of several wait for the single glyphs to settle. */
const ROUNDS_OF_SINGLES = 2;
const MOST_CANDIDATES = 6;
/** Alignment only gives the search a start, for which some hundreds of words are enough. */
const MOST_ALIGNED = 400;

function isExact({ source, confidence }: Entry): boolean {
  return !isGuess(source) && !isClaim(source) && confidence > 0.97;
}

/** `isRepeated` says that the readings are of the kind that the entry may rest on already. */
function priorOf(entry: Entry, isRepeated: boolean): number {
  const { source, confidence } = entry;
  if (source === "manual") return 1000;
  const odds = Math.log(confidence / (1 - confidence));
  if (isExact(entry)) return PRIOR.exact;
  return Math.max(PRIOR.text, Math.min(isRepeated ? PRIOR.guess : PRIOR.exact, odds));
}

/** Equal for texts that decode alike. */
function identityOf(text: string): string {
  return spellingKey(text) + (text.endsWith(SUCC) ? SUCC : "");
}

function winnerOf(scores: ReadonlyMap<Option, number>): Option {
  const named = [...scores].filter(([text]) => text !== UNKNOWN_TEXT);
  return named.length > 0 ? named.reduce((best, each) => (each[1] > best[1] ? each : best))[0] : UNKNOWN_TEXT;
}

export class KeySearch {
  readonly table: KeyTable;
  readonly readings: WordReading[] = [];
  /** By glyph id, what was believed before. */
  readonly entries: Entry[];
  jury: Jury;
  /** The share of the readings that the keys explain. */
  agreement = 1;
  /** By key, the texts that have been put forward, each with the weight of the readings that ask for it. */
  private candidates = new Map<string, Map<string, number>>();
  private readonly beliefs: Map<string, Entry[]>;
  private readonly marks: Set<string>;
  private readonly aligned = new Map<string, string[]>();
  private readonly survey: Survey;
  private readonly pictureScore: PictureScore | undefined;

  constructor(survey: Survey, verdict: Verdict, pictureScore?: PictureScore) {
    this.survey = survey;
    this.pictureScore = pictureScore;
    this.entries = entriesOf(survey, verdict);
    this.table = new KeyTable(survey, this.entries);
    this.jury = new Jury(this.table, []);
    this.marks = new Set(survey.glyphs.flatMap(({ width }, id) => (width < NO_ADVANCE ? this.table.keyOf([id]) : [])));
    this.beliefs = beliefsOf(survey, verdict, this.table);
    for (const [key, [{ text }]] of this.beliefs) this.table.set(key, text);
  }

  /** The verdict's entry for a glyph, and its runners-up. */
  beliefsOf(glyph: number): Entry[] {
    return this.beliefs.get(this.table.keyOf([glyph])) ?? [];
  }

  /** The text that the verdict gives a key, if it has that key. */
  believed(key: string): string | undefined {
    return this.beliefs.get(key)?.[0].text;
  }

  /** False where a table, a font or a person has named every glyph of the key, and no reader could overturn that. */
  isOpen(key: string): boolean {
    return key.split("").some((symbol) => !this.beliefs.get(symbol)?.slice(0, 1).every(isExact));
  }

  private isLetterOnMark(key: string, text: string): boolean {
    return this.marks.has(key) && atomsOf(text).some(({ kind, text }) => kind === "base" && isLetter(text));
  }

  private needsAlignment(glyph: number): boolean {
    return this.beliefsOf(glyph)[0].confidence < 0.5 && !this.aligned.has(this.table.keyOf([glyph]));
  }

  /** Takes in more readings, and searches on from the present keys. */
  add(readings: readonly WordReading[]): void {
    for (const each of readings)
      this.readings.push({ ...each, text: spelt(this.table, each, plainSpelling(each.text).replace(/\s/g, "")) });
    this.jury = new Jury(this.table, this.readings, this.pictureScore);
    if (readings.some(({ glyphs }) => glyphs.some((id) => this.needsAlignment(id)))) this.align();
    for (let round = 0, changed = true; round < MOST_ROUNDS && changed; round++) {
      this.nominate();
      changed = this.settleSingles();
      if (changed && round < ROUNDS_OF_SINGLES) continue;
      if (changed) this.nominate();
      changed = this.settleSequences() || changed;
    }
    this.nominate();
    this.agreement = this.jury.agreement();
  }

  /** One glyph at a time cannot mend two wrong neighbours, so expectation maximisation over whole words goes first. */
  private align(): void {
    const { table, survey } = this;
    const words = this.readings.slice(-MOST_ALIGNED).map((each) => ({ ...each, weight: each.reliability }));
    for (const { glyphs, text } of proposalsOf(survey, pairsOf(survey, words), (id) => this.beliefsOf(id))) {
      const key = table.keyOf(glyphs);
      if (this.needsAlignment(glyphs[0]) && !this.isLetterOnMark(key, text)) table.set(key, text);
      const texts = this.aligned.getOrInsert(key, []);
      if (texts.length < 3) texts.push(text);
    }
  }

  private nominate(): void {
    this.candidates = new Map();
    for (const reading of this.readings) {
      const isImpossible = reading.reliability < 1 && faults(reading.text) > 0;
      if (isImpossible || this.jury.outcome(reading).distance === 0) continue;
      for (const { key, text } of candidatesOf(this.table, reading)) {
        if (reading.reliability < 1 && !this.isOpen(key)) continue;
        const texts = this.candidates.getOrInsertComputed(key, () => new Map());
        texts.set(text, (texts.get(text) ?? 0) + reading.reliability);
      }
    }
  }

  /** The keys that some misread word asks for. */
  get wanted(): string[] {
    return [...this.candidates.keys()];
  }

  /** By its text, the prior of a key of several glyphs. */
  private priorsOfSequence(key: string): (text: string) => number {
    const { table } = this;
    const [witness] = this.jury.witnesses(key, 1);
    if (!witness) return () => PRIOR.key;
    const start = table.keyOf(witness.glyphs).indexOf(key);
    const glyphs = witness.glyphs.slice(start, start + key.length);
    const parts = table.supposing(key, undefined, () => table.cut(glyphs).map((part) => table.fold(part.text)));
    const isSureLetter = (id: number): boolean =>
      this.entries[id].confidence >= SURE && isLetter(this.entries[id].text);
    const ofGlyphs =
      PRIOR.key +
      PRIOR.furtherPart * (parts.length - 2) +
      PRIOR.sureLetter * Math.max(0, glyphs.filter(isSureLetter).length - 1) +
      PRIOR.apart * Number(standsApart(placeRun(this.survey, glyphs) ?? []));
    return (text) => ofGlyphs + PRIOR.renames * Number(renamesOnePart(parts, text));
  }

  /** The scores of the key's present text and of its rivals. With `forWinner` those that cannot win are rough. */
  scores(key: string, forWinner = false): Map<Option, number> {
    const asked = [...(this.candidates.get(key) ?? [])].sort((a, b) => b[1] - a[1]).slice(0, MOST_CANDIDATES);
    const beliefs = this.beliefs.get(key) ?? [];
    // A key that the verdict holds may change its text, but stays.
    const isHeld = beliefs.length > 0;
    const priors = new Map<Option, number>(isHeld ? [] : [[undefined, 0]]);
    const texts = [this.table.texts.get(key), ...beliefs.map(({ text }) => text), ...asked.map(([text]) => text)];
    const isRepeated = this.readings.some(({ reliability }) => reliability < 1);
    const priorOfSequence = once(() => this.priorsOfSequence(key));
    const spellings = new Set([UNKNOWN_TEXT]);
    for (const text of [...texts, ...(this.aligned.get(key) ?? [])]) {
      if (text === undefined) continue;
      const identity = identityOf(isRepeated ? this.table.fold(text) : text);
      if (spellings.has(identity)) continue;
      spellings.add(identity);
      const belief = beliefs.find((each) => spellingKey(each.text) === spellingKey(text));
      const unheardOf =
        PRIOR.text +
        PRIOR.further * Math.max(0, spellingKey(text).length - 1) +
        PRIOR.letterOnMark * Number(this.isLetterOnMark(key, text));
      priors.set(text, isHeld ? (belief ? priorOf(belief, isRepeated) : unheardOf) : priorOfSequence()(text));
    }
    return this.jury.score(key, priors.set(UNKNOWN_TEXT, isHeld ? 0 : PRIOR.otherKey), forWinner);
  }

  /** True if the key's text changes. */
  private settle(key: string): boolean {
    const [present, winner] = [this.table.texts.get(key), winnerOf(this.scores(key, true))];
    this.table.set(key, winner);
    return winner !== present;
  }

  private settleSingles(): boolean {
    const keys = new Set([...this.candidates.keys()].filter((key) => key.length === 1));
    for (const [key, [entry]] of this.beliefs)
      if (key.length === 1 && this.table.texts.get(key) !== entry.text) keys.add(key);
    const weight = (key: string): number => Math.max(0, ...(this.candidates.get(key)?.values() ?? []));
    return [...keys].sort((a, b) => weight(b) - weight(a)).filter((key) => this.settle(key)).length > 0;
  }

  private settleSequences(): boolean {
    const { table, jury } = this;
    const gainOf = (key: string): number => {
      const texts = [...(this.candidates.get(key) ?? [])].sort((a, b) => b[1] - a[1]);
      return jury.gain(key, texts[0][0]);
    };
    const held = [...table.texts.keys()].filter((key) => key.length > 1).sort((a, b) => b.length - a.length);
    let changed = held.filter((key) => this.settle(key)).length > 0;
    // What mends the most goes first, and of two keys that mend as much, the shorter.
    const ranked = this.wanted
      .filter((key) => key.length > 1 && !table.texts.has(key))
      .map((key) => ({ key, gain: gainOf(key) - 1e-3 * key.length }))
      .sort((a, b) => b.gain - a.gain);
    for (const { key, gain } of ranked) if (gain > 0 && gainOf(key) > gain / 2) changed = this.settle(key) || changed;
    return changed;
  }
}
