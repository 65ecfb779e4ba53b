import { OCR_DEFAULTS, type OcrSettings } from "../../scans/types.ts";
import { type Input, oneOf, wholeNumber } from "./input.ts";
import { ocrLanguages } from "./mend-flags.ts";

export const OCR_FLAGS = {
  "ocr-lang": { type: "string" },
  "ocr-dpi": { type: "string" },
  "ocr-psm": { type: "string" },
  "ocr-policy": { type: "string" },
  "ocr-fallback-dpi": { type: "string" },
  "ocr-fallback-psm": { type: "string" },
  "ocr-executable": { type: "string" },
  // Accepted for pdf-parser's callers. Pages are rendered in this process.
  "ocr-rasterizer": { type: "string" },
} as const;

export const OCR_USAGE = `  --ocr-lang LANGS       Tesseract's languages for scans, such as mar+eng (or OCR_LANG); found by default
  --ocr-dpi N, --ocr-psm N       Resolution (300) and segmentation mode (3; 6 for a picture)
  --ocr-policy single|bounded    One attempt, or more after a poor one (the default)
  --ocr-fallback-dpi N, --ocr-fallback-psm N   Those of the last attempt (300, 11)
  --ocr-executable FILE  The Tesseract program`;

export type OcrFlags = { [Flag in keyof typeof OCR_FLAGS]?: string };

export function ocrSettings(flags: OcrFlags, { options }: Input): OcrSettings {
  return {
    enabled: options.ocr !== false,
    dpi: wholeNumber("ocr-dpi", flags["ocr-dpi"], 50, 1200) ?? OCR_DEFAULTS.dpi,
    psm: wholeNumber("ocr-psm", flags["ocr-psm"], 1, 13),
    policy: oneOf("--ocr-policy", flags["ocr-policy"] ?? OCR_DEFAULTS.policy, ["single", "bounded"]),
    fallbackDpi: wholeNumber("ocr-fallback-dpi", flags["ocr-fallback-dpi"], 50, 1200) ?? OCR_DEFAULTS.fallbackDpi,
    fallbackPsm: wholeNumber("ocr-fallback-psm", flags["ocr-fallback-psm"], 1, 13) ?? OCR_DEFAULTS.fallbackPsm,
    languages: ocrLanguages("--ocr-lang", flags["ocr-lang"]) ?? options.ocrLanguages,
    executable: flags["ocr-executable"],
    jobs: options.jobs,
  };
}
