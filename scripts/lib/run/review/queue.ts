import { remember } from "../../base/memo.ts";
import { wordsOfKey } from "../../decode/word-keys.ts";
import { type Entry, isWordKey, SURE } from "../../maps/types.ts";
import type { PackedVerdict } from "../../mend/packed.ts";
import type { MadeCorpus, OpenDocument } from "../build/made-corpus.ts";
import { concordance, isTyped } from "./samples.ts";

/** A doubtful entry, and what settling it is worth. */
export interface Question {
  font: string;
  key: string;
  entry: Entry;
  /** The wrong words that an answer is expected to mend, over the whole corpus. */
  expected: number;
  /** The words that hold it. */
  words: number;
  /** The id of the document that shows it best. */
  document: string;
  /** Equal for entries that one answer settles together. */
  identity: string;
}

function questionsOf({ input, survey, maps, decoder }: OpenDocument): Question[] {
  const questions = new Map<Entry, Question>();
  const holding = new Set<number>();
  for (const [index, font] of survey.fonts.entries()) {
    for (const [key, entry] of maps[index]) {
      if (entry.confidence >= SURE) continue;
      const glyphs = wordsOfKey(survey, index, key).flat();
      const shapes = glyphs.map((id) => survey.glyphs[id].shape);
      const identity = shapes.every(Boolean) && !isWordKey(key) ? shapes.join() : `${font.id} ${key}`;
      questions.set(entry, { font: font.id, key, entry, expected: 0, words: 0, document: input.id, identity });
      for (const word of concordance(survey)[glyphs[0]] ?? []) holding.add(word);
    }
  }
  for (const word of [...holding].map((id) => survey.words[id])) {
    const { glyphs, spans, count } = word;
    const whole = decoder.wordEntry(glyphs);
    if (isTyped(decoder, word) || (whole && whole.confidence >= SURE)) continue;
    const mapped = decoder
      .entriesOf(glyphs)
      .filter((_, at) => !spans?.some(({ start, end }) => start <= at && at < end));
    const ofGlyphs = [...new Set(mapped)].flatMap((entry) => questions.get(entry) ?? []);
    // An answer about a glyph reaches other words too, so a word is asked about only when its glyphs seem sure.
    const doubts = ofGlyphs.length > 0 || !whole ? ofGlyphs : [questions.get(whole) ?? []].flat();
    for (const doubt of doubts) {
      // An answer mends the word only if its other doubts are right; failing that, it does a share of the work.
      const othersRight = doubts.reduce(
        (probability, other) => (other === doubt ? probability : probability * other.entry.confidence),
        1,
      );
      doubt.expected += count * (1 - doubt.entry.confidence) * (othersRight + (1 - othersRight) / doubts.length);
      doubt.words += count;
    }
  }
  return [...questions.values()].filter((question) => question.words > 0);
}

const hasDoubt = remember(
  ({ confidences, others }: PackedVerdict) =>
    confidences.some((confidence) => confidence < SURE * 1000) || others.some(([, , entry]) => entry.confidence < SURE),
);

/** One queue for the whole corpus. */
export class Queue {
  private readonly byDocument = new Map<string, { behind: PackedVerdict[]; questions: Question[] }>();

  /** The best question first. Only the documents that a change of the manual maps reaches are looked at again. */
  async questions(corpus: MadeCorpus): Promise<Question[]> {
    const merged = new Map<string, Question>();
    const most = new Map<string, number>();
    for (const input of corpus.documents) {
      const behind = corpus.verdictsBehind(input);
      if (!behind.some(hasDoubt)) continue;
      const last = this.byDocument.get(input.id)?.behind;
      if (last?.length !== behind.length || behind.some((verdict, at) => verdict !== last[at])) {
        const document = await corpus.open(input.id);
        this.byDocument.set(input.id, { behind, questions: document ? questionsOf(document) : [] });
      }
      for (const question of this.byDocument.get(input.id)?.questions ?? []) {
        const { identity } = question;
        const held = merged.get(identity);
        const shown = held && (most.get(identity) ?? 0) >= question.words ? held : question;
        most.set(identity, Math.max(most.get(identity) ?? 0, question.words));
        merged.set(identity, {
          ...shown,
          expected: question.expected + (held?.expected ?? 0),
          words: question.words + (held?.words ?? 0),
        });
      }
    }
    return [...merged.values()].sort((a, b) => b.expected - a.expected || (a.font + a.key < b.font + b.key ? -1 : 1));
  }
}
