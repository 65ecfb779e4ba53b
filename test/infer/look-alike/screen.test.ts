import assert from "node:assert/strict";
import { test } from "node:test";
import { transformOutline } from "../../../scripts/lib/base/geometry/outline.ts";
import { screenClaims as screen } from "../../../scripts/lib/infer/claims/screen.ts";
import { claimOf, glyphClaiming, surveyOf, TEXTS } from "./support.ts";

const NONE = { fonts: [], glyphs: [] };

function screenClaims(survey, textOf) {
  const { fonts, glyphs } = screen(survey, textOf);
  return { fonts, glyphs };
}

for (const [script, lines] of Object.entries(TEXTS)) {
  test(`${script}: right claims pass, and exchanged ones are found`, async () => {
    const healthy = await surveyOf({ lines });
    assert.deepEqual(screenClaims(healthy, claimOf(healthy)), NONE);
    const wrong = await surveyOf({ lines, toUnicode: "wrong" });
    const { fonts, glyphs } = screenClaims(wrong, claimOf(wrong));
    assert.ok(fonts.length > 0);
    for (const glyph of glyphs) assert.notEqual(claimOf(wrong)(glyph), claimOf(healthy)(glyph));
  });
}

test("a font that claims Latin and draws Devanagari is suspect", async () => {
  const survey = await surveyOf({ lines: TEXTS.Devanagari });
  assert.ok(screenClaims(survey, (glyph) => String.fromCharCode(65 + (glyph % 58))).fonts.includes(0));
});

test("slant, another em and capitals for lower case contradict nothing", async () => {
  const survey = await surveyOf({ lines: TEXTS.Latin.map((line) => line.toUpperCase()) });
  for (const glyph of survey.glyphs) glyph.outline &&= transformOutline(glyph.outline, [3, 0, 0.7, 3.4, 0, 0]);
  assert.deepEqual(
    screenClaims(survey, (glyph) => claimOf(survey)(glyph)?.toLowerCase()),
    NONE,
  );
});

test("brackets may be named either way round", async () => {
  const survey = await surveyOf({ lines: ["(one) [two] {three}"] });
  const turned = (glyph) => claimOf(survey)(glyph)?.replace(/[()[\]{}]/, (sign) => ")(][}{"["()[]{}".indexOf(sign)]);
  assert.equal(turned(glyphClaiming(survey, "(")), ")");
  assert.deepEqual(screenClaims(survey, turned), NONE);
});

test("one wrong claim is enough in a font of a few symbols", async () => {
  const survey = await surveyOf({ lines: ["×"] });
  assert.deepEqual(screenClaims(survey, claimOf(survey)), NONE);
  assert.deepEqual(
    screenClaims(survey, () => "3"),
    { fonts: [0], glyphs: [0] },
  );
});
