import assert from "node:assert/strict";
import { homedir } from "node:os";
import { test } from "node:test";
import * as mupdf from "mupdf";
import { mendOptions } from "../../scripts/lib/mend/flags.ts";
import { at, onePage } from "../support/pdf.ts";
import { Work } from "../support/work.ts";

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
