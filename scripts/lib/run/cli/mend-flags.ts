import { homedir } from "node:os";
import { delimiter } from "node:path";
import type { parseArgs } from "node:util";
import { UsageError } from "../../base/errors.ts";
import { readText, requireFolder } from "../../base/files.ts";
import type { MendOptions } from "../../mend/mend.ts";
import { readSource } from "./source-file.ts";

/** The flags, for `parseArgs`, of every command that reads a PDF. */
export const MEND_FLAGS = {
  password: { type: "string" },
  "password-file": { type: "string" },
  "helper-fonts": { type: "string", multiple: true },
  "font-path": { type: "string" },
  maps: { type: "string" },
  source: { type: "string" },
  "no-source": { type: "boolean" },
  "no-ocr": { type: "boolean" },
  jobs: { type: "string" },
} as const;

export const MEND_USAGE = `  --password TEXT        The PDF's password
  --password-file FILE   Passwords to try, one a line (or PASSWORD_FILE)
  --helper-fonts DIR     Fonts that may be the PDF's own
  --font-path DIRS       Further font folders, the system's by default (or FONT_PATH)
  --maps DIR             Manual maps
  --source FILE          XML or HTML with the PDF's text, to teach its glyphs; NAME.xml beside the PDF by default
  --no-source            Do not look for one
  --no-ocr               Never call Tesseract (or OCR=off)
  --jobs N               Threads, the number of cores by default (or JOBS)`;

export type MendFlags = ReturnType<typeof parseArgs<{ options: typeof MEND_FLAGS }>>["values"];

/** Spaces may belong to a password or be a slip of the hand, so both forms are tried. */
function readPasswords(path: string): string[] {
  const lines = readText(path).split(/\r\n?|\n/);
  return [...new Set(lines.flatMap((line) => [line, line.trim(), line.trim().normalize()]))].filter(
    (line) => line !== "",
  );
}

/** A path as a setting gives it: make keeps the spaces before a comment, and leaves `~` to a shell that never sees it. */
export function settingPath(setting = ""): string {
  return setting.trim().replace(/^~(?=\/|$)/, homedir);
}

/** Options from flags, and failing those from the environment variables that make's settings also use. */
export async function mendOptions(flags: MendFlags = {}): Promise<MendOptions> {
  const { env } = process;
  const passwordFile = flags["password-file"] ?? settingPath(env.PASSWORD_FILE);
  const ocr = env.OCR?.trim().toLowerCase() || "auto";
  if (ocr !== "auto" && ocr !== "off") throw new UsageError(`OCR is "${env.OCR}". Set it to auto or off.`);
  const jobs = (flags.jobs ?? env.JOBS)?.trim();
  if (jobs && !/^[1-9]\d*$/.test(jobs))
    throw new UsageError(`the number of jobs is "${jobs}". Give a whole number from 1.`);
  return {
    passwords: [...(flags.password ? [flags.password] : []), ...(passwordFile ? readPasswords(passwordFile) : [])],
    helperFonts: flags["helper-fonts"]?.map(requireFolder),
    fontPath: (flags["font-path"] ?? env.FONT_PATH)?.split(delimiter).map(settingPath).filter(Boolean),
    ocr: ocr === "auto" && !flags["no-ocr"],
    sourceText: flags.source && (await readSource(flags.source)),
    maps: flags.maps && requireFolder(flags.maps),
    jobs: jobs ? Number(jobs) : undefined,
  };
}
