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

/** Every language that reads a script, ending with the model of the whole script under both of its usual names. */
export function languagesOf(script: string): string[] {
  return [...(BY_SCRIPT[script]?.split(" ") ?? []), `script/${script}`, script];
}

/** The Debian package of the script's commonest language. */
export function packageFor(script: string): string {
  return `tesseract-ocr-${languagesOf(script)[0].replace("_", "-")}`;
}
