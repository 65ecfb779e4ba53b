import { STORED_MAPS_KEY } from "../content/repair-marks.ts";
import { InputError } from "../errors.ts";
import { gatherEvidence } from "../evidence/gather.ts";
import type { ManualMaps } from "../maps/manual.ts";
import { noCorrections, overlay } from "../maps/overlay.ts";
import { systemFontFolders } from "../opentype/font-files.ts";
import { openPdf, type Pdf } from "../pdf/open.ts";
import { surveyPdf } from "../survey/survey.ts";
import type { Survey } from "../survey/types.ts";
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
}

async function manualMapsFor(survey: Survey, folder: string | undefined): Promise<ManualMaps | undefined> {
  if (folder === undefined) return undefined;
  const { readManualMaps } = await import("../maps/manual.ts");
  const manual = readManualMaps(folder, folder.replace(/\/$/, ""), mappedFonts(survey));
  if (manual.problems.size > 0) throw new InputError([...new Set([...manual.problems.values()].flat())].join("\n"));
  return manual;
}

/** Works out what the glyphs of one PDF mean, with no work directory. */
export async function mendPdf(input: Uint8Array | Pdf, options: MendOptions = {}): Promise<MendedDocument> {
  const pdf = input instanceof Uint8Array ? await openPdf(input, options.passwords) : input;
  // A map is filed under a hash of all the glyphs that its font draws, on whatever page.
  const whole = options.maps !== undefined || pdf.file.catalog.entries.has(STORED_MAPS_KEY);
  const survey = await surveyPdf(pdf, { pages: whole ? undefined : options.pages, jobs: options.jobs });
  const manual = await manualMapsFor(survey, options.maps);
  const { helperFonts = [], fontPath = systemFontFolders(), ocr = true, sourceText } = options;
  const own = await gatherEvidence(survey, { helperFonts, fontPath, ocr, sourceText }, await storedMapsOf(survey));
  const authored = new Map([...(manual?.byFont ?? [])].map(([font, corrections]) => [font, corrections.authored]));
  const { maps } = await inferMaps(survey, own, { authored, corrections: manual?.byShape ?? [], pooled: new Map() });
  const valid = survey.fonts.map((font, index) => overlay(maps[index], manual?.byFont.get(font.id) ?? noCorrections()));
  return new MendedDocument(pdf, survey, valid, own.evidence);
}
