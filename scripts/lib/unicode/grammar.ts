// What no word can hold. A map that yields these sequences is wrong.
import { once, recentResults } from "../base/memo.ts";
import { NUKTAS, VIRAMAS } from "./characters.ts";
import { type Script, scriptOf } from "./scripts.ts";

const BINDU = "ऀ-ःঁ-ঃਁ-ਃੰੱઁ-ઃଁ-ଃஂఀ-ఃಁ-ಃഀ-ഃඁ-ඃ";
const VOWEL = "ऄ-औॠॡॲঅ-ঔਅ-ਔઅ-ઔଅ-ଔஅ-ஔఅ-ఔಅ-ಔഅ-ഔඅ-ඖ";
const SIGN = "ा-ौॢॣা-ৌৗਾ-ੌા-ૌା-ୌୖୗா-ௌௗా-ౌౕౖಾ-ೌೕೖാ-ൌൗා-ෟෲෳ";

/** Each match of each pattern is one fault. */
const IMPOSSIBLE: [scripts: RegExp, patterns: string[]][] = [
  [
    /[\u0900-\u0DFF]/,
    [
      `[${SIGN}${BINDU}${VIRAMAS}${VOWEL}][${SIGN}]`,
      `[${SIGN}${BINDU}${VIRAMAS}${NUKTAS}][${NUKTAS}]`,
      // Malayalam's half u is a vowel sign and a virama; Bengali writes the vowel of "cat" as a vowel and ya.
      `[${SIGN}${BINDU}${VIRAMAS}${VOWEL}](?<!ു)[${VIRAMAS}](?!(?<=[অএ]্)য)`,
      `[${VIRAMAS}][${BINDU}]`,
      `([${BINDU}])\\1`,
      // No cluster has ra below it twice.
      `([${VIRAMAS}][रরરରరರര])\\2`,
      "[ൺ-ൿৎ](?!്റ)\\p{M}",
      // After these vowels Gurmukhi writes the nasal as bindi, not tippi.
      "[ਾੀੇੈੋੌ]ੰ",
    ],
  ],
  [
    /[\u0E00-\u0E7F]/,
    ["(?<![ก-ฮ])[ัิ-ู็]", "[เ-ไะาำๆฯ่-์][่-์]", "[เ-ไ](?![ก-ฮ])(?!(?<=เ)เ)", "(?<![ก-ฮ่-๋ํ])[าำ]", "(?<![ก-ฮ่-๋า])ะ"],
  ],
  [/[\u0F00-\u0FFF]/, ["[\\u0F72-\\u0F83][\\u0F8D-\\u0FBC]", "[ིེོུ][ིེོུ]", "([\\u0F8D-\\u0FBC])\\1\\1"]],
  [/[\u1780-\u17FF]/, ["្(?![ក-ឳ])", "[ា-ៅ](?!(?<=េ)[ាី])[ា-ៅ]", "[ំះ][ា-ៅ្]", "([ំ-៑])\\1"]],
  [/[\u1000-\u109F]/, ["္(?![က-အ])", "(\\p{M})\\1", "[ါ-ဲံ့း][ျ-ှေ္]", "[ိီ][ိီ]|[ုူ][ုူ]|[ါာ][ါ-ူ]", "း\\p{M}", "ဥ်"]],
  [/[\u0600-\u06FF]/, ["[\\u064B-\\u0650][\\u064B-\\u0650\\u0652]", "(?<!\\p{L}\\p{M}*)ة", "ةة|ااا"]],
  [/[\u0590-\u05FF]/, ["[ךםןףץ]\\p{M}*(?=[א-ת])"]],
  [/[\u0370-\u03FF]/, ["ς(?=\\p{Ll})"]],
  [/[\u0400-\u04FF]/, ["(?<!\\p{L})[ьъ](?=\\p{L})", "[ьъ][ьъ]"]],
  [
    /[^ -~]/,
    [
      "[\\p{Co}\\p{Cn}\\p{Cs}\\uFFFD\\0-\\x08\\x0E-\\x1F\\x7F-\\x9F]",
      // A mark with no letter. Digits carry Vedic and Tibetan signs, and symbols carry the marks of mathematics.
      "(?<![\\p{L}\\p{M}\\u200C\\u200D\\u25CC\\uFFFD])(?=\\p{M})[\\u0591-\\u17FF](?<![\\u0951\\u0952\\u0F18\\u0F19\\u0F3E\\u0F3F])",
      "^[\\u0300-\\u036F]",
    ],
  ],
];

/** Latin letters and ligatures, punctuation and common symbols, of which any sequence is possible. */
const FAULTLESS = /^[ -~\u00A0-\u024F\u2010-\u2027\u2030-\u205E\uFB00-\uFB06]*$/;

/** Each is slow to build, and most documents need few. */
const rules = IMPOSSIBLE.map(([scripts, patterns]) => ({
  scripts,
  pattern: once(() => new RegExp(patterns.join("|"), "gu")),
}));

/** A sign on a letter of another script, or a change between alphabets that look alike or are easily misread. */
function changesOfScript(text: string): number {
  let changes = 0;
  for (const word of text.match(/[\p{L}\p{M}]{2,}/gu) ?? []) {
    let previous: Script | undefined;
    let switches = 0;
    for (const character of word) {
      const script = scriptOf(character);
      if (!script) continue;
      if (previous && script !== previous && !mayAdjoin(previous, script, character, switches++)) changes++;
      previous = script;
    }
  }
  return changes;
}

function mayAdjoin(before: Script, after: Script, character: string, switches: number): boolean {
  if (/\p{M}/u.test(character)) return false;
  const names = [before.name, after.name];
  if (!names.includes("Latin")) return false;
  // Units mix Greek with Latin once, as in "μm", and Arabic and Hebrew put affixes on Latin words.
  const mixesOnce = names.includes("Greek") || before.rightToLeft || after.rightToLeft;
  return Boolean(before.unspaced || after.unspaced || (mixesOnce && switches === 0));
}

const recentFaults = recentResults<number>(20_000);

/** How many impossible syllables or sequences a logical word holds. */
export function faults(word: string): number {
  return FAULTLESS.test(word) ? 0 : recentFaults(word, countFaults);
}

function countFaults(word: string): number {
  const text = word.normalize("NFC");
  let count = changesOfScript(text);
  for (const { scripts, pattern } of rules) if (scripts.test(text)) count += text.match(pattern())?.length ?? 0;
  return count;
}
