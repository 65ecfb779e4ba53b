// What the words of a line can tell about its part in the document.

const BULLETS = "•·●○▪▫■□◦‣⁃∙◆◇❖►▶➢➤✓✔\\uE000-\\uF8FF";
export const BULLET = new RegExp(`^(?:[${BULLETS}] ?|[-–*o] )`, "u");
export const LONE_BULLET = new RegExp(`^[${BULLETS}]$`, "u");
export const ENUMERATOR = /^(?:\(?(?:\p{Nd}{1,3}|\p{L}\p{M}?|[ivx]{2,5}|[IVX]{2,5})[.)]|\[\p{Nd}{1,3}\]) /u;

const CAPTION_WORDS = `fig|figure|figura|abb|abbildung|table|tab|tabla|tabelle|tableau|tabella|tabela|chart|graph|exhibit|diagram|plate|photo|map|
  scheme|listing|рис|рисунок|таблица|πίνακας|σχήμα|चित्र|तालिका|सारणी|চিত্র|সারণি|படம்|அட்டவணை|جدول|الجدول|شكل|الشكل|شکل|טבלה|איור|ตารางที่|รูปที่|图|図|表`;
export const CAPTION = new RegExp(
  `^(?:${CAPTION_WORDS.replace(/\s/g, "")})(?:\\.? ?\\(?(?:[A-Z]{1,3}[-.–]? ?)?\\p{Nd}|\\.? [IVX]+\\b|:)`,
  "iu",
);
export const NOTE = /^(?:sources?|notes?) ?:/i;

export const SENTENCE_END = /[.!?:;।॥。！？؟۔።។။།]["'”’»)\]]*\p{Nd}{0,3}$/u;
export const LEADER = /(?:[.·…_] ?){4}/;
/** Such as `2.3`, `IV.`, `B.1` or `Chapter 7`. */
export const SECTION_NUMBER =
  /^(?:(?:chapter|part|section|appendix|annex|अध्याय|भाग|глава|الفصل) \S+|(\p{Nd}{1,2}(?:\.\p{Nd}{1,2})*|[A-Z](?:\.\p{Nd}{1,2})+|[IVX]+(?=\.)|[A-Z](?=\.))\.? (?=\P{Ll}))/iu;

/** The value of a string of decimal digits in any script. Unicode keeps each set of ten together, from zero. */
export function asciiDigits(text: string): string {
  return text.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    let below = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - below - 1))) below++;
    return String(below % 10);
  });
}
