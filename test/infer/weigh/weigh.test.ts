import assert from "node:assert/strict";
import { test } from "node:test";
import { entriesOf } from "../../../scripts/lib/infer/entries.ts";
import { weigh } from "../../../scripts/lib/infer/weigh/weigh.ts";
import { keyOf, SURE, UNKNOWN } from "../../../scripts/lib/maps/types.ts";
import { BARE, claiming, gathered, linesOf, says, surveyOf, TEXTS } from "./support.ts";

/** A document whose claims are right, less those for `unclaimed`; `ids` has those glyphs. */
async function without(lines, ...unclaimed) {
  const survey = await surveyOf({ lines, stripped: true });
  const ids = unclaimed.map((text) => claiming(survey, text));
  for (const id of ids) survey.glyphs[id].claims = [];
  return { survey, ids, entry: (evidence, id, given) => entriesOf(survey, weigh(survey, evidence, given))[id] };
}

test("a healthy font is not touched, and no source is asked", async () => {
  const { evidence, entries, lines } = await gathered(await surveyOf({ lines: TEXTS.Latin }), {
    ocr: true,
    sourceText: "x",
  });
  assert.deepEqual(evidence, []);
  assert.deepEqual(lines, TEXTS.Latin);
  assert.ok(entries.every(({ source, confidence }) => /to-unicode|blank/.test(source) && confidence >= SURE));
});

test("a glyph that nothing explains is U+FFFD", async () => {
  const survey = await surveyOf({ lines: ["word"], ...BARE });
  assert.deepEqual(entriesOf(survey, weigh(survey, [])), [UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN]);
});

test("a control character is no claim, and a private one is a doubt", async () => {
  const { survey, ids, entry } = await without(TEXTS.Latin, "v", "b");
  survey.glyphs[ids[0]].claims = [{ text: "\x02", source: "to-unicode" }];
  survey.glyphs[ids[1]].claims = [{ text: "\uF0B7", source: "to-unicode" }];
  assert.deepEqual(entry([], ids[0]), UNKNOWN);
  assert.equal(entry([], ids[1]).text, "\uF0B7");
  assert.ok(entry([], ids[1]).confidence < SURE);
});

test("a sound claim stands against a picture and a reader together", async () => {
  const { survey, entry } = await without(TEXTS.Latin);
  const l = claiming(survey, "l");
  const ocr = says("ocr", [[l, "I", 0.9]], { readings: [{ glyphs: [l], text: "I", weight: 9 }] });
  assert.deepEqual(entry([says("look-alike", [[l, "I", 0.9]]), ocr], l).text, "l");
});

for (const script of ["Devanagari", "Latin", "Arabic"]) {
  test(`${script} claims with a seventh exchanged are doubted, and the right ones are not`, async () => {
    const doubts = async (toUnicode) => {
      const survey = await surveyOf({ lines: TEXTS[script], stripped: true, toUnicode });
      return entriesOf(survey, weigh(survey, [])).filter(
        ({ source, confidence }) => source === "to-unicode" && confidence < SURE,
      );
    };
    assert.deepEqual(await doubts("cmap"), []);
    assert.ok((await doubts("wrong")).length > 5);
  });
}

test("the grammar decides between two texts that a source cannot", async () => {
  const { ids, entry } = await without(TEXTS.Devanagari, "क");
  const found = entry(
    [
      says("look-alike", [
        [ids[0], "ु", 0.55],
        [ids[0], "क", 0.44],
      ]),
    ],
    ids[0],
  );
  assert.equal(found.text, "क");
});

test("a doubtful glyph has its runners-up, best first", async () => {
  const { survey, ids } = await without(TEXTS.Latin, "v");
  const { alternatives } = weigh(survey, [
    says("look-alike", [
      [ids[0], "z", 0.1],
      [ids[0], "v", 0.5],
      [ids[0], "q", 0.3],
    ]),
  ]);
  assert.deepEqual(
    alternatives.get(ids[0]).map(({ text }) => text),
    ["q", "z"],
  );
});

test("one answer from a person settles the glyph beside it", async () => {
  const { survey, ids, entry } = await without(TEXTS.Latin, "v", "w");
  const [v, w] = ids;
  const proposals = [
    [v, "k", 0.5],
    [v, "kz", 0.4],
    [w, "zq", 0.5],
    [w, "q", 0.4],
  ];
  const evidence = [says("ocr", proposals, { readings: [{ glyphs: [v, w], text: "kzq", weight: 5 }] })];
  for (const [text, other] of [
    ["k", "zq"],
    ["kz", "q"],
  ]) {
    const manual = { text, source: "manual", confidence: 1 };
    const given = [new Map([[keyOf(survey.glyphs[v].code), manual]])];
    assert.deepEqual(entry(evidence, v, given), manual);
    assert.equal(entry(evidence, w, given).text, other);
  }
});

test("glyphs with one outline share evidence, and their neighbours settle the alphabet", async () => {
  const { survey, ids } = await without(["word log", "слово дом"], "o", "о");
  survey.glyphs[ids[1]].shape = survey.glyphs[ids[0]].shape;
  assert.deepEqual(linesOf(survey, weigh(survey, [says("look-alike", [[ids[0], "o", 0.99]])])), [
    "word log",
    "слово дом",
  ]);
});

test("a vowel sign that is claimed as its first syllable is mended", async () => {
  const survey = await surveyOf({ lines: TEXTS.Tamil, stripped: true });
  const sound = linesOf(survey, weigh(survey, []));
  const slipped = await surveyOf({ lines: TEXTS.Tamil, stripped: true });
  slipped.glyphs[claiming(slipped, "ே")].claims = [{ text: "வே", source: "to-unicode" }];
  assert.deepEqual(linesOf(slipped, weigh(slipped, [])), sound);
});

test("a guess does not overturn a claim that prints alike", async () => {
  const { survey, entry } = await without(["पहला कदम-दूसरा कदम"]);
  const hyphen = claiming(survey, "-");
  const ocr = says("ocr", [[hyphen, "–", 0.9]], { readings: [{ glyphs: [hyphen], text: "–", weight: 9 }] });
  assert.equal(entry([says("look-alike", [[hyphen, "–", 0.999]]), ocr], hyphen).text, "-");
});

test("a guessed kaf is Persian among Persian letters, and Arabic among Arabic ones", async () => {
  const survey = await surveyOf({ lines: ["ab"], ...BARE });
  for (const [neighbour, guess, kaf] of [
    ["پ", "ك", "ک"],
    ["ة", "ک", "ك"],
  ]) {
    const verdict = weigh(survey, [
      says("look-alike", [
        [0, neighbour, 0.99],
        [1, guess, 0.99],
      ]),
    ]);
    assert.equal(entriesOf(survey, verdict)[1].text, kaf);
  }
});

test("a text for several glyphs becomes a key of several codes", async () => {
  const { survey } = await without(TEXTS.Latin);
  const glyphs = [claiming(survey, "t"), claiming(survey, "h")];
  assert.match(linesOf(survey, weigh(survey, [says("legacy-map", [[glyphs, "þ", 0.99]])]))[0], /^þe ferry left þe/);
});
