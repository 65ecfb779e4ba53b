// What it takes to recognise the letters of each script, by comparing shapes and by OCR.

export interface Alphabet {
  /** Unicode's name for the script. */
  name: string;
  /** Plain letters. A font must have them all, and they give the height of its body. */
  probe: string;
  /** That height in the ems in which templates are stored. */
  body: number;
  /** Tesseract's languages, the likeliest first. */
  languages: string[];
  /** Tesseract's models of the whole script, where they do not go by its name. */
  models?: string[];
  /** The regular font that comes with the package, as a file of a dependency. */
  font?: string;
  /** Languages (BCP 47) that give some letters another shape. */
  localForms?: string[];
  /** Where a conjunct may be one letter over the other: how much of the body lies below the headline. */
  stacking?: number;
}

/** The digits and punctuation that all scripts share. */
export const COMMON = "Common";

function alphabet(name: string, probe: string, body: number, languages: string, own?: Partial<Alphabet>): Alphabet {
  const font = fontsource(`noto-serif-${name.toLowerCase()}`, name);
  return { name, probe, body, font, languages: languages.match(/\S+/g) ?? [], ...own };
}

/** Such a file holds one script's letters, without Latin digits or punctuation. */
function fontsource(family: string, script: string): string {
  return `@fontsource/${family}/files/${family}-${script.toLowerCase()}-400-normal.woff`;
}

/** A Times with Latin, Greek, Cyrillic and Hebrew. */
const TINOS = "@expo-google-fonts/tinos/400Regular/Tinos_400Regular.ttf";

/** The files in data/look-alike number the alphabets in this order. */
export const ALPHABETS: readonly Alphabet[] = [
  alphabet(COMMON, "HEKNZ", 0.7, "", { font: TINOS }),
  alphabet("Latin", "HEKNZ", 0.7, "eng fra deu spa por ita pol ces tur vie nld ron hun swe lat", { font: TINOS }),
  alphabet("Greek", "ΗΕΓΞΠ", 0.7, "ell grc", { font: TINOS }),
  alphabet("Cyrillic", "НЕГЖП", 0.7, "rus ukr bul srp bel kaz", { font: TINOS, localForms: ["bg", "sr"] }),
  alphabet("Armenian", "ՍՈԼՏՕ", 0.7, "hye"),
  alphabet("Georgian", "აითოი", 0.54, "kat"),
  alphabet("Hebrew", "בהחםת", 0.6, "heb yid", { font: TINOS }),
  alphabet("Arabic", "اطكلد", 0.7, "ara fas urd pus", {
    font: fontsource("noto-naskh-arabic", "Arabic"),
    localForms: ["ur"],
  }),
  alphabet("Devanagari", "कपमनब", 0.6, "hin mar nep san", { localForms: ["mr", "ne", "sa"], stacking: 0.84 }),
  alphabet("Bengali", "কবমনষ", 0.6, "ben asm", { font: fontsource("tiro-bangla", "Bengali"), stacking: 0.84 }),
  alphabet("Gurmukhi", "ਕਪਮਨਬ", 0.6, "pan", { font: fontsource("noto-sans-gurmukhi", "Gurmukhi") }),
  alphabet("Gujarati", "પમનબગ", 0.6, "guj", { stacking: 1.1 }),
  alphabet("Oriya", "କପମନବ", 0.6, "ori", { font: fontsource("noto-sans-oriya", "Oriya") }),
  alphabet("Tamil", "பமடயவ", 0.54, "tam"),
  alphabet("Telugu", "బలజణఐ", 0.6, "tel"),
  alphabet("Kannada", "ಬಲಜಣಐ", 0.6, "kan", { font: fontsource("noto-sans-kannada", "Kannada") }),
  alphabet("Malayalam", "പമനവറ", 0.6, "mal"),
  alphabet("Sinhala", "පගනයක", 0.6, "sin"),
  alphabet("Thai", "กบมนท", 0.6, "tha"),
  alphabet("Lao", "ກບມນທ", 0.6, "lao"),
  alphabet("Tibetan", "པབམངཔ", 0.6, "bod dzo", { font: fontsource("jomolhari", "Tibetan") }),
  alphabet("Myanmar", "ကပမဂဝ", 0.54, "mya"),
  alphabet("Khmer", "កបមគព", 0.6, "khm"),
  alphabet("Ethiopic", "በሰከተለ", 0.7, "amh tir", { font: fontsource("abyssinica-sil", "Ethiopic") }),
  alphabet("Han", "中国日大本", 0.9, "chi_sim chi_tra jpn", {
    font: undefined,
    models: ["HanS", "HanT", "Japanese"],
  }),
  alphabet("Hangul", "한국민일문", 0.9, "kor", { font: undefined }),
];
