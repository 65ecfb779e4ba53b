import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { packagePath } from "../../../scripts/lib/base/paths.ts";
import { ligaturesOf } from "../../../scripts/lib/infer/nastaliq/lexicon.ts";
import { BARE, gathered, surveyOf } from "../weigh/support.ts";

/** No template is drawn from it. */
const GULZAR = readFileSync(packagePath("node_modules/@fontsource/gulzar/files/gulzar-arabic-400-normal.woff"));
const LINES = [
  "ایک گاؤں میں ایک کسان رہتا تھا اور اس کے پاس ایک چھوٹا کھیت تھا",
  "وہ ہر صبح اپنے کھیت میں جاتا اور شام تک کام کرتا تھا",
  "استاد نے کہا کہ سوال کرنا علم کی طرف پہلا قدم ہے",
  "سردی کے موسم میں لوگ دھوپ میں بیٹھ کر باتیں کرتے تھے",
];

test("a word falls into ligatures after each letter that joins no other", () => {
  assert.deepEqual(ligaturesOf("پاکستان"), ["پا", "کستا", "ن"]);
  assert.deepEqual(ligaturesOf("شیء"), ["شی", "ء"]);
});

test("Nastaliq in another hand keeps its lines, and most of its words", async () => {
  const { lines } = await gathered(await surveyOf({ lines: LINES, font: GULZAR, ...BARE }));
  assert.equal(lines.length, LINES.length);
  const found = LINES.flatMap((line, at) => line.split(" ").map((word) => lines[at].split(" ").includes(word)));
  assert.ok(found.filter(Boolean).length >= 0.75 * found.length, lines.join("\n"));
});

test("Urdu in Naskh is not taken for Nastaliq", async () => {
  const { evidence } = await gathered(await surveyOf({ lines: LINES, ...BARE }));
  assert.ok(evidence.every(({ closed }) => !closed));
});
