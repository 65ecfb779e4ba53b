import { homedir } from "node:os";
import { delimiter } from "node:path";
import type { parseArgs } from "node:util";
import { naming, UsageError } from "../../base/errors.ts";
import { readText, requireFolder } from "../../base/files.ts";
import type { MendOptions } from "../../mend/mend.ts";
import type { ScanOptions } from "../../scans/types.ts";
import { TEXT_FORMS, type TextForm } from "../../write/pdf/text-form.ts";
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
  "redo-ocr": { type: "boolean" },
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
  --redo-ocr             Read scans afresh, as if they had no OCR layer (or OCR=redo)
  --jobs N               Threads, the number of cores by default (or JOBS)`;

export type MendFlags = ReturnType<typeof parseArgs<{ options: typeof MEND_FLAGS }>>["values"];

/** Spaces may belong to a password or be a slip of the hand, so both forms are tried. */
export function passwordsIn(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  return [...new Set(lines.flatMap((line) => [line, line.trim(), line.trim().normalize()]))].filter(
    (line) => line !== "",
  );
}

/** A path as a setting gives it: make keeps the spaces before a comment, and leaves `~` to a shell that never sees it. */
export function settingPath(setting = ""): string {
  return setting.trim().replace(/^~(?=\/|$)/, homedir);
}

/** Tesseract's languages from the flag or variable called `name`; undefined where it is not set. */
export function ocrLanguages(name: string, setting: string | undefined): string[] | undefined {
  const languages = setting?.trim() ? setting.trim().split(/\s*[+,]\s*/) : undefined;
  if (languages?.some((language) => !/^\w[\w/]*$/.test(language)))
    throw new UsageError(`${name} is "${setting}". Give Tesseract's names, as in hin+eng.`);
  return languages;
}

/** The form of a fixed PDF's words, from --text-as or else TEXT_AS. */
export function textForm(flag?: string): TextForm {
  const setting = flag ?? process.env.TEXT_AS ?? "";
  const form = TEXT_FORMS.find((each) => each === (setting.trim().toLowerCase() || TEXT_FORMS[0]));
  if (form) return form;
  throw new UsageError(
    `${flag === undefined ? "TEXT_AS" : "--text-as"} is "${setting}". Give ${TEXT_FORMS.join(" or ")}.`,
  );
}

/** Options from flags, and failing those from the environment variables that make's settings also use. */
export async function mendOptions(flags: MendFlags = {}): Promise<MendOptions & ScanOptions> {
  const { env } = process;
  const passwordFile = flags["password-file"] ?? settingPath(env.PASSWORD_FILE);
  const ocr = env.OCR?.trim().toLowerCase() || "auto";
  if (!["auto", "off", "redo"].includes(ocr)) throw new UsageError(`OCR is "${env.OCR}". Set it to auto, off or redo.`);
  const jobs = (flags.jobs ?? env.JOBS)?.trim();
  if (jobs && !/^[1-9]\d*$/.test(jobs))
    throw new UsageError(`${flags.jobs === undefined ? "JOBS" : "--jobs"} is "${jobs}". Give a whole number from 1.`);
  const setting = flags["password-file"] === undefined ? "PASSWORD_FILE" : "--password-file";
  const listed = passwordFile ? await naming(setting, () => passwordsIn(readText(passwordFile))) : [];
  return {
    passwords: [...(flags.password ? [flags.password] : []), ...listed],
    helperFonts: flags["helper-fonts"]?.map(requireFolder),
    fontPath: (flags["font-path"] ?? env.FONT_PATH)?.split(delimiter).map(settingPath).filter(Boolean),
    ocr: (ocr !== "off" || flags["redo-ocr"] === true) && !flags["no-ocr"],
    redoOcr: (ocr === "redo" || flags["redo-ocr"]) && !flags["no-ocr"],
    ocrLanguages: ocrLanguages("OCR_LANG", env.OCR_LANG),
    sourceText: flags.source && (await readSource(flags.source)),
    maps: flags.maps && requireFolder(flags.maps),
    jobs: jobs ? Number(jobs) : undefined,
  };
}
