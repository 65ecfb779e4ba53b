import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { extractChunks } from "../../../scripts/lib/run/library/markdown.ts";
import { chunksOf } from "../../../scripts/lib/write/markdown/chunks.ts";
import { Work } from "../../support/work.ts";
import { glyphmend, lines, OFFLINE, PROSE, pdfOf, put, saved } from "../records/support.ts";

const place = (confidence = 1) => ({ page: 0, box: { x0: 0, y0: 0, x1: 9, y1: 9 }, confidence });
const plain = (text, confidence) => [{ kind: "plain", text, place: place(confidence) }];
const paragraph = (text, confidence) => ({ kind: "paragraph", depth: 0, inlines: plain(text, confidence) });
const texts = async (passages, size, overlap = 0) =>
  (await chunksOf(passages, { size, overlap }, "")).map((chunk) => chunk.text);

const DOCUMENT = pdfOf([
  put(72, 740, "Rivers", "B", 20) + put(72, 150, "The plain", "B", 14) + lines(72, 124, [PROSE[0], PROSE[0], PROSE[1]]),
  lines(72, 700, [PROSE[2], "Nobody lives there now, but for one old man and his two grey dogs."]),
]);

test("a chunk crosses pages, and has its headings, pages, boxes and language", async () => {
  const { chunks } = await extractChunks(DOCUMENT, { ...OFFLINE, file: "a.pdf" });
  const [{ text, boxes, ...rest }] = chunks;
  assert.equal(chunks.length, 1);
  assert.deepEqual(rest, {
    file: "a.pdf",
    index: 0,
    headings: ["Rivers", "The plain"],
    pages: [1, 2],
    language: "en",
    confidence: 0.999,
  });
  assert.match(text, /^# Rivers\n\n## The plain\n\nThe river.* remember it, before it meets/);
  assert.deepEqual(Object.values(boxes.at(-1)).map(Math.round), [2, 72, 93, 370, 114]);
});

test("make, the command and the library give the same chunks, and a change of size makes them again", async () => {
  const work = new Work({ "input/a file.pdf": DOCUMENT });
  work.make("records");
  work.make("records", "CHUNK_SIZE=300", "CHUNK_OVERLAP=100");
  const { chunks } = await extractChunks(DOCUMENT, {
    ...OFFLINE,
    file: "a file.pdf",
    chunkSize: 300,
    chunkOverlap: 100,
  });
  const printed = glyphmend(
    "extract",
    "--chunks",
    "--chunk-size",
    "300",
    "--chunk-overlap",
    "100",
    saved(DOCUMENT),
  ).stdout;
  assert.ok(chunks.length > 1);
  assert.equal(printed, chunks.map((chunk) => `${JSON.stringify(chunk)}\n`).join(""));
  assert.equal(work.read("out/a file.chunks.jsonl"), printed);
});

test("sizes that cannot work are refused", async () => {
  await assert.rejects(extractChunks(DOCUMENT, { chunkSize: 100, chunkOverlap: 100 }), /overlap is "100"/);
  assert.match(glyphmend("extract", "--chunks", "--chunk-size", "1k", saved(DOCUMENT)).stderr, /chunk size is "1k"/);
});

test("chunks end at sentences, in any script, and overlap by whole ones", async () => {
  const sentences = [
    "Dr. Rao met J. Smith at the mill.",
    "They spoke of Fig. 2 at length.",
    "यह नदी उत्तर की पहाड़ियों से निकलती है।",
    "Then it rained.",
  ];
  assert.deepEqual(await texts([paragraph(sentences.join(" "))], 50), sentences);
  const pairs = sentences.slice(1).map((sentence, at) => `${sentences[at]} ${sentence}`);
  assert.deepEqual(await texts([paragraph(sentences.join(" "))], 75, 40), pairs);
});

test("each part of a long table has its head", async () => {
  const rows = [["Town", "Mills"], ...Array.from({ length: 9 }, (_, at) => [`Town ${at}`, `${at}`])];
  const cells = rows.flatMap((row, y) =>
    row.map((text, x) => ({ row: y, column: x, rowspan: 1, colspan: 1, isHead: y === 0, inlines: plain(text) })),
  );
  const parts = await texts([{ kind: "table", inlines: [], cells }], 80);
  const head = "| Town | Mills |\n| --- | --- |\n";
  assert.ok(parts.length > 2 && parts.every((part) => part.startsWith(head)));
  assert.equal(
    parts
      .map((part) => part.slice(head.length))
      .join("\n")
      .split("\n").length,
    9,
  );
});

test("a chunk has the language and the lowest confidence of its own text", async () => {
  const hindi =
    "यह नदी उत्तर की पहाड़ियों से निकलती है और एक चौड़े मैदान से होकर बहती है जहाँ किसान बहुत समय से जौ उगाते आए हैं। समुद्र से मिलने से पहले यह एक छोटे और शांत बंदरगाह तक पहुँचती है।";
  const chunks = await chunksOf([paragraph(PROSE.join(" ")), paragraph(hindi, 0.4)], { size: 220, overlap: 0 }, "");
  assert.deepEqual(
    chunks.map(({ language, confidence }) => [language, confidence]),
    [
      ["en", 1],
      ["hi", 0.4],
    ],
  );
});

test("no chunk is longer than the size, and no text is lost or repeated", async () => {
  const text = fc
    .array(fc.constantFrom("word ", "End. ", "\n", "कि", "字", "。", "𝔸", "x".repeat(70)), { maxLength: 60 })
    .map((parts) => parts.join(""));
  const passage = fc
    .tuple(fc.constantFrom("paragraph", "code"), text)
    .map(([kind, own]) => ({ ...paragraph(own), kind }));
  const property = fc.property(
    fc.array(passage, { maxLength: 4 }),
    fc.integer({ min: 50, max: 200 }),
    async (passages, size) => {
      const parts = await texts(passages, size);
      assert.ok(
        [...parts, ...(await texts(passages, size, 40))].every((part) => part.length <= size && part.isWellFormed()),
      );
      assert.equal(
        parts.join("").replace(/\s/g, ""),
        passages
          .map(({ inlines }) => inlines[0].text)
          .join("")
          .replace(/\s/g, ""),
      );
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 100 });
});
