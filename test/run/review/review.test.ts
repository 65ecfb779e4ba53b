import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { extractText } from "../../../scripts/lib/run/library/index.ts";
import { printed, scanOf } from "../../scans/support.ts";
import { at, onePage } from "../../support/pdf.ts";
import { needs } from "../../support/programs.ts";
import { Reader } from "../../support/reader.ts";
import { scribbled } from "../../support/scribbles.ts";
import { typeset } from "../../support/typeset.ts";
import { Work } from "../../support/work.ts";
import { queueOf, serve, setUp } from "./support.ts";

function statusOf(url, options, body = "") {
  return new Promise((resolve) => request(url, options, (response) => resolve(response.resume().statusCode)).end(body));
}

test("the queue has the best question first, and follows the manual maps", () => {
  const work = setUp();
  const [best, next, ...rest] = queueOf(work);
  assert.deepEqual([best.words, next.words, rest.length], [4, 1, 0]);
  assert.match(work.read(`maps/look/${best.map}`), new RegExp(`\\[${best.key}\\]`));
  work.write(`maps/manual/${best.map}`, `${best.key} = "r"`);
  assert.deepEqual(
    queueOf(work).map(({ key }) => key),
    [next.key],
  );
});

test("the server keeps to its origin, its folder and the file as it last saw it", async (t) => {
  const work = setUp();
  symlinkSync(new Work({ secret: "x" }).path("secret"), work.path("out/link.txt"));
  const url = await serve(t, work);
  const [{ map, key }] = queueOf(work);
  const form = String(new URLSearchParams({ font: map.slice(0, -5), key, text: "क" }));
  const post = (headers = {}) => statusOf(`${url}answer`, { method: "POST", headers }, form);
  assert.equal(await post({ origin: "http://example.org" }), 403);
  assert.equal(await statusOf(url, { headers: { host: "example.org" } }), 403);
  for (const path of ["/out/../Makefile", "/out/%2e%2e%2fMakefile", "/out/link.txt", "/build/ledger.bin"])
    assert.equal(await statusOf(url, { path }), 404, path);
  assert.equal(await post(), 303);
  assert.equal(await post(), 303, "Enter pressed twice");
  assert.equal(work.read(`maps/manual/${map}`), `${key} = "क"\n`);
  const [, answer] = /name="answer" value="([\w-]+)"/.exec(await (await fetch(url)).text());
  work.write(`maps/manual/${map}`, `${key} = "ख" # edited meanwhile\n`);
  assert.equal(await post(), 409);
  assert.equal(await statusOf(`${url}undo`, { method: "POST" }, `answer=${answer}`), 409);
  assert.equal(work.read(`maps/manual/${map}`), `${key} = "ख" # edited meanwhile\n`);
});

test("undo takes only the answer that it names, and it and the skips survive a restart", async (t) => {
  const work = setUp();
  const [first, second] = queueOf(work);
  const path = `maps/manual/${first.map}`;
  const copy = `# mine\r\n[${first.key}]\r\nreplacement_text = "x" # as it was\r\n`;
  work.write(path, copy);
  let url = await serve(t, work);
  const post = (action, fields) => statusOf(url + action, { method: "POST" }, String(new URLSearchParams(fields)));
  const undoable = async () =>
    /name="answer" value="([\w-]+)".*Undo “<bdi>(.*?)</.exec(await (await fetch(url)).text()).slice(1);
  const font = first.map.slice(0, -5);
  for (const text of [" ", "◌ी", "\uFFFD"])
    assert.equal(await post("answer", { font, key: second.key, text }), 400, text);
  assert.equal(await post("answer", { font, key: first.key, text: "अ", was: "=x" }), 303);
  const [inTabA, label] = await undoable();
  assert.equal(label, "अ");
  assert.equal(await post("answer", { font, key: second.key, text: "", exact: 1 }), 303);
  await post("skip", { identity: "later" });
  url = await serve(t, work);
  assert.equal(await post("undo", { answer: inTabA }), 303);
  assert.equal(work.read(path), `${copy}\r\n[${second.key}]\r\nreplacement_text = ""\r\n`);
  await post("undo", { answer: (await undoable())[0] });
  assert.equal(work.read(path), copy);
  assert.deepEqual(JSON.parse(work.read("build/review.json")).skipped, ["later"]);
});

test("a PDF that make reads while the bench runs is there", async (t) => {
  const work = setUp();
  const url = await serve(t, work);
  work.write("input/later.pdf", onePage(at(50, 700, "late")));
  work.make("text");
  const [, id] = /id="d(\w+)"[^>]*later/.exec(await (await fetch(`${url}out/index.html`)).text());
  assert.match(await (await fetch(`${url}proof?document=${id}`)).text(), />late</);
});

test("a reader who types only true words is never refused, never set back, and ends with the true text", async (t) => {
  const arabic = ["لمّا أعلن الإعلان أو آخر الكتاب", "قرأ الولد الكتاب في المدرسة"];
  const documents = [
    ["arabic", arabic, typeset({ lines: arabic, toUnicode: "wrong", stripped: true })],
    ["unknown", ["strict rich thirst", "first dirt chest"], scribbled("123ct 23ch th321", "f321 d32t che1")],
  ];
  for (const [name, lines, pdf] of documents) {
    const work = new Work({ [`input/${name}.pdf`]: pdf });
    work.make("text");
    const reader = new Reader(await serve(t, work), lines);
    await reader.read();
    assert.ok(reader.wrong().length > 0, name);
    for (let wrong = reader.wrong(); wrong.length > 0; wrong = reader.wrong()) {
      await reader.type(wrong[0]);
      await reader.read();
      assert.ok(reader.wrong().length < wrong.length, `${name}: ${wrong[0].truth}`);
    }
    work.make("text");
    assert.equal(work.read(`out/${name}.txt`), `${lines.join("\n").normalize()}\n\f`);
  }
});

test("what a typed word teaches reaches other documents with the same outlines", async (t) => {
  const work = setUp({ "input/other.pdf": scribbled("ba1n co1n 3") });
  assert.equal(work.report("other").words.unknown, 3);
  const reader = new Reader(await serve(t, work), ["mark park mark dark"]);
  await reader.read();
  await reader.type(reader.stretches()[0]);
  work.make("text");
  assert.deepEqual([work.read("out/other.txt"), work.report("other").words.unknown], ["barn corn \uFFFD\n\f", 1]);
});

test("a save keeps a map's link and permissions, and leaves one that is not UTF-8 alone", async (t) => {
  const work = setUp();
  const [{ map, key }] = queueOf(work);
  const latin1 = Buffer.from("# café\n", "latin1");
  work.write("notes.toml", latin1);
  chmodSync(work.path("notes.toml"), 0o660);
  symlinkSync(work.path("notes.toml"), work.path(`maps/manual/${map}`));
  const url = await serve(t, work);
  const post = async () => {
    const form = new URLSearchParams({ font: map.slice(0, -5), key, text: "क" });
    return statusOf(`${url}answer`, { method: "POST" }, String(form));
  };
  assert.equal(await post(), 400);
  assert.deepEqual(readFileSync(work.path("notes.toml")), latin1);
  work.write("notes.toml", "# café\n");
  assert.equal(await post(), 303);
  assert.equal(work.read("notes.toml"), `# café\n${key} = "क"\n`);
  assert.ok(lstatSync(work.path(`maps/manual/${map}`)).isSymbolicLink());
  assert.equal(statSync(work.path("notes.toml")).mode & 0o777, 0o660);
});

test("the sample before and after has the same words, however they were drawn", () => {
  const columns = [50, 300].flatMap((x) => [0, 1, 2].map((row) => at(x, 700 - 12 * row, `column at ${x} row ${row}`)));
  const work = new Work({
    "input/a.pdf": onePage(columns.join("")),
    "input/b.pdf": typeset({ lines: ["שלום עולם 12"] }),
  });
  work.make("text");
  for (const { sample } of [work.report("a"), work.report("b")]) assert.equal(sample.before, sample.after);
});

test(
  "what is typed for a scan, and words that are joined, reach every output",
  needs("tesseract", "pdftotext"),
  async (t) => {
    const scan = scanOf([printed(["the library opens at nine every day"])]);
    const cases = [
      [scan, "the library opens at nine every day", "the lending room opens at nine everyday"],
      [onePage(at(50, 700, "in the gar den, inthe sun")), "in the gar den, inthe sun", "in the garden, in the sun"],
    ];
    for (const [pdf, read, truth] of cases) {
      const work = new Work({ "input/a.pdf": pdf });
      const make = () => work.make("text", "pdf", "records", "OCR=auto", "OCR_LANG=eng");
      make();
      const reader = new Reader(await serve(t, work), [truth]);
      assert.equal(await reader.read(), read);
      await reader.type({ words: reader.words, truth });
      assert.equal(await reader.read(), truth);
      make();
      const copied = spawnSync("pdftotext", [work.path("out/a.fixed.pdf"), "-"], { encoding: "utf8" }).stdout;
      const { text } = await extractText(pdf, { fontPath: [], maps: work.path("maps/manual") });
      for (const output of [work.read("out/a.txt"), work.read("out/a.md"), work.read("out/a.jsonl"), text, copied])
        assert.ok(output.includes(truth), output.slice(0, 200));
    }
  },
);
