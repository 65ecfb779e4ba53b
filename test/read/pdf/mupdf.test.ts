import assert from "node:assert/strict";
import { test } from "node:test";
import { loadMupdf, openInMupdf } from "../../../scripts/lib/read/pdf/mupdf.ts";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { Renderer } from "../../../scripts/lib/scans/render.ts";
import { assemble, at, onePage, stream, textOf } from "../../support/pdf.ts";

const HELLO = onePage(at(50, 700, "Hello world"), { objects: ["<</Unused[1 2 3]>>"] });

async function encrypted(password: string) {
  const document = new (await loadMupdf()).PDFDocument(HELLO);
  const options = `encrypt=aes-256,user-password=${password},owner-password=owner`;
  return Buffer.from(document.saveToBuffer(options).asUint8Array());
}

function edited(pdf: Buffer, from: string | RegExp, to: string) {
  const source = pdf.toString("latin1");
  assert.notEqual(source.replace(from, to), source);
  return Buffer.from(source.replace(from, to), "latin1");
}

test("mupdf still works after a thousand errors", async () => {
  const locked = await encrypted("key");
  const { document } = await openInMupdf(HELLO, []);
  for (let count = 0; count < 1000; count++) {
    await assert.rejects(openPdf(Buffer.from("%PDF-1.7\n")), /damaged beyond repair/);
    assert.throws(() => document.loadPage(5), /invalid page number/);
    assert.throws(() => document.getTrailer().readStream(), /not a stream/);
  }
  assert.equal(await textOf(locked, { passwords: ["key"] }), "Hello world\n\f");
});

test("a malformed object that nothing needs does not stop decryption", async () => {
  const pdf = edited(await encrypted("key"), "/Unused", "[Unused");
  assert.equal(await textOf(pdf, { passwords: ["key"] }), "Hello world\n\f");
});

test("a password opens an AES-256 file however its accents are composed", async () => {
  assert.equal((await openPdf(await encrypted("p\u00E4"), ["pa\u0308"])).encryption.password, "p\u00E4");
});

test("encryption for a certificate is not called damage", async () => {
  const pdf = edited(await encrypted("key"), "/Standard", "/PubSec  ");
  await assert.rejects(openPdf(pdf, ["key"]), /encrypted in a way that no password opens/);
});

test("a page is rendered though the page tree counts too few", async () => {
  const pdf = await openPdf(
    assemble([
      "<</Type/Catalog/Pages 2 0 R>>",
      "<</Type/Pages/Count 1/Kids[3 0 R 4 0 R]/MediaBox[0 0 2 1]>>",
      "<</Type/Page/Parent 2 0 R>>",
      "<</Type/Page/Parent 2 0 R/Contents 5 0 R>>",
      stream("0 0 1 1 re f"),
    ]),
  );
  const { bitmap } = await new Renderer(pdf).crop(1, { x0: 0, y0: 0, x1: 2, y1: 1 }, 72);
  assert.deepEqual([...bitmap.pixels], [0, 255]);
});
