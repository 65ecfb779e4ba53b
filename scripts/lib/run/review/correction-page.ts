import { type Entry, keyOf } from "../../maps/types.ts";
import { stateOf } from "../../write/proof.ts";
import type { MadeCorpus, OpenDocument } from "../build/made-corpus.ts";
import type { Answer } from "./answers.ts";
import { explainWord } from "./explain.ts";
import { decoderWith } from "./question-page.ts";
import { displayText, glyphsOfKey, Pictures } from "./samples.ts";

const EXPLANATIONS_SHOWN = 3;
const CHANGES_SHOWN = 40;
/** Documents looked through for the words that would change. */
const DOCUMENTS_PREVIEWED = 50;

interface Part {
  font: number;
  key: string;
  entry: Entry;
}

export function answerFor({ survey }: OpenDocument, font: number, key: string, text: string): Answer {
  const shapes = glyphsOfKey(survey, font, key).map((id) => survey.glyphs[id].shape);
  return { font: survey.fonts[font].id, key, text, shapes };
}

/** For each glyph of a word, the map entry that speaks for it; none for the later glyphs of a key of several codes. */
function partsOf({ survey, maps, decoder }: OpenDocument, glyphs: number[]): (Part | undefined)[] {
  return decoder.entriesOf(glyphs).map((entry, at) => {
    const { font } = survey.glyphs[glyphs[at]];
    const key = [...maps[font]].find(([, other]) => other === entry)?.[0];
    return key === undefined ? undefined : { font, key, entry };
  });
}

/** The answers as they reach another document: its own font's, and those that carry over by outline. */
function carriedOver({ survey }: OpenDocument, answers: Answer[]): { font: string; key: string; text: string }[] {
  return answers.flatMap((answer) =>
    survey.fonts.flatMap(({ id, glyphs }) => {
      if (id === answer.font) return answer;
      const codes = answer.shapes.flatMap((shape) =>
        glyphs.filter((glyph) => shape !== 0 && survey.glyphs[glyph].shape === shape).slice(0, 1),
      );
      return codes.length === answer.shapes.length
        ? { font: id, key: keyOf(...codes.map((glyph) => survey.glyphs[glyph].code)), text: answer.text }
        : [];
    }),
  );
}

/** The words of the corpus that the answers would change, the commonest first. */
async function consequences(corpus: MadeCorpus, answers: Answer[]): Promise<object> {
  const inputs = new Set(answers.flatMap(({ font, shapes }) => corpus.drawing(font, shapes)));
  const changes = new Map<string, { before: string; after: string; count: number }>();
  for (const { id } of [...inputs].slice(0, DOCUMENTS_PREVIEWED)) {
    const document = await corpus.open(id);
    if (!document) continue;
    const { survey, decoder } = document;
    const reaching = carriedOver(document, answers);
    const trial = decoderWith(document, reaching);
    const touched = new Set(
      reaching.flatMap(({ font, key }) =>
        glyphsOfKey(
          survey,
          survey.fonts.findIndex((each) => each.id === font),
          key,
        ),
      ),
    );
    for (const word of survey.words) {
      if (!word.glyphs.some((glyph) => touched.has(glyph))) continue;
      const [before, after] = [decoder.read(word), trial.read(word)];
      if (before !== after)
        changes.set(`${before} ${after}`, {
          before,
          after,
          count: word.count + (changes.get(`${before} ${after}`)?.count ?? 0),
        });
    }
  }
  const sorted = [...changes.values()].sort((a, b) => b.count - a.count);
  return {
    total: sorted.reduce((sum, change) => sum + change.count, 0),
    changes: sorted.slice(0, CHANGES_SHOWN),
    moreChanges: Math.max(0, sorted.length - CHANGES_SHOWN),
    moreDocuments: Math.max(0, inputs.size - DOCUMENTS_PREVIEWED),
  };
}

/** A word traced to its glyphs and, once a person has typed how it should read, the entries that would make it so. */
export async function correctionView(
  corpus: MadeCorpus,
  document: OpenDocument,
  wordId: number,
  typed: string,
): Promise<object> {
  const { survey, input, decoder } = document;
  const word = survey.words[wordId];
  const pictures = new Pictures(survey);
  const parts = partsOf(document, word.glyphs);
  const reads = decoder.read(word);
  const entries = decoder.entriesOf(word.glyphs);
  const isReplaced = (at: number): boolean => word.spans?.some(({ start, end }) => start <= at && at < end) ?? false;
  const found =
    typed && typed !== reads ? explainWord(entries, typed, (at) => parts[at] !== undefined && !isReplaced(at)) : [];
  const explanations: object[] = [];
  for (const explanation of found.slice(0, EXPLANATIONS_SHOWN)) {
    const changed = [...explanation].flatMap(([at, text]) => (parts[at] ? { ...parts[at], text } : []));
    const answers = changed.map(({ font, key, text }) => answerFor(document, font, key, text));
    const edits = changed.map(({ font, key, entry, text }) => ({
      font: survey.fonts[font].id,
      key,
      text,
      picture: pictures.bare(glyphsOfKey(survey, font, key)),
      before: displayText(entry.text),
      after: displayText(text),
      wasSure: stateOf(entry) === "sure",
    }));
    explanations.push({ number: explanations.length + 1, edits, ...(await consequences(corpus, answers)) });
  }
  const glyphs = parts.flatMap((part) => {
    if (!part) return [];
    const { font, key, entry } = part;
    return {
      font: survey.fonts[font].id,
      key,
      ...entry,
      shown: displayText(entry.text),
      state: stateOf(entry),
      picture: pictures.bare(glyphsOfKey(survey, font, key)),
    };
  });
  return {
    document: input.id,
    file: input.file,
    word: wordId,
    picture: pictures.word(word, () => false),
    reads,
    typed,
    replaced: word.spans !== undefined,
    unchanged: typed === reads,
    glyphs,
    explanations,
    outlines: pictures.outlines(),
  };
}
