// How Poppler, PDFium, MuPDF and pdf.js copy the benchmark's PDFs before and after repair, and what a repair costs.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type MendOptions, mendPdf } from "../scripts/lib/mend/mend.ts";
import { repairPdf } from "../scripts/lib/write/pdf/repair.ts";
import { TEXT_FORMS, type TextForm } from "../scripts/lib/write/pdf/text-form.ts";
import { RENDERERS, TEXT_READERS } from "../test/support/readers.ts";
import { corpus, score, scratch } from "./support.ts";

type Repaired = { name: string } & Record<"before" | TextForm, Uint8Array>;

/** The PDF with its repair in each form. */
async function repair(path: string, options: MendOptions): Promise<Repaired> {
  const before = readFileSync(path);
  const document = await mendPdf(before, { fontPath: [], ocr: false, ...options });
  const inForm = async (textAs: TextForm): Promise<Uint8Array> => (await repairPdf(document, { textAs })).bytes;
  return {
    name: basename(path, ".pdf"),
    before,
    invisible: await inForm("invisible"),
    "actual-text": await inForm("actual-text"),
  };
}

/** By document, the `words` that score-text.py gives the texts. */
function wordScores(truths: string, texts: Map<string, string>): [string, number][] {
  const folder = scratch();
  for (const [name, text] of texts) writeFileSync(join(folder, `${name}.txt`), text);
  const rows = score("text", truths, folder).matchAll(/^(\S+) +words +([\d.]+)/gm);
  return [...rows].flatMap(([, name, words]): [string, number][] => (texts.has(name) ? [[name, Number(words)]] : []));
}

const mean = (scores: [string, number][]): string =>
  (scores.reduce((sum, [, words]) => sum + words, 0) / scores.length).toFixed(2);

async function printScores(truths: string, files: Repaired[]): Promise<void> {
  for (const [reader, read] of Object.entries(TEXT_READERS)) {
    for (const side of ["before", ...TEXT_FORMS] as const) {
      const texts = new Map<string, string>();
      for (const file of files) texts.set(file.name, await read(file[side]));
      const scores = wordScores(truths, texts).sort((a, b) => a[1] - b[1]);
      const leftToRight = scores.filter(([name]) => !/^(ar|fa|he)-/.test(name));
      console.log(
        `  ${reader.padEnd(8)}${side.padEnd(12)}words ${mean(scores)}, left to right ${mean(leftToRight)}, worst ${scores[0].join(" ")}`,
      );
    }
  }
}

async function printPixels(files: Repaired[]): Promise<void> {
  for (const [reader, render] of Object.entries(RENDERERS)) {
    const differing: string[] = [];
    for (const file of files) {
      const before = await render(file.before);
      for (const form of TEXT_FORMS)
        if ((await render(file[form])) !== before) differing.push(`${file.name} (${form})`);
    }
    console.log(`  ${reader.padEnd(8)}draws ${differing.length} repairs otherwise than before ${differing.join(" ")}`);
  }
}

console.log("recover, with its fonts");
const recover: Repaired[] = [];
for (const file of readdirSync(corpus("recover")).filter((name) => name.endsWith(".pdf"))) {
  recover.push(await repair(corpus("recover", file), { helperFonts: [corpus("recover", "fonts")] }));
}
await printScores(corpus("recover"), recover);
await printPixels(recover);

console.log("The Gita Press page, with pdf-glyph-mapping's maps");
const page = await repair(corpus("real", "hi-gitapress-noto.pdf"), { maps: corpus("gitapress-maps") });
await printScores(corpus("real"), [page]);
await printPixels([page]);

const book = await repair(corpus("book", "book.pdf"), { helperFonts: [corpus("book", "fonts")] });
for (const form of TEXT_FORMS)
  console.log(`book grows by ${(100 * (book[form].length / book.before.length - 1)).toFixed(1)}% (${form})`);
