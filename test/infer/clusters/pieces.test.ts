import assert from "node:assert/strict";
import { test } from "node:test";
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
