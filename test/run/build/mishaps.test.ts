import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { constants, openSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as mupdf from "mupdf";
import { writeAtomic } from "../../../scripts/lib/base/files.ts";
import { mendOptions } from "../../../scripts/lib/run/cli/mend-flags.ts";
import { at, onePage } from "../../support/pdf.ts";
import { scratch } from "../../support/programs.ts";
import { Work } from "../../support/work.ts";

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
