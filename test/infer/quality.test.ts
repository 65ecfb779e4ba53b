// Floors on the quality of recovery as a whole. The fonts are bent, so that no shipped font or prototype has their outlines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { needs } from "../support/programs.ts";
import { bend, countErrors, noErrors } from "../support/quality.ts";
import { gathered, surveyOf, TEXTS } from "./weigh/support.ts";

const SCRIPTS = ["Devanagari", "Latin", "Arabic", "Hebrew", "Tamil"];

async function recover(toUnicode, amplitude, ocr) {
  const counts = noErrors();
  for (const script of SCRIPTS) {
    const survey = await surveyOf({ lines: TEXTS[script], stripped: true, toUnicode });
    bend(survey, amplitude);
    countErrors(counts, survey, (await gathered(survey, { ocr })).verdict.maps, TEXTS[script]);
  }
  const { all, wrong, silent, needless } = counts;
  return { right: 1 - wrong / all, flagged: 1 - silent / wrong, silent: silent / all, needless: needless / all };
}

test("with no claims, no fonts and no OCR, nearly every word is right", async () => {
  const found = await recover("none", 0.02, false);
  assert.ok(found.right >= 0.9 && found.silent <= 0.02 && found.needless <= 0.2, JSON.stringify(found));
});

test("claims with a seventh exchanged are mended", async () => {
  const found = await recover("wrong", 0.02, false);
  assert.ok(found.right >= 0.9 && found.silent <= 0.02 && found.needless <= 0.2, JSON.stringify(found));
});

test("where glyphs are barely legible, the wrong words are flagged", async () => {
  const found = await recover("none", 0.06, false);
  assert.ok(found.right < 0.9 && found.flagged >= 0.9, JSON.stringify(found));
});

test("OCR mends what the pictures miss", needs("tesseract"), async () => {
  const [without, found] = [await recover("none", 0.06, false), await recover("none", 0.06, true)];
  assert.ok(found.right > without.right && found.right >= 0.8 && found.silent <= 0.03, JSON.stringify(found));
});
