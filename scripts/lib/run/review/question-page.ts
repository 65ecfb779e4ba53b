import { Decoder } from "../../decode/decoder.ts";
import { wordsOfKey } from "../../decode/word-keys.ts";
import { overlay } from "../../maps/overlay.ts";
import { type Entry, isWordKey, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { OpenDocument } from "../build/made-corpus.ts";
import { anchorOf, firstPrinting } from "./places.ts";
import { bestWords, covers, displayText, Pictures } from "./samples.ts";

const WORDS_SHOWN = 5;
const CANDIDATES_SHOWN = 6;

/** The document's decoder as it would be after some answers. */
function decoderWith(
  { survey, maps }: OpenDocument,
  answers: readonly { font: string; key: string; text: string }[],
): Decoder {
  const changed = maps.map((map, index) => {
    const own = answers.filter(({ font }) => font === survey.fonts[index].id);
    const entries = own.map(({ key, text }): [string, Entry] => [key, { text, source: "manual", confidence: 1 }]);
    return own.length > 0 ? overlay(map, { authored: new Map(entries), copied: new Map() }) : map;
  });
  return new Decoder(survey, changed);
}

export interface Asked {
  /** Word ids. */
  words: number[];
  /** The present guess first, each with how it makes the words read. */
  candidates: (Entry & { readings: string[] })[];
}

/** The words that show an entry, and the texts that it might have. */
export function ask(document: OpenDocument, font: number, key: string): Asked | undefined {
  const { survey, verdicts, decoder } = document;
  const entry = verdicts[font]?.map.get(key);
  if (!entry) return undefined;
  const glyphs = wordsOfKey(survey, font, key).flat();
  const words = bestWords(survey, decoder, key, glyphs, WORDS_SHOWN);
  const offered = [entry, ...(verdicts[font].alternatives.get(key) ?? [])].filter(
    ({ text }) => !text.includes(UNKNOWN_TEXT),
  );
  const distinct = offered.filter(({ text }, at) => offered.findIndex((other) => other.text === text) === at);
  // Only the winner's confidence is calibrated, and its rivals share what that leaves.
  const rivals = distinct.reduce((sum, each) => sum + (each === entry ? 0 : each.confidence), 0);
  const share = rivals > 1 - entry.confidence ? (1 - entry.confidence) / rivals : 1;
  const candidates = distinct.slice(0, CANDIDATES_SHOWN).map(({ text, source, confidence }) => {
    const trial = decoderWith(document, [{ font: survey.fonts[font].id, key, text }]);
    return {
      text,
      source,
      confidence: text === entry.text ? confidence : share * confidence,
      readings: words.map((id) => trial.read({ ...survey.words[id], spans: undefined })),
    };
  });
  return { words, candidates };
}

/** What the `question` template shows of one entry. */
export function questionView(document: OpenDocument, font: number, key: string, { words, candidates }: Asked): object {
  const { survey, input, decoder } = document;
  const glyphs = wordsOfKey(survey, font, key).flat();
  const pictures = new Pictures(survey);
  const samples = words.map((id) => {
    const word = survey.words[id];
    const printed = firstPrinting(document, id);
    return {
      id,
      anchor: printed && anchorOf(printed),
      page: word.page + 1,
      picture: pictures.word(word, covers(word.glyphs, glyphs)),
      text: decoder.read(word),
    };
  });
  return {
    font: survey.fonts[font].id,
    key,
    document: input.id,
    file: input.file,
    isWord: isWordKey(key),
    picture: isWordKey(key) ? undefined : pictures.bare(glyphs),
    samples,
    first: samples[0],
    candidates: candidates.map((candidate, at) => ({
      ...candidate,
      number: at + 1,
      shown: displayText(candidate.text),
    })),
    outlines: pictures.outlines(),
  };
}
