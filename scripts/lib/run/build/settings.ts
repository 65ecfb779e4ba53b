import { availableParallelism } from "node:os";
import { UsageError } from "../../base/errors.ts";
import { readText, statOf, writeIfChanged } from "../../base/files.ts";
import { LIMITS } from "../../base/limits.ts";
import { listFontFiles, systemFontFolders } from "../../read/opentype/font-files.ts";
import type { ChunkSize } from "../../write/markdown/chunk-size.ts";
import type { TextForm } from "../../write/pdf/text-form.ts";
import { chunkSettings, keepsFurniture } from "../cli/markdown-flags.ts";
import { mendOptions, textForm } from "../cli/mend-flags.ts";
import { BUILD, HELPER_FONTS } from "./folders.ts";

/** The Makefile's settings. */
export interface Settings {
  /** The user's folder of fonts, if it holds any. */
  helperFonts: string[];
  fontPath: string[];
  ocr: boolean;
  redoOcr: boolean;
  ocrLanguages: string[] | undefined;
  textAs: TextForm;
  jobs: number;
  passwords: readonly string[];
  keepFurniture: boolean;
  chunkSize: ChunkSize;
  /** Seconds that one document may take in one step. */
  timeLimit: number;
}

/** make passes its settings in the environment, where they need no quoting. */
export async function readSettings(): Promise<Settings> {
  const {
    fontPath = systemFontFolders(),
    ocr = true,
    redoOcr = false,
    ocrLanguages,
    jobs = availableParallelism(),
    passwords = [],
  } = await mendOptions();
  const timeLimit = Number(process.env.TIME_LIMIT?.trim() || LIMITS.documentSeconds);
  if (!(timeLimit > 0 && timeLimit < 2e6))
    throw new UsageError(`TIME_LIMIT is "${process.env.TIME_LIMIT}". Give it in seconds.`);
  // A Makefile may serve several machines, so a folder that this one lacks is no failure.
  for (const folder of process.env.FONT_PATH ? fontPath : []) {
    if (!statOf(folder)?.isDirectory())
      console.error(`FONT_PATH names "${folder}", which is no folder. Check the path.`);
  }
  const helperFonts = listFontFiles([HELPER_FONTS]).length > 0 ? [HELPER_FONTS] : [];
  return {
    helperFonts,
    fontPath,
    ocr,
    redoOcr,
    ocrLanguages,
    textAs: textForm(),
    jobs,
    passwords,
    keepFurniture: keepsFurniture(),
    chunkSize: chunkSettings(),
    timeLimit,
  };
}

/** Those that shape a document's outputs once its maps are known. */
export type OutputSettings = Pick<
  Settings,
  "ocr" | "redoOcr" | "ocrLanguages" | "textAs" | "keepFurniture" | "chunkSize"
>;

const RECORDED = `${BUILD}/settings.json`;

/** For the server, which gives what out/ holds whatever its own environment says. */
export function recordSettings({ ocr, redoOcr, ocrLanguages, textAs, keepFurniture, chunkSize }: OutputSettings): void {
  writeIfChanged(RECORDED, JSON.stringify({ ocr, redoOcr, ocrLanguages, textAs, keepFurniture, chunkSize }));
}

export function recordedSettings(): OutputSettings | undefined {
  return statOf(RECORDED) && JSON.parse(readText(RECORDED));
}
