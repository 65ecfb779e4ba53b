import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import * as mupdf from "mupdf";
import { LimitError } from "../../../scripts/lib/base/errors.ts";
import { locateSourceRange, streamPdfDocument } from "../../../scripts/lib/run/library/records.ts";
import { deflated, onePage, stream } from "../../support/pdf.ts";
import { extract, isValid, lines, OFFLINE, PROSE, pdfOf, put, validated } from "./support.ts";

const THREE = pdfOf(Array(3).fill(lines(72, 500, PROSE)));

async function streamed(bytes, options = {}) {
  const events = [];
  for await (const event of streamPdfDocument(bytes, { ...OFFLINE, ...options }))
    events.push(JSON.parse(JSON.stringify(event)));
  return events;
}

test("the schema refuses a wrong, a missing and an unknown field", async () => {
  const [span] = (await extract(THREE)).spans;
  for (const change of [{ bbox: [0, 0, 1, 1] }, { text: undefined }, { extra: 1 }, { record_type: "other" }])
    assert.equal(isValid(JSON.parse(JSON.stringify({ ...span, ...change }))), false);
});

test("the manifest hashes each family's lines over all pages", async () => {
  const { manifest, records } = await extract(THREE);
  for (const { record_type, sha256 } of manifest.output_artifacts) {
    const own = records.filter((record) => record.record_type === record_type);
    const text = own.map((record) => `${JSON.stringify(record)}\n`).join("");
    assert.equal(sha256, createHash("sha256").update(text).digest("hex"));
  }
});

test("the segments of any range cover just that range", async () => {
  const document = await extract(THREE);
  const { sourceText } = document;
  for (let start = 0; start <= sourceText.length; start++) {
    const end = Math.min(start + 80, sourceText.length);
    const { segments } = locateSourceRange(document, start, end);
    assert.equal(segments.map((each) => sourceText.slice(each.start, each.end)).join(""), sourceText.slice(start, end));
  }
});

test("a stream has the same records as a batch, inside numbered events", async () => {
  const [events, { records, manifest }] = [validated(await streamed(THREE)), await extract(THREE)];
  assert.deepEqual(
    events.map((event) => event.event_index),
    [...events.keys()],
  );
  assert.match(
    events.map((event) => event.event_type).join(" "),
    /^document_manifest (page_started route_trace (span )+block rag_chunk page_finished ){3}(debug_asset )+document_finished$/,
  );
  assert.deepEqual(events.at(-1).artifact_counts, manifest.artifact_counts);
  const bare = events
    .filter((event) => !/^(page|document)_/.test(event.event_type))
    .map(({ event_type, event_index, sequence_scope, ...record }) => JSON.stringify(record));
  assert.deepEqual(
    bare.sort(),
    records
      .slice(1)
      .map((record) => JSON.stringify(record))
      .sort(),
  );
});

test("the opening pages of a long PDF, which are sent early, join up with the rest", async () => {
  const events = await streamed(
    pdfOf(Array.from({ length: 200 }, (_, page) => put(72, 400, `Text ${page}`) + put(300, 30, `${page + 1}`))),
  );
  const blocks = events.filter((event) => event.record_type === "block");
  assert.deepEqual(
    blocks.map((block) => `${block.block_id} ${block.kind}`),
    blocks.map((_, at) => `block-${at} ${at % 2 ? "footer" : "paragraph"}`),
  );
  assert.equal(blocks.at(-2).text, "Text 199");
});

test("a cancelled stream stops, and never says that it finished", async () => {
  const controller = new AbortController();
  const seen = [];
  await assert.rejects(
    async () => {
      for await (const event of streamPdfDocument(THREE, { ...OFFLINE, signal: controller.signal })) {
        seen.push(event.record_type);
        if (event.record_type === "page_finished") controller.abort();
      }
    },
    { name: "AbortError" },
  );
  assert.equal(seen.at(-1), "page_finished");
});

test("chosen pages keep their indices, and a page that is not there is refused", async () => {
  const { blocks, manifest } = await extract(THREE, { pages: [2, 0], sourceId: "mine" });
  assert.deepEqual(
    blocks.map((block) => [block.page_index, block.provenance.source_id]),
    [
      [0, "mine"],
      [2, "mine"],
    ],
  );
  assert.equal(manifest.page_count, 3);
  await assert.rejects(extract(THREE, { pages: [3] }), /no page index 3/);
});

test("chunks hold every block once, in about 1,600 bytes", async () => {
  const { chunks, blocks } = await extract(
    pdfOf(Array.from({ length: 14 }, (_, at) => lines(72, 740 - 50 * at, PROSE)).join("")),
  );
  assert.deepEqual(
    chunks.map((chunk) => chunk.source_block_ids.length),
    [7, 7],
  );
  assert.equal(chunks.map((chunk) => chunk.content).join("\n\n"), blocks.map((block) => block.text).join("\n\n"));
});

test("the manifest tells of encryption and never holds the password", async () => {
  const locked = new mupdf.PDFDocument(THREE)
    .saveToBuffer("encrypt=aes-256,user-password=sesame,owner-password=other")
    .asUint8Array()
    .slice();
  const { manifest, records } = await extract(locked, { password: "sesame" });
  assert.deepEqual([manifest.encrypted, manifest.encryption.requires_password, manifest.corrupt], [true, true, false]);
  assert.doesNotMatch(JSON.stringify(records), /sesame/);
});

test("a caller's limit on decoded streams holds for that call alone", async () => {
  const bytes = onePage("/X Do", {
    resources: "/XObject<</X 4 0 R>>",
    objects: [deflated(" ".repeat(50_000), "/Subtype/Form/BBox[0 0 1 1]")],
  });
  await assert.rejects(extract(bytes, { maxDecodedStreamBytes: 10_000 }), LimitError);
  assert.equal((await extract(bytes)).pageOutcomes[0].status, "empty_unverified");
});

test("a page whose content is missing is not called empty", async () => {
  const { pageOutcomes, manifest } = await extract(
    Buffer.from(pdfOf("").toString("latin1").replace("/Contents 4", "/Contents 9"), "latin1"),
  );
  assert.deepEqual([pageOutcomes[0].status, manifest.corrupt], ["recovery_required", true]);
});

test("every form field has its full name, inherited type and value", async () => {
  const widget = "/Subtype/Widget/Rect[100 700 200 720]";
  const objects = [
    "<</T(person)/FT/Tx/Kids[4 0 R 5 0 R]>>",
    `<</T(name)/V<FEFF0930093E092E>${widget}>>`,
    `<</T(town)/V(Pune)/AP<</N 11 0 R>>${widget}>>`,
    "<</T(size)/FT/Btn/V/Large/Kids[7 0 R 8 0 R]>>",
    `<</AS/Off${widget}>>`,
    `<</AS/Large${widget}>>`,
    "<</T(fruit)/FT/Ch/V[(fig)(plum)]>>",
    "<</T(loop)/Kids[10 0 R]>>",
    stream(put(2, 5, "Delhi"), "/Subtype/Form/BBox[0 0 100 20]"),
  ];
  const bytes = pdfOf("", {
    objects,
    catalog: "/AcroForm<</Fields[3 0 R 6 0 R 9 0 R 10 0 R]>>",
    page: "/Annots[4 0 R 5 0 R 7 0 R 8 0 R]",
  });
  assert.deepEqual(
    (await extract(bytes)).formFields.map((field) => [
      field.name,
      field.type,
      field.values,
      field.page_index,
      field.visible_value_mismatch,
      field.missing_appearance,
    ]),
    [
      ["person.name", "text", ["राम"], 0, false, true],
      ["person.town", "text", ["Pune"], 0, true, false],
      ["size", "button", ["Large"], 0, false, true],
      ["fruit", "choice", ["fig", "plum"], null, false, true],
    ],
  );
});
