// Wall times beside the peers', in one run. Further arguments pick cases: extract, book, many, broken, tenfold.
// PDF_INSPECTOR may name a folder in which `npm install @firecrawl/pdf-inspector` was run, and CHART an SVG file to write.
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chart } from "./chart.ts";
import { OCTAVE, R_MANUAL, writeRepeated, writeSmallPdfs } from "./library.ts";
import { corpus, GLYPHMEND, scratch, seconds, usage } from "./support.ts";

const NODE = process.execPath;
const BOOK = corpus("book", "book.pdf");

const charted: { label: string; ratio: number }[] = [];

function row(label: string, ours: number, peers: Record<string, number> = {}): void {
  const beside = Object.entries(peers).map(
    ([peer, time]) => `${peer} ${time.toFixed(3)} s (${(ours / time).toFixed(2)}×)`,
  );
  for (const [peer, time] of Object.entries(peers)) {
    if (/pdf|mutool/.test(peer)) charted.push({ label: `${label} / ${peer}`, ratio: ours / time });
  }
  console.log([`${label}: ${ours.toFixed(3)} s`, ...beside].join("; "));
}

function workDirectory(): string {
  const folder = scratch();
  execFileSync(NODE, [GLYPHMEND, "init", folder]);
  return folder;
}

function make(folder: string, ...targets: string[]): string[] {
  return ["make", "-C", folder, ...targets];
}

function clean(folder: string): () => void {
  return () => execFileSync("make", ["-C", folder, "clean"]);
}

function extract(): void {
  for (const [name, path] of Object.entries({ "R manual": R_MANUAL, "Octave manual": OCTAVE })) {
    const peers: Record<string, number> = {
      pdftotext: seconds(["pdftotext", path, "-"], 3),
      mutool: seconds(["mutool", "draw", "-q", "-F", "txt", path], 3),
    };
    if (process.env.PDF_INSPECTOR) {
      const module = JSON.stringify(join(process.env.PDF_INSPECTOR, "node_modules/@firecrawl/pdf-inspector"));
      const script = `process.stdout.write(require(${module}).extractText(fs.readFileSync(process.argv[1])))`;
      peers["pdf-inspector"] = seconds([NODE, "-e", script, path]);
    }
    row(`extract, ${name}`, seconds([NODE, GLYPHMEND, "extract", path]), peers);
  }
  const idle = seconds([NODE, "-e", "0"], 21);
  for (const page of ["01030000000001", "01030000000040"]) {
    row(
      `extract, one healthy page (${page})`,
      seconds([NODE, GLYPHMEND, "extract", corpus("layout", `${page}.pdf`)], 21),
      { "node -e 0": idle },
    );
  }
}

function bookDirectory(times: number): string {
  const folder = workDirectory();
  if (times === 1) copyFileSync(BOOK, join(folder, "input/book.pdf"));
  else writeRepeated(BOOK, times, join(folder, "input/book.pdf"));
  cpSync(corpus("book", "fonts"), join(folder, "helper_fonts"), { recursive: true });
  return folder;
}

function book(): void {
  const folder = bookDirectory(1);
  const command = make(folder, "text", "pdf", "OCR=off", "FONT_PATH=");
  const pdftotext = seconds(["pdftotext", BOOK, "-"]);
  row("book, make text pdf from clean", seconds(command, 5, clean(folder)), { pdftotext });
  const map = readdirSync(join(folder, "maps/look"))[0];
  const key = /\[(\w+)\].*\nreplacement_text = "\p{L}/u.exec(readFileSync(join(folder, "maps/look", map), "utf8"))?.[1];
  let edits = 0;
  const edit = (): void => writeFileSync(join(folder, "maps/manual", map), `${key} = "${"खग"[edits++ % 2]}"`);
  row("book, make text pdf after one entry changes", seconds(command, 5, edit), { pdftotext });
  edit();
  console.log(`  peak memory ${usage(command).megabytes} MB`);
}

function pdftotextOnEach(folder: string): number {
  return seconds(["sh", "-c", `find "$0" -name '*.pdf' -print0 | xargs -0 -P 2 -I {} pdftotext {} -`, folder], 3);
}

function many(): void {
  const folder = workDirectory();
  const input = join(folder, "input");
  writeSmallPdfs(input, 2001);
  const spare = join(scratch(), "spare.pdf");
  copyFileSync(join(input, "2000.pdf"), spare);
  rmSync(join(input, "2000.pdf"));
  const command = make(folder, "text");
  row("2,000 small PDFs, make text from clean", seconds(command, 3, clean(folder)), {
    pdftotext: pdftotextOnEach(input),
  });
  let added = 0;
  row(
    "  one file added",
    seconds(command, 5, () => copyFileSync(spare, join(input, `added-${added++}.pdf`))),
  );
  row("  nothing changed", seconds(command));
}

function broken(): void {
  const folder = workDirectory();
  const input = join(folder, "input");
  writeSmallPdfs(input, 500, [BOOK]);
  const ours = seconds(make(folder, "text", "OCR=off", `XDG_CACHE_HOME=${scratch()}`), 1);
  row("500 broken small PDFs, no helper font", ours, { pdftotext: pdftotextOnEach(input) });
}

function tenfold(): void {
  const source = readFileSync(corpus("book", "book.xhtml"), "utf8");
  const [once, ten] = [1, 10].map((times) => {
    const folder = bookDirectory(times);
    writeFileSync(
      join(folder, "input/book.xhtml"),
      source.replace(/(?<=<body>).*(?=<\/body>)/s, (body) => body.repeat(times)),
    );
    return make(folder, "OCR=off", "FONT_PATH=");
  });
  const start = performance.now();
  const peak = usage(ten).megabytes;
  row("ten times book, every target", (performance.now() - start) / 1000, { "book once": seconds(once, 1) });
  console.log(`  peak memory ${peak} MB`);
}

const CASES = { extract, book, many, broken, tenfold };
for (const [name, run] of Object.entries(CASES)) if (process.argv.length < 4 || process.argv.includes(name)) run();
if (process.env.CHART) writeFileSync(process.env.CHART, chart(charted));
