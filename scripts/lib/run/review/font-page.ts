import { Decoder } from "../../decode/decoder.ts";
import { wordsOfKey } from "../../decode/word-keys.ts";
import { type FontMap, isWordKey } from "../../maps/types.ts";
import { tomlKey, tomlString } from "../../maps/write.ts";
import type { Survey } from "../../read/survey/types.ts";
import { stateOf } from "../../write/proof.ts";
import type { Input } from "../build/inputs.ts";
import { type Frame, renderPage } from "./render.ts";
import { bestWords, covers, displayText, Pictures } from "./samples.ts";

const WORDS_SHOWN = 4;
const DOCUMENTS_SHOWN = 50;
const STATES = ["unknown", "doubtful", "sure"];

export interface FontSubject {
  /** A document that draws the font, with a map for each of its fonts. */
  survey: Survey;
  maps: FontMap[];
  font: number;
  /** By key, over all documents. */
  counts: ReadonlyMap<string, number>;
  documents: readonly Input[];
  /** What is wrong with its manual maps. */
  faults: readonly string[];
}

/** A font's page: each glyph with its picture, count, text, source and some words, the unknown ones first. */
export function fontPage(
  { survey, maps, font, counts, documents, faults }: FontSubject,
  frame: Omit<Frame, "title">,
): string {
  const decoder = new Decoder(survey, maps);
  const pictures = new Pictures(survey);
  const rows = [...maps[font]].map(([key, entry]) => {
    const glyphs = wordsOfKey(survey, font, key).flat();
    const words = bestWords(survey, decoder, key, glyphs, WORDS_SHOWN).map((id) => {
      const word = survey.words[id];
      return {
        picture: pictures.word(word, covers(word.glyphs, glyphs)),
        text: decoder.read(word),
        page: word.page + 1,
      };
    });
    return {
      key,
      ...entry,
      shown: displayText(entry.text),
      line: `${tomlKey(key)} = ${tomlString(entry.text)}`,
      state: stateOf(entry),
      count: counts.get(key),
      picture: isWordKey(key) ? undefined : pictures.bare(glyphs),
      words,
    };
  });
  rows.sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state) || (b.count ?? 0) - (a.count ?? 0));
  const tallies = STATES.map((state) => ({ state, count: rows.filter((row) => row.state === state).length }));
  const { id, subtype, problems } = survey.fonts[font];
  const users = {
    documents: documents.slice(0, DOCUMENTS_SHOWN),
    moreDocuments: Math.max(0, documents.length - DOCUMENTS_SHOWN),
  };
  const data = {
    id,
    subtype,
    problems: [...faults, ...problems],
    ...users,
    tallies,
    rows,
    outlines: pictures.outlines(),
  };
  return renderPage("font", { ...frame, title: id }, data);
}
