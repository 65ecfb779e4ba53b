import { statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { listFontFiles } from "../../read/opentype/font-files.ts";
import { tesseractPaths, tesseractSignature } from "../../read/tesseract/installation.ts";
import { CONTEXTS_FILE, contextFilesOf } from "../../web/rdf/contexts.ts";
import { settingPath } from "../cli/mend-flags.ts";
import { HELPER_FONTS, USER_FOLDERS } from "./folders.ts";
import type { FileHasher } from "./hasher.ts";
import type { Settings } from "./settings.ts";
import { digest, signature } from "./signatures.ts";
import { watchList } from "./stamps.ts";

/** Hashes of what results depend on beside their own input. */
export interface Surroundings {
  fonts: string;
  ocr: string;
  passwords: string;
  contexts: string;
  /** Where all this lies, for `stampFinish`. */
  watched: string;
}

function contextFiles(): string[] {
  try {
    return [CONTEXTS_FILE, ...contextFilesOf(CONTEXTS_FILE)];
  } catch {
    // It is absent as a rule; extract-rdf reports any other fault, for the pages that it fails.
    return [CONTEXTS_FILE];
  }
}

/** Tells one edition of an installed font from another, alike on every node of a cluster. */
function edition(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${path} ${stats?.size} ${stats?.mtimeMs}`;
}

/** Where Tesseract and its languages are, and where it would appear if it were installed. */
function ocrPlaces(): string[] {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "tesseract"));
  return [...new Set([...candidates, ...tesseractPaths()])];
}

export function surroundingsOf(settings: Settings, hasher: FileHasher): Surroundings {
  const contexts = contextFiles();
  const passwordFile = settingPath(process.env.PASSWORD_FILE);
  const places = [...USER_FOLDERS, ...settings.fontPath, ...contexts, ...(settings.ocr ? ocrPlaces() : [])];
  const watched = watchList(passwordFile ? [...places, passwordFile] : places, "<");
  const hashes = (paths: string[]): string => paths.map((path) => `${path} ${hasher.state(path).hash}`).join();
  const installed = listFontFiles(settings.fontPath);
  return {
    fonts: digest(hashes(listFontFiles([HELPER_FONTS])) + installed.map(edition).join()),
    ocr: settings.ocr ? digest(tesseractSignature()) : "off",
    // A hash of the passwords would let them be guessed from build/.
    passwords: passwordFile && digest(passwordFile + signature([passwordFile])),
    contexts: digest(hashes(contexts)),
    watched,
  };
}
