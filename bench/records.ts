// Accuracy and speed of records and Markdown. Further arguments pick cases: accuracy, ocr, formulas, peer, speed.
// LITEPARSE may name a folder in which `npm install @llamaindex/liteparse` was run.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { R_MANUAL } from "./library.ts";
import { corpus, GLYPHMEND, score, scratch, seconds } from "./support.ts";

const NODE = process.execPath;
const PEER = `
  import { writeFileSync } from "node:fs";
  import { LiteParse } from "@llamaindex/liteparse";
  const options = { ocrEnabled: false, quiet: true, maxPages: 10000, numWorkers: 1, imageMode: "off", extractLinks: false };
  const parser = new LiteParse({ ...options, outputFormat: "markdown", keepHeadersFooters: true });
  for (let at = 2; at < process.argv.length; at += 2) writeFileSync(process.argv[at + 1], (await parser.parse(process.argv[at])).text);`;

/** The command that has LiteParse write each PDF's Markdown to the path after it, if LiteParse is there. */
function liteParse(paths: string[]): string[] | undefined {
  if (!process.env.LITEPARSE) return undefined;
  const script = join(process.env.LITEPARSE, "markdown.mjs");
  writeFileSync(script, PEER);
  return [NODE, script, ...paths];
}

function pdfsOf(name: string): string[] {
  return readdirSync(corpus(name)).filter((file) => file.endsWith(".pdf"));
}

const SCORERS = { layout: "layout", tables: "tables", "paper-tables": "tables", documents: "checks" };

function summary(name: keyof typeof SCORERS, outputs: string): string {
  return score(SCORERS[name], corpus(name), outputs).trim().split("\n").at(-1) ?? "";
}

/** The truth of `layout` has the running heads, and that of `documents` wants them gone. */
function accuracy(ocr: string): void {
  for (const name of ["layout", "tables", "paper-tables", "documents"] as const) {
    const folder = scratch();
    execFileSync(NODE, [GLYPHMEND, "init", folder]);
    for (const file of pdfsOf(name)) copyFileSync(corpus(name, file), join(folder, "input", file));
    const settings = [`OCR=${ocr}`, ...(name === "layout" ? ["KEEP_FURNITURE=1"] : [])];
    execFileSync("make", ["-C", folder, "records", ...settings], { stdio: "ignore" });
    console.log(`${name}, OCR=${ocr}: ${summary(name, join(folder, "out"))}`);
  }
}

function peerAccuracy(): void {
  const folder = scratch();
  const peer = liteParse(
    pdfsOf("layout").flatMap((file) => [corpus("layout", file), join(folder, file.replace(/pdf$/, "md"))]),
  );
  if (!peer) return;
  execFileSync(peer[0], peer.slice(1));
  console.log(`layout, LiteParse: ${summary("layout", folder)}`);
}

async function stream(): Promise<void> {
  const start = performance.now();
  const command = [NODE, GLYPHMEND, "extract-adaptive", "--format", "stream-jsonl", R_MANUAL];
  const child = spawn("/usr/bin/time", ["-f", "%M", ...command]);
  let first: number | undefined;
  let report = "";
  child.stdout.on("data", (bytes: Buffer) => {
    if (first === undefined && bytes.includes('"page_finished"')) first = performance.now() - start;
  });
  child.stderr.on("data", (bytes) => (report += bytes));
  const [status] = await once(child, "close");
  if (status !== 0) throw new Error(report);
  const megabytes = Math.round(Number(report.trim().split("\n").at(-1)) / 1024);
  const all = ((performance.now() - start) / 1000).toFixed(2);
  console.log(`stream-jsonl, R manual: first page after ${first?.toFixed(0)} ms, all in ${all} s, ${megabytes} MB`);
}

async function speed(): Promise<void> {
  const ours = seconds([NODE, GLYPHMEND, "extract", "-m", R_MANUAL], 3);
  const peer = liteParse([R_MANUAL, join(scratch(), "manual.md")]);
  const theirs = peer && seconds(peer, 3);
  const beside = theirs ? `; LiteParse ${theirs.toFixed(2)} s (${(ours / theirs).toFixed(2)}×)` : "";
  console.log(`extract -m, R manual: ${ours.toFixed(2)} s${beside}`);
  await stream();
}

/** The scorer needs KaTeX, which it finds in the folder that it runs in. */
function formulas(): void {
  const folder = scratch();
  for (const file of pdfsOf("formulas")) {
    const output = join(folder, file.replace(/pdf$/, "md"));
    execFileSync(NODE, [GLYPHMEND, "extract", "-m", "--no-ocr", "-o", output, corpus("formulas", file)], {
      stdio: "ignore",
    });
  }
  const scorer = [corpus("../score/score-formulas.mjs"), corpus("formulas"), folder];
  const scores = execFileSync(NODE, scorer, { cwd: join(import.meta.dirname, ".."), encoding: "utf8" });
  console.log(`formulas: ${scores.trim().split("\n").at(-1)}`);
}

const CASES: Record<string, () => unknown> = {
  accuracy: () => accuracy("off"),
  ocr: () => accuracy("auto"),
  formulas,
  peer: peerAccuracy,
  speed,
};
for (const name of process.argv.length > 3 ? process.argv.slice(3) : Object.keys(CASES)) await CASES[name]();
