import { InputError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import type { ManualMaps } from "../maps/manual.ts";
import { systemFontFolders } from "../read/opentype/font-files.ts";
import { openPdf, type Pdf } from "../read/pdf/open.ts";
import type { Team } from "../read/pdf/share-pages.ts";
import { PageSource } from "../read/survey/page-source.ts";
import { surveyPdf } from "../read/survey/survey.ts";
import { type MendSteps, mend } from "./corpus.ts";
import { MendedDocument } from "./document.ts";
import { fontVerdict } from "./font-verdict.ts";
import { examine, reweigh } from "./infer.ts";
import { inventoryOf } from "./packed.ts";

export interface MendProgress {
  pagesRead: number;
  pages: number;
}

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
  /** Threads to use on a long PDF; the number of cores by default. */
  jobs?: number;
  /** Where the pages stay, so that reading them afterwards is quicker. With a team, each of its threads keeps its own. */
  keepPages?: PageSource | Team;
  /** Is told of each page that this thread reads, and once more when all are read. */
  onProgress?: (progress: MendProgress) => void;
  /** Gives the PDF as it is mended among other documents, if it is one of them. */
  findInCorpus?: (pdf: Pdf) => Promise<MendedDocument | undefined>;
}

/** The options that a program using the library may give. */
export type PublicMendOptions = Omit<MendOptions, "keepPages" | "findInCorpus" | "onProgress">;

/** Works out what the glyphs of one PDF mean, as a corpus of one. Every page is read, whichever are to be printed. */
export async function mendPdf(input: Uint8Array | Pdf, options: MendOptions = {}): Promise<MendedDocument> {
  const pdf = input instanceof Uint8Array ? await openPdf(input, options.passwords) : input;
  const known = await options.findInCorpus?.(pdf);
  return known ?? (await (await examinePdf(pdf, options)).withMaps(options.maps)).document;
}

/** A PDF whose evidence has been gathered. Manual maps are then quick to apply, as often as they change. */
export interface ExaminedPdf {
  withMaps(folder: string | undefined): Promise<{ document: MendedDocument; manual: ManualMaps | undefined }>;
}

export async function examinePdf(pdf: Pdf, options: Omit<MendOptions, "maps">): Promise<ExaminedPdf> {
  const report = (pagesRead: number): void => options.onProgress?.({ pagesRead, pages: pdf.pages.length });
  const keepIn = options.keepPages instanceof PageSource ? options.keepPages : undefined;
  const team = options.keepPages instanceof PageSource ? undefined : options.keepPages;
  const survey = await surveyPdf(pdf, { keepIn, team, jobs: options.jobs, onPage: report });
  report(pdf.pages.length);
  const { helperFonts = [], fontPath = systemFontFolders(), ocr = true, sourceText } = options;
  const { gathered, verdict } = await examine(survey, { helperFonts, fontPath, ocr, sourceText });
  const steps: MendSteps<Pdf> = {
    examine: async () => new Map([[pdf, { inventory: inventoryOf(survey), verdict }]]),
    async reweigh(documents) {
      const outside = documents.get(pdf);
      return new Map(outside && [[pdf, await reweigh(survey, gathered, outside)]]);
    },
  };
  return {
    async withMaps(folder) {
      const { users, manual } = await mend(steps, folder);
      if (manual?.problems.size) throw new InputError([...manual.problems.values()].flat().join("\n"));
      const maps = survey.fonts.map(({ id }) => fontVerdict(id, users.get(id) ?? []).map);
      const document = new MendedDocument(pdf, survey, maps, gathered.evidence, keepIn);
      if (manual?.scans.size) document.scanCorrections = manual.scans.get(sha256(pdf.original).slice(0, 8))?.entries;
      return { document, manual };
    },
  };
}
