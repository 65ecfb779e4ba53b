// make, the commands, the library and the servers give one text.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { extractText } from "../../scripts/lib/run/library/index.ts";
import { typeset } from "../support/typeset.ts";
import { COMMAND, ENV, Work } from "../support/work.ts";
import { firstGlyph, MUTE_TOO, TEACHER } from "./build/samples.ts";
import { serve } from "./server/support.ts";

const PAGES = [["हमारे गाँव के विद्यालय में पुस्तकालय है", "वहाँ इतिहास और विज्ञान की किताबें मिलती हैं"], ["बच्चे कहानियाँ सुनते हैं"]];
const STRIPPED = typeset({ pages: PAGES, stripped: true });
const SOURCE = `<p>${PAGES.flat().join(" ")}</p>`;

function extract(work, ...args) {
  const env = { ...ENV, OCR: "off", FONT_PATH: "" };
  return spawnSync(process.execPath, [COMMAND, "extract", ...args], { cwd: work.folder, env, encoding: "utf8" }).stdout;
}

const words = (text) => text.split(/\s+/).filter(Boolean);

async function served(server, parameters) {
  const response = await server.post(
    "/v1/extract-adaptive",
    new URLSearchParams({ ...parameters, format: "artifact-jsonl" }),
  );
  const records = (await response.text())
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return records.flatMap((record) => (record.record_type === "span" ? words(record.text) : []));
}

test("with a source text and a correction, make, the command and the library agree", async () => {
  const work = new Work({ "input/a.pdf": STRIPPED, "input/a.XML": SOURCE });
  work.make("text");
  assert.deepEqual(words(work.read("out/a.txt")), words(PAGES.flat().join(" ")));
  assert.equal(extract(work, "input/a.pdf"), work.read("out/a.txt"));
  const { font, key } = firstGlyph(work, "a");
  work.write(`maps/manual/${font}.toml`, `${key} = "ॐ"`);
  work.make("text");
  const text = work.read("out/a.txt");
  assert.match(text, /ॐ/);
  assert.equal(extract(work, "--maps", "maps/manual", "input/a.pdf"), text);
  const options = { ocr: false, fontPath: [], sourceText: PAGES.flat().join(" "), maps: work.path("maps/manual") };
  assert.equal((await extractText(STRIPPED, options)).text, text);
});

test("--pages chooses what is printed, and never changes a page's text", () => {
  const work = new Work({ "a.pdf": STRIPPED, "a.xml": `<p>${PAGES[0].join(" ")}</p>` });
  for (const flags of [[], ["--no-source"]]) {
    const pages = ["1", "2"].map((page) => extract(work, ...flags, "--pages", page, "a.pdf"));
    assert.match(pages[1], /\S/);
    assert.equal(pages.join(""), extract(work, ...flags, "a.pdf"));
  }
});

test("a server in a work directory says what out/ does, with what other documents taught", async (t) => {
  const work = new Work({ "input/mute.pdf": MUTE_TOO, "input/teacher.pdf": TEACHER });
  work.make("records");
  const server = await serve({ root: work.folder });
  t.after(() => server.close());
  const response = await server.post(
    "/v1/extract-adaptive?format=artifact-jsonl&source_id=x",
    readFileSync(work.path("input/mute.pdf")),
    { "content-type": "application/pdf" },
  );
  assert.match(await response.text(), /"text":"कर"/);
  const sources = (jsonl) => jsonl.match(/"confidence":[\d.]+/g);
  const named = await server.post(
    "/v1/extract-adaptive",
    new URLSearchParams({ input_path: "input/mute.pdf", format: "artifact-jsonl" }),
  );
  assert.deepEqual(sources(await named.text()), sources(work.read("out/mute.jsonl")));
  const { font, key } = firstGlyph(work, "mute");
  work.write(`maps/manual/${font}.toml`, `${key} = "ख"`);
  const before = await served(server, { input_path: "input/mute.pdf" });
  work.make("text");
  assert.match(work.read("out/mute.txt"), /ख/);
  assert.deepEqual(before, words(work.read("out/mute.txt")));
});

test("the server's text, Markdown, chunks and repaired copy are out/'s, under the settings that make had", async (t) => {
  const work = new Work({
    "input/laws/mute.pdf": MUTE_TOO,
    "input/teacher.pdf": TEACHER,
    "input/long.pdf": typeset({ pages: PAGES }),
  });
  work.make("text", "pdf", "records", "CHUNK_SIZE=50", "TEXT_AS=actual-text");
  const server = await serve({ root: work.folder });
  t.after(() => server.close());
  const out = work.snapshot(["out"]);
  for (const name of ["laws/mute", "long"]) {
    for (const [route, suffix] of [
      ["text", "txt"],
      ["markdown", "md"],
      ["chunks", "chunks.jsonl"],
      ["fixed-pdf", "fixed.pdf"],
    ]) {
      const response = await server.post(`/v1/${route}`, readFileSync(work.path(`input/${name}.pdf`)));
      assert.equal(
        Buffer.from(await response.bytes()).toString("latin1"),
        out[`out/${name}.${suffix}`],
        `${name}.${suffix}`,
      );
    }
  }
});
