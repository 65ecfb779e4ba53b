import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { constants, mkdirSync, openSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as mupdf from "mupdf";
import { writeAtomic } from "../../../scripts/lib/base/files.ts";
import { mendOptions } from "../../../scripts/lib/run/cli/mend-flags.ts";
import { at, onePage } from "../../support/pdf.ts";
import { scratch } from "../../support/programs.ts";
import { typeset } from "../../support/typeset.ts";
import { COMMAND, Work } from "../../support/work.ts";

test("a Makefile may have CRLF and a comment after a setting", () => {
  const locked = new mupdf.PDFDocument(onePage(at(9, 9, "open"))).saveToBuffer("encrypt=aes-128,user-password=a");
  const work = new Work({ "input/a.pdf": locked.asUint8Array(), "keys.txt": "a" });
  work.write("Makefile", `PASSWORD_FILE = keys.txt  # mine\n${work.read("Makefile")}`.replaceAll("\n", "\r\n"));
  work.make("text");
  assert.equal(work.read("out/a.txt"), "open\n\f");
  work.write("keys.txt", "b");
  assert.match(work.attempt("text").stderr, /no password given opens it/);
});

test("a font folder may start at the home folder", async () => {
  assert.deepEqual((await mendOptions({ "font-path": "~/fonts: a~b" })).fontPath, [`${homedir()}/fonts`, "a~b"]);
});

test("a link that leads back to itself fails alone", () => {
  const work = new Work({ "input/a.pdf": onePage(at(9, 9, "read")) });
  symlinkSync("b.pdf", work.path("input/b.pdf"));
  assert.match(work.attempt("text").stderr, /input\/b.pdf: this link leads back to itself/);
  assert.equal(work.read("out/a.txt"), "read\n\f");
});

test("an output that is a pipe is written to, and stays a pipe", () => {
  const pipe = join(scratch(), "pipe");
  execFileSync("mkfifo", [pipe]);
  const reader = openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK);
  writeAtomic(pipe, "through");
  assert.equal(readFileSync(reader, "utf8"), "through");
  assert.ok(statSync(pipe).isFIFO());
});

test("hundreds of damaged PDFs do not spoil the one after them", () => {
  const sound = onePage(at(9, 9, "read"))
    .toString("latin1")
    .replace("startxref", "startxref 1");
  const damaged = Array.from({ length: 300 }, (_, count) => [`input/${count}.pdf`, sound.replace("/Count", "[Count")]);
  const work = new Work({ ...Object.fromEntries(damaged), "input/z.pdf": sound });
  assert.match(work.attempt("text", "JOBS=1").stdout, /1 ok, 0 doubtful, 0 partial, 300 failed/);
});

test("once build/ is lost, the outputs of what is gone still go, and the user's own files stay", () => {
  const [kept, gone] = ["kept", "gone"].map((word) => typeset({ pages: [[word]] }));
  const work = new Work({
    "input/a.pdf": kept,
    "input/a.xml": "<p>kept</p>",
    "input/old/b.pdf": gone,
    "input/c.html": "<p>A page.",
    "input/d.pdf": kept,
  });
  work.make();
  for (const path of ["build", "input/a.xml", "input/old", "input/c.html"]) work.remove(path);
  work.write("input/d.pdf", "no PDF");
  const own = ["out/notes.txt", "out/notes.report.json", "out/crawl.nq"];
  for (const path of own) work.write(path, "{}");
  work.attempt();
  for (const path of own) work.remove(path);
  assert.deepEqual(work.snapshot(), work.clean());
});

test("make names the files that it passed over or cannot name, and why", () => {
  const pdf = onePage(at(9, 9, "read"));
  const names = ["a.pdf", "b.docx", "c.xml", ".d.pdf", ".DS_Store", `${"e".repeat(250)}.pdf`];
  const work = new Work(Object.fromEntries(names.map((name) => [`input/${name}`, pdf])));
  writeFileSync(Buffer.from(work.path("input/caf\xe9.pdf"), "latin1"), pdf);
  mkdirSync(Buffer.from(work.path("input/\xe9t\xe9"), "latin1"));
  const { stdout, stderr } = work.attempt("text");
  assert.deepEqual(stdout.match(/^.*passed over: \w+ \w+ \w+/gm), [
    "input/.d.pdf: passed over: its name starts",
    "input/\ufffdt\ufffd: passed over: its name is",
    "input/b.docx: passed over: it is no",
    "input/c.xml: passed over: no PDF beside",
  ]);
  assert.match(stderr, /caf\ufffd\.pdf: its name is not UTF-8/);
  assert.match(stderr, /e\.pdf: a file's name would be too long/);
  assert.doesNotMatch(stderr, /ENAMETOOLONG/);
  assert.equal(work.read("out/a.txt"), "read\n\f");
});

test("a bad setting is named", () => {
  const work = new Work();
  const settings =
    "JOBS=0 KEEP_FURNITURE=maybe CHUNK_SIZE=1k CHUNK_OVERLAP=-1 PASSWORD_FILE=none FONT_PATH=none ocr=off";
  for (const setting of settings.split(" "))
    assert.ok(work.attempt(setting).stderr.includes(setting.split("=")[0]), setting);
  assert.equal(work.make("JOBS=1").stderr, "");
  assert.match(work.attempt("slurm", "JOBS=x").stderr, /^JOBS is "x"/);
});

test("a full disk is told in words, and not as a fault of the input", () => {
  const work = new Work({ "a.pdf": onePage(at(9, 9, "read")) });
  const { stderr } = spawnSync(process.execPath, [COMMAND, "extract", work.path("a.pdf"), "-o", "/dev/full"]);
  assert.match(String(stderr), /^glyphmend: the disk is full/);
});
