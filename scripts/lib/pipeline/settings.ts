import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { UsageError } from "../errors.ts";
import { listFiles } from "../files.ts";
import { LIMITS } from "../limits.ts";
import { keepsFurniture, mendOptions } from "../mend/flags.ts";
import { listFontFiles, systemFontFolders } from "../opentype/font-files.ts";
import { FROM_SOURCE, packagePath } from "../paths.ts";
import { HELPER_FONTS } from "./folders.ts";
import { digest, signature } from "./signatures.ts";

/** The Makefile's settings. */
export interface Settings {
  /** The user's folder of fonts, if it holds any. */
  helperFonts: string[];
  fontPath: string[];
  ocr: boolean;
  jobs: number;
  passwords: readonly string[];
  keepFurniture: boolean;
  /** Seconds that one document may take in one step. */
  timeLimit: number;
}

/** make passes its settings in the environment, where they need no quoting. */
export async function readSettings(): Promise<Settings> {
  const {
    fontPath = systemFontFolders(),
    ocr = true,
    jobs = availableParallelism(),
    passwords = [],
  } = await mendOptions();
  const timeLimit = Number(process.env.TIME_LIMIT?.trim() || LIMITS.documentSeconds);
  if (!(timeLimit > 0 && timeLimit < 2e6))
    throw new UsageError(`TIME_LIMIT is "${process.env.TIME_LIMIT}". Give it in seconds.`);
  const helperFonts = listFontFiles([HELPER_FONTS]).length > 0 ? [HELPER_FONTS] : [];
  return { helperFonts, fontPath, ocr, jobs, passwords, keepFurniture: keepsFurniture(), timeLimit };
}

/** Names the code that is running. */
export function codeVersion(): string {
  if (!FROM_SOURCE) return readFileSync(packagePath("dist/build-id"), "utf8").trim();
  return digest(signature(listFiles(packagePath("scripts")).map((path) => packagePath("scripts", path))));
}
