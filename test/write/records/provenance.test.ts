import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import * as fc from "fast-check";
import * as mupdf from "mupdf";
import { transformBox } from "../../../scripts/lib/base/geometry/box.ts";
import { locateSourceRange, projectPromptText } from "../../../scripts/lib/run/library/records.ts";
import { typeset } from "../../support/typeset.ts";
import { extract, lines, pdfOf } from "./support.ts";

const WORDS = [
  ["किताब", "धर्म", "कीर्ति", "स्थिति", "और"],
  ["கொடு", "தேன்", "தமிழ்"],
  ["שלום", "עולם", "ספר"],
  ["office", "naïve", "rain-", "bow"],
];

function strictSlice(text, start, end) {
  return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.from(text).subarray(start, end));
}

function assertMapped(record, text, key, sources) {
  assert.equal(record.text_view.text_sha256, createHash("sha256").update(text).digest("hex"));
  let at = 0;
  for (const run of record.source_map) {
    assert.equal(run.text_start_byte, at);
    at = run.text_end_byte;
    const own = strictSlice(text, run.text_start_byte, at);
    if (run[key] === null) assert.match(own, /^\s+$/);
    else assert.equal(own, strictSlice(sources.get(run[key]).text, run.source_start_byte, run.source_end_byte));
  }
  assert.equal(at, Buffer.byteLength(text));
}

function holds(outer, inner, slack = 0.011) {
  return (
    inner.x0 >= outer.x0 - slack &&
    inner.y0 >= outer.y0 - slack &&
    inner.x1 <= outer.x1 + slack &&
    inner.y1 <= outer.y1 + slack
  );
}

/** The page turned and cropped, and where mupdf then shows each glyph's origin. */
function reframed(bytes, rotate, left, bottom) {
  const pdf = new mupdf.PDFDocument(bytes);
  pdf.findPage(0).put("Rotate", rotate);
  pdf.findPage(0).put("CropBox", [left, bottom, 590, 835]);
  const changed = pdf.saveToBuffer("").asUint8Array().slice();
  const origins = [];
  const fillText = (text, ctm) =>
    text.walk({
      showGlyph(font, matrix, glyph, unicode) {
        const [, , , , x, y] = mupdf.Matrix.concat(matrix, ctm);
        if (unicode !== 32 && font.advanceGlyph(glyph) > 0) origins.push({ x0: x, y0: y, x1: x, y1: y });
      },
    });
  new mupdf.PDFDocument(changed).loadPage(0).run(new mupdf.Device({ fillText }), mupdf.Matrix.identity);
  return { changed, origins };
}

test("a quote leads from chunk to block to span to the boxes where another reader draws its glyphs", async () => {
  const text = fc
    .constantFrom(...WORDS)
    .chain((words) =>
      fc.array(fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 4 }),
    );
  const frame = fc.tuple(
    fc.constantFrom(0, 90, 180, 270),
    fc.integer({ min: 0, max: 40 }),
    fc.integer({ min: 0, max: 300 }),
  );
  const property = fc.property(text, frame, async (rows, [rotate, left, bottom]) => {
    const typed = rows.map((row) => row.join(" "));
    const { changed, origins } = reframed(typeset({ lines: typed }), rotate, left, bottom);
    const { spans, blocks, chunks, records } = await extract(changed, { includeGlyphGeometry: true });
    assert.equal(spans.map((span) => span.text).join(" "), typed.join(" "));
    const [spanOf, blockOf] = [
      new Map(spans.map((span) => [span.span_id, span])),
      new Map(blocks.map((block) => [block.block_id, block])),
    ];
    for (const chunk of chunks) assertMapped(chunk, chunk.content, "source_block_id", blockOf);
    for (const block of blocks) assertMapped(block, block.text, "source_span_id", spanOf);
    assert.deepEqual(
      chunks.flatMap((chunk) => chunk.source_span_ids),
      [...spanOf.keys()],
    );
    const { display } = records.find((record) => record.page_geometry).page_geometry;
    const shown = spans.flatMap((span) => {
      assert.ok(holds(blockOf.get(span.reconciled_block_id).bbox, span.bbox));
      const parts = span.glyph_geometry.map((glyph) =>
        strictSlice(span.text, glyph.text_start_byte, glyph.text_end_byte),
      );
      assert.equal(parts.join(""), span.text.replaceAll(" ", ""));
      for (const glyph of span.glyph_geometry) assert.ok(holds(span.bbox, glyph.bbox));
      return span.glyph_geometry.map((glyph) => transformBox(display.pdf_to_display, glyph.bbox));
    });
    assert.ok(origins.length > 0);
    for (const origin of origins) assert.ok(shown.some((box) => holds(box, origin, 0.05)));
  });
  await fc.assert(property, { seed: 6, numRuns: 24 });
});

test("a reordered syllable is one group, and a plain letter has a quad", async () => {
  const { spans } = await extract(typeset({ lines: ["किताब"] }), { includeGlyphGeometry: true });
  const [first] = spans[0].glyph_geometry;
  assert.deepEqual([first.text_end_byte, first.precision, first.quad], [6, "replacement_group", null]);
  const { quad, bbox } = spans[0].glyph_geometry.at(-1);
  assert.deepEqual(
    [quad[0], quad[2]],
    [
      [bbox.x0, bbox.y0],
      [bbox.x1, bbox.y1],
    ],
  );
});

test("UTF-16 ranges lead to spans, across a mended hyphen and an astral letter", async () => {
  const astral = "/Span<</ActualText<FEFFD835DC00>>>BDC BT /F 10 Tf 72 700 Td (A) Tj ET EMC\n";
  const document = await extract(pdfOf(astral + lines(72, 600, ["an exam-", "ple here"])));
  assert.equal(document.sourceText, "𝐀\n\nan example here");
  const start = document.sourceText.indexOf("example");
  const { segments } = locateSourceRange(document, start, start + 7, document);
  const quoted = segments.map(({ sourceSpanId, sourceStart, sourceEnd }) =>
    document.spans.find((span) => span.span_id === sourceSpanId).text.slice(sourceStart, sourceEnd),
  );
  assert.deepEqual(quoted, ["exam", "ple"]);
  assert.throws(() => locateSourceRange(document, 1, 3), RangeError);
  assert.throws(() => locateSourceRange(document, 0, 2, { sourceTextSha256: "0" }), /another text/);
  assert.deepEqual([projectPromptText(document, 1).text, projectPromptText(document, 2).text], ["", "𝐀"]);
  assert.equal(projectPromptText(document, 99).truncated, false);
});
