// Short documents are finished while they are at hand. That must never show in the results.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { at, onePage } from "../../support/pdf.ts";
import { typeset } from "../../support/typeset.ts";
import { Work } from "../../support/work.ts";
import { ENGLISH, MUTE_TOO, TEACHER } from "./samples.ts";

/** What the stages give when they run one step after another, as they do beside any manual map. */
function stepByStep(files) {
  const work = new Work({ ...files, "maps/manual/notes.txt": "" });
  work.make();
  return work.snapshot();
}

test("one pass gives what the separate steps give", () => {
  const files = {
    "input/english.pdf": ENGLISH,
    "input/english.xml": "<p>plain words</p>",
    "input/again.pdf": ENGLISH,
    "input/one.pdf": onePage(at(50, 700, "some letters")),
    "input/other.pdf": onePage(at(50, 700, "quite different")),
    "input/mute.pdf": MUTE_TOO,
    "input/teacher.pdf": TEACHER,
  };
  const work = new Work(files);
  work.make();
  assert.equal(work.read("out/mute.txt"), "कर\n\f");
  assert.deepEqual(work.snapshot(), stepByStep(files));
  const written = (path) => statSync(work.path(path)).mtimeMs;
  const firstMap = Math.min(...work.list("maps/valid").map((name) => written(`maps/valid/${name}`)));
  assert.ok(written("out/one.txt") <= firstMap, "the text came before any valid map");
});

test("a short PDF leaves no survey, and takes the place of a long one cleanly", () => {
  const pages = Array.from({ length: 9 }, (_, page) => [`page ${page}`]);
  const work = new Work({ "input/a.pdf": typeset({ pages, toUnicode: "none" }) });
  work.make();
  assert.deepEqual([work.list("build/surveys").length, work.list("build/evidence").length], [1, 1]);
  work.write("input/a.pdf", ENGLISH);
  work.make("text");
  assert.deepEqual(
    [work.list("build/surveys"), work.list("build/programs"), work.list("build/evidence")],
    [[], [], []],
  );
  work.make();
  assert.deepEqual(work.snapshot(), work.clean());
});

test("a corpus large enough to be hashed in threads keeps each file with its own hash", () => {
  const numbers = Array.from({ length: 520 }, (_, number) => number);
  const work = new Work(Object.fromEntries(numbers.map((n) => [`input/${n}.pdf`, onePage(at(50, 700, `page ${n}`))])));
  work.make("text", "JOBS=3");
  for (const n of numbers) assert.equal(work.read(`out/${n}.txt`), `page ${n}\n\f`);
  // Every file is read again, and only one differs.
  for (const n of numbers) work.write(`input/${n}.pdf`, onePage(at(50, 700, n === 300 ? "changed" : `page ${n}`)));
  assert.deepEqual(work.rewrittenBy("text", "JOBS=2"), ["out/300.report.json", "out/300.txt"]);
});
