// What the words of a line can tell about its part in the document.

const BULLETS = "•·・●○▪▫■□◦‣⁃∙◆◇❖►▶➢➤➔→⇒✓✔\\uE000-\\uF8FF";
export const BULLET = new RegExp(`^(?:[${BULLETS}] ?|[-–*o\\uFFFD] )`, "u");
export const LONE_BULLET = new RegExp(`^[${BULLETS}]$`, "u");
export const ENUMERATOR = /^(?:\(?(?:\p{Nd}{1,3}|\p{L}\p{M}?|[ivx]{2,5}|[IVX]{2,5})[.)]|\[\p{Nd}{1,3}\]) /u;

const TABLE_WORDS =
  "table|tab|tabla|tabelle|tableau|tabella|tabela|таблица|πίνακας|तालिका|सारणी|সারণি|அட்டவணை|جدول|الجدول|טבלה|ตารางที่|表|표";
const FIGURE_WORDS =
  "fig|figure|figura|abb|abbildung|chart|graph|diagram|plate|photo|map|рис|рисунок|σχήμα|चित्र|চিত্র|படம்|شكل|الشكل|شکل|איור|รูปที่|图|図|그림";

/** One of the words, then a number such as `2`, `A-1` or `IV`, or a colon. */
function label(words: string): RegExp {
  return new RegExp(`^[[<]?(?:${words})(?:\\.? ?\\(?(?:[A-Z]{1,3}[-.–]? ?)?\\p{Nd}|\\.? [IVX]+\\b|:)`, "iu");
}

export const TABLE_CAPTION = label(TABLE_WORDS);
export const FIGURE_CAPTION = label(FIGURE_WORDS);
export const CAPTION = label(`${TABLE_WORDS}|${FIGURE_WORDS}|exhibit|scheme|listing`);
export const NOTE = /^(?:sources?|notes?) ?:/i;

export const SENTENCE_END = /[.!?:;।॥。！？؟۔።។။།]["'”’»)\]]*\p{Nd}{0,3}$/u;
export const FOOTNOTE_MARK = /^(?:\p{Nd}{1,3}(?![\p{Nd},%]|\.\p{Nd})|[*∗†‡§¹²³⁰-⁹])/u;
export const LOWER_START = /^\p{Ll}/u;
export const UPPER_START = /^["'“‘(]?\p{Lu}/u;
export const LEADER = /(?:[.·…_] ?){4}/;
/** Such as `2.3`, `IV.`, `B.1`, `Chapter 7` or Persian `۲-۳-`. The title may start in lower case, as a program's name does. */
export const SECTION_NUMBER =
  /^(?:(?:chapter|part|section|appendix|annex|article|item|अध्याय|भाग|глава|الفصل) \S+|(\p{Nd}{1,2}(?:\.\p{Nd}{1,2})*|[A-Z](?:\.\p{Nd}{1,2})+|[IVX]+(?=\.)|[A-Z](?=\.))\.? |[٠-٩۰-۹]{1,2}(?:-[٠-٩۰-۹]{1,2})*- )/iu;

/** A title in capitals may still have a unit or a remark in lower case. */
export function isCapitals(text: string): boolean {
  if (!/^\P{Ll}*?\p{Lu}{3}/u.test(text)) return false;
  return text.replace(/\P{Lu}/gu, "").length > 3 * text.replace(/\P{Ll}/gu, "").length;
}

/** Turns the decimal digits of any script into ASCII's. Unicode keeps each set of ten together, from zero. */
export function asciiDigits(text: string): string {
  return text.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    let below = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - below - 1))) below++;
    return String(below % 10);
  });
}
