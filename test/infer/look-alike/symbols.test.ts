import assert from "node:assert/strict";
import { test } from "node:test";
import { entriesOf } from "../../../scripts/lib/infer/entries.ts";
import { gatherEvidence } from "../../../scripts/lib/infer/gather.ts";
import { SURE } from "../../../scripts/lib/maps/types.ts";
import { testFont } from "../../support/typeset.ts";
import { glyphClaiming, surveyOf, TEXTS } from "./support.ts";

/** The entries of signs that a publisher's symbol font claims as other characters, once in much prose. */
async function signsRead(claims: Record<string, string>) {
  const font = testFont("Latin", "serif", 300);
  const formula = Object.keys(claims).flatMap((text) => [{ text: " was " }, { text, font }, { text: "1.1" }]);
  const survey = await surveyOf({ lines: [...Array(15).fill(TEXTS.Latin).flat(), formula], stripped: true });
  const signs = Object.keys(claims).map((sign) => glyphClaiming(survey, sign));
  for (const [at, text] of Object.values(claims).entries())
    survey.glyphs[signs[at]].claims = [{ text, source: "encoding" }];
  const { verdict } = await gatherEvidence(survey, { helperFonts: [], fontPath: [], ocr: false });
  return signs.map((glyph) => entriesOf(survey, verdict)[glyph]);
}

test("signs that are claimed as digits are read as signs", async () => {
  const entries = await signsRead({ "−": "2", "×": "3", "=": "5" });
  assert.deepEqual(
    entries.map(({ text }) => text),
    ["−", "×", "="],
  );
});

test("a lone bar that is claimed as a digit is read rightly, or as another bar and in doubt", async () => {
  for (const bar of "−–—-") {
    const [{ text, confidence }] = await signsRead({ [bar]: "2" });
    assert.match(text, /[−–—-]/);
    assert.ok(text === bar || confidence < SURE, `${bar} is read as ${text} at ${confidence}`);
  }
});
