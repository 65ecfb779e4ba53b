// Scores the text of broken PDFs under each kind of evidence, beside pdftotext. Each document is mended by itself.
// Further arguments: `--tesseract` to run Tesseract too (half an hour), and a pattern to choose cases by name.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type PlainText, plainText } from "../scripts/lib/decode/plain-text.ts";
import { type MendOptions, mendPdf } from "../scripts/lib/mend/mend.ts";
import { sourceText } from "../scripts/lib/read/markup/source-text.ts";
import { corpus, GLYPHMEND, languageOf, score, scratch, seconds } from "./support.ts";

const NOTO = "/usr/share/fonts/truetype/noto";
const flags = process.argv.slice(3);
const only = new RegExp(flags.find((flag) => !flag.startsWith("--")) ?? "");

interface Case {
  name: string;
  sets: string[];
  options: (set: string, document: string) => MendOptions | Promise<MendOptions>;
}

async function sourceOf(set: string, document: string): Promise<string> {
  return sourceText(readFileSync(corpus(set, `${document}.xhtml`)), `${document}.xhtml`);
}

const CASES: Case[] = [
  {
    name: "own fonts, OCR off",
    sets: ["recover", "book"],
    options: (set) => ({ helperFonts: [corpus(set, "fonts")], fontPath: [], ocr: false }),
  },
  {
    name: "source text, OCR off",
    sets: ["recover"],
    options: async (set, document) => ({ sourceText: await sourceOf(set, document), fontPath: [NOTO], ocr: false }),
  },
  { name: "alone", sets: ["recover", "real", "book"], options: () => ({ fontPath: [NOTO] }) },
  { name: "alone, OCR off", sets: ["recover", "real", "book"], options: () => ({ fontPath: [NOTO], ocr: false }) },
  { name: "alone, no fonts", sets: ["recover"], options: () => ({ fontPath: [] }) },
];

function documentsIn(set: string): string[] {
  return readdirSync(corpus(set)).flatMap((file) =>
    file.endsWith(".truth.txt") ? file.replace(".truth.txt", "") : [],
  );
}

/** The scorer's last line, and each document's word score. */
async function scored(
  set: string,
  textOf: (document: string) => Uint8Array | Promise<Uint8Array>,
): Promise<{ summary: string; words: Map<string, number> }> {
  const out = scratch();
  for (const document of documentsIn(set)) writeFileSync(join(out, `${document}.txt`), await textOf(document));
  const lines = score("text", corpus(set), out).trim().split("\n");
  const rows = lines.slice(0, -1).map((line) => line.split(/\s+/));
  return {
    summary: lines[lines.length - 1],
    words: new Map(rows.map(([document, , words]) => [document, Number(words)])),
  };
}

/** As the scorer compares words: composed, without invisible controls, split at dashes, chillus as letter and virama. */
function wordsOf(text: string): string[] {
  const plain = text.replace(/\p{Cf}/gu, "").normalize();
  const spelt = plain.replace(/[ൺ-ൿ]/g, (chillu) => `${"ണനരലളക"[chillu.charCodeAt(0) - 0xd7a]}്`).replaceAll("ৎ", "ত্");
  return spelt.split(/[-\u2010-\u2015\s]+/).filter(Boolean);
}

class Doubts {
  private words = 0;
  private doubtful = 0;
  private wrong = 0;
  private caught = 0;

  /** A word is wrong if the truth lacks it. In scripts without spaces it may stand anywhere in the truth. */
  add({ bytes, doubtfulWords }: PlainText, truth: string): void {
    const isUnspaced = (truth.match(/[\u0E00-\u109F\u1780-\u17FF]/g)?.length ?? 0) > truth.length / 2;
    const [known, joined] = [new Set(wordsOf(truth)), wordsOf(truth).join("")];
    for (const word of Buffer.from(bytes).toString().split(/\s+/).filter(Boolean)) {
      const isWrong = wordsOf(word).some((part) => (isUnspaced ? !joined.includes(part) : !known.has(part)));
      this.words++;
      if (doubtfulWords.has(word)) this.doubtful++;
      if (isWrong) this.wrong++;
      if (isWrong && doubtfulWords.has(word)) this.caught++;
    }
  }

  toString(): string {
    return `${this.caught} of ${this.wrong} wrong words are doubtful, as are ${((100 * this.doubtful) / this.words).toFixed(1)}% of all`;
  }
}

function pdftotext(set: string, document: string): Buffer {
  return execFileSync("pdftotext", ["-q", corpus(set, `${document}.pdf`), "-"], { maxBuffer: 2 ** 28 });
}

/** Tesseract is told the language, which the file's name starts with. */
function tesseract(set: string, document: string): Buffer {
  const language = languageOf(document);
  const pages = scratch();
  execFileSync("pdftoppm", ["-q", "-r", "300", "-gray", corpus(set, `${document}.pdf`), join(pages, "page")]);
  const read = (page: string): Buffer =>
    execFileSync("tesseract", [join(pages, page), "-", "-l", language], {
      env: { ...process.env, OMP_THREAD_LIMIT: "1" },
      stdio: "pipe",
    });
  return Buffer.concat(readdirSync(pages).sort().map(read));
}

for (const set of ["recover", "real", "book"]) {
  const peer = await scored(set, (document) => pdftotext(set, document));
  console.log(`${set}, pdftotext: ${peer.summary}`);
  if (flags.includes("--tesseract") && set !== "book")
    console.log(`${set}, Tesseract: ${(await scored(set, (document) => tesseract(set, document))).summary}`);
  for (const { name, options } of CASES.filter(
    ({ sets, name }) => sets.includes(set) && only.test(`${set}, ${name}`),
  )) {
    const doubts = new Doubts();
    const { summary, words } = await scored(set, async (document) => {
      const { survey, decoder } = await mendPdf(
        readFileSync(corpus(set, `${document}.pdf`)),
        await options(set, document),
      );
      const text = plainText(survey, decoder);
      doubts.add(text, readFileSync(corpus(set, `${document}.truth.txt`), "utf8"));
      return text.bytes;
    });
    const behind = [...words].filter(([document, own]) => own < (peer.words.get(document) ?? 0));
    const weakest = [...words].sort(([, a], [, b]) => a - b).slice(0, 5);
    console.log(
      `${set}, ${name}: ${summary}\n  ${doubts}\n  lowest: ${weakest.map((row) => row.join(" ")).join(", ")}`,
    );
    console.log(`  below pdftotext: ${behind.map(([document]) => document).join(", ") || "none"}`);
    if (words.has("hi-gitapress-noto")) console.log(`  hi-gitapress-noto ${words.get("hi-gitapress-noto")}`);
  }
}

if (only.test("book, time")) {
  const emptyCache = (): void => {
    process.env.XDG_CACHE_HOME = scratch();
  };
  const command = [process.execPath, GLYPHMEND, "extract", "--font-path", NOTO, corpus("book", "book.pdf")];
  console.log(`book, time alone with empty caches: ${seconds(command, 3, emptyCache).toFixed(2)} s`);
}
