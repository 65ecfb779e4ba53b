import assert from "node:assert/strict";
import { chmodSync, cpSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as mupdf from "mupdf";
import { printed, scanOf, TEXTS } from "../../scans/support.ts";
import { scratch } from "../../support/programs.ts";
import { scribbled } from "../../support/scribbles.ts";
import { testFont, typeset } from "../../support/typeset.ts";
import { Work } from "../../support/work.ts";
import { BROKEN, ENGLISH, firstGlyph, HINDI, MUTE, MUTE_TOO, TEACHER } from "./samples.ts";

test("the first make gives every output, under any name", () => {
  const name = `sub dir/it's $(x) 100%: "किताब"`;
  const work = new Work(
    { [`input/${name}.PDF`]: BROKEN, [`input/${name}.xhtml`]: `<html><body><p>${HINDI}</p></body></html>` },
    join(scratch(), "a $dir #1"),
  );
  assert.match(work.make("-j4").stdout, /1 document: 1 ok, 0 doubtful, 0 partial, 0 failed/);
  const suffixes = [
    ".chunks.jsonl",
    ".content.txt",
    ".fixed.pdf",
    ".jsonl",
    ".md",
    ".nq",
    ".report.json",
    ".txt",
    ".xml",
    ".xml.html",
  ];
  assert.deepEqual(work.list("out"), ["index.html", ...suffixes.map((suffix) => name + suffix)]);
  assert.equal(work.read(`out/${name}.txt`), `${HINDI}\n\f`);
  const { fonts, changes } = work.report(name);
  assert.ok(changes.some((change) => change.to === "ज्ञ" && change.from === null));
  for (const path of [
    `maps/look/${fonts[0].id}.html`,
    `build/glyphs/${fonts[0].id}.png`,
    `build/fonts/${fonts[0].id}.ttf`,
  ])
    assert.ok(work.has(path), path);
  for (const [path, content] of Object.entries(work.snapshot())) assert.ok(!content.includes(work.folder), path);
});

test("with nothing to do, make starts no Node", () => {
  const bin = scratch();
  const work = new Work({ "input/a.pdf": ENGLISH });
  const spy = new Work({ node: `#!/bin/sh\necho started >&2\nexec "${process.execPath}" "$@"\n` }, bin);
  chmodSync(spy.path("node"), 0o755);
  const started = (...args) => work.make(`PATH=${bin}:${process.env.PATH}`, ...args).stderr.includes("started");
  assert.deepEqual(
    [started("text"), started("text"), started("pdf"), started("text", "pdf"), started(), started("xml")],
    [true, false, true, false, true, false],
  );
  work.remove("out/a.txt");
  assert.deepEqual(
    [started(), work.has("out/a.txt"), started(), started("KEEP_FURNITURE=1")],
    [true, true, false, true],
  );
});

test("a manual map redoes only the documents that draw its glyphs, and gathers nothing", () => {
  const work = new Work({ "input/a.pdf": MUTE, "input/b.pdf": MUTE_TOO, "input/c.pdf": ENGLISH });
  assert.match(work.make("text").stdout, /1 ok, 2 doubtful.*5 glyphs unknown/s);
  assert.deepEqual(work.report("b").doubtful_words, { "\uFFFD\uFFFD": 1 });
  const { font, key } = firstGlyph(work, "a");
  const touched = ["out/a.report.json", "out/a.txt", "out/b.report.json", "out/b.txt"];
  for (const letter of ["क", "ख"]) {
    work.write(`maps/manual/${font}.toml`, `${key} = "${letter}"`);
    utimesSync(work.path(`maps/manual/${font}.toml`), 1, 1);
    assert.deepEqual(work.rewrittenBy("text"), touched);
    assert.equal(work.read("out/b.txt"), `${letter}\uFFFD\n\f`);
  }
  assert.deepEqual(work.snapshot(), work.clean("text"));
  work.remove(`maps/manual/${font}.toml`);
  assert.deepEqual(work.rewrittenBy("text"), touched);
  assert.deepEqual(work.snapshot(), work.clean("text"));
});

test("what one document knows of an outline reaches the others, while it is there", () => {
  const work = new Work({ "input/mute.pdf": MUTE_TOO, "input/teacher.pdf": TEACHER });
  work.make("text");
  assert.equal(work.read("out/mute.txt"), "कर\n\f");
  work.remove("input/teacher.pdf");
  work.make("text");
  assert.deepEqual(work.snapshot(), work.clean("text"));
  assert.equal(work.read("out/mute.txt"), "\uFFFD\uFFFD\n\f");
});

test("a source text also names the same outlines in another document", () => {
  const text = "the first mark of the river is near the park where we rest";
  const work = new Work({
    "input/pupil.pdf": scribbled("co1n"),
    "input/teacher.pdf": scribbled(text.replaceAll("r", "1")),
    "input/teacher.xml": `<t>${text}</t>`,
  });
  work.make("text");
  assert.equal(work.read("out/pupil.txt"), "corn\n\f");
  work.remove("input/teacher.pdf");
  work.make("text");
  assert.equal(work.read("out/pupil.txt"), "co\uFFFDn\n\f");
});

test("the valid maps alone give the same text, and doubts stay doubts", () => {
  const work = new Work({
    "input/a.pdf": typeset({ lines: ["कम कमल"], toUnicode: "none", stripped: true }),
    "helper_fonts/font.woff": testFont("Devanagari"),
  });
  work.make("text");
  assert.equal(work.report("a").fonts[0].original, "font.woff");
  cpSync(work.path("maps/valid"), work.path("maps/manual"), { recursive: true });
  work.remove("helper_fonts/font.woff");
  work.make("text");
  assert.equal(work.read("out/a.txt"), "कम कमल\n\f");
  const blind = new Work({ "input/a.pdf": MUTE });
  blind.make("text");
  cpSync(blind.path("maps/look"), blind.path("maps/manual"), { recursive: true });
  blind.make("text");
  assert.equal(blind.report("a").status, "doubtful");
});

test("bad inputs fail alone, on every run, and leave nothing stale", () => {
  const locked = new mupdf.PDFDocument(ENGLISH)
    .saveToBuffer("encrypt=aes-128,user-password=open sesame,owner-password=x")
    .asUint8Array()
    .slice();
  const work = new Work({ "input/good.pdf": ENGLISH, "input/was.pdf": ENGLISH });
  work.make("text", "pdf");
  const bad = {
    "was.pdf": "",
    "cut.pdf": BROKEN.subarray(0, 2000),
    "page.pdf": "<html>",
    "locked.pdf": locked,
    "twin.pdf": ENGLISH,
    "twin.PDF": ENGLISH,
  };
  for (const [name, data] of Object.entries(bad)) work.write(`input/${name}`, data);
  for (const _ of [1, 2]) {
    const { status, stdout, stderr } = work.attempt("text", "pdf");
    assert.notEqual(status, 0);
    assert.match(stdout, /1 ok, 0 doubtful, 0 partial, 6 failed/);
    for (const pattern of [
      /was.pdf: .*empty/,
      /cut.pdf: .*truncated/,
      /page.pdf: .*not a PDF/,
      /locked.pdf: .*password/,
      /twin.PDF and input\/twin.pdf/,
    ])
      assert.match(stderr, pattern);
    assert.doesNotMatch(stderr, /\n\s+at /);
  }
  assert.deepEqual(
    work.list("out").filter((name) => !name.endsWith(".report.json")),
    ["good.fixed.pdf", "good.txt"],
  );
  assert.equal(work.report("was").status, "failed");
  for (const name of Object.keys(bad)) if (name !== "locked.pdf") work.remove(`input/${name}`);
  work.write("passwords.txt", "\uFEFFother\r\n\r\nopen sesame\r\n");
  work.make("text", "PASSWORD_FILE=passwords.txt");
  assert.deepEqual(work.list("out"), [
    "good.fixed.pdf",
    "good.report.json",
    "good.txt",
    "locked.report.json",
    "locked.txt",
  ]);
});

test("a bad manual map fails only the documents that use it", () => {
  const work = new Work({ "input/a.pdf": MUTE, "input/b.pdf": ENGLISH, "maps/manual/Other-12345678.toml": "" });
  assert.match(work.make("text").stdout, /Other-12345678.toml matches no font/);
  work.write(`maps/manual/${firstGlyph(work, "a").font}.toml`, '\nFFF0 = "क"\n');
  const { status, stderr } = work.attempt("text");
  assert.notEqual(status, 0);
  assert.match(stderr, /maps\/manual\/\S+toml:2: entry FFF0: the font draws no such code/);
  assert.deepEqual([work.has("out/a.txt"), work.has("out/b.txt")], [false, true]);
});

test("a scan is reported, not taken for an empty page", () => {
  const work = new Work({ "input/scan.pdf": scanOf([printed(TEXTS.Latin)]) });
  assert.match(work.make("text").stdout, /1 partial/);
  assert.equal(work.report("scan").unread_pages[0].page, 1);
});

test("a moved directory stays up to date, and clean leaves the user's files", () => {
  const work = new Work({ "input/a.pdf": BROKEN, "maps/manual/keep.toml": "", "store/data": "x" });
  work.make("text");
  const moved = join(scratch(), "moved");
  renameSync(work.folder, moved);
  work.folder = moved;
  assert.deepEqual(work.rewrittenBy("text"), []);
  assert.match(work.make("help").stdout, /FONT_PATH/);
  assert.match(work.make("doctor").stdout, /Tesseract/);
  work.make("clean");
  assert.deepEqual(work.list("."), ["Makefile", "input/a.pdf", "maps/manual/keep.toml", "store/data"]);
});
