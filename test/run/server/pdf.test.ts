import assert from "node:assert/strict";
import { symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { after, test } from "node:test";
import * as mupdf from "mupdf";
import { listFiles } from "../../../scripts/lib/base/files.ts";
import { extractChunks, extractMarkdown } from "../../../scripts/lib/run/library/index.ts";
import { Workers } from "../../../scripts/lib/run/server/workers.ts";
import { at, onePage } from "../../support/pdf.ts";
import { scratch } from "../../support/programs.ts";
import { typeset } from "../../support/typeset.ts";
import { serve } from "./support.ts";

const server = await serve();
after(() => server.close());
const pdf = typeset({ pages: [["First page"], ["Second page"]] });
writeFileSync(join(server.root, "a.pdf"), pdf);
const ROUTE = "/v1/extract-adaptive";
const postJson = (fields, to = server) =>
  to.post(ROUTE, JSON.stringify(fields), { "content-type": "application/json" });
const records = async (response) => (await response.text()).trim().split("\n").map(JSON.parse);
const blocks = (all) => all.flatMap(({ record_type, text }) => (record_type === "block" ? text : []));

test("a file in the served folder is streamed as records, with pdf-parser's fields", async () => {
  const fields = {
    input_path: "a.pdf",
    source_id: "--output=x",
    document_id: "d",
    page_start: 1,
    page_end: 2,
    no_ocr: true,
  };
  const all = await records(await postJson(fields));
  assert.deepEqual(blocks(all), ["Second page"]);
  const { record_type, source_id, provenance } = all.at(-1);
  assert.deepEqual([record_type, source_id, provenance.document_id], ["document_finished", "--output=x", "d"]);
});

test("an upload gives its records, and one that is no PDF a clear error", async () => {
  const body = new FormData();
  body.set("file", new Blob([pdf]), "b.pdf");
  body.set("format", "artifact-jsonl");
  assert.deepEqual(blocks(await records(await server.post(`${ROUTE}?no_ocr`, body))), ["First page", "Second page"]);
  const refused = await server.post(ROUTE, "plain text", { "content-type": "application/pdf" });
  assert.equal(refused.status, 422);
  assert.match((await refused.json()).message, /^upload\.pdf: /);
});

test("no file outside the folder is read, and no option names a program or an output", async () => {
  const outside = join(scratch(), "outside.pdf");
  writeFileSync(outside, pdf);
  symlinkSync(outside, join(server.root, "link.pdf"));
  for (const path of [outside, relative(server.root, outside), "link.pdf", "missing.pdf", "."]) {
    assert.equal((await postJson({ input_path: path })).status, 403);
    assert.equal((await postJson({ input_path: "a.pdf", password_file: path })).status, 403);
  }
  for (const name of ["output", "ocr_executable", "debug_assets_dir", "specialist_config_path"]) {
    assert.equal((await postJson({ input_path: "a.pdf", [name]: outside })).status, 400);
  }
});

test("a password opens the PDF for its own request only", async () => {
  const locked = new mupdf.PDFDocument(pdf).saveToBuffer("encrypt=aes-256,user-password=open,owner-password=own");
  writeFileSync(join(server.root, "locked.pdf"), locked.asUint8Array());
  const opened = await postJson({ input_path: "locked.pdf", password: "open\n" });
  assert.deepEqual(blocks(await records(opened)), ["First page", "Second page"]);
  assert.equal((await postJson({ input_path: "locked.pdf" })).status, 422);
});

test("a job past its time is stopped", async (t) => {
  const hasty = await serve({ root: server.root, limits: { pdf_seconds: 0.01 } });
  t.after(() => hasty.close());
  const response = await postJson({ input_path: "a.pdf" }, hasty);
  assert.equal(response.status, 503);
  assert.match((await response.json()).message, /longer than the limit/);
});

test("one answer holds nothing of another, after a failure or a client that hangs up in the middle", async () => {
  writeFileSync(join(server.root, "long.pdf"), typeset({ pages: Array(150).fill(Array(20).fill("One line of many")) }));
  const whole = async () => (await postJson({ input_path: "a.pdf" })).text();
  const expected = await whole();
  assert.equal((await postJson({ input_path: "a.pdf", pages: "9" })).status, 422);
  assert.equal((await postJson({ input_path: "a.pdf", ocr_dpi: "many" })).status, 400);
  assert.equal(await whole(), expected);
  const reader = (await postJson({ input_path: "long.pdf" })).body.getReader();
  await reader.read();
  await reader.cancel();
  assert.deepEqual(await Promise.all([whole(), whole(), whole()]), Array(3).fill(expected));
});

test("a worker is kept until its stamp changes or it has done its share of jobs", async (t) => {
  let stamp = "old";
  const workers = new Workers({ count: 1, waiting: 0, mostJobs: 2, stamp: () => stamp });
  t.after(() => workers.close());
  const job = { root: server.root, input: pdf, output: "text", options: {} };
  const seen = [];
  for (stamp of ["old", "new", "new", "new"]) {
    await workers.run("pdf", job, 60, new AbortController().signal);
    seen.push([...workers.all].at(-1));
  }
  assert.deepEqual(
    seen.map((worker) => seen.indexOf(worker)),
    [0, 1, 1, 3],
  );
});

const upload = (route, bytes = pdf) => server.post(route, bytes, { "content-type": "application/pdf" });

test("a PDF's text, Markdown and chunks are the library's, for the pages asked for", async () => {
  const text = await upload("/v1/text?pages=2-");
  assert.deepEqual(
    [text.headers.get("content-type"), await text.text()],
    ["text/plain; charset=utf-8", "Second page\n\f"],
  );
  assert.equal(await (await upload("/v1/markdown")).text(), (await extractMarkdown(pdf)).markdown);
  const chunks = await records(await upload("/v1/chunks?chunk_size=50&page_end=1"));
  assert.deepEqual(chunks, (await extractChunks(pdf, { chunkSize: 50, pages: [0] })).chunks);
});

test("every route has the same guards, and tells of doubts in headers", async () => {
  const outside = join(scratch(), "outside.pdf");
  writeFileSync(outside, pdf);
  const damaged = Buffer.from(Buffer.from(pdf).toString("latin1").replace("startxref", "startxref 1"), "latin1");
  for (const route of ["/v1/text", "/v1/markdown", "/v1/chunks", "/v1/fixed-pdf"]) {
    const statuses = [
      await server.post(route, new URLSearchParams({ input_path: outside })),
      await server.post(route, pdf, { origin: "http://other.test" }),
      await upload(`${route}?output=x`),
      await upload(route, "plain text"),
      await upload(`${route}?strict`, damaged),
      await upload(route, damaged),
    ].map(({ status }) => status);
    assert.deepEqual(statuses, [403, 403, 400, 422, 422, 200], route);
    assert.match(
      (await upload(route, onePage(`${at(9, 9, "a")} /Absent Do`))).headers.get("glyphmend-problem"),
      /page 1/i,
      route,
    );
  }
  assert.equal((await upload("/v1/chunks?chunk_size=1")).status, 400);
});

test("neither an upload nor its password is on disk while it is read", async (t) => {
  const temporary = scratch();
  t.mock.property(process, "env", { ...process.env, TMPDIR: temporary });
  const own = await serve();
  t.after(() => own.close());
  const long = new mupdf.PDFDocument(typeset({ pages: Array(150).fill(Array(20).fill("One line of many")) }));
  const locked = long.saveToBuffer("encrypt=aes-128,user-password=hunter2").asUint8Array().slice();
  const response = await own.post(`${ROUTE}?password=hunter2`, locked, { "content-type": "application/pdf" });
  assert.equal(response.status, 200);
  assert.deepEqual([...listFiles(temporary), ...listFiles(own.root)], []);
  await response.body.cancel();
});
