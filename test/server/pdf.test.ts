import assert from "node:assert/strict";
import { symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { after, test } from "node:test";
import { scratch } from "../support/programs.ts";
import { typeset } from "../support/typeset.ts";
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

test("a job past its time is stopped", async (t) => {
  const hasty = await serve({ root: server.root, limits: { pdf_seconds: 0.01 } });
  t.after(() => hasty.close());
  const response = await postJson({ input_path: "a.pdf" }, hasty);
  assert.equal(response.status, 503);
  assert.match((await response.json()).message, /longer than the limit/);
});
