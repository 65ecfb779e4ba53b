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
  executable?: string;
  seconds?: number;
  jobs?: number;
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
  /** The whole page, which has next to no other text. */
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

export interface Scan extends Region {
  attempts: OcrAttempt[];
  /** In reading order. */
  lines: ScanWord[][];
  /** The ruling lines in the picture. */
  rules: Box[];
}

export function isFailure(status: AttemptStatus): boolean {
  return status !== "not_invoked" && status !== "completed" && status !== "empty";
}

/** The attempt that speaks for a scan: the one selected, or else the last. */
export function outcomeOf({ attempts }: Scan): OcrAttempt {
  return attempts.find((attempt) => attempt.selected) ?? attempts[attempts.length - 1];
}
