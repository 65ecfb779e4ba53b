// Which of Tesseract's languages a scan is read in.
import type { FontMap } from "../maps/types.ts";
import { languagesOf, OCR_SCRIPTS } from "../read/tesseract/languages.ts";

export const LATIN = "eng";
const FOREIGN = OCR_SCRIPTS.filter((script) => script !== "Latin");

/** The likeliest installed language of each script, by default of all but Latin. */
export function installedFor(installed: readonly string[], scripts: readonly string[] = FOREIGN): string[] {
  return scripts.flatMap((script) => languagesOf(script).find((language) => installed.includes(language)) ?? []);
}

/** The script that a fair share of a document's glyphs belong to, if that is not Latin. */
export function scriptOfMaps(maps: readonly FontMap[]): string | undefined {
  const letters = maps.flatMap((map) => [...map.values()].flatMap(({ text }) => text.match(/\p{L}/u) ?? [])).join("");
  const count = (script: string): number => letters.match(new RegExp(`\\p{Script=${script}}`, "gu"))?.length ?? 0;
  return FOREIGN.find((script) => count(script) > 0.3 * letters.length);
}
