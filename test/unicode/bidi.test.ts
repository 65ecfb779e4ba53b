import assert from "node:assert/strict";
import { test } from "node:test";
import bidiFactory from "bidi-js";
import * as fc from "fast-check";
import { directionBalance, logicalOrder } from "../../scripts/lib/unicode/bidi.ts";

const bidi = bidiFactory();

/** The line from left to right, as the reference implementation draws it. */
function drawn(line: string, rightToLeft: boolean): string {
  return bidi.getReorderedString(line, bidi.getEmbeddingLevels(line, rightToLeft ? "rtl" : "ltr"));
}

function read(visual: string, rightToLeft: boolean): string {
  return logicalOrder([...visual], rightToLeft)
    .map(({ text }) => text)
    .join("");
}

const INSERTS = [
  "PDF",
  "Open Source",
  "Top 10",
  "f(x)",
  "(API)",
  "2024",
  "3.14",
  "1,000",
  "10:30",
  "50%",
  "1990-2000",
  "٢٠٢٤",
];

test("undoes the bidirectional algorithm on right-to-left lines", async () => {
  for (const letters of ["אבגדה", "ابتجد"]) {
    const word = fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 4 });
    const phrase = fc
      .tuple(
        word,
        fc.constantFrom("_", "(_)", "«_»", "[_]"),
        fc.option(fc.constantFrom(...INSERTS)),
        fc.constantFrom("", ",", ".", ":"),
      )
      .map(([text, frame, insert, stop]) => [frame.replace("_", text), insert].filter(Boolean).join(" ") + stop);
    const property = fc.property(fc.array(phrase, { minLength: 1, maxLength: 5 }), (phrases) => {
      const line = phrases.join(" ");
      assert.equal(read(drawn(line, true), true), line);
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  }
});

test("finds right-to-left words in a left-to-right line", () => {
  for (const line of ["he said שלום עולם, and left", "see (אב גד) 12", "page אב 12 גד end"]) {
    assert.equal(drawn(read(drawn(line, false), false), false), drawn(line, false));
    assert.ok(read(drawn(line, false), false).includes(line.match(/[א-ת]+/)[0]));
  }
});

test("brackets that the PDF names as typed are not mirrored again", () => {
  assert.equal(read("והד )גב( א", true), "א (בג) דהו");
  assert.equal(read("והד (גב) א", true), "א (בג) דהו");
});

test("a comma that hugs a Latin word's left was typed after it", () => {
  assert.equal(read("בא two ,one דג", true), "גד one, two אב");
});

test("the balance counts letters only", () => {
  assert.equal(directionBalance("שלום ab 123"), 2);
});
