import assert from "node:assert/strict";
import { test } from "node:test";
import { Decoder } from "../../../scripts/lib/decode/decoder.ts";
import { checkFonts } from "../../../scripts/lib/infer/audit/proofread.ts";
import { isMisspelt } from "../../../scripts/lib/infer/audit/spelling.ts";
import { agreesWithShapes } from "../../../scripts/lib/infer/audit/tables.ts";
import { auditWords } from "../../../scripts/lib/infer/audit/words.ts";
import { weigh } from "../../../scripts/lib/infer/weigh/weigh.ts";
import { keyOf, SURE } from "../../../scripts/lib/maps/types.ts";
import { needs } from "../../support/programs.ts";
import { testFont } from "../../support/typeset.ts";
import { BARE, claiming, composed, gathered, linesOf, NOTHING, says, surveyOf, TEXTS } from "../weigh/support.ts";

function claim(survey, id, text) {
  survey.glyphs[id].claims = text === undefined ? [] : [{ text, source: "to-unicode" }];
}

function doubtfulWords(survey, { maps }) {
  const decoder = new Decoder(survey, maps);
  return survey.words.filter((word) => decoder.decode(word).confidence < SURE).map((word) => decoder.read(word));
}

/** A document with no claims, and a table that gives its glyphs their true texts as changed by `named`. */
async function withTable(lines, named = (text) => text) {
  const survey = await surveyOf({ lines, stripped: true });
  const truth = survey.glyphs.map(({ claims }) => claims[0]?.text);
  const inked = [...truth.keys()].filter((id) => truth[id]?.trim());
  for (const id of inked) claim(survey, id, undefined);
  const proposals = inked.map((id) => [id, named(truth[id]), 0.995]);
  return { survey, truth, inked, table: says("legacy-map", proposals) };
}

test("spelling refuses impossible words, and passes odd ones that authors write", () => {
  for (const word of ["કો³", "ប¤", "सिद्धान्तो{यं", "सेेवा", "Ïðèâåò", "कμर", "Upani›ad", "evÅ"])
    assert.ok(isMisspelt(word), word);
  for (const word of ["m³", "м³", "µm", "créée", "þýðing", "है|", "«слово»", "25°C", "राम-2"])
    assert.ok(!isMisspelt(word), word);
});

test("a letter in a font of its own loses its Latin claim among mended letters", async () => {
  const bold = testFont("Devanagari", "sans", 700);
  const runsOf = (line) => line.split(/(घ)/).map((text) => (text === "घ" ? { text, font: bold } : { text }));
  const lines = [...TEXTS.Devanagari, "किसान का घर घना और बड़ा था"];
  const survey = await surveyOf({ lines: lines.map(runsOf), stripped: true });
  const lone = claiming(survey, "घ");
  for (const id of survey.glyphs.keys()) claim(survey, id, id === lone ? "³" : undefined);
  const { lines: read, evidence } = await gathered(survey);
  assert.deepEqual(
    evidence.flatMap(({ disputes = [] }) => disputes),
    [{ glyph: lone, text: "³", test: "spelling" }],
  );
  assert.equal(read.at(-1), composed(lines).at(-1));
});

test("an author's mixed scripts are left alone, and start no source", async () => {
  const lines = ["Рано утром рыбаки вышли в море", "поwер и wетер"];
  const { lines: read, evidence } = await gathered(await surveyOf({ lines, stripped: true }), { ocr: true });
  assert.deepEqual([read, evidence], [lines, []]);
});

test("a 6 and a 9 that are exchanged are put right", async () => {
  const lines = ["The sum of 3,869 pounds was paid on 16 May 1958."];
  const survey = await surveyOf({ lines, stripped: true });
  const [six, nine] = [claiming(survey, "6"), claiming(survey, "9")];
  claim(survey, six, "9");
  claim(survey, nine, "6");
  assert.deepEqual((await gathered(survey)).lines, lines);
});

test("another script's bytes in a font that is not embedded are doubted", async () => {
  const survey = await surveyOf({ lines: ["Ðàíî óòðîì ðûáàêè âûøëè after all"], stripped: true });
  for (const glyph of survey.glyphs) Object.assign(glyph, { outline: undefined, shape: 0 });
  assert.deepEqual(doubtfulWords(survey, (await gathered(survey)).verdict), ["Ðàíî", "óòðîì", "ðûáàêè", "âûøëè"]);
});

test("a table must name the script that the shapes show", async () => {
  const inBengali = (text) => text.replace(/./g, (letter) => String.fromCharCode(0x995 + (letter.charCodeAt(0) % 20)));
  const latin = await withTable(TEXTS.Latin, inBengali);
  assert.equal(await agreesWithShapes({ survey: latin.survey, settings: NOTHING }, 0, latin.table.proposals), false);
  const { survey, table } = await withTable(TEXTS.Devanagari);
  assert.equal(await agreesWithShapes({ survey, settings: NOTHING }, 0, table.proposals), true);
});

test("OCR of a few words disputes a wrong table, and not a right one", needs("tesseract"), async () => {
  const disputesOf = async (named) => {
    const { survey, inked, table } = await withTable(TEXTS.Latin, named);
    const inquiry = { survey, settings: NOTHING, earlier: [table], verdict: weigh(survey, [table]), open: inked };
    return (await checkFonts(inquiry)).disputes.length / inked.length;
  };
  assert.equal(await disputesOf((text) => text), 0);
  assert.equal(await disputesOf((text) => String.fromCharCode(text.charCodeAt(0) + 1)), 1);
});

test("an impossible word of sure glyphs is doubted and not changed, until a person has typed its glyphs", async () => {
  const { survey, table, truth, inked } = await withTable(["कलम सेेवा सेवा"]);
  const audited = (given) => auditWords(survey, [table], weigh(survey, [table], given));
  assert.deepEqual(doubtfulWords(survey, audited([])), ["सेेवा"]);
  const typed = inked.map((id) => [
    keyOf(survey.glyphs[id].code),
    { text: truth[id], source: "manual", confidence: 1 },
  ]);
  assert.deepEqual(doubtfulWords(survey, audited([new Map(typed)])), []);
});

test("a word with an unknown glyph takes OCR's reading as a guess, unless that changes its sure glyphs", async () => {
  const { survey, table } = await withTable(["harbour island"]);
  table.proposals = table.proposals.filter(({ text }) => text !== "a");
  const words = survey.words.map(({ glyphs }, at) => ({ glyphs, text: ["harbour", "Iceberg"][at], confidence: 0.95 }));
  const evidence = [table, says("none", [], { words })];
  const verdict = auditWords(survey, evidence, weigh(survey, evidence));
  assert.deepEqual(linesOf(survey, verdict), ["harbour isl\uFFFDnd"]);
  assert.equal(doubtfulWords(survey, verdict).length, 2);
});

test("a bar that is l in one font and alef in another carries no evidence across", async () => {
  const survey = await surveyOf({ lines: ["all", "باب"], ...BARE });
  const [l, alef] = survey.words.map(({ glyphs }) => glyphs[1]);
  const { outline, shape } = survey.glyphs[alef];
  for (const id of [l, alef]) Object.assign(survey.glyphs[id], { outline: outline.slice(0, 12), shape });
  const { maps } = weigh(survey, [says("look-alike", [[l, "l", 0.99]])]);
  assert.equal(maps[survey.glyphs[alef].font].get(keyOf(survey.glyphs[alef].code)).text, "\uFFFD");
});

test("one wrong claim in a sound font is found by its neighbours, and mended by its ink", async () => {
  const survey = await surveyOf({ lines: TEXTS.Latin, stripped: true });
  claim(survey, claiming(survey, "h"), "q");
  assert.deepEqual((await gathered(survey)).lines, TEXTS.Latin);
});
