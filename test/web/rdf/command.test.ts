import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { extractPage } from "../../../scripts/lib/run/library/web.ts";
import { originOf } from "../../../scripts/lib/web/rdf/origin.ts";
import { GLYPHMEND, scratch } from "../../support/programs.ts";

const folder = scratch();
const write = (name, data) => writeFileSync(join(folder, name), data);
const web = (...args) => spawnSync(process.execPath, [...GLYPHMEND, "web", ...args], { cwd: folder, encoding: "utf8" });

test("a saved page is read with its URL, its charset and the user's contexts", () => {
  write(
    "a b.html",
    Buffer.from(`<script type="application/ld+json">{"@context": "/c", "@id": "", "n": "\xe9"}</script>`, "latin1"),
  );
  write("a b.html.origin.json", `{"url": "https://e.org/a", "content_type": "text/html; charset=latin1"}`);
  write("c.json", `\ufeff{"@context": {"n": "http://e.org/n"}}`);
  write("contexts.toml", `\ufeff"https://e.org/c" = "c.json"\r\n`);
  const { stdout, status } = web("a b.html", "--contexts", "contexts.toml");
  assert.equal(stdout, `<https://e.org/a> <http://e.org/n> "é" <https://e.org/a#graph> .\n`);
  assert.equal(status, 0);
  assert.equal(originOf(folder, "a b.html"), "https://e.org/a");
  assert.equal(originOf(folder, "c.json"), undefined);
});

test("a broken script is a warning, and a failure under --no-filters", () => {
  write("b.html", `<script type="application/ld+json">{</script><p>Some text.`);
  const lenient = web("b.html");
  assert.match(lenient.stderr, /^glyphmend: b\.html: JSON-LD script 1: skipped/);
  assert.match(lenient.stdout, /sioc\/ns#content> "Some text\."/);
  assert.deepEqual([lenient.status, web("b.html", "--no-filters").status], [0, 1]);
  assert.equal(web("b.html", "--format", "text").stdout, "Some text.\n");
});

test("a saved file may be larger than a fetched page, up to its own limit", async () => {
  const page = Buffer.concat([Buffer.from("<p>Some text.</p><script>"), Buffer.alloc(33 * 2 ** 20, "x")]);
  write("large.html", page);
  assert.equal(web("large.html", "--format", "text").stdout, "Some text.\n");
  await assert.rejects(extractPage(page), /larger than 33554432 bytes/);
  truncateSync(join(folder, "large.html"), 128 * 2 ** 20 + 1);
  assert.match(web("large.html").stderr, /large\.html: the page is larger than 134217728 bytes/);
});
