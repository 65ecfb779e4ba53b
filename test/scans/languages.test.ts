import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { mendPdf } from "../../scripts/lib/mend/mend.ts";
import { recognise } from "../../scripts/lib/read/tesseract/tesseract.ts";
import { findPrint } from "../../scripts/lib/scans/ink.ts";
import { looksOf } from "../../scripts/lib/scans/look.ts";
import { readScans, unreadPages } from "../../scripts/lib/scans/scans.ts";
import { needs, scratch } from "../support/programs.ts";
import { OFFLINE } from "../write/records/support.ts";
import { DPI, MARATHI, printed, scanOf, TEXTS, tesseractWith } from "./support.ts";

const read = async (pictures, settings, pages) =>
  readScans(await mendPdf(scanOf(pictures), OFFLINE), { dpi: DPI, jobs: 1, ...settings }, pages);
const linesOf = (scan) => scan.lines.map((line) => line.map(({ text }) => text).join(" "));

test("print shows its script and which way up it is, in black on white or white on black", () => {
  for (const [script, lines] of Object.entries(TEXTS)) {
    const picture = printed(lines);
    const upsideDown = { ...picture, pixels: picture.pixels.toReversed().map((level) => 255 - level) };
    const found = [picture, upsideDown].map((each) => looksOf(findPrint(each, DPI))[0]);
    assert.deepEqual(
      found.map((look) => `${look.script} ${look.angle}`),
      [`${script} 0`, `${script} 180`],
    );
  }
});

test(
  "the language is found once, among those of its script, with no English installed",
  needs("tesseract"),
  async () => {
    const executable = tesseractWith("hin", "mar", "ben", "tam");
    const scans = await read([printed(MARATHI), printed(MARATHI)], { executable, policy: "single" });
    assert.deepEqual(
      scans.map((scan) => linesOf(scan)[2]),
      [MARATHI[2], MARATHI[2]],
    );
    assert.deepEqual(readFileSync(`${executable}.log`, "utf8").match(/(?<=-l )\S+/g), ["hin", "mar", "mar"]);
  },
);

test("an English page among others is read as English, whichever pages are asked for", needs("tesseract"), async () => {
  const pictures = [TEXTS.Latin, Array(3).fill(TEXTS.Devanagari).flat()].map((lines) => printed(lines));
  const [scan] = await read(pictures, { executable: tesseractWith("eng", "hin") }, [0]);
  assert.deepEqual([scan.attempts[0].languages, linesOf(scan)], [["hin"], TEXTS.Latin]);
});

test("a page in a third script is looked at by itself", needs("tesseract"), async () => {
  const pictures = [TEXTS.Tamil, Array(3).fill(TEXTS.Latin).flat()].map((lines) => printed(lines));
  const [{ attempts }] = await read(pictures, { executable: tesseractWith("eng", "tam") }, [0]);
  assert.deepEqual([attempts[0].languages, attempts.find(({ selected }) => selected).languages], [["eng"], ["tam"]]);
});

test("English words within another script are read as English", needs("tesseract"), async () => {
  const lines = TEXTS.Devanagari.with(1, "किनारे पर किसान Agricultural Research की खेती करते हैं");
  const [scan] = await read([printed([...lines, ...TEXTS.Devanagari])], { executable: tesseractWith("eng", "hin") });
  assert.equal(linesOf(scan)[1], lines[1]);
});

test("a missing language is named with its package, whether it was asked for or seen", needs("tesseract"), async () => {
  const executable = tesseractWith("eng", "hin");
  await assert.rejects(
    read([printed(TEXTS.Latin)], { executable, languages: ["chi_sim", "eng"] }),
    /Install tesseract-ocr-chi-sim,/,
  );
  const [{ reason }] = unreadPages(await read([printed(TEXTS.Bengali)], { executable }));
  assert.match(reason, /looks like Bengali: install tesseract-ocr-ben/);
});

function answering(output) {
  const executable = join(scratch(), "tesseract");
  const script = `#!/bin/sh\n[ "$1" = --list-langs ] && exec echo kor\ncat <<'END'\n${output}\nEND\n`;
  writeFileSync(executable, script, { mode: 0o755 });
  return executable;
}

test("the syllables that Tesseract gives as words are joined where its text has no space", async () => {
  const words = [..."강물이흐른다"].map(
    (text, at) => `5\t1\t1\t1\t1\t${at + 1}\t${100 + 40 * at}\t100\t36\t36\t95\t${text}`,
  );
  const executable = answering(["1\t1\t0\t0\t0\t0\t0\t0\t9\t9\t-1\t", ...words, "강물이 흐른다"].join("\n"));
  const [scan] = await read([printed(TEXTS.Latin)], { executable, languages: ["kor"], policy: "single" });
  assert.deepEqual(linesOf(scan), ["강물이 흐른다"]);
});

test("an answer that is no table is a failure, not an empty page", async () => {
  const outcome = await recognise(new Uint8Array(1), { executable: answering("junk"), languages: ["kor"] });
  assert.equal(outcome.status, "crashed");
});
