import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { machine } from "#machine";
import { OutlineBuilder, transformOutline } from "../../../scripts/lib/base/geometry/outline.ts";
import { examine } from "../../../scripts/lib/infer/look-alike/examine.ts";
import { scriptsWithoutFonts } from "../../../scripts/lib/infer/look-alike/installed-fonts.ts";
import { Library } from "../../../scripts/lib/infer/look-alike/library.ts";
import { gather } from "../../../scripts/lib/infer/look-alike/propose.ts";
import { subjectsOf } from "../../../scripts/lib/infer/look-alike/subjects.ts";
import { readWord } from "../../../scripts/lib/unicode/decode.ts";
import { testFontPath } from "../../support/typeset.ts";
import { glyphClaiming, scratch, surveyOf, TEXTS } from "./support.ts";

// No font of the machine's helps. The Devanagari documents are in a design that the network's training lacks.
const settings = { helperFonts: [], fontPath: [], ocr: false, sourceText: undefined };

function ask(survey) {
  const verdict = { maps: survey.fonts.map(() => new Map()), alternatives: new Map() };
  return gather({ survey, settings, earlier: [], verdict, open: [...survey.glyphs.keys()], given: [] });
}

async function wordsRead(survey) {
  const { proposals } = await ask(survey);
  const best = new Map(proposals.toReversed().map(({ glyphs, text }) => [glyphs[0], text]));
  return new Set(survey.words.map(({ glyphs }) => readWord(glyphs.map((glyph) => best.get(glyph) ?? "\uFFFD"))));
}

const wordsOf = (lines) => new Set(lines.join(" ").normalize("NFC").split(" "));

for (const [script, lines] of Object.entries(TEXTS)) {
  test(`${script} is read from its pictures alone`, async () => {
    const survey = await surveyOf({ lines, toUnicode: "none", stripped: true });
    assert.equal(examine(survey, settings).scripts(0)[0].script, script);
    assert.deepEqual(await wordsRead(survey), wordsOf(lines));
  });
}

test("slant, width and the size of the em make no difference", async () => {
  const survey = await surveyOf({ lines: TEXTS.Latin, toUnicode: "none" });
  for (const glyph of survey.glyphs) {
    glyph.outline &&= transformOutline(glyph.outline, [0.5, 0, 0.15, 0.6, 0, 0]);
    glyph.width /= 2;
  }
  assert.deepEqual(await wordsRead(survey), wordsOf(TEXTS.Latin));
});

test("pictures overrule what OCR is known to misread", async () => {
  const survey = await surveyOf({ lines: [...TEXTS.Devanagari, "श्र"] });
  const examination = examine(survey, settings);
  const [conjunct] = survey.words.at(-1).glyphs;
  const cases = [
    [glyphClaiming(survey, "ख"), "ख", "स्व"],
    [glyphClaiming(survey, "।"), "।", "1"],
    [glyphClaiming(survey, "ध"), "ध", "य"],
    [conjunct, "श्र", "श्रृंगा"],
  ];
  for (const [glyph, right, wrong] of cases) {
    assert.ok(examination.likeness(glyph, right) > 0.1, right);
    assert.ok(examination.likeness(glyph, wrong) < 0.02, wrong);
  }
  assert.equal(examination.likeness(conjunct, "\u{10330}"), undefined);
});

test("a scribble gets no sure name, and no outline breaks anything", async () => {
  const survey = await surveyOf({ lines: TEXTS.Latin });
  const victim = glyphClaiming(survey, "J");
  const coordinate = fc.integer({ min: -200, max: 900 }).map((units) => units / 1000);
  const scribbles = await fc.sample(fc.array(fc.tuple(coordinate, coordinate), { minLength: 14, maxLength: 30 }), {
    seed: 1,
    numRuns: 5,
  });
  for (const points of [
    ...scribbles,
    [[1, 0]],
    [
      [1e30, 1e30],
      [-1e30, 0],
    ],
    [
      [Number.NaN, 1],
      [1, 1],
    ],
  ]) {
    const pen = new OutlineBuilder();
    for (const [x, y] of points) pen.lineTo(x, y);
    const glyphs = survey.glyphs.with(victim, { ...survey.glyphs[victim], outline: pen.finish(), shape: 1 });
    const { proposals } = await ask({ ...survey, glyphs });
    assert.ok(proposals.every(({ glyphs: [glyph], confidence }) => confidence < (glyph === victim ? 0.9 : 1.0001)));
    assert.equal(proposals.find(({ glyphs: [glyph] }) => glyph === glyphClaiming(survey, "e")).text, "e");
  }
});

test("in a font of symbols a bar is a minus sign, and among letters it is a dash", async () => {
  const font = readFileSync(testFontPath("Latin", "serif"));
  const symbols = await surveyOf({ lines: ["+ − × = −"], font, toUnicode: "none" });
  assert.deepEqual(await wordsRead(symbols), wordsOf(["+ − × ="]));
  const lines = [...TEXTS.Latin, "It sailed – at last – in 1907–1910."];
  assert.match([...(await wordsRead(await surveyOf({ lines, toUnicode: "none" })))].join(" "), /1907[–-]1910/);
});

test("Han and Hangul are read with no font of theirs", async () => {
  const font = readFileSync("/usr/share/fonts/opentype/noto/NotoSerifCJK-Regular.ttc");
  for (const lines of [["孩子们在图书馆里读山川河流的故事"], ["아이들은 도서관에서 산과 강에 관한 이야기를 읽었다"]]) {
    assert.deepEqual(await wordsRead(await surveyOf({ lines, font, toUnicode: "none" })), wordsOf(lines));
  }
});

test("only Han and Hangul lack a font, whatever junk the font path holds", () => {
  const junk = join(scratch, "junk");
  mkdirSync(junk);
  writeFileSync(join(junk, "broken.ttf"), "\0\x01\0\0 no tables");
  assert.deepEqual(scriptsWithoutFonts([junk, join(scratch, "absent")]), ["Han", "Hangul"]);
});

test("a cold, a warm and a damaged cache give the same templates", () => {
  const templates = () => new Library([], [testFontPath("Hebrew", "sans", 700)]).templates("Hebrew");
  const cold = templates();
  assert.ok(cold.length > new Library([], []).templates("Hebrew").length);
  assert.deepEqual(templates(), cold);
  for (const file of readdirSync(`${machine.cache.folder()}/look-alike`))
    writeFileSync(`${machine.cache.folder()}/look-alike/${file}`, "cut short");
  assert.deepEqual(templates(), cold);
});

test("documents share what is found for an outline, but only for the very same one", async () => {
  const load = () => surveyOf({ lines: TEXTS.Greek, toUnicode: "none" });
  const [first, second, nudged] = [await load(), await load(), await load()];
  // Too little to change the hash of a shape.
  for (const glyph of nudged.glyphs) glyph.outline &&= transformOutline(glyph.outline, [1, 0, 0, 1, 1e-5, 0]);
  const vectorOf = (survey) => subjectsOf(survey, survey.fonts[0].glyphs)[0].vector;
  assert.equal(vectorOf(first), vectorOf(second));
  assert.notEqual(vectorOf(first), vectorOf(nudged));
  assert.deepEqual(await ask(second), await ask(first));
});
