import assert from "node:assert/strict";
import { test } from "node:test";
import { Decoder } from "../../../scripts/lib/decode/decoder.ts";
import { inferKeys } from "../../../scripts/lib/infer/clusters/infer-keys.ts";
import { weigh } from "../../../scripts/lib/infer/weigh/weigh.ts";
import { keyOf, SURE } from "../../../scripts/lib/maps/types.ts";
import { BARE, surveyOf, TEXTS } from "../weigh/support.ts";

/** A font with no map, which prints each of `lines` as `drawn` spells it. */
async function printed(lines: string[], drawn = (text: string) => text) {
  const survey = await surveyOf({ lines: lines.map(drawn), ...BARE });
  const texts = lines.join(" ").split(" ");
  const words = [...survey.pages[0].words].map((id, at) => ({ glyphs: survey.words[id].glyphs, text: texts[at] }));
  const distinct = [...new Map(words.map((word) => [word.text, word])).values()];
  const infer = (readings) => {
    const verdict = weigh(survey, []);
    const proposals = inferKeys(survey, verdict, readings);
    const { maps } = verdict;
    for (const { glyphs, text, confidence } of proposals) {
      const drawn = glyphs.map((id) => survey.glyphs[id]);
      maps[drawn[0].font].set(keyOf(...drawn.map(({ code }) => code)), { text, source: "ocr", confidence });
    }
    return { proposals, decoder: new Decoder(survey, maps) };
  };
  return { words: distinct, infer };
}

const read = (words, reliability = 0.9) => words.map((word) => ({ ...word, reliability }));

test("letters that are built from other letters get the shortest keys, which read words that nobody has read", async () => {
  const lines = [...TEXTS.Latin, "a vast river ran over a level grave, clear of clay, in a new wide world"];
  const { words, infer } = await printed(lines, (text) => text.replaceAll("w", "vv"));
  const unread = ["would", "world"];
  const { proposals, decoder } = infer(read(words.filter(({ text }) => !unread.includes(text))));
  assert.deepEqual(
    proposals.filter(({ glyphs, confidence }) => glyphs.length > 1 && confidence >= SURE).map(({ text }) => text),
    ["w"],
  );
  for (const word of words) assert.equal(decoder.read(word), word.text);
});

test("the readings of a font together put right the slips in each", async () => {
  const { words, infer } = await printed(TEXTS.Devanagari);
  const slips = { किसान: "किमान", कहा: "कह", शाम: "शास" };
  const { decoder } = infer(read(words.map((word) => ({ ...word, text: slips[word.text] ?? word.text }))));
  for (const text of Object.keys(slips)) assert.equal(decoder.read(words.find((word) => word.text === text)), text);
});

test("how a typed word parts between its glyphs is a doubt until other words settle it", async () => {
  const { words, infer } = await printed(["sat tab bus"]);
  const sure = (count: number) =>
    infer(read(words.slice(0, count), 1))
      .proposals.filter(({ confidence }) => confidence >= SURE)
      .map(({ text }) => text);
  assert.deepEqual(sure(1), []);
  assert.deepEqual(sure(3).sort(), ["a", "b", "s", "t", "u"]);
  assert.equal(infer(read(words.slice(0, 1), 1)).decoder.read(words[0]), "sat");
});

test("a doubtful key does not hide the correction of one of its glyphs", async () => {
  const survey = await surveyOf({ lines: ["ab"], ...BARE });
  const [word] = survey.words;
  const proposals = [
    { glyphs: word.glyphs, text: "ob", confidence: 0.7 },
    { glyphs: word.glyphs, text: "o b", confidence: 0.7, wholeWord: true },
    { glyphs: [word.glyphs[1]], text: "b", confidence: 0.99 },
  ];
  const read = (given) =>
    new Decoder(
      survey,
      weigh(survey, [{ source: "ocr", joint: true, proposals, readings: [], notes: [] }], given).maps,
    ).read(word);
  const first = keyOf(survey.glyphs[word.glyphs[0]].code);
  assert.equal(read([]), "o b");
  assert.equal(read([new Map([[first, { text: "a", source: "manual", confidence: 1 }]])]), "ab");
});
