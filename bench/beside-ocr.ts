// beside-ocr.ts SHARED [PDF...]. The CPU time of `extract` on each page of `wild`, or on these books, beside that of rendering
// it at 300 dots an inch and reading it with Tesseract. A file's name starts with its language, as in hi-gita.pdf.
// Of a book, Tesseract reads six pages, and their mean stands for all. The fonts' caches are filled and OCR's is empty;
// FONT_CACHE may name a folder to keep them in between runs.
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { corpus, GLYPHMEND, languageOf, scratch, usage } from "./support.ts";

const SAMPLED_PAGES = 6;
const given = process.argv.slice(3);
const wild = readdirSync(corpus("wild")).filter((name) => /(?<!-whole)\.pdf$/.test(name));
const cache = process.env.FONT_CACHE ?? scratch();

function ours(path: string): ReturnType<typeof usage> {
  rmSync(join(cache, "glyphmend/ocr"), { recursive: true, force: true });
  return usage([process.execPath, GLYPHMEND, "extract", path], { XDG_CACHE_HOME: cache });
}

function tesseract(path: string, pages: number): number {
  const count = Math.min(pages, SAMPLED_PAGES);
  const script = 'pdftoppm -q -r 300 -gray -f "$1" -l "$1" "$0" | tesseract - - -l "$2"';
  const times = Array.from({ length: count }, (_, at) => {
    const page = 1 + Math.floor(((at + 0.5) * pages) / count);
    return usage(["sh", "-c", script, path, `${page}`, languageOf(basename(path))], { OMP_THREAD_LIMIT: "1" }).cpu;
  });
  return (pages * times.reduce((sum, time) => sum + time)) / count;
}

const rows = (given.length > 0 ? given : wild.map((name) => corpus("wild", name))).map((path) => {
  const pages = Number(
    /^Pages: +(\d+)/m.exec(execFileSync("pdfinfo", [path], { encoding: "utf8", stdio: "pipe" }))?.[1],
  );
  const caches = (): string => `${readdirSync(cache, { recursive: true }).filter((file) => !file.includes("/ocr"))}`;
  const before = caches();
  const first = ours(path);
  const { cpu, megabytes } = caches() === before ? first : ours(path);
  const theirs = tesseract(path, pages);
  console.log(
    `${basename(path)}, ${pages} pages: ${cpu.toFixed(2)} s, ${megabytes} MB; Tesseract ${theirs.toFixed(2)} s (${(cpu / theirs).toFixed(3)}×)`,
  );
  return { cpu, theirs };
});
const [cpu, theirs] = (["cpu", "theirs"] as const).map((side) => rows.reduce((sum, row) => sum + row[side], 0));
const ratios = rows.map((row) => row.cpu / row.theirs).sort((a, b) => a - b);
console.log(
  `In all ${cpu.toFixed(1)} s; Tesseract ${theirs.toFixed(1)} s (${(cpu / theirs).toFixed(3)}×); median ${ratios[rows.length >> 1].toFixed(3)}×`,
);
