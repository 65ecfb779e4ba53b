// Scores XML mapping, checks that it is lossless character for character, and times it against pdftotext.
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { corpus, GLYPHMEND, score, scratch, seconds } from "./support.ts";

function glyphmend(...args: string[]): void {
  execFileSync(process.execPath, [GLYPHMEND, ...args], { stdio: "pipe" });
}

function sourcesIn(folder: string): string[] {
  return readdirSync(folder).filter((name) => /\.x(ht)?ml$/.test(name));
}

/** The file less all that mapping may add or change. */
function bare(path: string): string {
  return readFileSync(path, "utf8")
    .replace(/^\ufeff?<\?xml\s.*?\?>/, "")
    .replace(/<\/?pdf:(?:span|unmapped)\b[^>]*>| xmlns:pdf="[^"]*"/g, "");
}

for (const set of ["align-exact", "align-real"]) {
  const out = scratch();
  glyphmend("map-xml", "-q", corpus(set), corpus(set), out);
  const sources = sourcesIn(corpus(set));
  const same = sources.filter((name) => bare(corpus(set, name)) === bare(join(out, name.replace(/\w+$/, "xml"))));
  console.log(`${set}\n${score("align", corpus(set), out)}character for character: ${same.length}/${sources.length}\n`);
}

// The scorer reads a PDF with pdftotext, which needs the fixed one.
const [fixed, out] = [scratch(), scratch()];
const fonts = ["--helper-fonts", corpus("recover", "fonts")];
glyphmend("map-xml", "-q", ...fonts, corpus("recover"), corpus("recover"), out);
for (const name of sourcesIn(corpus("recover"))) {
  const [source, pdf] = [corpus("recover", name), name.replace(/\w+$/, "pdf")];
  copyFileSync(source, join(fixed, name));
  glyphmend("fix", ...fonts, "--source", source, corpus("recover", pdf), "-o", join(fixed, pdf));
}
console.log(`recover\n${score("align", fixed, out)}`);

const long = ["xhtml", "pdf"].map((extension) => corpus("align-exact", `long.${extension}`));
const ours = seconds([process.execPath, GLYPHMEND, "map-xml", ...long, scratch()]);
const poppler = seconds(["pdftotext", long[1], join(scratch(), "long.txt")]);
console.log(`long: ${ours.toFixed(2)} s, ${(ours / poppler).toFixed(1)} times pdftotext's ${poppler.toFixed(2)} s`);

const reportPeak = "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";
const book = [corpus("book", "book.xhtml"), corpus("book", "book.pdf"), scratch()];
const command = [
  "--import",
  reportPeak,
  GLYPHMEND,
  "map-xml",
  "--view",
  "--helper-fonts",
  corpus("book", "fonts"),
  ...book,
];
const peaks = execFileSync(process.execPath, command, { encoding: "utf8" }).trim().split("\n");
console.log(`book: ${Math.round(Math.max(...peaks.map(Number)) / 1024)} MB at most`);
