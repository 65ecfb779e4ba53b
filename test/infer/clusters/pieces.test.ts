import assert from "node:assert/strict";
import { test } from "node:test";
import { isNew } from "../../../scripts/lib/infer/clusters/gather.ts";
import { KeyTable } from "../../../scripts/lib/infer/clusters/key-table.ts";
import { yieldMeter } from "../../../scripts/lib/infer/clusters/yield.ts";
import { weigh } from "../../../scripts/lib/infer/weigh/weigh.ts";
import { cutIntoPieces } from "../../support/pieces.ts";
import { needs } from "../../support/programs.ts";
import { countErrors, noErrors } from "../../support/quality.ts";
import { BARE, gathered, surveyOf, TEXTS } from "../weigh/support.ts";

/** The shares of words that are right glyph by glyph and with the clusters, and of those that are wrong and not flagged. */
async function recover(lines: string[], ocr: boolean) {
  const survey = cutIntoPieces(await surveyOf({ lines, ...BARE }));
  const { evidence, verdict } = await gathered(survey, { ocr });
  const [before, after] = [noErrors(), noErrors()];
  const singly = evidence.filter(({ joint }) => !joint);
  countErrors(before, survey, weigh(survey, singly).maps, lines);
  countErrors(after, survey, verdict.maps, lines);
  return {
    before: 1 - before.wrong / before.all,
    after: 1 - after.wrong / after.all,
    silent: after.silent / after.all,
  };
}

test("a font that is cut into pieces is read by the pictures of its syllables", async () => {
  const found = await recover(TEXTS.Devanagari, false);
  assert.ok(found.before < 0.5 && found.after >= 0.85 && found.silent <= 0.05, JSON.stringify(found));
});

test("and by OCR of its words", needs("tesseract"), async () => {
  const found = await recover(TEXTS.Latin, true);
  assert.ok(found.after >= 0.95 && found.silent <= 0.02, JSON.stringify(found));
});

test("a doubtful key does not take a vowel from glyphs that a table and a claim are sure of", () => {
  const sign = { text: "े", source: "legacy-map", confidence: 0.999 };
  const comma = { text: ",", source: "encoding", confidence: 0.999 };
  const key = { glyphs: [0, 1], text: ",", confidence: 0.7 };
  assert.equal(isNew([sign, comma], key, true), false);
  assert.equal(isNew([sign, comma], { ...key, confidence: 0.99 }, true), true);
  assert.equal(isNew([{ ...sign, source: "look-alike" }, comma], key, true), true);
});

test("a book is read on only while that changes its words, and a page always", () => {
  const meterOf = (times) => {
    const glyphs = [1, 2, 3].map((shape) => ({ shape, font: 0, count: 1 }));
    const survey = {
      glyphs,
      words: [
        [0, 1],
        [2, 1],
      ].map((ids, at) => ({ glyphs: ids, count: at ? 1 : times })),
    };
    const table = new KeyTable(
      survey,
      glyphs.map(() => ({ text: "a", source: "ocr" })),
    );
    const isWorthGoingOn = yieldMeter(survey, new Set([0]), table);
    return (glyph) => {
      table.set(table.keyOf([glyph]), "b");
      return isWorthGoingOn();
    };
  };
  const [book, page] = [meterOf(50_000), meterOf(500)];
  assert.deepEqual([book(0), book(2), page(0), page(2)], [true, false, true, true]);
});

test("two codes of one font with one outline, as a danda and the sign aa may have, keep their own texts", () => {
  const glyphs = [1, 2].map((code) => ({ shape: 7, outline: new Float32Array(60), font: 0, code, count: 1 }));
  const entries = ["ା", "।"].map((text) => ({ text, source: "look-alike" }));
  const table = new KeyTable({ glyphs, fonts: [{ name: "F" }] }, entries);
  assert.notEqual(table.keyOf([0]), table.keyOf([1]));
});
