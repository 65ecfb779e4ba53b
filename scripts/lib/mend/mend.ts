import { InputError } from "../base/errors.ts";
import { gatherEvidence } from "../infer/gather.ts";
import type { ManualMaps } from "../maps/manual.ts";
import { noCorrections, overlay } from "../maps/overlay.ts";
import { STORED_MAPS_KEY } from "../read/content/repair-marks.ts";
import { systemFontFolders } from "../read/opentype/font-files.ts";
import { openPdf, type Pdf } from "../read/pdf/open.ts";
import type { Team } from "../read/pdf/share-pages.ts";
import { PageSource } from "../read/survey/page-source.ts";
import { surveyPdf } from "../read/survey/survey.ts";
import type { Survey } from "../read/survey/types.ts";
import { MendedDocument } from "./document.ts";
import { inferMaps, mappedFonts, storedMapsOf } from "./infer.ts";

export interface MendOptions {
  /** Passwords to try. */
  passwords?: readonly string[];
  /** Folders of fonts that may be the PDF's own. */
  helperFonts?: string[];
  /** Folders searched after those; the system's by default. */
  fontPath?: string[];
  /** Use Tesseract where it is installed and would help; true by default. */
  ocr?: boolean;
  /** The text that the PDF was made from, to teach its glyphs. */
  sourceText?: string;
  /** A folder of manual maps. */
  maps?: string;
  /** Read only these pages, counted from 0 and rising. */
  pages?: readonly number[];
  /** Threads to use on a long PDF; the number of cores by default. */
  jobs?: number;
  /** Spend some memory so that reading the pages afterwards is quicker. With a team, its threads keep theirs too. */
  keepPages?: boolean | Team;
}

async function manualMapsFor(
  survey: Survey,
  folder: string | undefined,
): Promise<Pick<ManualMaps, "byFont" | "corrections">> {
  if (folder === undefined) return { byFont: new Map(), corrections: [] };
  const { allProblems, readManualMaps } = await import("../maps/manual.ts");
  const manual = readManualMaps(folder, mappedFonts(survey));
  if (manual.problems.size > 0) throw new InputError(allProblems(manual).join("\n"));
  return manual;
}

/** Works out what the glyphs of one PDF mean, with no work directory. */
export async function mendPdf(input: Uint8Array | Pdf, options: MendOptions = {}): Promise<MendedDocument> {
  const pdf = input instanceof Uint8Array ? await openPdf(input, options.passwords) : input;
  // A map is filed under a hash of all the glyphs that its font draws, on whatever page.
  const whole = options.maps !== undefined || pdf.file.catalog.entries.has(STORED_MAPS_KEY);
  const team = typeof options.keepPages === "object" ? options.keepPages : undefined;
  const keepIn = options.keepPages === true ? new PageSource(pdf) : undefined;
  const survey = await surveyPdf(pdf, { keepIn, team, pages: whole ? undefined : options.pages, jobs: options.jobs });
  const { byFont, corrections } = await manualMapsFor(survey, options.maps);
  const { helperFonts = [], fontPath = systemFontFolders(), ocr = true, sourceText } = options;
  const own = await gatherEvidence(survey, { helperFonts, fontPath, ocr, sourceText }, await storedMapsOf(survey));
  const authored = new Map([...byFont].map(([font, manual]) => [font, manual.authored]));
  const { maps } = await inferMaps(survey, own, { authored, corrections, pooled: new Map() });
  const valid = survey.fonts.map((font, index) => overlay(maps[index], byFont.get(font.id) ?? noCorrections()));
  return new MendedDocument(pdf, survey, valid, own.evidence, keepIn);
}
