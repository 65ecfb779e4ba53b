import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { tidied } from "../../../scripts/lib/infer/ocr/session.ts";
import { Typesetter } from "../../../scripts/lib/infer/ocr/specimens.ts";
import { occurrenceOf, wordFillers, wordSupport } from "../../../scripts/lib/infer/ocr/spelling-check.ts";
import { readWordList } from "../../../scripts/lib/infer/ocr/word-list.ts";
import { tesseractSignature } from "../../../scripts/lib/read/tesseract/installation.ts";
import { recognise } from "../../../scripts/lib/read/tesseract/tesseract.ts";
import { encodeTiff } from "../../../scripts/lib/read/tesseract/tiff.ts";
import { needs, scratch } from "../../support/programs.ts";
import { BARE, surveyOf } from "../weigh/support.ts";

const OPTIONS = needs("tesseract");

function withLanguagesIn(folder, context) {
  process.env.TESSDATA_PREFIX = folder;
  context.after(() => delete process.env.TESSDATA_PREFIX);
}

test("each page of a TIFF is read by itself, with a box and a confidence", OPTIONS, async () => {
  const survey = await surveyOf({ lines: ["harbour island captain"], ...BARE });
  const pictures = survey.words.map((word) => new Typesetter(survey).draw(word, { margin: 0.15, stretch: 1 }));
  const { words } = await recognise(encodeTiff(pictures), { languages: ["eng"], psm: 13 });
  assert.deepEqual(
    words.map(({ page, text }) => `${page} ${text}`),
    ["1 harbour", "2 island", "3 captain"],
  );
  assert.ok(
    words.every(({ confidence, width }, at) => confidence > 0.5 && confidence <= 1 && width <= pictures[at].width),
  );
});

test("a language that is not installed is a crash with Tesseract's reason", OPTIONS, async () => {
  const { status, message } = await recognise(new Uint8Array(8), { languages: ["nowhere"] });
  assert.equal(status, "crashed");
  assert.match(message, /Could not initialize/);
});

test("the signature changes when a language is installed", OPTIONS, (context) => {
  const folder = scratch();
  withLanguagesIn(folder, context);
  const before = tesseractSignature();
  writeFileSync(join(folder, "new.traineddata"), "");
  assert.notEqual(tesseractSignature(), before);
});

test("a word list tells which text of a glyph makes a word, and finds it", OPTIONS, () => {
  const lists = [readWordList("eng")];
  assert.ok(lists[0].follow("harbour").place.endsWord);
  const occurrence = { before: [..."har"], pieces: ["?"], at: 0, after: "our" };
  assert.equal(wordSupport(lists, occurrence, "b"), 1);
  assert.ok(wordSupport(lists, occurrence, "h") < 0.5);
  assert.equal(wordFillers(lists, occurrence)[0], "b");
});

test("a damaged language file gives no list or a harmless one", OPTIONS, async (context) => {
  const folder = scratch();
  withLanguagesIn(folder, context);
  await fc.assert(
    fc.property(fc.uint8Array({ maxLength: 300 }), fc.integer({ min: -2, max: 40 }), (noise, letters) => {
      const header = Buffer.alloc(210);
      header.writeInt32LE(24);
      header.writeBigInt64LE(200n, 4 + 8 * 19);
      header.writeBigInt64LE(BigInt(200 + noise.length), 4 + 8 * 21);
      header.writeInt16LE(42, 200);
      header.writeInt32LE(letters, 202);
      writeFileSync(
        join(folder, "bad.traineddata"),
        Buffer.concat([header, noise]).subarray(0, 180 + 2 * noise.length),
      );
      assert.ok((readWordList("bad")?.follow("word").length ?? 0) <= 4);
    }),
    { seed: 4 },
  );
});

test(
  "a right-to-left word is looked up in the order typed, and tells a ligature from its first letter",
  OPTIONS,
  () => {
    const lists = [readWordList("ara")];
    // المدرسة as drawn, with one glyph for lam and meem.
    const occurrence = occurrenceOf([0, 1, 2, 3, 4, 5], 4, ["ة", "س", "ر", "د", "ل", "ا"]);
    assert.deepEqual([occurrence.before, occurrence.after], [["ا"], "درسة"]);
    assert.ok(wordSupport(lists, occurrence, "لم") > wordSupport(lists, occurrence, "ل"));
  },
);

test("the Thai vowel am is read as the one character that is typed", () => {
  assert.equal(tidied("ก\u0E4D\u0E32 น\u0E4D\u0E49\u0E32", [0, 1], "Thai"), "ก\u0E33 น\u0E49\u0E33");
});
