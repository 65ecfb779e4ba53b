// The sets of characters that glyphs are compared with: one for each script, and one for what all scripts share.
import { memoize } from "../../base/memo.ts";

export interface Alphabet {
  /** Unicode's name for the script. */
  name: string;
  /** Plain letters. A font must have them all, and they give the height of its body. */
  probe: string;
  /** That height in the ems in which templates are stored. */
  body: number;
}

export const COMMON = "Common";

const PROBES: Record<string, string> = {
  [COMMON]: "HEKNZ",
  Latin: "HEKNZ",
  Greek: "ΗΕΓΞΠ",
  Cyrillic: "НЕГЖП",
  Armenian: "ՍՈԼՏՕ",
  Georgian: "აითოი",
  Hebrew: "בהחםת",
  Arabic: "اطكلد",
  Devanagari: "कपमनब",
  Bengali: "কবমনষ",
  Gurmukhi: "ਕਪਮਨਬ",
  Gujarati: "પમનબગ",
  Oriya: "କପମନବ",
  Tamil: "பமடயவ",
  Telugu: "బలజణఐ",
  Kannada: "ಬಲಜಣಐ",
  Malayalam: "പമനവറ",
  Sinhala: "පගනයක",
  Thai: "กบมนท",
  Lao: "ກບມນທ",
  Tibetan: "པབམངཔ",
  Myanmar: "ကပမဂဝ",
  Khmer: "កបមគព",
  Ethiopic: "በሰከተለ",
  Han: "中国日大本",
  Hangul: "한국민일문",
};

const BODIES: Record<string, number> = { Han: 0.9, Hangul: 0.9, Georgian: 0.54, Myanmar: 0.54, Tamil: 0.54 };

export const ALPHABETS: readonly Alphabet[] = Object.entries(PROBES).map(([name, probe]) => ({
  name,
  probe,
  body: BODIES[name] ?? (/\p{Lu}|[ا]|በ/u.test(probe) ? 0.7 : 0.6),
}));

/** Signs that a few scripts share, such as the danda, go with the first of them. */
export function alphabetOf(text: string): string {
  if (/^[ -@]*$/.test(text)) return COMMON;
  for (const property of ["sc", "scx"]) {
    const found = ALPHABETS.find(({ name }) => name !== COMMON && patternOf(`${property}=${name}`).test(text));
    if (found) return found.name;
  }
  return COMMON;
}

/** Each is slow to build, and most documents need only the first. Kana go with Han. */
const patternOf = memoize((script: string) => {
  const kana = script === "sc=Han" ? "\\p{sc=Hiragana}\\p{sc=Katakana}" : "";
  return new RegExp(`(?![\\0-@[-\\x60{-\\xbf])[\\p{${script}}${kana}]`, "u");
});

/** Bits that say on which sides an Arabic letter is joined. */
export const JOINS_RIGHT = 1;
export const JOINS_LEFT = 2;

/** Something that a font may draw as one glyph. */
export interface Label {
  /** Its text in a map. */
  text: string;
  joins: number;
  /** Times that it occurs for each character of running text. */
  frequency: number;
  /** The same in each of the script's main languages, where it has several. */
  byLanguage?: number[];
  /** The chance that a font has one glyph for it, rather than a row of others. */
  fused: number;
}
