// new-fonts.ts SHARED FOLDER [--no-ocr]. Typesets 300 words of `recover` in each font of the folder, takes away every claim and
// table, and counts the wrong words and those of them that are flagged. A file's name starts with a language, as in hi-Sarala.woff.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { plainText } from "../scripts/lib/decode/plain-text.ts";
import { mendPdf } from "../scripts/lib/mend/mend.ts";
import { openFace } from "../scripts/lib/read/opentype/face.ts";
import { asPrinted, noErrors, wordsOf } from "../test/support/quality.ts";
import { typeset } from "../test/support/typeset.ts";
import { corpus } from "./support.ts";

const [WORDS, WORDS_IN_LINE] = [300, 8];
const [folder, flag] = process.argv.slice(3);

function linesFor(language: string, font: Uint8Array): string[] {
  using face = openFace(font);
  const canDraw = (character: string): boolean => face.cmap.has(character.codePointAt(0) ?? 0);
  const truth = readdirSync(corpus("recover")).find((name) => name.startsWith(language) && name.endsWith(".truth.txt"));
  const words = readFileSync(corpus("recover", `${truth}`), "utf8")
    .replace(/\p{P}/gu, (mark) => (canDraw(mark) ? mark : ""))
    .split(/\s+/)
    .filter((word) => word && [...word].every(canDraw))
    .slice(0, WORDS);
  return Object.values(Object.groupBy(words, (_, at) => Math.floor(at / WORDS_IN_LINE))).map(
    (line) => `${line?.join(" ")}`,
  );
}

const totals = noErrors();
for (const file of readdirSync(folder)) {
  const font = readFileSync(join(folder, file));
  const lines = linesFor(file.slice(0, 3), font);
  const pdf = typeset({ lines, font, stripped: true, toUnicode: "none" });
  const { survey, decoder } = await mendPdf(pdf, { ocr: flag !== "--no-ocr" });
  const { bytes, doubtfulWords } = plainText(survey, decoder);
  const [typed, own] = [wordsOf(lines), noErrors()];
  for (const word of Buffer.from(bytes).toString().split(/\s+/).filter(Boolean)) {
    const isWrong = !typed.has(asPrinted(word));
    for (const counts of [own, totals]) {
      counts.all++;
      if (isWrong) counts.wrong++;
      if (isWrong !== doubtfulWords.has(word)) counts[isWrong ? "silent" : "needless"]++;
    }
  }
  console.log(file, JSON.stringify(own));
}
console.log("In all", JSON.stringify(totals));
