import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { writeAtomic } from "../../scripts/lib/base/files.ts";
import { setEntry } from "../../scripts/lib/maps/edit.ts";
import { alignTyped } from "../../scripts/lib/mend/align-typed.ts";
import { mendPdf } from "../../scripts/lib/mend/mend.ts";
import { answersFor, checkedText, selected } from "../../scripts/lib/mend/typed-text.ts";
import { proofLines } from "../../scripts/lib/write/proof.ts";
import { scratch } from "../support/programs.ts";
import { typeset } from "../support/typeset.ts";

/** A PDF, and a person who types over its words. */
async function proofread(typesetting) {
  const pdf = typeset(typesetting);
  const options = { ocr: false, fontPath: [], maps: scratch() };
  const saved = new Map();
  let document = await mendPdf(pdf, options);
  const lines = () => proofLines(document.pdf, document, 0).map(({ words }) => words);
  return {
    document: () => document,
    lines,
    texts: () => lines().map((words) => words.map(({ text }) => text).join(" ")),
    async type(line, typed, from = 0, to = lines()[line].length) {
      const answers = answersFor(document, { page: 0, line, from, to }, typed);
      for (const { font, key, text } of answers) saved.set(font, setEntry(saved.get(font) ?? "", font, key, text));
      for (const [font, toml] of saved) writeAtomic(join(options.maps, `${font}.toml`), toml);
      document = await mendPdf(pdf, options);
      return answers;
    },
  };
}

test("a typed word names its one unknown glyph for every other word", async () => {
  const reph = await proofread({ lines: ["कर्म धर्म शर्म कमल"], stripped: true });
  await reph.type(0, "कर्म", 0, 1);
  assert.deepEqual(
    reph.lines()[0].map(({ text, state }) => `${text} ${state}`),
    ["कर्म sure", "धर्म sure", "शर्म sure", "कमल sure"],
  );
});

test("any line that is typed reads so, however its words part, and leaves earlier answers alone", async () => {
  const printed = ["one two three four", "ספר (12) של OWASP Top 2017!", "five six"];
  const words = (pattern) =>
    fc.array(fc.stringMatching(pattern), { minLength: 1, maxLength: 6 }).map((all) => all.join(" "));
  const property = fc.property(
    words(/^[a-f]{1,5},?$/),
    words(/^([א-ה]{1,4}|[0-9]{1,2})[.!]?$/),
    async (latin, hebrew) => {
      const reader = await proofread({ lines: printed });
      await reader.type(0, latin);
      await reader.type(1, hebrew);
      assert.deepEqual(reader.texts().slice(0, 2), [latin, hebrew]);
      assert.ok(reader.lines()[0].every(({ state, box }) => state === "sure" && box[2] > 0));
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

test("words are split, joined and dropped", async () => {
  const reader = await proofread({ lines: ["inthe gar den § now", "gar nish"] });
  await reader.type(0, "in the", 0, 1);
  assert.match((await reader.type(0, "garden", 1, 3))[0].key, /^word [\dA-F ]+ \| [\dA-F ]+$/);
  await reader.type(0, "", 2, 3);
  assert.deepEqual(reader.texts(), ["in the garden now", "gar nish"]);
});

test("a word whose punctuation is drawn at another's side opens as itself", async () => {
  const reader = await proofread({ lines: ["ברוכים הבאים אל OWASP Top 2017!"] });
  assert.equal(selected(reader.document(), { page: 0, line: 0, from: 5, to: 6 }).text, "2017!");
  await reader.type(0, "2019!", 5, 6);
  assert.deepEqual(reader.texts(), ["ברוכים הבאים אל OWASP Top 2019!"]);
});

test("where the parting of typed words would be a guess, they stay together", () => {
  const groups = (drawn, typed) =>
    alignTyped(drawn.split(" "), typed.split(" ")).map((group) => `${group.drawn}:${group.typed}`);
  assert.deepEqual(groups("�� ��� the", "ab cde the"), ["0,1:0,1", "1,2:1,2", "2,3:2,3"]);
  assert.deepEqual(groups("�� ��� �� the end", "abcd efg the end"), ["0,3:0,2", "3,4:2,3", "4,5:3,4"]);
});

test("what was only copied from the screen is refused", () => {
  assert.throws(() => checkedText("и\uFFFD"), /not known/);
  assert.throws(() => checkedText("◌ी"), /dotted circle/);
  assert.equal(checkedText(" a \t b "), "a b");
});
