// Each stage's script, run alone from its source.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../support/programs.ts";
import { typeset } from "../../support/typeset.ts";
import { ENV, Work } from "../../support/work.ts";
import { ENGLISH, firstGlyph, MUTE, MUTE_TOO, TEACHER } from "./samples.ts";

function workWith(files) {
  const work = new Work(files);
  work.write("Makefile", `OCR = off\nFONT_PATH =\n${work.read("Makefile")}`);
  return work;
}

function alone(stage, work, ...nodeFlags) {
  const args = [...nodeFlags, join(ROOT, `scripts/${stage}.ts`), work.folder];
  return spawnSync(process.execPath, args, { env: ENV, encoding: "utf8" });
}

/** In an order in which each finds made what it stands on, with the kinds of file that it alone adds. */
const ADDS = {
  "extract-rdf": ["out/*.content.txt", "out/*.nq"],
  "survey-glyphs": ["build/programs/*.bin", "build/surveys/*.bin"],
  "gather-evidence": ["build/evidence/*.bin"],
  "read-scans": [],
  "weigh-evidence": [],
  "extract-fonts": ["build/fonts/*.json", "build/fonts/*.ttf"],
  "dump-glyphs": ["build/glyphs/*.json", "build/glyphs/*.png"],
  "infer-maps": ["maps/look/*.toml"],
  "validate-maps": ["maps/valid/*.toml"],
  "dump-runs": ["build/runs/*.tsv"],
  "write-text": ["out/*.txt"],
  "fix-pdf": ["out/*.fixed.pdf"],
  "map-xml": ["out/*.xml", "out/*.xml.html"],
  "write-records": ["out/*.chunks.jsonl", "out/*.jsonl", "out/*.md"],
  "write-report": ["out/*.report.json"],
  "review-pages": ["maps/look/*.html"],
  "write-index": ["out/*.html"],
};

test("each stage alone does its own job, with the Makefile's settings, and leaves make nothing to redo", () => {
  const scripts = readdirSync(join(ROOT, "scripts")).filter((name) => name.endsWith(".ts"));
  assert.deepEqual(
    scripts.sort(),
    Object.keys(ADDS)
      .map((stage) => `${stage}.ts`)
      .sort(),
  );
  const work = workWith({
    "input/long.pdf": typeset({ pages: Array.from({ length: 9 }, () => ["plain words"]), toUnicode: "none" }),
    "input/long.xml": "<p>plain words</p>",
    "input/mute.pdf": MUTE_TOO,
    "input/teacher.pdf": TEACHER,
    "input/page.html": "<p>A page.</p>",
  });
  const kinds = () =>
    new Set(
      work
        .list(".")
        .flatMap((path) =>
          /^build\/(stamps|ledger|remarks|settings)/.test(path) ? [] : path.replace(/[^/.]+(?=\.[^/]*$)/, "*"),
        ),
    );
  for (const [stage, adds] of Object.entries(ADDS)) {
    const before = kinds();
    const { status, stderr } = alone(stage, work);
    assert.equal(status, 0, stderr);
    assert.deepEqual([...kinds().difference(before)].sort(), adds, stage);
  }
  assert.deepEqual(work.rewrittenBy(), []);
  assert.deepEqual(work.snapshot(), work.clean());
  assert.equal(work.read("out/mute.txt"), "कर\n\f");
  assert.match(work.read("build/runs/long.tsv"), /^page\tfont\t.*\tcodes\ttext\n1\t\S+-[\da-f]{8}\t.*\t"p"\n/);
});

test("validate-maps, under tsx, refuses a bad manual map", () => {
  const work = workWith({ "input/a.pdf": MUTE, "input/b.pdf": ENGLISH });
  work.make("text");
  work.write(`maps/manual/${firstGlyph(work, "a").font}.toml`, 'FFFF = "x"');
  const { status, stderr } = alone("validate-maps", work, "--import", import.meta.resolve("tsx"));
  assert.match(stderr, /^maps\/manual\/.*:1: entry FFFF: the font draws no such code/);
  assert.deepEqual([status, work.list("maps/valid").length, work.has("out/b.txt")], [1, 1, true]);
});
