// review.ts SHARED [NAMES]. Measures the review bench with a reader who only types true words, through its own pages:
// every wrong word of each PDF of `recover` and `wild`, alone; ten of the words that it asks about; the wait between two
// questions on `book`; and kills during a save. NAMES is a pattern that picks documents, "ten", "book" and "kills".
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { load } from "cheerio";
import { readMap } from "../scripts/lib/maps/read.ts";
import { Reader } from "../test/support/reader.ts";
import { corpus, GLYPHMEND, score, scratch } from "./support.ts";

const GOAL = 99.8;
const ASKED = 10;
const MOST_ANSWERS = 400;
const KILLS = 30;

function makeText(work: string): void {
  execFileSync("make", ["-C", work, "text"], { stdio: "pipe" });
}

function workOn(pdf: string): string {
  const work = scratch();
  execFileSync(process.execPath, [GLYPHMEND, "init", work]);
  copyFileSync(pdf, join(work, "input/document.pdf"));
  makeText(work);
  return work;
}

async function serving<T>(work: string, use: (url: string, server: ChildProcess) => Promise<T>): Promise<T> {
  const server = spawn(process.execPath, [GLYPHMEND, "review", work], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(server.stdout, "data");
  return use(/http\S+/.exec(String(line))?.[0] ?? "", server).finally(() => server.kill());
}

/** A document with its truth beside it, and the scorer of its corpus. */
function trial(name: "recover" | "wild", file: string) {
  const work = workOn(corpus(name, file));
  const truth = readFileSync(corpus(name, file.replace(/pdf$/, "truth.txt")), "utf8");
  writeFileSync(join(work, "document.truth.txt"), truth);
  const words = (folder: string): number =>
    Number(/words=([\d.]+)/.exec(score(name === "wild" ? "passages" : "text", work, folder))?.[1]);
  return { work, words, passages: name === "wild" ? truth.split("\n") : [truth] };
}

/** Types wrong words until the goal is reached. The score is taken after each, from the bench's pages, and last from make. */
async function proofread({ work, words, passages }: ReturnType<typeof trial>): Promise<Record<string, number>> {
  const figures = { before: words(join(work, "out")), after: 0, answers: 0, refused: 0, falls: 0 };
  const shown = join(work, "shown");
  mkdirSync(shown);
  if (figures.before < GOAL)
    await serving(work, async (url) => {
      const reader = new Reader(url, passages);
      const tried = new Set<string>();
      for (let last = 0; figures.answers < MOST_ANSWERS; figures.answers++) {
        writeFileSync(join(shown, "document.txt"), await reader.read());
        const now = words(shown);
        if (now < last) figures.falls++;
        last = now;
        const next = reader.wrong().find((stretch) => !tried.has(JSON.stringify(stretch)));
        if (now >= GOAL || !next) break;
        tried.add(JSON.stringify(next));
        await reader.type(next).catch(() => figures.refused++);
      }
    });
  makeText(work);
  return { ...figures, after: words(join(work, "out")) };
}

/** Types the word of each of the first questions, whether it reads rightly or not. */
async function answerQuestions({ work: original, words, passages }: ReturnType<typeof trial>): Promise<number> {
  const work = scratch();
  cpSync(original, work, { recursive: true });
  await serving(work, async (url) => {
    const reader = new Reader(url, passages);
    for (let answers = 0; answers < ASKED; answers++) {
      await reader.read();
      const asked = await reader.asked();
      if (!asked) break;
      await reader.type(asked);
    }
  });
  makeText(work);
  return words(join(work, "out"));
}

async function reviewCorpus(name: "recover" | "wild", names: RegExp): Promise<void> {
  const rows: Record<string, number>[] = [];
  const print = (label: string, row: Record<string, number>): void =>
    console.log(
      label.padEnd(40) +
        Object.entries(row)
          .map(([key, value]) => `${key} ${value.toFixed(2)}`)
          .join("  "),
    );
  for (const file of readdirSync(corpus(name)).filter((each) => each.endsWith(".pdf") && names.test(each))) {
    const document = trial(name, file);
    const ten = name === "recover" && names.test("ten") ? { ten: await answerQuestions(document) } : undefined;
    rows.push({ ...(await proofread(document)), ...ten });
    print(file, rows[rows.length - 1]);
  }
  const mean = (key: string): [string, number] => [key, rows.reduce((sum, row) => sum + row[key], 0) / rows.length];
  if (rows.length > 0) print(`${name}, mean`, Object.fromEntries(Object.keys(rows[0]).map(mean)));
}

/** The font with the most entries, and its keys, the most drawn first. */
function largestMap(work: string): { font: string; keys: string[] } {
  const maps = readdirSync(join(work, "maps/look")).map((file) => ({
    font: file.slice(0, -".toml".length),
    keys: [...readMap(readFileSync(join(work, "maps/look", file), "utf8")).keys()],
  }));
  return maps.sort((a, b) => b.keys.length - a.keys.length)[0];
}

/** Saves a form, and follows the redirection to the next question. */
async function send(url: string, body: URLSearchParams): Promise<void> {
  const response = await fetch(`${url}answer`, { method: "POST", body });
  const page = await response.text();
  if (!response.ok) throw new Error(page);
}

/** The word that shows each of the commonest glyphs is typed, whether in doubt or not, since those reach the most words. */
async function timeAnswers(): Promise<void> {
  const work = workOn(corpus("book", readdirSync(corpus("book")).find((file) => file.endsWith(".pdf")) ?? ""));
  const { font, keys } = largestMap(work);
  const times: string[] = [];
  await serving(work, async (url) => {
    const formOf = async (path: string, selector: string): Promise<URLSearchParams> => {
      const $ = load(await (await fetch(url + path)).text());
      return new URLSearchParams(
        $(`${selector} input`)
          .toArray()
          .map(({ attribs }) => [attribs.name, attribs.value]),
      );
    };
    const question = (at: number): string => `?${new URLSearchParams({ font, key: keys[at + 1] })}`;
    for (let at = 0; at < ASKED; at++) {
      const typed = await formOf(question(at), '[action="/correct"]');
      const start = performance.now();
      const form = await formOf(`correct?${typed}`, ".explanation");
      const previewed = performance.now();
      form.set("back", `/${question(at + 1)}`);
      await send(url, form);
      times.push(`${Math.round(previewed - start)}+${Math.round(performance.now() - previewed)}`);
    }
  });
  console.log(`book, the preview of a typed word + from saving it to the next question: ${times.join(", ")} ms`);
}

/** The map is padded with comments, so that writing it takes long enough to be hit. */
async function killSaves(): Promise<void> {
  const work = workOn(corpus("recover", "en-libreoffice-as-is.pdf"));
  const { font, keys } = largestMap(work);
  const path = join(work, "maps/manual", `${font}.toml`);
  const old = `# ${"note ".repeat(200)}\n`.repeat(2000);
  const outcomes = { old: 0, new: 0, torn: 0 };
  let longest = 0;
  for (let kill = -1; kill < KILLS; kill++) {
    writeFileSync(path, old);
    await serving(work, async (url, server) => {
      const start = performance.now();
      const sent = send(url, new URLSearchParams({ font, key: keys[1], text: "x" })).catch(() => {});
      // The first save runs to its end, and tells over what time to spread the kills.
      await (kill < 0 ? sent : pause((longest * kill) / KILLS));
      longest ||= performance.now() - start;
      server.kill("SIGKILL");
      await once(server, "exit");
    });
    const now = readFileSync(path, "utf8");
    if (kill >= 0) outcomes[now === old ? "old" : now === `${old}${keys[1]} = "x"\n` ? "new" : "torn"]++;
  }
  console.log(`${KILLS} kills during a save left: ${JSON.stringify(outcomes)}`);
}

const names = new RegExp(process.argv[3] ?? ".");
await reviewCorpus("recover", names);
await reviewCorpus("wild", names);
if (names.test("book")) await timeAnswers();
if (names.test("kills")) await killSaves();
