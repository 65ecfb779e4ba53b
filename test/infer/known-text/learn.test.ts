import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { piecesOf } from "../../../scripts/lib/infer/known-text/pieces.ts";
import { remainder } from "../../../scripts/lib/infer/known-text/remainder.ts";
import { cutIntoSyllables } from "../../../scripts/lib/infer/known-text/syllables.ts";
import { coveringSample } from "../../../scripts/lib/infer/sample.ts";
import { readWord } from "../../../scripts/lib/unicode/decode.ts";
import { spellingKey } from "../../../scripts/lib/unicode/spelling.ts";

test("a glyph's text is what remains of its word", () => {
  for (const [pieces, at, word, text] of [
    [["?", "स", "ह"], 0, "सिंह", "िं"],
    [["ध", "म", "?"], 2, "धर्म", "र्<CCprec>"],
    [["क", "ा", "?"], 2, "को", "े"],
    [["ெ", "க", "?"], 2, "கொ", "ா"],
    [["ಕಿ", "?"], 1, "ಕ್ಕಿ", "್ಕ"],
    [["م", "?", "س"], 1, "سلام", "لا"],
    [["o", "?", "c", "e"], 1, "office", "ffi"],
    [["x", "?"], 1, "ab", undefined],
  ])
    assert.equal(remainder(pieces, at, word), text, word);
});

test("any one piece of a word is found again from the others", async () => {
  const letter = fc.constantFrom(..."कगतनपमलस");
  const syllable = fc
    .tuple(
      fc.constantFrom("", "र्", "स्"),
      letter,
      fc.constantFrom("", "्र"),
      fc.constantFrom("", ..."ािीुेो"),
      fc.constantFrom("", "ं"),
    )
    .map((parts) => parts.join(""));
  await fc.assert(
    fc.property(fc.array(syllable, { minLength: 1, maxLength: 3 }), fc.nat(), (syllables, place) => {
      const word = syllables.join("");
      const pieces = piecesOf(word);
      const at = place % pieces.length;
      assert.equal(readWord(pieces.with(at, remainder(pieces.with(at, "?"), at, word))), word);
    }),
    { seed: 4, numRuns: 300 },
  );
});

test("spellings of one glyph share a key, and a reph is not a dead ra", () => {
  for (const [a, b] of [
    ["ि<CCsucc>", "ि"],
    ["र्", "र्<CCprec>"],
    ["ीर्<CCprec>", "र्<CCprec>ी"],
    ["ﬁ", "fi"],
    ["ﻻ", "لا"],
    ["ന്\u200D", "ൻ"],
  ])
    assert.equal(spellingKey(a), spellingKey(b));
  assert.notEqual(spellingKey("र्\u200C"), spellingKey("र्"));
  assert.notEqual(spellingKey("್ಕ"), spellingKey("ಕ್"));
});

test("a misread syllable is parted from those that were read rightly", () => {
  const readings = cutIntoSyllables({ glyphs: [0, 1, 2, 3, 4], pieces: piecesOf("किमान"), weight: 1 }, [
    "ि",
    "क",
    "स",
    "ा",
    "न",
  ]);
  assert.deepEqual(
    readings.map(({ glyphs, text }) => `${glyphs} ${text}`),
    ["0,1 कि", "2,3 मा", "4 न"],
  );
});

test("a sample shows every glyph as often as is wanted and possible", async () => {
  const words = fc.array(fc.record({ glyphs: fc.array(fc.nat(12), { minLength: 1, maxLength: 5 }) }), {
    maxLength: 60,
  });
  await fc.assert(
    fc.property(words, (items) => {
      const sample = coveringSample(items, new Map([0, 1, 2, 3].map((glyph) => [glyph, 3])));
      const times = (list, glyph) => list.filter(({ glyphs }) => glyphs.includes(glyph)).length;
      assert.ok(sample.length <= 12);
      for (const glyph of [0, 1, 2, 3]) assert.ok(times(sample, glyph) >= Math.min(3, times(items, glyph)));
    }),
    { seed: 4 },
  );
});
