import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import * as mupdf from "mupdf";
import { readSpecialists } from "../../scripts/lib/write/records/formula-program.ts";
import { stream } from "../support/pdf.ts";
import { needs, scratch } from "../support/programs.ts";
import { extract, glyphmend, lines, PROSE, parseLines, pdfOf, put, rule, saved } from "../write/records/support.ts";

/** A PDF that shows the top `height` points of `content` as a picture, among any text of its own. */
function scanned(content, { height = 800, own = "", page = "" } = {}) {
  const pixmap = new mupdf.PDFDocument(pdfOf(content))
    .loadPage(0)
    .toPixmap([2, 0, 0, 2, 0, 0], mupdf.ColorSpace.DeviceGray);
  const pixels = deflateSync(pixmap.getPixels().slice(0, 1200 * 2 * height));
  const image = stream(
    pixels,
    `/Subtype/Image/Width 1200/Height ${2 * height}/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/FlateDecode`,
  );
  return pdfOf(`q 600 0 0 ${height} 0 ${800 - height} cm /I Do Q ${own}`, {
    objects: [image],
    resources: "/XObject<</I 3 0 R>>",
    page,
  });
}

function attempts({ records }) {
  return records.filter((record) => record.record_type === "specialist_attempt");
}

function program(source) {
  const path = `${scratch()}/program`;
  writeFileSync(path, `#!${process.execPath}\n${source}`, { mode: 0o755 });
  return path;
}

const SCAN = scanned(lines(72, 700, PROSE, "F", 14));
const QUICK = { dpi: 150, languages: ["eng"] };

test("a scan is read whichever way up it lies, with its boxes in user space", needs("tesseract"), async () => {
  for (const angle of [0, 90, 180, 270]) {
    const page = `/Rotate ${angle}`;
    const document = await extract(scanned(lines(72, 700, PROSE, "F", 14), { page }), { ocr: true, scans: QUICK });
    assert.equal(document.sourceText, PROSE.join(" "));
    const [{ source, bbox }] = document.spans;
    assert.ok(source === "fresh_ocr" && Math.abs(bbox.x0 - 72) < 3 && Math.abs(bbox.y1 - 710) < 3);
    assert.equal(document.pageOutcomes[0].status, "recovered");
    assert.deepEqual(
      attempts(document)
        .filter((attempt) => attempt.selected)
        .map((attempt) => attempt.config.angle),
      [angle],
    );
  }
});

test("a table in a picture among text is read as a table, and reaches the plain text", needs("tesseract"), async () => {
  const rows = [
    ["Crop", "Acres", "Tons"],
    ["Barley", "120", "35"],
    ["Wheat", "85", "12"],
  ];
  const cells = rows.flatMap((row, y) => row.map((text, x) => put(110 + 130 * x, 760 - 30 * y, text, "F", 14)));
  const rules = [0, 1, 2, 3].map(
    (at) => rule(100, 780 - 30 * at, 490, 780 - 30 * at) + rule(100 + 130 * at, 780, 100 + 130 * at, 690),
  );
  const bytes = scanned([...cells, ...rules].join(""), { height: 130, own: lines(72, 600, PROSE) });
  const { tables, blocks } = await extract(bytes, { ocr: true });
  assert.deepEqual(
    tables[0].rows.map((row) => row.cells.map((cell) => cell.text)),
    rows,
  );
  assert.deepEqual(
    blocks.map((block) => block.provenance.source_kind),
    ["fresh_ocr", "native"],
  );
  assert.match(glyphmend("extract", saved(bytes)).stdout, /Barley 120 35\n/);
});

test("an emblem is not sent to OCR, whether it is seen as stored or rendered", async () => {
  const emblem = "100 690 m 300 690 l 200 790 l f 350 700 80 80 re f";
  const lettering = "40 700 m 50 720 l 60 700 l f ";
  for (const own of ["", lettering]) {
    const document = await extract(scanned(emblem, { height: 130, own: own + lines(72, 600, PROSE) }), { ocr: true });
    assert.deepEqual(
      attempts(document).map((attempt) => attempt.attempt_status),
      ["not_invoked"],
    );
  }
});

test("without OCR a scan is reported as unread, never as empty", async () => {
  const document = await extract(SCAN);
  assert.deepEqual(
    [document.pageOutcomes[0].status, attempts(document)[0].attempt_status, document.manifest.has_specialist_failures],
    ["recovery_required", "not_invoked", false],
  );
  const { stdout, stderr, status } = glyphmend("extract", "-m", "--no-ocr", saved(SCAN));
  assert.equal(status, 0);
  for (const text of [stdout, stderr]) assert.match(text, /page 1: the page is a picture, and OCR is off/);
});

test("a page whose text is outlines is routed to OCR too", async () => {
  const letters = Array.from(
    { length: 200 },
    (_, at) => `q 1 0 0 1 ${50 + 10 * (at % 40)} ${700 - 15 * Math.floor(at / 40)} cm 0 0 m 4 9 l 8 0 l f Q`,
  );
  const { records } = await extract(pdfOf(letters.join("\n")));
  assert.deepEqual(records.find((record) => record.route).reasons, ["unexplained_vector"]);
});

test("OCR that is missing, crashes or hangs is recorded, and fails the run unless that is allowed", async () => {
  const cases = {
    unavailable: `${scratch()}/none`,
    failed: program("process.exit(3)"),
    timeout: program("setTimeout(() => {}, 1e5)"),
  };
  for (const [status, executable] of Object.entries(cases)) {
    const options = { ocr: true, scans: { ...QUICK, executable, seconds: status === "timeout" ? 0.2 : 60 } };
    await assert.rejects(extract(SCAN, options), /page 1: Tesseract/);
    const document = await extract(SCAN, { ...options, allowPartial: true });
    assert.deepEqual(
      [attempts(document).map((attempt) => attempt.attempt_status), document.pageOutcomes[0].status],
      [[status], "recovery_failed"],
    );
  }
  const [strict, lenient] = [[], ["--allow-partial"]].map((more) =>
    glyphmend("extract-adaptive", saved(SCAN), "--ocr-executable", cases.unavailable, ...more),
  );
  assert.deepEqual([strict.status, lenient.status, strict.stdout], [1, 0, lenient.stdout]);
  assert.equal(parseLines(strict.stdout)[0].has_specialist_failures, true);
});

test("the formula program gets a picture, and its answer replaces the block's text", async () => {
  const bytes = pdfOf(lines(72, 700, PROSE) + put(200, 600, "E = m c 2"));
  const answering = (change) =>
    program(`const fs = require("fs"), { request_id, crop_image_path } = JSON.parse(fs.readFileSync(0));
      const text = fs.readFileSync(crop_image_path, "latin1").slice(1, 4);
      console.log(JSON.stringify({ request_id, status: "completed", formulas: [{ text, confidence: 0.8 }], ...${change} }));`);
  const good = await extract(bytes, { formula: { executable: answering("{}") } });
  const { text, provenance, source_map } = good.blocks[1];
  assert.deepEqual(
    [text, provenance.source_kind, source_map[0].source_span_id],
    ["PNG", "formula", good.spans.at(-1).span_id],
  );
  assert.doesNotMatch(JSON.stringify(good.records), /crop\.png/);
  const failing = {
    invalid_output: { executable: answering('{ request_id: "other" }') },
    failed: { executable: program("process.exit(1)") },
    timeout: { executable: program("setTimeout(() => {}, 1e5)"), timeout_ms: 100 },
    unavailable: { executable: `${scratch()}/none` },
  };
  for (const [status, formula] of Object.entries(failing)) {
    const document = await extract(bytes, { formula, allowPartial: true });
    assert.deepEqual([attempts(document)[0].attempt_status, document.blocks[1].text], [status, "E = m c 2"]);
  }
});

test("a specialist configuration is read as editors save it, and refused with the cause", () => {
  const read = (text) => readSpecialists(saved(text, "specialists.json"));
  assert.equal(
    read('\uFEFF{"formula":\r\n{"enabled": true, "executable": "x"}, "ocr": {"enabled": false}}').formula.executable,
    "x",
  );
  assert.throws(() => read('{"formula": {"enabled": true}}'), /formula.executable must/);
  assert.throws(() => read('{"formula": {"enabled": true, "executable": "x", "crop_dpi": 1}}'), /from 72 to 600/);
  assert.throws(() => read("null"), /no specialist configuration/);
});
