import assert from "node:assert/strict";
import { test } from "node:test";
import * as mupdf from "mupdf";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { at, onePage, stream, textOf } from "../../support/pdf.ts";

const HELLO = at(50, 700, "Hello world");

/** The file and an update to it, with a pointer that leads to no table. */
function withoutTable(pdf: Uint8Array, update = "") {
  return Buffer.concat([pdf, Buffer.from(`\n${update}\nstartxref\n3\n%%EOF\n`, "latin1")]);
}

function compressed(pdf: Uint8Array) {
  return new mupdf.PDFDocument(pdf).saveToBuffer("objstms,compress").asUint8Array().slice();
}

test("a damaged table is rebuilt past a malformed object", async () => {
  for (const malformed of ["<</A 1 2 3>>", "<</A[1 2>>", "(never closed", "<</A<</B", "<4x", "[".repeat(2000)]) {
    const pdf = withoutTable(onePage(HELLO, { objects: [malformed] }));
    assert.equal(await textOf(pdf), "Hello world\n\f", malformed);
    assert.equal((await openPdf(pdf)).repaired, true);
  }
});

test("what looks like an object within a stream or a string is none", async () => {
  const decoy = "3 0 obj\n<</Type/Page>>\nendobj";
  const objects = [stream(decoy), `<</Length 6 0 R>>stream\n${decoy}\nendstream`, decoy.length, `(${decoy})`];
  assert.equal(await textOf(withoutTable(onePage(HELLO, { objects }))), "Hello world\n\f");
});

test("an update replaces an object of an object stream, for mupdf too", async () => {
  const update = `3 0 obj\n<</Type/Page/Parent 2 0 R/MediaBox[0 0 7 9]>>\nendobj`;
  const sound = compressed(onePage(HELLO));
  assert.equal(await textOf(withoutTable(sound)), "Hello world\n\f");
  const { file, pages } = await openPdf(withoutTable(sound, update));
  const theirs = new mupdf.PDFDocument(file.bytes);
  assert.deepEqual([pages[0].width, theirs.loadPage(0).getBounds()[2], theirs.wasRepaired()], [7, 7, false]);
});

test("an encrypted file's table is rebuilt too", async () => {
  const document = new mupdf.PDFDocument(onePage(HELLO, { objects: ["[/Damage]"] }));
  for (const options of ["aes-256", "rc4-128", "aes-128,objstms"]) {
    const locked = Buffer.from(document.saveToBuffer(`user-password=key,encrypt=${options}`).asUint8Array());
    const pdf = withoutTable(Buffer.from(locked.toString("latin1").replace("[/Damage", "(/Damage"), "latin1"));
    assert.equal(await textOf(pdf, { passwords: ["key"] }), "Hello world\n\f", options);
  }
});

test("a catalog that no trailer names is found", async () => {
  const pdf = Buffer.from(onePage(HELLO).toString("latin1").replace("/Root", "/Toor"), "latin1");
  assert.equal(await textOf(pdf), "Hello world\n\f");
});
