// The words that Poppler and MuPDF both read in a sound PDF, and that we lack: node bench/agreement.ts FOLDER
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { plainText } from "../scripts/lib/decode/plain-text.ts";
import { mendPdf } from "../scripts/lib/mend/mend.ts";
import { SHARED as FOLDER } from "./support.ts";

/** The opening pages of each file are compared. */
const PAGES = 4;

/** Words of two letters or more, in the spelling that readers do not differ on by choice. */
function wordsOf(text: string): Set<string> {
  const words = text
    .normalize("NFKC")
    .replace(/[\p{Cf}\u0640]/gu, "")
    .split(/\s+/);
  return new Set(words.filter((word) => /\p{L}{2}/u.test(word) && !/[\p{Cc}\p{Co}\uFFFD]/u.test(word)));
}

function readBy(program: string, ...args: string[]): Set<string> {
  return wordsOf(spawnSync(program, args, { encoding: "utf8", timeout: 20_000, maxBuffer: 2 ** 28 }).stdout ?? "");
}

/** Our words, and whether they all rest on the PDF's own mapping. A file that we refuse has none. */
async function readByUs(file: string): Promise<{ words: Set<string>; isSound: boolean }> {
  try {
    const { survey, decoder } = await mendPdf(readFileSync(file), { ocr: false, fontPath: [], jobs: 1 });
    const pages = [...survey.pages.keys()].slice(0, PAGES);
    const { bytes, doubtfulWords } = plainText(survey, decoder, { pages });
    return { words: wordsOf(new TextDecoder().decode(bytes)), isSound: doubtfulWords.size === 0 };
  } catch {
    return { words: new Set(), isSound: false };
  }
}

const totals = { files: 0, words: 0, silent: { files: 0, words: 0 }, reported: { files: 0, words: 0 } };
for (const name of readdirSync(FOLDER).filter((each) => /\.pdf$/i.test(each))) {
  const file = join(FOLDER, name);
  const poppler = readBy("pdftotext", "-q", "-l", `${PAGES}`, file, "-");
  const agreed =
    poppler.size > 0 ? poppler.intersection(readBy("mutool", "draw", "-q", "-F", "txt", file, `1-${PAGES}`)) : poppler;
  if (agreed.size === 0) continue;
  totals.files++;
  totals.words += agreed.size;
  const { words, isSound } = await readByUs(file);
  const lost = [...agreed.difference(words)];
  if (lost.length === 0) continue;
  const kind = isSound ? "silent" : "reported";
  totals[kind].files++;
  totals[kind].words += lost.length;
  console.log([name, kind, lost.length, lost.slice(0, 5).join(" ").slice(0, 100)].join("\t"));
}
console.log(JSON.stringify(totals));
