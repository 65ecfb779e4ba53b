import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { linkSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { run } from "../../../scripts/bin/commands/map-xml.ts";
import { listFiles } from "../../../scripts/lib/base/files.ts";
import { ROOT, scratch } from "../../support/programs.ts";
import { linesPdf, outline } from "./support.ts";

const pdf = linesPdf(["Red apples"]);
const xml = "<d>Red apples</d>";

/** Makes the files in a new folder, and moves there. */
function enter(files) {
  process.chdir(scratch());
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, data);
  }
}

async function mapXml(context, ...args) {
  const { mock } = context.mock.method(console, "error", () => {});
  const status = await run([...args, "--no-ocr", "--font-path="]);
  const messages = mock.calls.map((call) => call.arguments[0]).join("\n");
  mock.restore();
  return { status, messages };
}

test("the second bin maps two files under the PDF's name, and prints usage for fewer than three paths", () => {
  enter({ "a.xhtml": xml, "in/b c.pdf": pdf });
  const bin = [join(ROOT, "scripts/bin/mapPdfToXml.ts")];
  const call = (...args) => spawnSync(process.execPath, [...bin, ...args], { encoding: "utf8" });
  const { status, stdout, stderr } = call("a.xhtml", "--json", "in/b c.pdf", "new/out", "--xml", "--no-ocr");
  assert.deepEqual([status, stdout], [0, ""]);
  assert.match(stderr, /^\[INFO\] new\/out\/b c.xml: 100% /);
  assert.equal(outline(readFileSync("new/out/b c.xml", "utf8")), "Red apples|");
  const short = call("a.xhtml", "out");
  assert.deepEqual([short.status, short.stdout.startsWith("Usage:")], [1, true]);
});

test("folders pair by relative path, .xml first, and pass over the rest", async (context) => {
  const sources = {
    "x/a.html": "<p>html",
    "x/a.xml": xml,
    "x/sub/b.html": "<p>Red apples",
    "x/c.txt": xml,
    "x/d.xml": xml,
  };
  enter({ ...sources, "p/a.pdf": pdf, "p/sub/b.PDF": pdf, "p/c.pdf": pdf });
  assert.deepEqual(await mapXml(context, "-q", "x", "p", "out"), { status: 0, messages: "" });
  assert.deepEqual(listFiles("out"), ["a.xml", "sub/b.xml"]);
  for (const name of listFiles("out")) assert.equal(outline(readFileSync(`out/${name}`, "utf8")), "Red apples|");
  await mapXml(context, "x", "p", "txt", "--xml-extention=txt", "--json");
  await mapXml(context, "x", "p/a.pdf", "one", "--view");
  assert.deepEqual([listFiles("txt"), listFiles("one")], [["c.json"], ["a.xml", "a.xml.html"]]);
  assert.match((await mapXml(context, "p/a.pdf", "x/a.xml", "out")).messages, /Name the XML first/);
  await assert.rejects(run(["x/a.xml", "p", "out"]), /one XML file cannot go with a folder/);
});

test("a map file may have a BOM, CRLF, spaces and bad pairs, and the good pairs finish", async (context) => {
  const lines = [
    '"a 1.xml"\tsub/one pdf.pdf',
    "",
    "a 1.xml  two pdf.pdf",
    "a 1.xml\tgone.pdf",
    "bad.xml bad.pdf",
    "a 1.xml\ts.pdf",
    "a 1.xml\tsub/s.pdf",
  ];
  const pdfs = ["sub/one pdf", "two pdf", "bad", "s", "sub/s"].map((name) => [`p/${name}.pdf`, pdf]);
  enter({
    "pairs.tsv": `\ufeff${lines.join("\r\n")}`,
    "x/a 1.xml": xml,
    "x/bad.xml": "<d>\n<e></d>",
    ...Object.fromEntries(pdfs),
  });
  const { status, messages } = await mapXml(context, "--map-file=pairs.tsv", "x", "p", "out");
  assert.deepEqual([status, listFiles("out")], [1, ["one pdf.xml", "two pdf.xml"]]);
  assert.match(messages, /p\/gone.pdf: no such file/);
  assert.match(messages, /x\/bad.xml:2:7: ill-formed XML/);
  assert.match(messages, /two pairs share this output, .*p\/s.pdf and .*p\/sub\/s.pdf/);
});

test("no input is overwritten, under any name", async (context) => {
  enter({ "x/a.xml": xml, "x/b.xml": xml, "x/a.pdf": pdf, "x/b.pdf": pdf, "out/.keep": "" });
  linkSync("x/b.xml", "out/a.xml");
  for (const folder of ["x/../x", "out"]) {
    const { status, messages } = await mapXml(context, "x", "x", folder);
    assert.equal(status, 1);
    assert.match(messages, /a.xml: the output would overwrite the input/);
  }
  for (const path of ["x/a.xml", "x/b.xml", "out/a.xml"]) assert.equal(readFileSync(path, "utf8"), xml);
});

test("an empty --skip-conditions brings head back", async (context) => {
  enter({ "a.xml": "<d><head>Red apples</head></d>", "a.pdf": pdf });
  await mapXml(context, "--skip-conditions=", "a.xml", "a.pdf", "out");
  assert.equal(outline(readFileSync("out/a.xml", "utf8")), "Red apples|");
});
