/** Where an entry's text came from. */
export const SOURCES = [
  "manual",
  "typed-word",
  "related-map",
  "to-unicode",
  "encoding",
  "collection",
  "embedded-font",
  "original-font",
  "actual-text",
  "source-text",
  "legacy-map",
  "language",
  "look-alike",
  "ocr",
  "blank",
  "none",
] as const;
export type Source = (typeof SOURCES)[number];

export interface Entry {
  /** May hold the markers `<CCsucc>` and `<CCprec>`. U+FFFD for a glyph that nothing explains. */
  text: string;
  source: Source;
  /** The probability, from 0 to 1, that `text` is right. */
  confidence: number;
}

/**
 * From a key to its entry. A key is a code in upper-case hex of at least four digits, or several with spaces between.
 * After "word" they are all the glyphs of a word, and the text is final. One of another font is written FONT/CODE,
 * and a bar stands where a key runs on into the next drawn word.
 */
export type FontMap = Map<string, Entry>;

export const UNKNOWN_TEXT = "\uFFFD";
export const UNKNOWN: Entry = { text: UNKNOWN_TEXT, source: "none", confidence: 0 };

/** An entry below this confidence is a doubt: its words are listed in the report and it is queued for review. */
export const SURE = 0.9;

const KEYS: string[] = new Array(0x400).fill("");

function keyOfCode(code: number): string {
  const key = KEYS[code] || code.toString(16).toUpperCase().padStart(4, "0");
  if (code < KEYS.length) KEYS[code] = key;
  return key;
}

export function keyOf(...codes: number[]): string {
  return codes.length === 1 ? keyOfCode(codes[0]) : codes.map(keyOfCode).join(" ");
}

const WORD = "word ";

export interface KeyPart {
  code: number;
  /** Only where it is not the map's own. */
  font?: string;
}

export function wordKey(...words: KeyPart[][]): string {
  const spelt = ({ font, code }: KeyPart): string => (font ? `${font}/` : "") + keyOfCode(code);
  return WORD + words.map((parts) => parts.map(spelt).join(" ")).join(" | ");
}

export function isWordKey(key: string): boolean {
  return key.startsWith(WORD);
}

export function hasWordKey(map: FontMap): boolean {
  return map.keys().some(isWordKey);
}

/** Whether a key has several codes, which read as its text wherever they come together. One code has eight digits at most. */
export function isSequenceKey(key: string): boolean {
  return key.length > 8 && !isWordKey(key);
}

export function isSameMap(one: FontMap, other: FontMap): boolean {
  const isShared = (key: string): boolean => {
    const [a, b] = [one.get(key), other.get(key)];
    return a?.text === b?.text && a?.source === b?.source && a?.confidence === b?.confidence;
  };
  return one.size === other.size && [...one.keys()].every(isShared);
}

/** The parts of a key, for each drawn word that it spans. */
export function partsOf(key: string): KeyPart[][] {
  const read = (part: string): KeyPart => {
    const [hex, font] = part.split("/").reverse();
    return { code: Number.parseInt(hex, 16), font };
  };
  return (isWordKey(key) ? key.slice(WORD.length) : key).split(" | ").map((word) => word.split(" ").map(read));
}

/** The codes of a key that are of the map's own font. */
export function codesOf(key: string): number[] {
  return partsOf(key)
    .flat()
    .flatMap(({ font, code }) => (font ? [] : code));
}

/** True where the entry only repeats what the PDF says of itself. */
export function isClaim(source: Source): boolean {
  return source === "to-unicode" || source === "encoding" || source === "collection";
}
