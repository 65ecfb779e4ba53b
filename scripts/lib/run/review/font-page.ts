import { Decoder } from "../../decode/decoder.ts";
import type { FontMap } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { stateOf } from "../../write/proof.ts";
import { type Frame, renderPage } from "./render.ts";
import { bestWords, concordance, covers, displayText, glyphsOfKey, Pictures } from "./samples.ts";

const WORDS_SHOWN = 4;
const STATES = ["unknown", "doubtful", "sure"];

export interface FontSubject {
  /** A document that draws the font, with a map for each of its fonts. */
  survey: Survey;
  maps: FontMap[];
  font: number;
  /** By key, over all documents. */
  counts: ReadonlyMap<string, number>;
  documents: string[];
}

/** A font's page: each glyph with its picture, count, text, source and some words, the unknown ones first. */
export function fontPage({ survey, maps, font, counts, documents }: FontSubject, frame: Omit<Frame, "title">): string {
  const decoder = new Decoder(survey, maps);
  const pictures = new Pictures(survey);
  const holding = concordance(survey);
  const rows = [...maps[font]].map(([key, entry]) => {
    const glyphs = glyphsOfKey(survey, font, key);
    const words = bestWords(survey, decoder.entries, holding[glyphs[0]], glyphs, WORDS_SHOWN).map((id) => {
      const word = survey.words[id];
      return {
        picture: pictures.word(word, covers(word.glyphs, glyphs)),
        text: decoder.read(word),
        page: word.page + 1,
      };
    });
    const shown = displayText(entry.text);
    const raw = shown.includes(entry.text) ? undefined : entry.text.trim();
    return {
      key,
      ...entry,
      shown,
      raw,
      state: stateOf(entry),
      count: counts.get(key),
      picture: pictures.bare(glyphs),
      words,
    };
  });
  rows.sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
  const tallies = STATES.map((state) => ({ state, count: rows.filter((row) => row.state === state).length }));
  const { id, subtype, problems } = survey.fonts[font];
  const usedIn = documents.length > 1 ? `${documents[0]} and ${documents.length - 1} more` : documents[0];
  return renderPage(
    "font",
    { ...frame, title: id },
    { id, subtype, problems, usedIn, tallies, rows, outlines: pictures.outlines() },
  );
}
