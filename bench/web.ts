// Conformance, robustness, speed and main-text accuracy of web extraction, with extruct beside it where installed.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import jsonld from "jsonld";
import { parse } from "oxigraph";
import type * as Api from "../scripts/lib/run/library/web.ts";
import { titledText } from "../scripts/lib/web/rdf/extract.ts";
import { corpus, score, scratch } from "./support.ts";

type PageOptions = Api.PageOptions;
/** The compiled library, which is what an installed package runs. */
const { extractPage, serialiseRdf }: typeof Api = await import(
  new URL("../dist/library/index.js", import.meta.url).href
);

function manifest(name: string): string[][] {
  const lines = readFileSync(corpus(name, "manifest.tsv"), "utf8").trim().split("\n");
  return lines.slice(1).map((line) => line.split("\t"));
}

function pagesOf(folder: string): { name: string; bytes: Buffer; base?: string }[] {
  return manifest(folder).map(([name, url]) => ({
    name,
    bytes: readFileSync(corpus(folder, `${name}.html`)),
    base: url === "-" ? undefined : url,
  }));
}

/** Isomorphic graphs have the same canonical form. Another parser reads both sides first. */
function canonical(nquads: string): Promise<string> {
  const lines = new Set(parse(nquads, { format: "nq", lenient: true }).map((quad) => `${quad} .\n`));
  const options = { inputFormat: "application/n-quads", canonizeOptions: { maxWorkFactor: 3 } } as const;
  return jsonld.canonize([...lines].join("") as never, options);
}

async function conformance(): Promise<void> {
  const cases = manifest("web-conformance");
  const failed: string[] = [];
  for (const [suite, id, base, , , expect, option] of cases) {
    const folder = corpus("web-conformance", suite);
    const file = readdirSync(folder).find((name) => name.startsWith(`${id}.`) && name.endsWith("html")) as string;
    const [key, value] = option.split("=");
    const { quads, complete } = await extractPage(readFileSync(join(folder, file)), {
      base,
      filters: false,
      contentType: file.endsWith(".xhtml") ? "application/xhtml+xml" : "text/html",
      extractors: [suite.split("-")[0]] as PageOptions["extractors"],
      scriptId: key === "script-id" ? value : undefined,
      firstScriptOnly: key === "first-script-only",
      registry: key === "registry" ? JSON.parse(readFileSync(join(folder, value), "utf8")) : undefined,
    });
    const expected = await canonical(readFileSync(join(folder, `${id}.expected.nt`), "utf8"));
    const same = (await canonical(await serialiseRdf(quads))) === expected;
    if (!same || complete !== (expect === "graph")) failed.push(`${suite}/${id}`);
  }
  console.log(`web-conformance: ${cases.length - failed.length} of ${cases.length}`, ...failed);
}

async function robustness(): Promise<void> {
  const pages = pagesOf("web-pages");
  let [quads, garbled] = [0, 0];
  for (const { bytes, base } of pages) {
    const text = await serialiseRdf((await extractPage(bytes, { base })).quads);
    quads += parse(text, { format: "nq" }).length;
    if (/\ufffd|Ã[\u0080-\u00bf]|â€/.test(text)) garbled++;
  }
  console.log(`web-pages: ${pages.length} finished; ${quads} quads parse strictly; ${garbled} pages look garbled`);
}

/** The median of five passes after a first one. */
async function cpuPerPage(folder: string, options: PageOptions): Promise<string> {
  const pages = pagesOf(folder);
  const times: number[] = [];
  for (let pass = 0; pass < 6; pass++) {
    const start = process.cpuUsage();
    for (const { bytes, base } of pages) await extractPage(bytes, { ...options, base });
    const { user, system } = process.cpuUsage(start);
    if (pass > 0) times.push((user + system) / 1000 / pages.length);
  }
  return `${times.sort((a, b) => a - b)[2].toFixed(1)} ms`;
}

const EXTRUCT = `
import extruct, glob, logging, sys, time
logging.disable(logging.CRITICAL)
pages = [open(name, "rb").read() for name in glob.glob(sys.argv[1] + "/*.html")]
times = []
for _ in range(6):
    start = time.process_time()
    for page in pages:
        extruct.extract(page, base_url="https://example.org/", syntaxes=["json-ld", "microdata", "rdfa"], errors="ignore")
    times.append((time.process_time() - start) * 1000 / len(pages))
print(f"{sorted(times[1:])[2]:.1f} ms")`;

async function speed(): Promise<void> {
  const ours = await cpuPerPage("web-pages", { extractors: ["jsonld", "rdfa", "microdata"] });
  const peer = spawnSync("/usr/bin/python3", ["-c", EXTRUCT, corpus("web-pages")], { encoding: "utf8" });
  console.log(`structured data, CPU a page: ${ours}; extruct ${peer.status === 0 ? peer.stdout.trim() : "missing"}`);
  console.log(`main text, CPU a page: ${await cpuPerPage("articles", { extractors: ["content"] })}`);
}

/** The truth has no titles, so a title counts as an error. */
async function articles(): Promise<void> {
  const [bodies, titled] = [scratch(), scratch()];
  for (const { name, bytes, base } of pagesOf("articles")) {
    const extraction = await extractPage(bytes, { base, extractors: ["content"] });
    writeFileSync(join(bodies, `${name}.txt`), extraction.content ?? "");
    writeFileSync(join(titled, `${name}.txt`), titledText(extraction));
  }
  for (const [label, outputs] of Object.entries({ body: bodies, "with the title": titled }))
    console.log(`articles, ${label}: ${score("articles", corpus("articles"), outputs).trim().split("\n").at(-1)}`);
}

await speed();
await conformance();
await robustness();
await articles();
