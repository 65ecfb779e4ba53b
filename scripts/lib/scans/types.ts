import type { Box } from "../base/geometry/box.ts";

// What OCR made of a document, as plain data. Boxes are in display space.

export type AttemptStatus =
  "not_invoked" | "completed" | "empty" | "unavailable" | "failed" | "timeout" | "invalid_output";

export interface OcrSettings {
  enabled: boolean;
  dpi: number;
  /** Tesseract's page segmentation mode; by default 3 for a page and 6 for a picture. */
  psm?: number;
  /** `bounded` tries again after a poor reading. */
  policy: "single" | "bounded";
  fallbackDpi: number;
  fallbackPsm: number;
  /** Found from the document unless given. */
  languages?: string[];
  /** False where only whole pages are wanted. */
  pictures?: boolean;
  executable?: string;
  seconds?: number;
  jobs?: number;
}

/** What make, the commands and the library share of the settings. */
export interface ScanOptions {
  ocr?: boolean;
  /** Read scans afresh, as if they had no OCR layer. */
  redoOcr?: boolean;
  /** Tesseract's languages for scans; found from the document by default. */
  ocrLanguages?: string[];
  /** How scans are read. */
  scans?: Partial<Omit<OcrSettings, "enabled" | "jobs">>;
  jobs?: number;
}

export function scanSettings({ ocr = true, ocrLanguages, scans, jobs }: ScanOptions): Partial<OcrSettings> {
  return { enabled: ocr, languages: ocrLanguages, jobs, ...scans };
}

export const OCR_DEFAULTS: OcrSettings = {
  enabled: true,
  dpi: 300,
  policy: "bounded",
  fallbackDpi: 300,
  fallbackPsm: 11,
};

/** A part of a page that may show text which no glyph draws. */
export interface Region {
  page: number;
  box: Box;
  /** The page is a picture of print, with at most a stamp or a footer in text of its own. */
  whole: boolean;
  reason: "image_dominant" | "unexplained_vector";
}

export interface OcrAttempt {
  status: AttemptStatus;
  /** Why it failed or was not made. */
  message?: string;
  dpi: number;
  psm: number;
  languages: string[];
  /** Degrees clockwise from level at which the text was taken to run. */
  angle: number;
  words: number;
  characters: number;
  confidence: number;
  selected: boolean;
}

export interface ScanWord {
  text: string;
  confidence: number;
  box: Box;
}

/** The mean by character. */
export function confidenceOf(words: readonly Pick<ScanWord, "text" | "confidence">[]): number {
  const length = words.reduce((sum, word) => sum + word.text.length, 0);
  return length && words.reduce((sum, word) => sum + word.confidence * word.text.length, 0) / length;
}

export interface Scan extends Region {
  attempts: OcrAttempt[];
  /** In reading order. */
  lines: ScanWord[][];
  /** The ruling lines in the picture. */
  rules: Box[];
}

/** How a region is put to Tesseract. */
export type OcrPlan = Pick<OcrAttempt, "dpi" | "psm" | "languages" | "angle">;

/** An attempt with what it read. */
export type OcrResult = Pick<Scan, "lines" | "rules"> & { attempt: OcrAttempt };

export function nothingRead(
  { dpi, psm, languages, angle }: OcrPlan,
  status: AttemptStatus,
  message?: string,
): OcrResult {
  const quality = { words: 0, characters: 0, confidence: 0 };
  return {
    lines: [],
    rules: [],
    attempt: { dpi, psm, languages, angle, status, message, ...quality, selected: false },
  };
}

export function isFailure(status: AttemptStatus): boolean {
  return status !== "not_invoked" && status !== "completed" && status !== "empty";
}

/** The attempt that speaks for a scan: the one selected, or else the last. */
export function outcomeOf({ attempts }: Scan): OcrAttempt {
  return attempts.find((attempt) => attempt.selected) ?? attempts[attempts.length - 1];
}
