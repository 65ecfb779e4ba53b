// `recover` as scans of 300 dots an inch: our words and CPU time, not told the language, beside Tesseract told it; and the
// fixed PDFs in four readers, against our text. node bench/scans.ts SHARED [PATTERN]
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assemble, deflated, stream } from "../test/support/pdf.ts";
import { TEXT_READERS } from "../test/support/readers.ts";
import { corpus, GLYPHMEND, score, scratch } from "./support.ts";

/** What a command prints, and its CPU seconds with those of its children. */
function timed(command: string[]): { output: Buffer; seconds: number } {
  const times = join(scratch(), "times");
  const env = { ...process.env, OMP_THREAD_LIMIT: "1", TIMEFORMAT: "%U %S" };
  const output = execFileSync("bash", ["-c", '{ time "$@" 2>/dev/null; } 2>"$0"', times, ...command], {
    env,
    maxBuffer: 2 ** 30,
  });
  const [user, system] = readFileSync(times, "utf8").split(" ").map(Number);
  return { output, seconds: user + system };
}

/** A PDF of grey pictures, from PGM files. */
function scanOf(pictures: Buffer[]): Buffer {
  const objects = pictures.flatMap((pgm, at) => {
    const [header, width, height] = /^P5\s(\d+) (\d+)\s255\s/.exec(pgm.toString("latin1", 0, 40)) as string[];
    const [w, h] = [width, height].map((pixels) => ((Number(pixels) * 72) / 300).toFixed(2));
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${w} ${h}]/Contents ${3 * at + 4} 0 R/Resources<</XObject<</I ${3 * at + 5} 0 R>>>>>>`,
      stream(`${w} 0 0 ${h} 0 0 cm /I Do`),
      deflated(
        pgm.subarray(header.length),
        `/Subtype/Image/Width ${width}/Height ${height}/ColorSpace/DeviceGray/BitsPerComponent 8`,
      ),
    ];
  });
  const kids = pictures.map((_, at) => `${3 * at + 3} 0 R`).join(" ");
  return assemble([
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pictures.length}/Kids[${kids}]>>`,
    ...objects,
  ]);
}

const rows = readFileSync(corpus("recover", "manifest.tsv"), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((row) => row.split("\t"));
const [truths, ours, asTruths, peer, work] = Array.from({ length: 5 }, scratch);
const readers = Object.entries(TEXT_READERS).map(([reader, read]) => ({ reader, read, folder: scratch() }));
const seconds = { ours: 0, peer: 0 };
for (const [name, , , language, , , , pages] of rows.filter(([name]) => name.match(process.argv[3] ?? ""))) {
  const pictures = Array.from({ length: Number(pages) }, (_, at) => {
    const range = ["-f", `${at + 1}`, "-l", `${at + 1}`];
    return timed(["pdftoppm", "-r", "300", "-gray", ...range, corpus("recover", `${name}.pdf`)]).output;
  });
  const told = pictures.map((pgm) => {
    writeFileSync(join(work, "page.pgm"), pgm);
    return timed(["tesseract", join(work, "page.pgm"), "stdout", "-l", language, "--dpi", "300"]);
  });
  writeFileSync(join(work, "scan.pdf"), scanOf(pictures));
  const untold = timed([GLYPHMEND, "extract", "--jobs", "1", join(work, "scan.pdf")]);
  const fixed = timed([GLYPHMEND, "fix", "-o", "-", join(work, "scan.pdf")]).output;
  seconds.ours += untold.seconds;
  for (const each of told) seconds.peer += each.seconds;
  writeFileSync(join(truths, `${name}.truth.txt`), readFileSync(corpus("recover", `${name}.truth.txt`)));
  writeFileSync(join(peer, `${name}.txt`), Buffer.concat(told.map(({ output }) => output)));
  for (const path of [join(ours, `${name}.txt`), join(asTruths, `${name}.truth.txt`)])
    writeFileSync(path, untold.output);
  for (const { read, folder } of readers) writeFileSync(join(folder, `${name}.txt`), await read(fixed));
}

const summary = (against: string, folder: string): string | undefined =>
  score("text", against, folder).trim().split("\n").at(-1);
console.log(`Tesseract  ${summary(truths, peer)}, ${seconds.peer.toFixed(0)} CPU s`);
console.log(`glyphmend  ${summary(truths, ours)}, ${seconds.ours.toFixed(0)} CPU s`);
for (const { reader, folder } of readers) console.log(`${reader.padEnd(11)}${summary(asTruths, folder)}`);
