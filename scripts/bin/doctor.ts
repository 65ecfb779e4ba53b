// Says which optional programs and fonts are missing, what each would add, and how to install it.

import { scriptsWithoutFonts } from "../lib/infer/look-alike/installed-fonts.ts";
import { findTesseract } from "../lib/read/tesseract/installation.ts";
import { languagesOf, OCR_SCRIPTS, packageFor } from "../lib/read/tesseract/languages.ts";
import { listLanguages } from "../lib/read/tesseract/tesseract.ts";
import { HELPER_FONTS } from "../lib/run/build/folders.ts";
import { readSettings } from "../lib/run/build/settings.ts";
import { runCommand } from "../lib/run/cli/command.ts";

function fonts(fontPath: string[]): string {
  const missing = scriptsWithoutFonts([HELPER_FONTS, ...fontPath]);
  if (missing.length === 0) return "Fonts: there is one for every script.";
  return `Fonts: there is one for every script but ${missing.join(" and ")}.
  Their glyphs are named without one. A font would name them more surely, and check what the PDF claims for them.
  Debian: apt install fonts-noto-cjk    Elsewhere: put Noto Serif CJK in ${HELPER_FONTS}/`;
}

async function tesseract(ocr: boolean): Promise<string> {
  const use = "read scanned pages, and bear witness to glyphs that no font explains";
  if (!findTesseract()) {
    return `Tesseract: not installed.
  It would ${use}.
  Debian: apt install tesseract-ocr tesseract-ocr-hin (and the like)    macOS: brew install tesseract tesseract-lang`;
  }
  const listed = await listLanguages();
  if (listed.status !== "ok") return `Tesseract: ${listed.message}`;
  const missing = OCR_SCRIPTS.filter((script) => !languagesOf(script).some((name) => listed.languages.includes(name)));
  const state = ocr ? "installed" : "installed, but OCR is off";
  if (missing.length === 0) return `Tesseract: ${state}, with a language for every script.`;
  return `Tesseract: ${state}, with no language for ${missing.join(", ")}.
  Those would ${use}.
  Debian: apt install ${missing.map(packageFor).join(" ")}    macOS: brew install tesseract-lang`;
}

async function run(): Promise<number> {
  const { fontPath, ocr } = await readSettings();
  console.log([`Node: ${process.version}.`, fonts(fontPath), await tesseract(ocr)].join("\n"));
  return 0;
}

runCommand({ usage: "Usage: make doctor", run }, process.argv.slice(2));
