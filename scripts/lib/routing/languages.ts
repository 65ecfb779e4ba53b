// Which of Tesseract's languages a scan is read in.
import type { FontMap } from "../maps/types.ts";

/** By Unicode script, the language that is tried. */
const LANGUAGES: Record<string, string> = {
  Arabic: "ara",
  Armenian: "hye",
  Bengali: "ben",
  Cyrillic: "rus",
  Devanagari: "hin",
  Ethiopic: "amh",
  Georgian: "kat",
  Greek: "ell",
  Gujarati: "guj",
  Gurmukhi: "pan",
  Han: "chi_sim",
  Hangul: "kor",
  Hebrew: "heb",
  Hiragana: "jpn",
  Kannada: "kan",
  Khmer: "khm",
  Lao: "lao",
  Malayalam: "mal",
  Myanmar: "mya",
  Oriya: "ori",
  Sinhala: "sin",
  Tamil: "tam",
  Telugu: "tel",
  Thai: "tha",
  Tibetan: "bod",
};
export const LATIN = "eng";

/** One language for each script besides Latin that can be read. */
export function foreignLanguages(installed: readonly string[]): string[] {
  return Object.values(LANGUAGES).filter((language) => installed.includes(language));
}

/** The language for the script that a fair share of a document's glyphs belong to, if that is not Latin. */
export function languageOfMaps(maps: readonly FontMap[]): string | undefined {
  const letters = maps.flatMap((map) => [...map.values()].flatMap(({ text }) => text.match(/\p{L}/u) ?? [])).join("");
  const counts = Object.entries(LANGUAGES).map(([script, language]) => ({
    language,
    count: letters.match(new RegExp(`\\p{Script=${script}}`, "gu"))?.length ?? 0,
  }));
  const [best] = counts.sort((a, b) => b.count - a.count);
  return best.count > 0.25 * letters.length ? best.language : undefined;
}
