// TeX's older fonts draw an accented letter as a spacing accent and then the letter.

/** Each spacing accent's combining mark, and the letters on which it is not more likely a quote or an operator. */
const ACCENTS: Record<string, [mark: string, letters: RegExp]> = {
  "´": ["\u0301", /[aeiouyıcnsz]/i],
  "`": ["\u0300", /[aeiouı]/i],
  ˆ: ["\u0302", /[aeiouı]/i],
  "˜": ["\u0303", /[ano]/i],
  "¨": ["\u0308", /\p{L}/u],
  "¯": ["\u0304", /[aeiouı]/i],
  "˘": ["\u0306", /\p{L}/u],
  "˙": ["\u0307", /[ezcgImn]/i],
  "˚": ["\u030A", /[au]/i],
  "˝": ["\u030B", /[ou]/i],
  ˇ: ["\u030C", /\p{L}/u],
  "¸": ["\u0327", /[cstgkln]/i],
  "˛": ["\u0328", /[aeiu]/i],
};

export const SPACING_ACCENT: RegExp = new RegExp(`[${Object.keys(ACCENTS).join("")}]`);

function accented(accent: string, letter: string | undefined): string | undefined {
  const [mark, letters] = ACCENTS[accent];
  if (letter?.length !== 1 || !letters.test(letter)) return undefined;
  const whole = (letter.replace("ı", "i") + mark).normalize("NFC");
  return whole.length === 1 ? whole : undefined;
}

/** These accents also serve as quotes, as the apostrophe of "it´s", and as operators in code and addresses. */
function isPunctuation(pieces: readonly string[], at: number): boolean {
  const inWord = /\p{L}$/u.test(pieces[at - 1] ?? "");
  const after = pieces.slice(at + 1, at + 3).join("");
  if (pieces[at] === "´") return /^s(?!\p{L})/iu.test(after);
  if (pieces[at] === "`") return inWord ? pieces[0] === "`" : pieces.length > 2 || after !== "a";
  return /[ˆ˜]/.test(pieces[at]) && !inWord && at > 0;
}

/** The pieces with each accent joined to its letter: the first of the two takes the text, the second is "". */
export function joinAccents(pieces: readonly string[], fixed?: readonly boolean[]): string[] {
  const joined = [...pieces];
  for (let at = 0; at < pieces.length; at++) {
    if (!Object.hasOwn(ACCENTS, joined[at]) || fixed?.[at] || isPunctuation(pieces, at)) continue;
    // Under a tall letter TeX draws the cedilla second.
    const under = pieces[at] === "¸" && /^\p{Lu}$/u.test(joined[at - 1] ?? "") && pieces[at + 1] !== "c";
    const start = under ? at - 1 : at;
    const whole = accented(pieces[at], joined[under ? at - 1 : at + 1]);
    if (whole) joined.splice(start, 2, whole, "");
  }
  return joined;
}
