// look-alike.ts SHARED FONT_FOLDER [--ocr]. Sets the texts of `recover` in fonts that neither that corpus nor the
// network's training has, strips every clue but the outlines, and scores the text that comes back.
// FONT_FOLDER holds Debian's packages of the fonts below, unpacked with `dpkg -x`.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { listFontFiles } from "../scripts/lib/read/opentype/font-files.ts";
import { extractText } from "../scripts/lib/run/library/index.ts";
import { typeset } from "../test/support/typeset.ts";
import { corpus, score, scratch } from "./support.ts";

const CASES: [language: string, debianPackage: string, files: string[]][] = [
  ["hi", "fonts-sarai", ["Sarai.ttf"]],
  ["bn", "fonts-beng-extra", ["LikhanNormal.ttf"]],
  ["gu", "fonts-gujr-extra", ["Rekha.ttf"]],
  ["ml", "fonts-smc-suruma", ["Suruma.ttf"]],
  ["te", "fonts-teluguvijayam", ["suranna.ttf", "mallanna.ttf"]],
  ["th", "fonts-tlwg-norasi-ttf", ["Norasi.ttf", "Norasi-Italic.ttf"]],
  ["ar", "fonts-sil-harmattan", ["Harmattan-Regular.ttf"]],
  ["fa", "fonts-sil-harmattan", ["Harmattan-Bold.ttf"]],
  ["he", "culmus", ["DavidCLM-Medium.otf"]],
  ["en", "fonts-cmu", ["cmunti.ttf"]],
  ["ru", "fonts-cmu", ["cmunrm.ttf", "cmunti.ttf"]],
  ["el", "fonts-cmu", ["cmunss.ttf"]],
  ["my", "fonts-myanmar", ["Pyidaungsu-2.3_Regular.ttf"]],
  ["bo", "fonts-monlam", ["Monlam Uni OuChan2.ttf"]],
  ["km", "fonts-khmeros", ["KhmerOSfasthand.ttf"]],
];
const LINES_ON_PAGE = 30;

const fonts = listFontFiles([process.argv[3] ?? "."]);
const manifest = readFileSync(corpus("recover", "manifest.tsv"), "utf8").split("\n");
const options = { fontPath: [], ocr: process.argv.includes("--ocr") };
const folder = scratch();
for (const [language, debianPackage, files] of CASES) {
  const [document] = manifest.map((row) => row.split("\t")).find((row) => row[1] === language) ?? [];
  const truth = readFileSync(corpus("recover", `${document}.truth.txt`), "utf8");
  const lines = truth.match(/\S.{0,70}\S*/g) ?? [];
  const pages = lines.flatMap((_, at) => (at % LINES_ON_PAGE === 0 ? [lines.slice(at, at + LINES_ON_PAGE)] : []));
  for (const file of files) {
    const path = fonts.find((other) => basename(other) === file);
    if (!path) throw new Error(`${file} is missing: unpack ${debianPackage} into the font folder.`);
    const pdf = typeset({ pages, font: readFileSync(path), toUnicode: "none", stripped: true });
    const name = join(folder, `${language}-${file.replace(/\.\w+$/, "")}`);
    writeFileSync(`${name}.truth.txt`, truth);
    writeFileSync(`${name}.txt`, (await extractText(pdf, options)).text);
  }
}
console.log(score("text", folder, folder));
