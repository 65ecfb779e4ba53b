import assert from "node:assert/strict";
import { test } from "node:test";
import {
  extractPdfDocument,
  extractText,
  fixPdf,
  InputError,
  serialiseRdf,
} from "../../scripts/lib/run/library/index.ts";
import { typeset } from "../support/typeset.ts";

const PDF = typeset({ pages: [["one"], ["two"], ["three"]] });
const QUICK = { fontPath: [], ocr: false };

test("pages are read once each and in order, however they are listed", async () => {
  assert.equal((await extractText(PDF, { ...QUICK, pages: [2, 0, 2] })).text, "one\n\fthree\n\f");
});

test("a wrong argument is refused with its cause", async () => {
  const refusal = (pattern) => (error) => error instanceof InputError && pattern.test(error.message);
  for (const call of [extractText, extractPdfDocument])
    for (const page of [3, -1, 0.5]) await assert.rejects(call(PDF, { pages: [page] }), refusal(/no page index/));
  for (const call of [extractText, extractPdfDocument, fixPdf]) {
    await assert.rejects(call(PDF, { maps: "no such maps" }), refusal(/no such maps: no such folder/));
    await assert.rejects(call("book.pdf"), /must be given as bytes/);
  }
  await assert.rejects(serialiseRdf([], "yaml"), refusal(/"yaml" is no RDF format/));
});
