import assert from "node:assert/strict";
import { test } from "node:test";
import { Decoder } from "../../../scripts/lib/decode/decoder.ts";
import { BARE, composed, gathered, surveyOf, TEXTS } from "./support.ts";

const lines = TEXTS.Devanagari;

test("spans in the page teach the map, so that words read the same without them", async () => {
  const survey = await surveyOf({ lines, stripped: true, actualText: true });
  const decoder = new Decoder(survey, (await gathered(survey)).verdict.maps);
  const words = new Set(survey.words.map(({ glyphs }) => decoder.read({ glyphs })));
  assert.deepEqual(words, new Set(composed(lines).join(" ").split(" ")));
});

test("the structure tree's text teaches the map", async () => {
  const survey = await surveyOf({ lines, ...BARE });
  const ids = [...survey.pages[0].words];
  survey.taggedText = lines.map((text) => ({ text, words: ids.splice(0, text.split(" ").length) }));
  const { lines: read, entries } = await gathered(survey);
  assert.deepEqual(read, composed(lines));
  assert.ok(entries.every(({ source }) => source === "actual-text" || source === "blank"));
});
