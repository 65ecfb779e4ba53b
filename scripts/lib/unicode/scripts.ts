// What is peculiar to each writing system. The facts are from the Unicode Standard, chapters 9 and 12 to 16,
// IndicSyllabicCategory.txt and IndicPositionalCategory.txt, which JavaScript's \p{...} does not reach.
import { memoize, remember } from "../base/memo.ts";

export const ZWNJ = "\u200C";
export const ZWJ = "\u200D";

export interface Script {
  /** Unicode's name for it. */
  name: string;
  /** ISO 15924. */
  tag: string;
  /** First and last code point of its main block. */
  block: [number, number];
  rightToLeft?: boolean;
  /** It puts no spaces between words. */
  unspaced?: boolean;
  /** The sign that joins consonants into a cluster. */
  virama?: string;
  ra?: string;
  /** What is typed after a consonant cluster and drawn before it. */
  preBase?: string[];
  /** What is typed before a consonant cluster and drawn on or after it. */
  reph?: string;
  /** A glyph with the reph's text may as well be a dead consonant, so only a marker moves it. */
  rephNeedsMarker?: boolean;
  /** A visible virama ends the syllable, unless a joiner goes with it. */
  viramaCloses?: boolean;
  /** Matches the conjunct forms that are glyphs of their own below or beside the base. */
  subjoined?: RegExp;
  /** Matches the vowel signs that are drawn before those forms. */
  beforeSubjoined?: RegExp;
  /** Matches what the reph is drawn before; it is otherwise drawn last. */
  afterReph?: RegExp;
  /** The signs of a syllable in the order typed. Signs of one string keep the order drawn. */
  order?: string[];
  /** Pairs of parts as drawn and what they make, beyond Unicode's canonical compositions. */
  composites?: string;
  /** Rewritings of a whole syllable, for signs that are drawn in another's shape or place. */
  rules?: [RegExp, string][];
}

function range(first: number, last: number): string {
  return String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, index) => first + index));
}

function marks(first: number, last = first): string {
  return range(first, last).replace(/\P{M}/gu, "");
}

/**
 * The nine blocks that follow ISCII's layout have each kind of sign at the same offset, and some have a letter where
 * others have a sign. `more` has a script's other nuktas, vowels, nasal signs and accents.
 */
function iscii(name: string, tag: string, start: number, own: Partial<Script>, more: string[] = []): Script {
  const at = (first: number, last = first): string => marks(start + first, start + last);
  const vowels = at(0x3a, 0x3b) + at(0x3e, 0x4f) + at(0x55, 0x57) + at(0x62, 0x63);
  const [nuktas = "", otherVowels = "", bindus = "", accents = ""] = more;
  const order = [at(0x3c) + nuktas, vowels + otherVowels, at(0, 2) + at(4) + bindus, at(3), `\u0951\u0952${accents}`];
  return {
    name,
    tag,
    block: [start, start + 0x7f],
    virama: at(0x4d),
    ra: range(start + 0x30, start + 0x30),
    order,
    ...own,
  };
}

/** A script of which only the order of its signs is known: those of the consonant, its vowels, and what ends a syllable. */
function abugida(
  name: string,
  tag: string,
  block: [number, number],
  virama: string,
  preBase: string,
  order: string[],
): Script {
  return { name, tag, block, virama: virama || undefined, preBase: [...preBase], subjoined: /./, order };
}

const LATIN: Script = { name: "Latin", tag: "Latn", block: [0x41, 0x24f] };

export const SCRIPTS: readonly Script[] = [
  iscii(
    "Devanagari",
    "Deva",
    0x900,
    {
      preBase: ["ि", "ॎ"],
      reph: "र्",
      subjoined: /र/,
      afterReph: /[\u0900-\u0903\u0951\u0952]/,
      composites: "्ा= ्ो=े ्ौ=ै ्ॉ=ॅ ाे=ो ेा=ो ाै=ौ ैा=ौ ाॅ=ॉ ॅा=ॉ ाॆ=ॊ अा=आ अो=ओ अौ=औ अॉ=ऑ अॅ=ॲ आे=ओ आै=औ आॅ=ऑ एे=ऐ एॅ=ऍ र्इ=ई",
      rules: [[/्र\u093C/, "\u093C्र"]],
    },
    ["", "\uA8FF", "", marks(0xa8e0, 0xa8f1)],
  ),
  iscii(
    "Bengali",
    "Beng",
    0x980,
    {
      preBase: ["ি", "ে", "ৈ"],
      reph: "র্",
      subjoined: /[রয]/,
      afterReph: /্য|[াীৗঁংঃ]/,
      composites: "অা=আ",
    },
    ["", "", "", "\u09FE"],
  ),
  iscii(
    "Gurmukhi",
    "Guru",
    0xa00,
    { preBase: ["ਿ"], subjoined: /[ਰਵਹਯ]/, composites: "ਅਾ=ਆ ਅੈ=ਐ ਅੌ=ਔ ੲਿ=ਇ ੲੀ=ਈ ੲੇ=ਏ ੳੁ=ਉ ੳੂ=ਊ ੳੋ=ਓ" },
    ["ੵ", "", "ੰੱ", "ੑ"],
  ),
  iscii(
    "Gujarati",
    "Gujr",
    0xa80,
    {
      preBase: ["િ"],
      reph: "ર્",
      subjoined: /ર/,
      afterReph: /[ઁંઃ]/,
      composites: "્ા= ્ો=ે ્ૌ=ૈ ાે=ો ેા=ો ાૈ=ૌ ૈા=ૌ ાૅ=ૉ ૅા=ૉ અા=આ અે=એ અૈ=ઐ અો=ઓ અૌ=ઔ અૅ=ઍ અૉ=ઑ આે=ઓ આૈ=ઔ આૅ=ઑ",
    },
    [marks(0xafd, 0xaff), "", "", marks(0xafa, 0xafc)],
  ),
  iscii("Oriya", "Orya", 0xb00, {
    preBase: ["େ"],
    reph: "ର୍",
    subjoined: /./,
    afterReph: /./,
    composites: "ଅା=ଆ ଏୗ=ଐ ଓୗ=ଔ",
  }),
  iscii("Tamil", "Taml", 0xb80, { preBase: ["ெ", "ே", "ை"] }),
  iscii("Telugu", "Telu", 0xc00, {
    reph: `ర్${ZWJ}`,
    rephNeedsMarker: true,
    viramaCloses: true,
    subjoined: /./,
    beforeSubjoined: /[ా-ూె-్ౕౖ]|\u200C/,
    composites: "ెు=ొ ెూ=ో",
    // Ra is drawn next to the base, and typed after any subjoined consonant but ya and va.
    rules: [[/్ర(్[క-మశ-హ])/, "$1్ర"]],
  }),
  iscii(
    "Kannada",
    "Knda",
    0xc80,
    {
      reph: "ರ್",
      rephNeedsMarker: true,
      viramaCloses: true,
      subjoined: /./,
      beforeSubjoined: /[ಾ-ೂೆೌ್]|\u200C/,
      afterReph: /[ಁಂಃ]/,
    },
    ["", "", "\u0CF3"],
  ),
  iscii("Malayalam", "Mlym", 0xd00, {
    preBase: ["െ", "േ", "ൈ", "്ര"],
    reph: "ൎ",
    subjoined: /[യരലവ]/,
    afterReph: /./,
    composites: "െെ=ൈ എെ=ഐ ഇൗ=ഈ ഉൗ=ഊ ഒാ=ഓ ഒൗ=ഔ",
  }),
  {
    name: "Sinhala",
    tag: "Sinh",
    block: [0xd80, 0xdff],
    virama: "්",
    ra: "ර",
    preBase: ["ෙ", "ෛ"],
    reph: `ර්${ZWJ}`,
    rephNeedsMarker: true,
    viramaCloses: true,
    subjoined: /\u200D[රය]/,
    afterReph: /./,
    order: ["", `${range(0xdcf, 0xddf)}ෲෳ`, "්", "ඁංඃ"],
    composites: "ෙෙ=ෛ ෘෘ=ෲ අා=ආ අැ=ඇ අෑ=ඈ උෟ=ඌ ඍෘ=ඎ එ්=ඒ එෙ=ඓ ඔ්=ඕ ඔෟ=ඖ",
  },
  {
    name: "Tibetan",
    tag: "Tibt",
    block: [0xf00, 0xfff],
    unspaced: true,
    order: [`༹${range(0xf8d, 0xfbc)}`, "ཱ", `${range(0xf72, 0xf7d)}྄ཱྀྀ`, "ཾྂྃ", "ཿ"],
    composites: "ེེ=ཻ ོོ=ཽ",
  },
  {
    name: "Thai",
    tag: "Thai",
    block: [0xe00, 0xe7f],
    unspaced: true,
    order: ["", "ัิีึืฺุู็", "่้๊๋์๎", "ํ", "ำา"],
    composites: "ํา=ำ ํำ=ำ ำา=ำ",
  },
  {
    name: "Lao",
    tag: "Laoo",
    block: [0xe80, 0xeff],
    unspaced: true,
    order: ["ຼ", "ັິີຶື຺ຸູົ", "່້໊໋໌\u0ECE", "ໍ", "ຳາ"],
    composites: "ໍາ=ຳ ໍຳ=ຳ ຳາ=ຳ",
    rules: [[/([່-໋])ໍ$/, "ໍ$1"]],
  },
  {
    name: "Khmer",
    tag: "Khmr",
    block: [0x1780, 0x17ff],
    unspaced: true,
    virama: "្",
    ra: "រ",
    preBase: ["េ", "ែ", "ៃ", "្រ"],
    subjoined: /./,
    order: ["៌៉៊", "េែៃ", "ុ", "ាិីឹឺូួើឿៀោៅ", "ំ់៍៎៏័៑៓៝", "ះៈ"],
    composites: "េា=ោ េី=ើ េើ=ើ េឿ=ឿ េៀ=ៀ េោ=ោ េៅ=ៅ",
    // Under a vowel sign above, a register shifter is drawn as the sign u (§16.4).
    rules: [
      [/(?<=[សហអ](?:្.)?)(េ?)ុ(?=[ិ-ឺើ]|ាំ)/, "៊$1"],
      [/(េ?)ុ(?=[ិ-ឺើ]|ាំ)/, "៉$1"],
    ],
  },
  {
    name: "Myanmar",
    tag: "Mymr",
    block: [0x1000, 0x109f],
    unspaced: true,
    virama: "္",
    preBase: ["ေ", "ႄ", "ြ"],
    reph: "င်္",
    subjoined: /./,
    afterReph: /./,
    // Unicode Technical Note 11. Asat has several places, and keeps the one that it is drawn in.
    order: [
      "",
      "ျၞၟ",
      "ြ",
      "ွႂ",
      "ှၠ",
      "ေႄ",
      `ိီဳဴဵ${marks(0x1071, 0x1074)}ႅႝꧥ`,
      "ုူၘၙ",
      "ါာၢၗၖၧၨႃႜ",
      "ဲံႆ",
      "့",
      `း${marks(0x1087, 0x108f)}ႚႛ`,
    ],
    composites: "သြော်=ဪ",
    // Under asat or over a stack, nya loses its tail and is drawn as the vowel u, which can take neither.
    rules: [[/ဥ(?=့?[်္])/, "ဉ"]],
  },
  abugida("Balinese", "Bali", [0x1b00, 0x1b7f], "\u1B44", "\u1B3E\u1B3F", [
    "\u1B34",
    marks(0x1b35, 0x1b44),
    marks(0x1b00, 0x1b04),
  ]),
  abugida("Javanese", "Java", [0xa980, 0xa9df], "\uA9C0", "\uA9BA\uA9BB", [
    "\uA9B3\uA9BD\uA9BE\uA9BF",
    `${marks(0xa9b4, 0xa9bc)}\uA9C0`,
    marks(0xa980, 0xa983),
  ]),
  abugida("Sundanese", "Sund", [0x1b80, 0x1bbf], "\u1BAB", "\u1BA6", [
    `${marks(0x1ba1, 0x1ba3)}\u1BAC\u1BAD`,
    marks(0x1ba4, 0x1baa),
    marks(0x1b80, 0x1b82),
  ]),
  abugida("Buginese", "Bugi", [0x1a00, 0x1a1f], "", "\u1A19", ["", marks(0x1a17, 0x1a1b)]),
  abugida("Cham", "Cham", [0xaa00, 0xaa5f], "", "\uAA2F\uAA30\uAA34", [
    "\uAA33",
    "\uAA34",
    "\uAA35\uAA36",
    marks(0xaa29, 0xaa32),
    marks(0xaa43, 0xaa4d),
  ]),
  { name: "Arabic", tag: "Arab", block: [0x600, 0x6ff], rightToLeft: true },
  { name: "Hebrew", tag: "Hebr", block: [0x590, 0x5ff], rightToLeft: true },
  { name: "Greek", tag: "Grek", block: [0x370, 0x3ff] },
  { name: "Cyrillic", tag: "Cyrl", block: [0x400, 0x52f] },
  LATIN,
  { name: "Han", tag: "Hani", block: [0x4e00, 0x9fff], unspaced: true },
];

const patternOf = memoize((name: string) => new RegExp(`\\p{Script=${name}}`, "u"));

/** Each pattern is slow to build, so the script whose block holds the character is asked first. */
const scriptOfCharacter = memoize((character: string): Script | undefined => {
  if (character <= "~") return /[a-z]/i.test(character) ? LATIN : undefined;
  const code = character.codePointAt(0) as number;
  const isOf = ({ name }: Script): boolean => patternOf(name).test(character);
  const near = SCRIPTS.find(({ block }) => block[0] <= code && code <= block[1]);
  if (near && isOf(near)) return near;
  return patternOf("Common").test(character) ? undefined : SCRIPTS.find(isOf);
});

/** The script of the first character that has one in the table. Digits 0 to 9 and punctuation have none. */
export function scriptOf(text: string): Script | undefined {
  for (const character of text) {
    const script = scriptOfCharacter(character);
    if (script) return script;
  }
  return undefined;
}

/** A test of a text's first character, which is made once for each character below the surrogates. */
function startsWith(pattern: RegExp): (text: string) => boolean {
  const known = new Int8Array(0xd800);
  return (text) => {
    const code = text === "" ? known.length : text.charCodeAt(0);
    if (code >= known.length) return pattern.test(text);
    known[code] ||= pattern.test(text) ? 1 : -1;
    return known[code] > 0;
  };
}

/** True if the text starts with a combining mark, spacing or not. */
export const isMark: (text: string) => boolean = startsWith(/^\p{M}/u);

export const isLetter: (text: string) => boolean = startsWith(/^\p{L}/u);

/** Each way to draw a character in parts, as [parts, whole]. */
export const compositesOf: (script: Script) => readonly [string, string][] = remember(
  (script) => script.composites?.split(" ").map((pair) => pair.split("=") as [string, string]) ?? [],
);
