import assert from "node:assert/strict";
import { test } from "node:test";
import { weigh } from "../../../scripts/lib/infer/weigh/weigh.ts";
import { onePage, stream, textOf } from "../../support/pdf.ts";
import { linesOf, surveyOf } from "./support.ts";

/** Sets `drawn`, and has its glyphs claim the characters of `claimed` in turn. Spaces must lie at the same places. */
async function readAs(drawn, claimed) {
  const survey = await surveyOf({ lines: [drawn], stripped: true });
  const ids = [...survey.pages[0].words].flatMap((word) => survey.words[word].glyphs);
  const characters = [...claimed.replaceAll(" ", "")];
  assert.equal(ids.length, characters.length);
  for (const [at, id] of ids.entries()) survey.glyphs[id].claims = [{ text: characters[at], source: "to-unicode" }];
  return linesOf(survey, weigh(survey, []))[0];
}

/** Right-to-left text with a glyph of its own for each letter, whose ink does not matter. */
async function respelt(text) {
  const letters = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const visual = [...text].reverse().join("");
  const survey = await surveyOf({ lines: [visual.replace(/\S/g, () => letters.pop())], stripped: true });
  const characters = [...visual.replaceAll(" ", "")];
  for (const id of survey.words.flatMap(({ glyphs }) => glyphs))
    Object.assign(survey.glyphs[id], {
      claims: [{ text: characters.shift(), source: "to-unicode" }],
      outline: new Float32Array(),
    });
  return linesOf(survey, weigh(survey, []))[0];
}

for (const [language, claimed, right] of [
  ["Urdu", "کيسے اچهے بڑے ہيں بھی", "کیسے اچھے بڑے ہیں بھی"],
  ["Persian", "چيز پيش گفت كتاب خوبى ١٢", "چیز پیش گفت کتاب خوبی ۱۲"],
  ["Persian with the Urdu heh", "چیز پیش گفت جہانی", "چیز پیش گفت جهانی"],
  ["Arabic", "ھذه مدینة کبیرة جدیدة في", "هذه مدينة كبيرة جديدة في"],
  ["Persian typed with the Arabic yeh", "چيز پيش گفت خوبي", undefined],
  ["Persian that quotes as much Arabic", "چیز پیش گفت مدينة كبيرة جديدة", undefined],
  ["Pashto", "پيښه چې ګډ پاتې کيږي", undefined],
]) {
  test(`letters that print alike follow the language: ${language}`, async () => {
    const sorted = (text) => text.replace(/[٠-۹]+$/, (digits) => [...digits].sort().join(""));
    assert.equal(sorted(await respelt(claimed)), sorted(right ?? claimed));
  });
}

test("Persian digits that are claimed as 0 to 9 are read as printed", async () => {
  const read = await readAs("۱۴۵۶۷۸ و", "و 145678");
  assert.match(read, /۱۴۵۶۷۸/);
});

test("full-width forms that are claimed for ordinary type get their ordinary forms", async () => {
  const line = "neural networks, in 1986";
  const wide = line.replace(/\S/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0));
  assert.equal(await readAs(line, wide), line);
  assert.equal(await readAs("mmmmmm mmmmmm", "ｍｍｍｍｍｍ ｍｍｍｍｍｍ"), "ｍｍｍｍｍｍ ｍｍｍｍｍｍ");
});

test("in Greek prose the micro and increment signs are letters, and Word's ie with grave is yo", async () => {
  assert.equal(await readAs("Δήμος μέρα", "\u2206ή\u00B5ος \u00B5έρα"), "Δήμος μέρα");
  assert.equal(await readAs("5 µm", "5 \u00B5m"), "5 \u00B5m");
  assert.equal(await readAs("ещё сѐ", "ещ\u0450 с\u0450"), "ещё с\u0450");
});

test("radicals that are claimed in running text are ideographs, and those of a table stay", async () => {
  const read = (content) => {
    const descendant = "<</Type/Font/Subtype/CIDFontType2/BaseFont/Song>>";
    const resources = `/Font<</C<</Type/Font/Subtype/Type0/BaseFont/Song/Encoding/Identity-H/DescendantFonts[${descendant}]/ToUnicode 4 0 R>>>>`;
    const objects = [stream("4 beginbfchar <0001> <2F00> <0002> <2EC5> <0003> <5982> <0004> <6545> endbfchar")];
    return textOf(onePage(`BT /C 12 Tf 50 700 Td ${content} ET`, { resources, objects }));
  };
  assert.equal((await read("<0001000200030004> Tj")).trim(), "一见如故");
  assert.equal((await read("<0001> Tj 0 -30 Td <0002> Tj")).trim(), "\u2F00\n\u2EC5");
});
