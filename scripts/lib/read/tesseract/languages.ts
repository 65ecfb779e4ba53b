// Tesseract's languages by script, the likeliest first.

const BY_SCRIPT: Record<string, string> = {
  Latin: "eng fra deu spa por ita pol ces tur vie nld ron hun swe lat",
  Cyrillic: "rus ukr bul srp bel kaz",
  Greek: "ell grc",
  Arabic: "ara fas urd pus",
  Hebrew: "heb yid",
  Devanagari: "hin mar nep san",
  Bengali: "ben asm",
  Gurmukhi: "pan",
  Gujarati: "guj",
  Oriya: "ori",
  Tamil: "tam",
  Telugu: "tel",
  Kannada: "kan",
  Malayalam: "mal",
  Sinhala: "sin",
  Tibetan: "bod dzo",
  Thai: "tha",
  Lao: "lao",
  Khmer: "khm",
  Myanmar: "mya",
  Han: "chi_sim chi_tra jpn",
  Hangul: "kor",
  Armenian: "hye",
  Georgian: "kat",
  Ethiopic: "amh tir",
};

export const OCR_SCRIPTS: readonly string[] = Object.keys(BY_SCRIPT);

/** Models of whole scripts that do not go by Unicode's name for the script. */
const SCRIPT_MODELS: Record<string, string[]> = { Han: ["HanS", "HanT", "Japanese"] };

/** Every language that reads a script, ending with the models of the whole script under both of their usual names. */
export function languagesOf(script: string): string[] {
  const models = (SCRIPT_MODELS[script] ?? [script]).flatMap((name) => [`script/${name}`, name]);
  return [...(BY_SCRIPT[script]?.split(" ") ?? []), ...models];
}

/** The Debian package of the script's commonest language. */
export function packageFor(script: string): string {
  return `tesseract-ocr-${languagesOf(script)[0].replace("_", "-")}`;
}
