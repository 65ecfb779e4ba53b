// Words whose glyphs have known texts, with what else the page says of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Decoder } from "../../scripts/lib/decode/decoder.ts";
import { printedLines, wordsOf } from "../../scripts/lib/decode/printed-lines.ts";
import { keyOf } from "../../scripts/lib/maps/types.ts";
import { packRuns } from "../../scripts/lib/read/words/lines.ts";

/** Reads a line. Each word is its glyphs' texts from left to right, with `_` for a space, and what else is known of it. */
function read(words, { confidence = 1, widths = {} } = {}) {
  const texts = [...new Set(words.flatMap(([pieces]) => pieces.split(" ")))];
  const glyphs = texts.map((text, code) => ({ font: 0, code, width: widths[text] ?? 0 }));
  const map = new Map(texts.map((text, code) => [keyOf(code), { text: text.replace("_", " "), confidence }]));
  const decoder = new Decoder({ fonts: [{ glyphs: [...texts.keys()] }], glyphs }, [map]);
  const decoded = words.map(([pieces, known]) =>
    decoder.decode({ glyphs: pieces.split(" ").map((piece) => texts.indexOf(piece)), ...known }),
  );
  const ids = Int32Array.from(decoded.keys());
  const run = { u0: 0, u1: 9, baseline: 0, size: 1, angle: 0, first: 0, firstWord: 0, endWord: ids.length };
  const [line] = printedLines(ids, packRuns([run]), decoded);
  return wordsOf(line, ids, decoded).map((word) => word.decoded.text.normalize());
}

const span = (start, end, text) => ({ spans: [{ start, end, text }] });

test("ActualText is taken or left for a whole syllable", () => {
  const cases = [
    ["it completes the producer's name for a neighbour", "ಬ ಟೆ ್ಟ", span(2, 3, "ಟೆ"), "ಬಟ್ಟೆ"],
    ["it cuts a two-part vowel", "ে ক া ন", span(0, 2, "কে"), "কোন"],
    ["it holds the syllable, round the letter alone", "ว ิ ท", span(0, 1, "วิ"), "วิท"],
    ["the same, with a sign in two parts", "จ ํ า", span(0, 1, "จำ"), "จำ"],
    ["it covers a syllable that is misnamed", "ि ख त", span(0, 2, "कि"), "कित"],
    ["it says more than the glyphs do", "क ं", span(0, 1, "क़"), "क़ं"],
  ];
  for (const [name, pieces, known, word] of cases) assert.deepEqual(read([[pieces, known]]), [word.normalize()], name);
  assert.deepEqual(read([["ಸೆ ್ಥ", span(0, 1, "ಸ್")]], { confidence: 0.7 }), ["ಸ್ಥೆ"]);
});

test("a doubtful break within a syllable is none, and a sure one stays", () => {
  const doubted = { doubts: [0] };
  assert.deepEqual(read([["நி ை"], ["ல யி ல்", doubted], ["அ", doubted]]), ["நிலையில்", "அ"]);
  assert.deepEqual(read([["చ"], ["ు ట"], ["ు", doubted], ["ం", doubted]]), ["చ", "ుటుం"]);
  assert.deepEqual(read([["क"], ["ा"]]), ["क", "ा"]);
});

test("a doubtful gap is a break where the text shows two words", () => {
  assert.deepEqual(read([["b e v o r S i e", { doubts: [2, 5] }]]), ["bevor", "Sie"]);
  assert.deepEqual(
    read([
      ["j a , s o", { doubts: [3] }],
      ["3 , 1 4", { doubts: [2] }],
    ]),
    ["ja,", "so", "3,14"],
  );
  assert.deepEqual(read([["ב ר ם ו ל ש", { doubts: [2] }]]), ["שלום", "רב"]);
  assert.deepEqual(read([["M c D o n a l d"]]), ["McDonald"]);
});

test("an entry that ends in a space ends its word", () => {
  assert.deepEqual(read([["ر و ا_ کا_"], ["ب ہے_"]]), ["ہے", "ب", "کا", "ا", "ور"]);
  assert.deepEqual(read([["a b_ c d_"], ["e"]]), ["ab", "cd", "e"]);
});

test("kashidas that fill a line go, and those that spell stay", () => {
  assert.deepEqual(read([["ب و ـ ـ ص"]]), ["صوب"]);
  for (const [pieces, word] of [
    ["ـ ه", "هـ"],
    ["ـ ـ ـ", "ـــ"],
    ["ا ذ ٰ ـ ه", "هـٰذا"],
  ])
    assert.deepEqual(read([[pieces]]), [word]);
});

test("a shaper's dotted circle is dropped, unless ActualText has it", () => {
  assert.deepEqual(read([["क ा ◌ ा"], ["ि ◌"], ["◌"], ["◌ ̃"]]), ["काा", "ि", "◌", "◌̃"]);
  assert.deepEqual(read([["◌ ा", span(0, 2, "◌ा")]]), ["◌ा"]);
});

test("each mark on an Arabic ligature goes to the letter that it lies over", () => {
  const word = (...xs) => ["ِ َ ّ لله ا", { offsets: [...xs, 0, 1].flatMap((x) => [x, 0]) }];
  assert.deepEqual(read([word(0.1, 0.5, 0.5)], { widths: { لله: 1 } }), ["اللَّهِ".normalize()]);
  assert.deepEqual(read([word(0.5, 0.9, 0.9)], { widths: { لله: 1 } }), ["الَّلِه".normalize()]);
});
