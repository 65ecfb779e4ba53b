// Outputs that the ledger cannot account for, since build/ was lost after they were written. The user may keep files
// of her own in out/, so only those go that a report, or a page's two outputs, show to be ours.
import { existsSync } from "node:fs";
import { listFiles, readText } from "../../base/files.ts";
import { LOOK, OUT, VALID } from "./folders.ts";
import type { Input } from "./inputs.ts";
import type { Plan } from "./plan.ts";
import { CORPUS_STAGES, DOCUMENT_STAGES, type DocumentStage, PDF_OUTPUTS } from "./stages.ts";

const FONT_FILE = /^([^/]*-[\da-f]{8})\.(toml|html)$/;

function outputsOf(name: string, stages: readonly DocumentStage[]): string[] {
  return stages.flatMap((stage) => DOCUMENT_STAGES[stage]({ name } as Input));
}

function isReport(path: string): boolean {
  try {
    const { input, status } = JSON.parse(readText(path));
    return typeof input === "string" && typeof status === "string";
  } catch {
    return false;
  }
}

/** What was written for an input or a font that is gone or has failed. Of these, the ledger keeps those that it owns. */
export function leftovers({ pdfs, pages, fonts }: Plan): string[] {
  const soundOf = (items: Plan["pdfs"]): Map<string, Input> =>
    new Map(items.flatMap(({ unit: { input }, errors }) => (errors.length > 0 ? [] : [[input.name, input]])));
  const [soundPdfs, soundPages] = [soundOf(pdfs), soundOf(pages)];
  const files = listFiles(OUT);
  const namesWith = (suffix: string): string[] =>
    files.flatMap((file) => (file.endsWith(suffix) ? file.slice(0, -suffix.length) : []));

  const gonePdfs = namesWith(".report.json").filter(
    (name) => !soundPdfs.has(name) && isReport(`${OUT}/${name}.report.json`),
  );
  const gonePages = namesWith(".nq").filter(
    (name) => !soundPages.has(name) && existsSync(`${OUT}/${name}.content.txt`),
  );
  const goneSources = namesWith(".xml.html").filter((name) => soundPdfs.has(name) && !soundPdfs.get(name)?.source);
  const ofDocuments = [
    ...gonePdfs.flatMap((name) => outputsOf(name, PDF_OUTPUTS)),
    ...gonePdfs.flatMap((name) => listFiles(`${OUT}/${name}.images`).map((file) => `${OUT}/${name}.images/${file}`)),
    ...gonePages.flatMap((name) => outputsOf(name, ["extract-rdf"])),
    ...goneSources.flatMap((name) => outputsOf(name, ["map-xml"])),
  ];
  const ofFonts = [LOOK, VALID].flatMap((folder) =>
    listFiles(folder).flatMap((file) => {
      const font = FONT_FILE.exec(file)?.[1];
      return font && !fonts.has(font) ? `${folder}/${file}` : [];
    }),
  );
  return [...ofDocuments, ...ofFonts, ...(ofDocuments.length > 0 ? CORPUS_STAGES["write-index"]() : [])];
}
