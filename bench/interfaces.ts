// Time and peak memory of each feature as a command, in the library of a long-lived process, and over HTTP. Linux only.
// Further arguments pick cases: small, large, many.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../scripts/lib/base/paths.ts";
import { escapeText } from "../scripts/lib/read/markup/escape.ts";
import { R_MANUAL, writeSmallPdfs } from "./library.ts";
import { corpus, GLYPHMEND, scratch } from "./support.ts";

const NODE = process.execPath;
/** Each half ends shortly before the server replaces its worker, whose memory would then go uncounted. */
const MANY = 1980;
/** The unit of the times in /proc/PID/stat. */
const TICK_MS = 10;

interface Feature {
  name: string;
  /** With FILE for the input. */
  command: string[];
  /** Statements that use `library` on `bytes`. */
  library?: string;
  http?: [route: string, type: string];
}

/** Milliseconds for a batch of files, and the most megabytes held up to its end. */
interface Cost {
  wall: number;
  cpu: number;
  peak: number;
}

function byCommand(command: string[], files: string[]): Cost {
  const cost = { wall: 0, cpu: 0, peak: 0 };
  for (const file of files) {
    const args = ["-f", "%e %U %S %M", NODE, GLYPHMEND, ...command.map((arg) => (arg === "FILE" ? file : arg))];
    const { status, stderr } = spawnSync("/usr/bin/time", args, { stdio: ["ignore", "ignore", "pipe"] });
    if (status !== 0) throw new Error(`${command[0]} failed: ${stderr}`);
    const [wall, user, system, kilobytes] = String(stderr).trim().split(/\s/).slice(-4).map(Number);
    cost.wall += 1000 * wall;
    cost.cpu += 1000 * (user + system);
    cost.peak = Math.max(cost.peak, kilobytes / 1024);
  }
  return cost;
}

function byLibrary(statements: string, batches: string[][]): Cost[] {
  const script = join(scratch(), "library.mjs");
  writeFileSync(
    script,
    `import { readFileSync } from "node:fs";
    import * as library from "${pathToFileURL(packagePath("dist/library/index.js"))}";
    async function use(bytes) { ${statements}; }
    for (const files of ${JSON.stringify(batches)}) {
      const [start, before] = [performance.now(), process.cpuUsage()];
      for (const file of files) await use(readFileSync(file));
      const { user, system } = process.cpuUsage(before);
      const peak = process.resourceUsage().maxRSS / 1024;
      console.log(JSON.stringify({ wall: performance.now() - start, cpu: (user + system) / 1000, peak }));
    }`,
  );
  const lines = execFileSync(NODE, [script], { encoding: "utf8" }).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** The totals of a process and its children, as proc(5) gives them. */
function usageOf(pid: string): Cost {
  const read = (name: string): string => readFileSync(`/proc/${pid}/${name}`, "utf8");
  const ticks = read("stat").split(") ")[1].split(" ").slice(11, 15);
  const children = (read(`task/${pid}/children`).match(/\d+/g) ?? []).map(usageOf);
  const own = Number(/VmHWM:\s*(\d+)/.exec(read("status"))?.[1] ?? 0) / 1024;
  const cpu = ticks.reduce((sum, count) => sum + TICK_MS * Number(count), 0);
  return {
    wall: performance.now(),
    cpu: children.reduce((sum, child) => sum + child.cpu, cpu),
    peak: children.reduce((sum, child) => sum + child.peak, own),
  };
}

async function byHttp([route, type]: [string, string], batches: string[][]): Promise<Cost[]> {
  const server = spawn(NODE, [GLYPHMEND, "serve", scratch(), "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const url = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0];
    const costs: Cost[] = [];
    for (const files of batches) {
      const before = usageOf(String(server.pid));
      for (const file of files) {
        const request = { method: "POST", body: readFileSync(file), headers: { "content-type": type } };
        const response = await fetch(url + route, request);
        if (!response.ok) throw new Error(`${route} failed: ${await response.text()}`);
        for await (const _ of response.body ?? []);
      }
      const { wall, cpu, peak } = usageOf(String(server.pid));
      costs.push({ wall: wall - before.wall, cpu: cpu - before.cpu, peak });
    }
    return costs;
  } finally {
    server.kill();
  }
}

/** The PDF's own lines, each as a paragraph. */
function writeSource(pdf: string): string {
  const text = execFileSync(NODE, [GLYPHMEND, "extract", pdf], { encoding: "utf8", maxBuffer: Infinity });
  const paragraphs = (text.match(/\P{Cc}+/gu) ?? []).map((line) => `<p>${escapeText(line)}</p>\n`);
  const path = join(scratch(), "source.xml");
  writeFileSync(path, `<text>${paragraphs.join("")}</text>`);
  return path;
}

function records(format: string, library: string): Feature {
  const command = ["extract-adaptive", "--format", format, "FILE"];
  return { name: format, command, library, http: [`/v1/extract-adaptive?format=${format}`, "application/pdf"] };
}

const PDF_FEATURES: Feature[] = [
  { name: "text", command: ["extract", "FILE"], library: "await library.extractText(bytes)" },
  { name: "fix", command: ["fix", "--output", "-", "FILE"], library: "await library.fixPdf(bytes)" },
  records("stream-jsonl", "for await (const _ of library.streamPdfDocument(bytes))"),
  records("artifact-jsonl", "await library.extractPdfDocument(bytes)"),
];

const WEB: Feature = {
  name: "web",
  command: ["web", "FILE"],
  library: "await library.serialiseRdf((await library.extractPage(bytes)).quads)",
  http: ["/api/v1/extract?format=nquads", "text/html"],
};

function mapping(pdf: string): Feature {
  const source = writeSource(pdf);
  const xml = `{ name: "a.xml", bytes: readFileSync(${JSON.stringify(source)}) }`;
  const library = `await library.mapXml(${xml}, { name: "a.pdf", bytes })`;
  return { name: "map-xml", command: ["map-xml", source, "FILE", scratch()], library };
}

/** A catalogue whose every entry has RDFa, Microdata and prose. */
function writeLongPage(entries: number): string {
  const entry = (_: unknown, at: number): string =>
    `<div about="#act-${at}" typeof="schema:Legislation" itemscope itemtype="https://schema.org/Legislation">
     <h2 property="schema:name" itemprop="name">Act ${at}</h2>
     <p>${"This act has sections, and each of them says something. ".repeat(10)}</p></div>`;
  const path = join(scratch(), "long.html");
  writeFileSync(path, `<!doctype html><title>Acts</title><body>${Array.from({ length: entries }, entry).join("")}`);
  return path;
}

/** Prints the cost of one file in each batch. The first batch of a long-lived process pays for loading its code. */
async function compare(size: string, features: Feature[], batches: string[][]): Promise<void> {
  const cell = ({ wall, cpu, peak }: Cost, { length }: string[]): string =>
    `${(wall / length).toFixed(1)} ms, CPU ${(cpu / length).toFixed(1)} ms, ${peak.toFixed(0)} MB`;
  const row = (costs: Cost[]): string => costs.map((cost, at) => cell(cost, batches[at])).join("; then ");
  const sample = batches[batches.length - 1].slice(0, 10);
  for (const { name, command, library, http } of features) {
    console.log(`${name}, ${size}\n  command  ${cell(byCommand(command, sample), sample)}`);
    if (library) console.log(`  library  ${row(byLibrary(library, batches))}`);
    if (http) console.log(`  HTTP     ${row(await byHttp(http, batches))}`);
  }
}

async function small(): Promise<void> {
  const [pdf, page] = [corpus("layout", "01030000000001.pdf"), corpus("web-pages", "aerobuzz-de-09fc38.html")];
  await compare("one page", [...PDF_FEATURES, mapping(pdf)], [[pdf], Array(50).fill(pdf)]);
  await compare("one page", [WEB], [[page], Array(50).fill(page)]);
}

async function large(): Promise<void> {
  await compare("R manual", [...PDF_FEATURES, mapping(R_MANUAL)], [[R_MANUAL]]);
  for (const entries of [1000, 5000]) await compare(`${entries} entries`, [WEB], [[writeLongPage(entries)]]);
}

async function many(): Promise<void> {
  const folder = scratch();
  writeSmallPdfs(folder, MANY);
  const files = Array.from({ length: MANY }, (_, number) => join(folder, `${number}.pdf`));
  await compare(`${MANY} PDFs, by halves`, PDF_FEATURES, [files.slice(0, MANY / 2), files.slice(MANY / 2)]);
}

for (const [name, run] of Object.entries({ small, large, many })) {
  if (process.argv.length < 4 || process.argv.includes(name)) await run();
}
