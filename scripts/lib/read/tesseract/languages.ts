// Tesseract's names for the languages of each script.
import { ALPHABETS } from "../../unicode/alphabets.ts";

export const OCR_SCRIPTS: readonly string[] = ALPHABETS.flatMap(({ name, languages }) => (languages[0] ? name : []));

/** Every language that reads a script, ending with the models of the whole script under both of their usual names. */
export function languagesOf(script: string): string[] {
  const { languages = [], models = [script] } = ALPHABETS.find(({ name }) => name === script) ?? {};
  return [...languages, ...models.flatMap((name) => [`script/${name}`, name])];
}

/** The Debian package of a language. Those of whole scripts go by their ISO 15924 codes, which a search finds. */
export function packageOf(language: string): string {
  return /^[a-z_]+$/.test(language) ? `tesseract-ocr-${language.replaceAll("_", "-")}` : "tesseract-ocr-script-*";
}

/** The Debian package of the script's commonest language. */
export function packageFor(script: string): string {
  return packageOf(languagesOf(script)[0]);
}
