// How Poppler, PDFium, MuPDF and pdf.js copy the benchmark's PDFs before and after repair, and what a repair costs.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type MendOptions, mendPdf } from "../scripts/lib/mend/mend.ts";
import { repairPdf } from "../scripts/lib/write/pdf/repair.ts";
import { RENDERERS, TEXT_READERS } from "../test/support/readers.ts";
import { corpus, score, scratch } from "./support.ts";

interface Pair {
  name: string;
  before: Uint8Array;
  after: Uint8Array;
}

async function repair(path: string, options: MendOptions): Promise<Pair> {
  const before = readFileSync(path);
  const { bytes } = await repairPdf(await mendPdf(before, { fontPath: [], ocr: false, ...options }));
  return { name: basename(path, ".pdf"), before, after: bytes };
}

/** Prints, for each reader, the scorer's line that starts with `row`. */
async function printScores(truths: string, pairs: Pair[], row: string): Promise<void> {
  for (const [reader, read] of Object.entries(TEXT_READERS)) {
    for (const side of ["before", "after"] as const) {
      const folder = scratch();
      for (const pair of pairs) writeFileSync(join(folder, `${pair.name}.txt`), await read(pair[side]));
      const line = score("text", truths, folder)
        .split("\n")
        .find((each) => each.startsWith(row));
      console.log(`  ${reader.padEnd(8)}${side.padEnd(7)}${line?.replace(/ +/g, " ")}`);
    }
  }
}

async function printPixels(pairs: Pair[]): Promise<void> {
  for (const [reader, render] of Object.entries(RENDERERS)) {
    const differing: string[] = [];
    for (const { name, before, after } of pairs)
      if ((await render(before)) !== (await render(after))) differing.push(name);
    console.log(
      `  ${reader.padEnd(8)}draws ${pairs.length - differing.length} of ${pairs.length} as before ${differing.join(" ")}`,
    );
  }
}

console.log("recover, with its fonts");
const recover: Pair[] = [];
for (const file of readdirSync(corpus("recover")).filter((name) => name.endsWith(".pdf"))) {
  recover.push(await repair(corpus("recover", file), { helperFonts: [corpus("recover", "fonts")] }));
}
await printScores(corpus("recover"), recover, "documents=");
await printPixels(recover);

console.log("The Gita Press page, with pdf-glyph-mapping's maps");
const page = await repair(corpus("real", "hi-gitapress-noto.pdf"), { maps: corpus("gitapress-maps") });
await printScores(corpus("real"), [page], page.name);
await printPixels([page]);

const { before, after } = await repair(corpus("book", "book.pdf"), { helperFonts: [corpus("book", "fonts")] });
console.log(`book grows by ${(100 * (after.length / before.length - 1)).toFixed(1)}%`);
