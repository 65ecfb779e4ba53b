import assert from "node:assert/strict";
import { test } from "node:test";
import { consultWordLists } from "../../../scripts/lib/infer/ocr/consult-word-lists.ts";
import { wordFillers, wordSupport } from "../../../scripts/lib/infer/ocr/spelling-check.ts";
import { WordList } from "../../../scripts/lib/infer/ocr/word-list.ts";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { surveyPdf } from "../../../scripts/lib/read/survey/survey.ts";
import { typeset } from "../../support/typeset.ts";

/** A graph of words that share no first letter, each given as the letters of its edges. */
function listOf(...words: string[][]) {
  const letters = [...new Set(words.flat())];
  const range = 2 ** Math.ceil(Math.log2(letters.length + 1));
  const graph = Buffer.alloc(10 + 8 * words.flat().length);
  graph.writeInt32LE(letters.length, 2);
  let free = words.length;
  for (const [first, word] of words.entries()) {
    for (let at = 0, edge = first; at < word.length; at++) {
      const next = at + 1 < word.length ? free++ : 0;
      const flags = (at > 0 || first === words.length - 1 ? 1 : 0) + (next ? 0 : 4);
      graph.writeUIntLE((8 * next + flags) * range + letters.indexOf(word[at]), 10 + 8 * edge, 6);
      edge = next;
    }
  }
  return new WordList(graph, letters);
}

test("a letter of the graph may be several characters", () => {
  const list = listOf(["ಪ", "ು", "ಸ", "್ತ", "ಕ"], ["ಅ", "ವ", "ನ", "್\u200C"]);
  const reach = (text: string) => [list.follow(text).length, list.follow(text).place.endsWord];
  assert.deepEqual(["ಪುಸ್ತಕ", "ಪುಸ್", "ಪುಸ್ಕ", "ಅವನ್"].map(reach), [
    [6, true],
    [4, false],
    [4, false],
    [4, true],
  ]);
  const occurrence = { before: ["ಪು", "ಸ್ತ"], pieces: ["?"], at: 0, after: "" };
  assert.deepEqual(wordFillers([list], occurrence), ["ಕ"]);
  assert.ok(wordSupport([list], occurrence, "ಕ") > wordSupport([list], occurrence, "ವ"));
});

test("a list that has only the common subjoined letters speaks for none of them", () => {
  const list = listOf(["ಪ", "ು", "ಸ", "್ತ", "ಕ"]);
  assert.equal(wordSupport([list], { before: ["ಪು"], pieces: ["ಸ", "?"], at: 1, after: "ಕ" }, "್ತ"), 0);
});

test("such a list does not hand a subjoined letter's glyph to a rival", async () => {
  const survey = await surveyPdf(await openPdf(typeset({ lines: ["abcde"] })), { jobs: 1 });
  const ids = survey.words[0].glyphs;
  const texts = survey.glyphs.map((_, id) => ["ಪು", "ಸ", "ಕ", "ವ", "ನ"][ids.indexOf(id)] ?? "");
  const list = listOf(["ಪ", "ು", "ಸ", "ಕ", "ವ", "ನ"], ["ಅ", "್ತ"]);
  const supported = (...candidates) => {
    const proposals = candidates.map((text) => ({ glyphs: [ids[2]], text, confidence: 0.5 }));
    return consultWordLists(survey, [ids[2]], texts, [{ proposals }], () => [list]).spellings.map(({ text }) => text);
  };
  assert.deepEqual(supported("ಕ", "ತ"), ["ಕ"]);
  assert.deepEqual(supported("ಕ", "್ತ"), []);
});
