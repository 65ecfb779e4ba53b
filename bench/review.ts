// review.ts SHARED [NAMES]. Measures the review bench: the answers that bring each PDF of `recover`, alone, to 99.5 words;
// the wait between two questions on `book`; and kills during a save. NAMES is a pattern that picks documents.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { readMap } from "../scripts/lib/maps/read.ts";
import { codesOf, type Entry, type FontMap, keyOf, UNKNOWN_TEXT } from "../scripts/lib/maps/types.ts";
import { tomlKey, tomlString } from "../scripts/lib/maps/write.ts";
import { mendPdf } from "../scripts/lib/mend/mend.ts";
import { joinPieces } from "../scripts/lib/unicode/visual.ts";
import { corpus, GLYPHMEND, score, scratch } from "./support.ts";

const GOAL = 99.5;
const FONT_PATH = "/usr/share/fonts/truetype/noto";
const TIMED_ANSWERS = 10;
const KILLS = 30;

function glyphmend(...args: string[]): string {
  return execFileSync(process.execPath, [GLYPHMEND, ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });
}

function makeText(work: string): void {
  execFileSync("make", ["-C", work, "text", `FONT_PATH=${FONT_PATH}`], { stdio: "pipe" });
}

function workOn(pdf: string): string {
  const work = scratch();
  glyphmend("init", work);
  copyFileSync(pdf, join(work, "input/document.pdf"));
  makeText(work);
  return work;
}

/** By file name, the maps that the document's own fonts give. */
async function trueMaps(pdf: string): Promise<Map<string, FontMap>> {
  const options = { helperFonts: [corpus("recover", "fonts")], fontPath: [], ocr: false };
  const { survey, maps } = await mendPdf(readFileSync(pdf), options);
  return new Map(survey.fonts.map(({ id }, index) => [`${id}.toml`, maps[index]]));
}

function trueText(map: FontMap | undefined, key: string): string {
  return map?.get(key)?.text ?? joinPieces(codesOf(key).map((code) => map?.get(keyOf(code))?.text ?? UNKNOWN_TEXT));
}

/** Answers the first question until there is none, or the text is good enough. */
async function review(name: string): Promise<{ before: number; after: number; answers: number }> {
  const pdf = corpus("recover", `${name}.pdf`);
  const work = workOn(pdf);
  copyFileSync(corpus("recover", `${name}.truth.txt`), join(work, "document.truth.txt"));
  const words = (): number => Number(/words=([\d.]+)/.exec(score("text", work, join(work, "out")))?.[1]);
  const before = words();
  const maps = before < GOAL ? await trueMaps(pdf) : undefined;
  let after = before;
  let answers = 0;
  for (; after < GOAL; answers++) {
    const [first] = glyphmend("review", work, "--queue").split("\n");
    if (!first) break;
    const { map, key } = JSON.parse(first);
    appendFileSync(join(work, "maps/manual", map), `${tomlKey(key)} = ${tomlString(trueText(maps?.get(map), key))}\n`);
    makeText(work);
    after = words();
  }
  return { before, after, answers };
}

async function reviewCorpus(names: RegExp): Promise<void> {
  const results: Awaited<ReturnType<typeof review>>[] = [];
  const row = (name: string, ...figures: number[]): void =>
    console.log(name.padEnd(32) + figures.map((figure) => figure.toFixed(2).padStart(9)).join(""));
  console.log(`${"".padEnd(32)}   before    after  answers`);
  for (const file of readdirSync(corpus("recover")).filter((each) => each.endsWith(".pdf") && names.test(each))) {
    const result = await review(file.slice(0, -".pdf".length));
    results.push(result);
    row(file, result.before, result.after, result.answers);
  }
  const mean = (field: "before" | "after" | "answers"): number =>
    results.reduce((sum, result) => sum + result[field], 0) / results.length;
  if (results.length > 0) row("mean", mean("before"), mean("after"), mean("answers"));
}

/** The inferred maps, the largest first. */
function mapsOf(work: string): { font: string; entries: [string, Entry][] }[] {
  const maps = readdirSync(join(work, "maps/look")).map((file) => ({
    font: file.slice(0, -".toml".length),
    entries: [...readMap(readFileSync(join(work, "maps/look", file), "utf8"))],
  }));
  return maps.sort((a, b) => b.entries.length - a.entries.length);
}

async function serve(work: string): Promise<{ server: ChildProcess; url: string }> {
  const server = spawn(process.execPath, [GLYPHMEND, "review", work], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(server.stdout, "data");
  return { server, url: /http\S+/.exec(String(line))?.[0] ?? "" };
}

/** The form that gives an entry a text, as its question page would send it. */
async function formFor(url: string, font: string, key: string, text: string): Promise<URLSearchParams> {
  const page = await (await fetch(`${url}?${new URLSearchParams({ font, key })}`)).text();
  return new URLSearchParams({ font, key, text, version: /name="version" value="(\w+)"/.exec(page)?.[1] ?? "" });
}

/** Saves an answer, and follows the redirection to the next question. */
async function send(url: string, body: URLSearchParams): Promise<void> {
  const response = await fetch(`${url}answer`, { method: "POST", body });
  const page = await response.text();
  if (!response.ok) throw new Error(page);
}

/** The commonest glyphs are asked, whether in doubt or not, since they reach the most words. */
async function timeAnswers(): Promise<void> {
  const work = workOn(corpus("book", readdirSync(corpus("book")).find((file) => file.endsWith(".pdf")) ?? ""));
  const [{ font, entries }] = mapsOf(work);
  const { server, url } = await serve(work);
  const times: number[] = [];
  try {
    for (const [at, [key, { text }]] of entries.slice(0, TIMED_ANSWERS).entries()) {
      const form = await formFor(url, font, key, text);
      form.set("back", `/?${new URLSearchParams({ font, key: entries[at + 1][0] })}`);
      const start = performance.now();
      await send(url, form);
      times.push(Math.round(performance.now() - start));
    }
  } finally {
    server.kill();
  }
  console.log(`book, from an answer to the next question: ${times.join(", ")} ms`);
}

/** The map is padded with comments, so that writing it takes long enough to be hit. */
async function killSaves(): Promise<void> {
  const work = workOn(corpus("recover", "en-libreoffice-as-is.pdf"));
  const [{ font, entries }] = mapsOf(work);
  const [[key]] = entries;
  const path = join(work, "maps/manual", `${font}.toml`);
  const old = `# ${"note ".repeat(200)}\n`.repeat(2000);
  const outcomes = { old: 0, new: 0, torn: 0 };
  let longest = 0;
  for (let kill = -1; kill < KILLS; kill++) {
    writeFileSync(path, old);
    const { server, url } = await serve(work);
    const form = await formFor(url, font, key, "x");
    const start = performance.now();
    const sent = send(url, form).catch(() => {});
    // The first save runs to its end, and tells over what time to spread the kills.
    await (kill < 0 ? sent : pause((longest * kill) / KILLS));
    longest ||= performance.now() - start;
    server.kill("SIGKILL");
    await once(server, "exit");
    const now = readFileSync(path, "utf8");
    if (kill >= 0) outcomes[now === old ? "old" : now === `${old}${key} = "x"\n` ? "new" : "torn"]++;
  }
  console.log(`${KILLS} kills during a save left: ${JSON.stringify(outcomes)}`);
}

const names = new RegExp(process.argv[3] ?? ".");
await reviewCorpus(names);
if (names.test("book")) await timeAnswers();
if (names.test("kills")) await killSaves();
