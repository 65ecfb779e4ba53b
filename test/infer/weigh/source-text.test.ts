import assert from "node:assert/strict";
import { test } from "node:test";
import { Decoder } from "../../../scripts/lib/decode/decoder.ts";
import { SURE } from "../../../scripts/lib/maps/types.ts";
import { testFontPath } from "../../support/typeset.ts";
import { BARE, composed, gathered, surveyOf, TEXTS } from "./support.ts";

for (const script of ["Devanagari", "Latin", "Thai", "Hebrew"]) {
  test(`${script} is learnt from its source with no glyph known`, async () => {
    const lines = TEXTS[script];
    const { lines: read, entries } = await gathered(await surveyOf({ lines, ...BARE }), {
      sourceText: lines.join("\n"),
    });
    assert.deepEqual(read, composed(lines));
    assert.deepEqual(
      new Set(entries.map(({ source }) => source)),
      new Set(["source-text", "blank"].slice(0, script === "Thai" ? 1 : 2)),
    );
  });
}

test("a font that draws its dots apart from its letters is not learnt wrongly as sure", async () => {
  const lines = TEXTS.Arabic;
  const survey = await surveyOf({ lines, ...BARE });
  const decoder = new Decoder(survey, (await gathered(survey, { sourceText: lines.join("\n") })).verdict.maps);
  const sure = survey.words.filter((word) => decoder.decode(word).confidence >= SURE).map((word) => decoder.read(word));
  assert.deepEqual(
    sure.filter((word) => !lines.join(" ").split(" ").includes(word)),
    [],
  );
});

test("an edition that spells a sign differently throughout does not overturn a sound claim", async () => {
  const lines = TEXTS.Devanagari;
  const settings = { sourceText: lines.join("\n").replaceAll("ँ", "ं"), fontPath: [testFontPath("Devanagari", "serif")] };
  assert.deepEqual((await gathered(await surveyOf({ lines, stripped: true }), settings)).lines, composed(lines));
});

test("a source in another order teaches the same", async () => {
  const lines = TEXTS.Latin;
  const sourceText = [lines[2], lines[0], lines[1]].join("\n");
  assert.deepEqual((await gathered(await surveyOf({ lines, ...BARE }), { sourceText })).lines, lines);
});

test("another edition's words are not copied, and glyphs that the source lacks are named by their pictures", async () => {
  const lines = [...TEXTS.Latin, "the zebra ran"];
  const sourceText = TEXTS.Latin.join("\n").replace("slept", "swept").replace("would", "could");
  const { lines: read } = await gathered(await surveyOf({ lines, ...BARE }), { sourceText });
  assert.deepEqual(read, [...TEXTS.Latin, "the zebra ran"]);
});

test("an unrelated source makes no glyph sure", async () => {
  const sourceText =
    "a man and a dog and a cat went to a town, and a man and a boy came back to a farm by a road. ".repeat(3);
  const { entries } = await gathered(await surveyOf({ lines: TEXTS.Latin, ...BARE }), { sourceText });
  assert.deepEqual(
    entries.filter(({ source, confidence }) => source === "source-text" && confidence >= SURE),
    [],
  );
});

test("the source mends a map with a seventh of it exchanged, and the right claims keep their own source", async () => {
  const lines = TEXTS.Devanagari;
  const survey = await surveyOf({ lines, toUnicode: "wrong", stripped: true });
  const { lines: read, entries } = await gathered(survey, { sourceText: lines.join("\n") });
  assert.deepEqual(read, composed(lines));
  for (const [id, { claims, blank }] of survey.glyphs.entries())
    if (!blank) assert.equal(entries[id].source, claims[0]?.text === entries[id].text ? "to-unicode" : "source-text");
});

test("another edition's figures never replace the printed ones", async () => {
  const fine = (pounds, weeks) => [
    ...TEXTS.Latin,
    `the fine is ${pounds} pounds and the term is ${weeks} weeks in all.`,
  ];
  const survey = await surveyOf({ lines: fine(75, 3), ...BARE });
  const { lines, evidence } = await gathered(survey, { sourceText: fine(40, 6).join("\n") });
  assert.deepEqual(lines, fine(75, 3));
  const disputed = evidence.flatMap(({ disputes = [] }) => disputes.map(({ text }) => text));
  assert.deepEqual(disputed.sort(), ["0", "4", "6"]);
});
