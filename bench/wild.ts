// wild.ts SHARED [--no-ocr] [FOLDER]. Scores the text of pages from the wild against their passages, and the honesty of
// the doubts. Each is mended by itself, and with --no-ocr also without fonts. FOLDER holds other PDFs with their NAME.truth.txt.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { plainText } from "../scripts/lib/decode/plain-text.ts";
import { mendPdf } from "../scripts/lib/mend/mend.ts";
import { corpus, score, scratch } from "./support.ts";

const flags = process.argv.slice(3);
const folder = flags.find((flag) => !flag.startsWith("--")) ?? corpus("wild");
const out = scratch();
for (const file of readdirSync(folder).filter((name) => name.endsWith(".pdf"))) {
  const options = flags.includes("--no-ocr") ? { fontPath: [], ocr: false } : {};
  const { survey, decoder } = await mendPdf(readFileSync(join(folder, file)), options);
  const { bytes, doubtfulWords } = plainText(survey, decoder);
  const report = {
    status: doubtfulWords.size > 0 ? "doubtful" : "ok",
    doubtful_words: Object.fromEntries(doubtfulWords),
  };
  writeFileSync(join(out, file.replace(/pdf$/, "txt")), bytes);
  writeFileSync(join(out, file.replace(/pdf$/, "report.json")), JSON.stringify(report));
}
console.log(score("passages", folder, out));
