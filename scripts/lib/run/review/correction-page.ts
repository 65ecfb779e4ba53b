import { wordsOfKey } from "../../decode/word-keys.ts";
import { keyOf } from "../../maps/types.ts";
import {
  type Answer,
  answersFor,
  type ChangedWord,
  changedWords,
  type Selection,
  selected,
} from "../../mend/typed-text.ts";
import { stateOf } from "../../write/proof.ts";
import type { MadeCorpus, OpenDocument } from "../build/made-corpus.ts";
import { editsFor, writtenFor } from "./answers.ts";
import { displayText, Pictures } from "./samples.ts";

const CHANGES_SHOWN = 40;
/** Documents looked through for the words that would change. */
const DOCUMENTS_PREVIEWED = 50;

/** The words of the corpus that the answers would change, the commonest first. */
async function consequences(corpus: MadeCorpus, { input, survey }: OpenDocument, answers: Answer[]): Promise<object> {
  const edits = editsFor(answers, corpus.manual);
  const trial = await corpus.supposing(new Map(edits.map(({ path, after }) => [path, after])));
  const reached = answers.flatMap(({ font, key }) => {
    const glyphs = wordsOfKey(
      survey,
      survey.fonts.findIndex(({ id }) => id === font),
      key,
    ).flat();
    return corpus.drawing(
      font,
      glyphs.map((id) => survey.glyphs[id].shape),
    );
  });
  const inputs = [...new Set([input, ...reached])];
  const changes = new Map<string, ChangedWord>();
  for (const { id } of inputs.slice(0, DOCUMENTS_PREVIEWED)) {
    const [now, then] = [await corpus.open(id), await trial.open(id)];
    for (const change of now && then ? changedWords(now.survey, now.decoder, then.decoder) : [])
      changes.getOrInsert(`${change.before} ${change.after}`, { ...change, count: 0 }).count += change.count;
  }
  const sorted = [...changes.values()].sort((a, b) => b.count - a.count);
  return {
    total: sorted.reduce((sum, change) => sum + change.count, 0),
    changes: sorted.slice(0, CHANGES_SHOWN),
    moreChanges: Math.max(0, sorted.length - CHANGES_SHOWN),
    moreDocuments: Math.max(0, inputs.length - DOCUMENTS_PREVIEWED),
  };
}

/** The glyphs of a word, each with the entry that speaks for it alone. */
function glyphsOf({ survey, decoder }: OpenDocument, word: number, pictures: Pictures): object[] {
  return survey.words[word].glyphs.map((id) => {
    const { font, code } = survey.glyphs[id];
    const entry = decoder.entries[id];
    const shown = displayText(entry.text);
    return {
      font: survey.fonts[font].id,
      key: keyOf(code),
      shown,
      state: stateOf(entry),
      picture: pictures.bare([id]),
    };
  });
}

/** Some printed words and, once a person has typed how they read, what saving that would change. */
export async function correctionView(
  corpus: MadeCorpus,
  document: OpenDocument,
  selection: Selection,
  typed: string | undefined,
): Promise<object> {
  const { survey } = document;
  const { text, words, wordsInLine, rightToLeft } = selected(document, selection);
  const pictures = new Pictures(survey);
  const answers = typed === undefined ? [] : answersFor(document, selection, typed);
  return {
    reads: text,
    rightToLeft,
    wordsInLine,
    isWholeLine: selection.to - selection.from === wordsInLine,
    pictures: (rightToLeft ? words.toReversed() : words).map((id) => pictures.word(survey.words[id], () => false)),
    glyphs: words.length === 1 ? glyphsOf(document, words[0], pictures) : [],
    outlines: pictures.outlines(),
    preview: answers.length > 0 && {
      answers: answers.map((answer) => ({ ...answer, was: writtenFor(corpus.manual, answer) })),
      ...(await consequences(corpus, document, answers)),
    },
  };
}
