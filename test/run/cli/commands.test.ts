import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { SaxesParser } from "saxes";
import { run as check } from "../../../scripts/bin/commands/check.ts";
import { run as extractCommand } from "../../../scripts/bin/commands/extract.ts";
import { run as info } from "../../../scripts/bin/commands/info.ts";
import { run as inspect } from "../../../scripts/bin/commands/inspect.ts";
import { run as search } from "../../../scripts/bin/commands/search.ts";
import { parsePages } from "../../../scripts/lib/run/cli/input.ts";
import { Spool } from "../../../scripts/lib/write/records/spool.ts";
import { textOf } from "../../support/pdf.ts";
import { GLYPHMEND, scratch } from "../../support/programs.ts";
import { typeset } from "../../support/typeset.ts";
import {
  extract,
  glyphmend,
  lines,
  PROSE,
  parseLines,
  pdfOf,
  put,
  saved,
  validated,
} from "../../write/records/support.ts";

const BYTES = pdfOf(
  [put(72, 500, "below <&>") + put(72, 600, "above"), lines(72, 500, ["a \x93quoted\x94 exam-", "ple, well-known"])],
  {
    objects: ["<</Title(Second)/Dest[5 0 R/Fit]>>"],
    catalog: "/Outlines<</First 3 0 R>>",
  },
);
const FILE = saved(BYTES);

/** What a command writes to its output file. */
async function output(command, ...args) {
  const path = `${scratch()}/out`;
  assert.equal(await command([...args, "--no-ocr", "--font-path=", "-o", path]), 0);
  return readFileSync(path, "utf8");
}

function elements(xml, name) {
  const found = [];
  const parser = new SaxesParser({ xmlns: true });
  parser.on("opentag", (tag) => tag.local === name && found.push(tag.attributes));
  parser.write(xml).close();
  return found;
}

test("extract prints the plain text, of some pages, or as drawn", async () => {
  assert.equal(glyphmend("extract", FILE).stdout, await textOf(BYTES));
  assert.equal(await output(extractCommand, FILE, "-p", "1", "--fast"), "below <&>\nabove\n\f");
  assert.equal(
    await output(extractCommand, FILE, "-p", "2", "-m"),
    "<!-- page 2 -->\n\na “quoted” example, well-known\n",
  );
  await assert.rejects(extractCommand([FILE, "-o", FILE]), /overwrite/);
  await assert.rejects(extractCommand([FILE, "-m", "--adaptive"]), { name: "UsageError" });
});

test("Markdown is the same from two threads as from one", async () => {
  const long = saved(
    pdfOf(Array.from({ length: 300 }, (_, page) => put(72, 550, `Part ${page}`, "B", 14) + lines(72, 500, PROSE))),
  );
  const [alone, shared] = [
    await output(extractCommand, "-m", long, "--jobs=1"),
    await output(extractCommand, "-m", long, "--jobs=3"),
  ];
  assert.deepEqual([shared, shared.match(/^#+ Part/gm).length], [alone, 300]);
});

test("pages are read as people type them", () => {
  assert.deepEqual(parsePages(" 5, 1-2,2 ,8-,", 9), [0, 1, 4, 7, 8]);
  assert.deepEqual(parsePages("2-99", 3), [1, 2]);
  for (const list of ["", "0", "3-1", "a", "1.5", "4"]) assert.throws(() => parsePages(list, 3), /page/);
});

test("extract-adaptive prints the library's records, and the manifest hashes their lines", async () => {
  const { stdout, status } = glyphmend("extract-adaptive", "--input", FILE, "--format", "artifact-jsonl", "--no-ocr");
  assert.deepEqual([status, parseLines(stdout)], [0, JSON.parse(JSON.stringify((await extract(BYTES)).records))]);
  const spans = stdout.match(/^\{"schema_name":"span".*\n/gm).join("");
  assert.equal(
    parseLines(stdout)[0].output_artifacts.find((each) => each.artifact_name === "spans").sha256,
    createHash("sha256").update(spans).digest("hex"),
  );
});

test("each adaptive format is well formed and has the text", async () => {
  const format = (name, ...more) => output(extractCommand, FILE, "--adaptive", "-f", name, ...more);
  const whole = JSON.parse(await format("json"));
  assert.deepEqual(parseLines(await format("jsonl")), validated(whole.spans));
  assert.deepEqual(parseLines(await format("rag-jsonl")), whole.rag_chunks);
  assert.deepEqual(JSON.parse(await format("json", "--trace")).pages, whole.route_traces);
  const words = elements(await format("alto"), "String");
  assert.deepEqual(
    words.slice(0, 3).map((word) => word.CONTENT.value),
    ["above", "below", "<&>"],
  );
  assert.ok(words[0].HPOS.value === "72" && Math.abs(words[0].VPOS.value - 192) < 2);
  assert.equal(
    elements(await format("hocr"), "span").filter((span) => span.class.value === "ocrx_word").length,
    words.length,
  );
  assert.equal(elements(await format("debug-svg"), "title").length, whole.spans.length + whole.blocks.length);
  const { debug_assets } = JSON.parse(await format("json", "--debug-assets-dir", scratch()));
  assert.equal(debug_assets.length, 13);
  for (const { path, sha256 } of validated(debug_assets))
    assert.equal(createHash("sha256").update(readFileSync(path)).digest("hex"), sha256);
});

test("a limit ends a stream with whole records, no document_finished and a failure", async () => {
  const { stdout, status, stderr } = glyphmend(
    "extract-adaptive",
    FILE,
    "-f",
    "stream-jsonl",
    "--max-output-bytes=12000",
    "--allow-partial",
  );
  assert.deepEqual([status, parseLines(stdout).at(-1).record_type, stdout.length <= 12000], [1, "page_finished", true]);
  assert.match(stderr, /OutputLimitExceeded/);
  await assert.rejects(
    output(extractCommand, FILE, "-f", "stream-jsonl", "--max-page-memory-bytes=100"),
    /page 1: MemoryBudgetExceeded/,
  );
  await assert.rejects(output(extractCommand, FILE, "-f", "json", "--max-output-bytes=100"), { name: "UsageError" });
});

test("a closed pipe ends the run quietly", async () => {
  const child = spawn(process.execPath, [
    ...GLYPHMEND,
    "extract-adaptive",
    "-f",
    "stream-jsonl",
    saved(pdfOf(Array(90).fill(lines(72, 500, PROSE)))),
  ]);
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  child.stdout.once("data", () => child.stdout.destroy());
  assert.deepEqual([await once(child, "close"), errors], [[0, null], ""]);
});

test("output past what is held in memory comes back from disk in order", () => {
  using spool = new Spool();
  const pieces = [Buffer.alloc(2 ** 26), Buffer.from("a"), Buffer.from("bc"), Buffer.from("def")];
  for (const [at, piece] of pieces.entries()) spool.add(at % 2, piece);
  assert.deepEqual([[...spool.read(1)].join(""), String([...spool.read(0)][1])], ["adef", "bc"]);
});

test("search folds case, quotes, spaces and hyphens, and finds repaired text in any script", async () => {
  const hits = async (query, file) =>
    (await output(search, "--json", query, file))
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const [hit] = await hits('"QUOTED"   example', FILE);
  assert.deepEqual([hit.page, hit.offset, hit.text], [2, 2, "“quoted” example"]);
  assert.ok(hit.bbox.y0 < 488 && hit.bbox.y1 > 500);
  const other = saved(typeset({ lines: ["धर्म की किताब", "שלום עולם", "ΟΔΟΣ office café"] }));
  const counts = { "की किताब": 1, "שלום עולם": 1, οδος: 1, oﬃce: 1, "cafe\u0301": 1, cafe: 0, ".*": 0 };
  for (const [query, count] of Object.entries(counts)) assert.equal((await hits(query, other)).length, count, query);
  assert.equal((await hits("well‑known", FILE)).length, 1);
});

test("inspect, info and check describe a PDF", async () => {
  const [, run] = (await output(inspect, "runs", FILE)).split("\n");
  assert.match(run, /^1\tHelvetica\S*\t10\t72\t300\t22\t0062 0065 .*\t"below <&>"$/);
  assert.deepEqual(
    JSON.parse(await output(inspect, "complexity", FILE)).pages.map((page) => page.route),
    ["use_native", "use_native"],
  );
  assert.deepEqual(
    JSON.parse(await output(inspect, "extraction", FILE)).fonts.map((font) => font.unicode_coverage),
    [1],
  );
  assert.match(
    await output(inspect, "evidence", FILE),
    /0062 = "b" by encoding at 0.999, drawn \d+\n {2}encoding claims "b"/,
  );
  assert.equal(JSON.parse(await output(inspect, "structure", FILE)).objects.Page, 2);
  assert.match(await output(info, FILE), /page count: 2\n.*level 1, page 2, title Second/s);
  assert.match(await output(check, FILE), /status: ok/);
  const broken = saved(Buffer.from(BYTES.toString("latin1").replace(/startxref\n\d+/, "startxref\n9"), "latin1"));
  assert.equal(await check([broken, "-o", `${broken}.txt`]), 1);
  await assert.rejects(extractCommand([broken, "--strict"]), /damaged/);
});
