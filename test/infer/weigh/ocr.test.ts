import assert from "node:assert/strict";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gather } from "../../../scripts/lib/infer/ocr/gather.ts";
import { weigh } from "../../../scripts/lib/infer/weigh/weigh.ts";
import { SURE } from "../../../scripts/lib/maps/types.ts";
import { findProgram, needs, scratch } from "../../support/programs.ts";
import { BARE, composed, gathered, NOTHING, surveyOf, TEXTS } from "./support.ts";

const OPTIONS = needs("tesseract");

function program(body) {
  const path = join(scratch(), "tesseract");
  writeFileSync(path, `#!/bin/sh\n${body}\n`);
  chmodSync(path, 0o755);
  return path;
}

async function ask(lines, options) {
  const survey = await surveyOf({ lines, ...BARE });
  const open = [...survey.glyphs.keys()].filter((id) => !survey.glyphs[id].blank);
  return gather({ survey, settings: NOTHING, earlier: [], verdict: weigh(survey, []), open }, options);
}

for (const script of ["Latin", "Devanagari"]) {
  test(`${script} is read with no font and without being told the language`, OPTIONS, async () => {
    const lines = composed(TEXTS[script]);
    const { lines: read, entries } = await gathered(await surveyOf({ lines, ...BARE }), { ocr: true });
    const [wanted, found] = [lines, read].map((each) => each.join(" ").split(" "));
    const wrong = found.filter((word, at) => word !== wanted[at]);
    assert.ok(wrong.length <= 0.05 * wanted.length, wrong.join(" "));
    assert.ok(entries.filter(({ confidence }) => confidence >= SURE).length > 0.6 * entries.length);
  });
}

test("with only English installed, Devanagari is left unknown and the note names the package", OPTIONS, async () => {
  const executable = program(`[ "$1" = --list-langs ] && echo eng && exit\nexec ${findProgram("tesseract")} "$@"`);
  const { proposals, notes } = await ask(TEXTS.Devanagari, { executable });
  assert.deepEqual(proposals, []);
  assert.match(notes.join(), /tesseract-ocr-hin/);
});

test("pictures that were read once are not read again", OPTIONS, async () => {
  const log = join(scratch(), "calls");
  const executable = program(`echo "$1" >> ${log}\nexec ${findProgram("tesseract")} "$@"`);
  const calls = () => readFileSync(log, "utf8").match(/stdin/g).length;
  const first = await ask(TEXTS.Latin, { executable });
  const before = calls();
  assert.deepEqual(await ask(TEXTS.Latin, { executable }), first);
  assert.equal(calls(), before);
});

const LISTS = '[ "$1" = --list-langs ] && echo eng && exit';
for (const [name, options, message, incomplete] of [
  ["missing", { executable: join(scratch(), "none") }, /not installed/, false],
  ["crashed", { executable: program(`${LISTS}\nkill -SEGV $$`) }, /failed \(SIGSEGV\)/, true],
  ["hung", { executable: program(`${LISTS}\nexec sleep 60`), seconds: 1 }, /did not answer/, true],
]) {
  test(`a ${name} Tesseract gives a note and no evidence`, async () => {
    const evidence = await ask(TEXTS.Latin, options);
    assert.deepEqual(evidence.proposals, []);
    assert.match(evidence.notes.join(), message);
    assert.equal(evidence.incomplete, incomplete);
  });
}
