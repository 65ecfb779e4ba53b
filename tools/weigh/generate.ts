// generate.ts FONT_FOLDER SCRATCH [PASSES]. Typesets seeded documents, damages them, and stores their evidence with the truth.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { serialize } from "node:v8";
import { entriesOf } from "../../scripts/lib/infer/entries.ts";
import { gatherEvidence } from "../../scripts/lib/infer/gather.ts";
import type { Evidence } from "../../scripts/lib/infer/types.ts";
import { SURE } from "../../scripts/lib/maps/types.ts";
import { openFace } from "../../scripts/lib/read/opentype/face.ts";
import { listFontFiles } from "../../scripts/lib/read/opentype/font-files.ts";
import { openPdf } from "../../scripts/lib/read/pdf/open.ts";
import { surveyPdf } from "../../scripts/lib/read/survey/survey.ts";
import type { Survey } from "../../scripts/lib/read/survey/types.ts";
import { withoutMarkers } from "../../scripts/lib/unicode/atoms.ts";
import { bend } from "../../test/support/quality.ts";
import { typeset } from "../../test/support/typeset.ts";
import { SAMPLES, type Sample } from "./fonts.ts";
import { linesIn } from "./texts.ts";

/** The claims: none; a seventh exchanged; Latin, as a legacy font has; all true; or true but for a few slips. */
const DAMAGES = ["none", "wrong", "latin", "true", "slips"] as const;
const SLIP_EVERY = 17;
/** In words. A font of headings has few. */
const LENGTHS = [200, 12, 60, 25, 110, 40, 8];
/** In ems: how far outlines are bent, since the fonts in real PDFs are stranger than free ones. */
const WARPS = [0, 0.05, 0.02, 0.065, 0.035, 0.05];

export interface Generated extends Sample {
  pdf: Uint8Array;
  lines: string[];
  damage: (typeof DAMAGES)[number];
  warp: number;
  /** By glyph id, its text as the original font proves it. */
  truth: (string | undefined)[];
  evidence: Evidence[];
}

export async function surveyOf({
  pdf,
  damage,
  warp,
  truth,
}: Pick<Generated, "pdf" | "damage" | "warp" | "truth">): Promise<Survey> {
  const survey = await surveyPdf(await openPdf(pdf), { jobs: 1 });
  bend(survey, warp);
  for (const [id, glyph] of damage === "none" || damage === "wrong" ? [] : survey.glyphs.entries()) {
    const isSlip = damage === "slips" && id % SLIP_EVERY === 5;
    const claim =
      damage === "latin" ? String.fromCharCode(33 + ((id * 37) % 94)) : truth[isSlip ? (id * 7) % truth.length : id];
    if (!glyph.blank) glyph.claims = claim ? [{ text: withoutMarkers(claim), source: "to-unicode" }] : [];
  }
  return survey;
}

function typesetSample(
  { language }: Sample,
  path: string,
  index: number,
): Pick<Generated, "pdf" | "lines" | "damage" | "warp"> {
  const font = readFileSync(path);
  using face = openFace(font);
  const isLatin = /fr|pl|vi/.test(language);
  const canDraw = (word: string): boolean =>
    [...word].every((character) => face.cmap.has(character.codePointAt(0) ?? 0)) && (isLatin || !/[a-z]/i.test(word));
  const lines = linesIn(language, LENGTHS[index % LENGTHS.length], canDraw);
  const damage = DAMAGES[index % DAMAGES.length];
  return {
    pdf: typeset({ lines, font, stripped: true, toUnicode: damage === "wrong" ? damage : "none" }),
    lines,
    damage,
    warp: WARPS[index % WARPS.length],
  };
}

async function evidenceFor(
  document: Pick<Generated, "pdf" | "damage" | "warp">,
  path: string,
): Promise<Pick<Generated, "truth" | "evidence">> {
  const alone = { helperFonts: [], fontPath: [], ocr: true, sourceText: undefined };
  const bare = await surveyOf({ ...document, warp: 0, damage: "true", truth: [] });
  const proved = await gatherEvidence(bare, { ...alone, helperFonts: [path], ocr: false });
  const truth = entriesOf(bare, proved.verdict).map(({ text, source, confidence }) =>
    source === "original-font" && confidence >= SURE ? text : undefined,
  );
  return { truth, evidence: (await gatherEvidence(await surveyOf({ ...document, truth }), alone)).evidence };
}

if (import.meta.main) {
  const [folder, scratch, passes = "3"] = process.argv.slice(2);
  const paths = new Map(listFontFiles([folder]).map((path) => [basename(path), path]));
  mkdirSync(scratch, { recursive: true });
  for (let pass = 0; pass < Number(passes); pass++) {
    for (const [at, sample] of SAMPLES.entries()) {
      const path = paths.get(sample.file);
      if (!path) throw new Error(`${sample.file} is not in ${folder}`);
      const document = typesetSample(sample, path, at + 11 * pass);
      const output = join(scratch, `${pass}-${sample.language}-${sample.file}.bin`);
      if (!existsSync(output))
        writeFileSync(output, serialize({ ...sample, ...document, ...(await evidenceFor(document, path)) }));
    }
  }
}
