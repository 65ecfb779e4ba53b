import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { explainWord } from "../../../scripts/lib/run/review/explain.ts";
import { at, onePage } from "../../support/pdf.ts";
import { findProgram, needs } from "../../support/programs.ts";
import { typeset } from "../../support/typeset.ts";
import { COMMAND, Work } from "../../support/work.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

/** Its ToUnicode lacks the reph and the conjunct, and its font says nothing. */
function setUp() {
  const work = new Work({
    [`input/${MARKUP}.pdf`]: typeset({ lines: ["कर्म धर्म कर्म शर्म", "कमल रक्षा"], stripped: true }),
  });
  work.make("text", "review");
  return work;
}

async function serve(t, work) {
  const server = spawn(process.execPath, [COMMAND, "review", work.folder], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return /http\S+/.exec(String(line))[0];
}

async function browse(t) {
  const browser = await chromium.launch({
    executablePath: findProgram("chromium"),
    args: ["--disable-background-networking", "--disable-component-update"],
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error)).on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (sent) => /^(file:|data:|http:\/\/127\.0\.0\.1:)/.test(sent.url()) || faults.push(sent.url()));
  const press = async (key) => {
    await Promise.all([page.waitForEvent("load"), page.keyboard.press(key)]);
    // A browser gives the focus a moment after the page has loaded.
    if (await page.$("[autofocus]")) await page.waitForSelector("[autofocus]:focus");
  };
  return { page, press, faults };
}

function queueOf(work) {
  const { stdout } = spawnSync(process.execPath, [COMMAND, "review", "--queue"], {
    cwd: work.folder,
    encoding: "utf8",
  });
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

function statusOf(url, options, body = "") {
  return new Promise((resolve) => request(url, options, (response) => resolve(response.resume().statusCode)).end(body));
}

test("a typed word is traced to the glyph that explains it", () => {
  const entries = (...texts) => texts.map((text) => ({ text, source: "ocr", confidence: text === "ख" ? 0.5 : 0.95 }));
  const first = (texts, typed) => [...(explainWord(entries(...texts), typed)[0] ?? [])];
  assert.deepEqual(first(["ध", "म", "\uFFFD"], "धर्म"), [[2, "र्<CCprec>"]]);
  assert.deepEqual(first(["\uFFFD", "क", "त"], "कित"), [[0, "ि"]]);
  assert.deepEqual(first(["ख", "र"], "स्वर"), [[0, "स्व"]]);
  assert.deepEqual(first(["م", "\uFFFD", "س"], "سلام"), [[1, "لا"]]);
  const long = "มนุษย์ทั้งหลายเกิดมามีอิสระและเสมอภาคกัน";
  const holed = [...long].map((text) => ("ษหภ".includes(text) ? "\uFFFD" : text));
  assert.deepEqual(
    first(holed, long).map(([, text]) => text),
    [..."ษหภ"],
  );
  assert.deepEqual(first(["a", "b", "c", "d", "e"], "vwxyz"), []);
});

test("the queue has the best question first, and follows the manual maps", () => {
  const work = setUp();
  const [best, next, ...rest] = queueOf(work);
  assert.deepEqual([best.words, next.words, rest.length], [4, 1, 0]);
  assert.match(work.read(`maps/look/${best.map}`), new RegExp(`\\[${best.key}\\]`));
  work.write(`maps/manual/${best.map}`, `${best.key} = "र्<CCprec>"`);
  assert.deepEqual(
    queueOf(work).map(({ key }) => key),
    [next.key],
  );
});

test("by keyboard: answer, undo, proofread, and make brings it into the text", needs("chromium"), async (t) => {
  const work = setUp();
  const [{ map, key }] = queueOf(work);
  work.write(`maps/manual/${map}`, "# my notes\n");
  const { page, press, faults } = await browse(t);
  const url = await serve(t, work);
  const type = async (word) => {
    await page.fill("[name=typed]", word);
    await press("Enter");
  };
  await page.goto(url);
  assert.equal(await page.textContent("#left"), "2");
  await type("कर्म");
  assert.match(await page.textContent(".changes"), /धर्म/);
  await press("Enter");
  assert.equal(work.read(`maps/manual/${map}`), `# my notes\n${key} = "र्<CCprec>"\n`);
  assert.equal(await page.textContent("#left"), "1");
  await page.keyboard.press("Escape");
  await press("u");
  assert.equal(work.read(`maps/manual/${map}`), "# my notes\n");
  await page.fill("[data-key=g]", "र्");
  await press("Enter");

  await page.goto(`${url}out/index.html`);
  await Promise.all([page.waitForURL(/proof/), page.click("text=Proofread")]);
  assert.equal(await page.textContent(".text p"), "कर्म धर्म कर्म शर्म ");
  assert.ok(await page.$eval(".sheet img", (image) => image.naturalWidth > 0));
  await page.keyboard.press("n");
  await press("Enter");
  await type("something else entirely, and much too long for three glyphs");
  assert.match(await page.textContent("main"), /nothing was saved/);
  await type("रक्षा");
  await press("Enter");
  assert.equal(await page.locator(".text a:not(.sure)").count(), 0);

  work.make("text");
  assert.equal(work.read(`out/${MARKUP}.txt`), "कर्म धर्म कर्म शर्म\nकमल रक्षा\n\f");
  assert.deepEqual(faults, []);
});

test("the pages open from disk, unknown glyphs first, and markup stays text", needs("chromium"), async (t) => {
  const { page, faults } = await browse(t);
  await page.goto(pathToFileURL(setUp().path("out/index.html")).href);
  assert.match(await page.textContent(".document h3"), /<img src=x/);
  assert.match(await page.textContent(".document .quiet:has(.dot)"), /^16\.7% sure 83\.3% unknown $/);
  await Promise.all([page.waitForURL(/maps\/look/), page.click("table a")]);
  assert.deepEqual(await page.$$eval("tbody tr", (rows) => rows.slice(0, 3).map((row) => row.className)), [
    "unknown",
    "unknown",
    "sure",
  ]);
  assert.ok(await page.$eval("tbody .picked", (glyph) => glyph.getBoundingClientRect().width > 2));
  assert.deepEqual(faults, []);
});

test("the server keeps to its origin, its folder and the file as it last saw it", async (t) => {
  const work = setUp();
  symlinkSync(new Work({ secret: "x" }).path("secret"), work.path("out/link.txt"));
  const url = await serve(t, work);
  const [{ map, key }] = queueOf(work);
  const version = /name="version" value="(\w+)"|$/.exec(
    await (await fetch(`${url}?font=${map.slice(0, -5)}&key=0003`)).text(),
  )[1];
  const form = String(new URLSearchParams({ font: map.slice(0, -5), key, text: "क", version }));
  const post = (headers = {}) => statusOf(`${url}answer`, { method: "POST", headers }, form);
  assert.equal(await post({ origin: "http://example.org" }), 403);
  assert.equal(await statusOf(url, { headers: { host: "example.org" } }), 403);
  for (const path of ["/out/../Makefile", "/out/%2e%2e%2fMakefile", "/out/link.txt", "/build/ledger.bin"])
    assert.equal(await statusOf(url, { path }), 404, path);
  assert.equal(await post(), 303);
  assert.equal(await post(), 409);
  work.write(`maps/manual/${map}`, "# edited meanwhile\n");
  assert.equal(await statusOf(`${url}undo`, { method: "POST" }), 409);
  assert.equal(work.read(`maps/manual/${map}`), "# edited meanwhile\n");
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
    const [, version] = /name="version" value="(\w+)"/.exec(await (await fetch(url)).text());
    const form = new URLSearchParams({ font: map.slice(0, -5), key, text: "क", version });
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
