// clusters.ts SHARED [--no-ocr]. Fonts that have no table. CASES picks among `legacy`, the legacy fonts of `wild` and
// `real` with the shipped tables off, and `cut`, the texts of `recover` in fonts that are cut into pieces.
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Decoder } from "../scripts/lib/decode/decoder.ts";
import { plainText } from "../scripts/lib/decode/plain-text.ts";
import { gatherEvidence } from "../scripts/lib/infer/gather.ts";
import "../scripts/lib/infer/legacy-map/dedris.ts";
import { DEDRIS, ENCODINGS, type Encoding } from "../scripts/lib/infer/legacy-map/encodings.ts";
import { weigh } from "../scripts/lib/infer/weigh/weigh.ts";
import { openPdf } from "../scripts/lib/read/pdf/open.ts";
import { surveyPdf } from "../scripts/lib/read/survey/survey.ts";
import type { Survey } from "../scripts/lib/read/survey/types.ts";
import { cutIntoPieces } from "../test/support/pieces.ts";
import { countErrors, noErrors } from "../test/support/quality.ts";
import { typeset } from "../test/support/typeset.ts";
import { corpus, score, scratch } from "./support.ts";

const LEGACY = {
  wild: `ar-distiller-geezah bn-word2010-sutonny bo-printtopdf-nameless gu-pdfium-gopika gu-pdfium-krishna gu-printtopdf-legacy
    hi-pagemaker-krutidev010 hy-pypdf2-timesarmenian km-distiller-limon kn-cairo-shree ml-cairo-revathi ml-pdftools-revathi
    my-pdfwriter-winresearcher pa-corel-anmollipi pa-distiller-joy sa-cairo-walkman si-sambox-fmabhaya te-cairo-shreetel
    te-ilovepdf-anu vi-distiller-vni`,
  real: "bn-word2007-sutonny bo-distiller-dedris mr-pdfium-surekh ne-pscript-preeti te-ilovepdf-legacy",
};
const CUT = [
  "bn-chromium-stripped",
  "hi-libreoffice-stripped",
  "kn-libreoffice-stripped",
  "ru-chromium-stripped",
  "ta-chromium-wrong",
];
const CUT_LINES = 25;

const cases = process.env.CASES?.split(" ") ?? ["legacy", "cut"];
const settings = { helperFonts: [], fontPath: [], ocr: !process.argv.includes("--no-ocr"), sourceText: undefined };
const surveyOf = async (bytes: Uint8Array): Promise<Survey> => surveyPdf(await openPdf(bytes), { jobs: 1 });

async function textOf(path: string) {
  const survey = await surveyOf(readFileSync(path));
  return plainText(survey, new Decoder(survey, (await gatherEvidence(survey, settings)).verdict.maps));
}

if (cases.includes("legacy")) {
  const folder = scratch();
  const documents = Object.entries(LEGACY).flatMap(([part, names]) => names.split(/\s+/).map((name) => [part, name]));
  // Where the corpus has no truth, the table's text stands for it.
  for (const [part, name] of documents) {
    const [truth, copy] = [corpus(part, `${name}.truth.txt`), join(folder, `${name}.truth.txt`)];
    if (existsSync(truth)) copyFileSync(truth, copy);
    else writeFileSync(copy, (await textOf(corpus(part, `${name}.pdf`))).bytes);
  }
  for (const tables of [ENCODINGS, DEDRIS]) (tables as Encoding[]).length = 0;
  for (const [part, name] of documents) {
    const { bytes, doubtfulWords } = await textOf(corpus(part, `${name}.pdf`));
    writeFileSync(join(folder, `${name}.txt`), bytes);
    writeFileSync(
      join(folder, `${name}.report.json`),
      JSON.stringify({ doubtful_words: Object.fromEntries(doubtfulWords) }),
    );
  }
  console.log(score("passages", folder, folder));
}

for (const name of cases.includes("cut") ? CUT : []) {
  // The test fonts have no danda outside Devanagari.
  const text = readFileSync(corpus("recover", `${name}.truth.txt`), "utf8").replaceAll("।", ".");
  const lines = (text.match(/\S.{0,70}\S*/g) ?? []).slice(0, CUT_LINES);
  const survey = cutIntoPieces(await surveyOf(typeset({ lines, toUnicode: "none", stripped: true })));
  const { evidence, verdict } = await gatherEvidence(survey, settings);
  const singly = weigh(
    survey,
    evidence.filter(({ joint }) => !joint),
  );
  const figures = [singly, verdict].map(({ maps }) => {
    const counts = noErrors();
    countErrors(counts, survey, maps, lines);
    const [wrong, silent] = [counts.wrong, counts.silent].map((count) => (100 * count) / counts.all);
    return `words ${(100 - wrong).toFixed(1)} silent ${silent.toFixed(1)}`;
  });
  console.log(`${name}: glyph by glyph, ${figures[0]}; with clusters, ${figures[1]}`);
}
