// Sources spell one thing in several ways. These make the spellings comparable.
import { memoizeShort } from "../base/memo.ts";
import { atomsOf, expandForms } from "./atoms.ts";
import { readWord } from "./decode.ts";

/** Controls that draw nothing. A joiner stays where it chooses the form: in Sinhala, and in the eyelash ra. */
const INVISIBLE =
  /[\u00AD\u200B\u200C\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069\uFEFF]|(?<!\u0DCA|र्)\u200D(?!\u0DCA)/g;
const CHILLUS: Record<string, string> = { ണ: "ൺ", ന: "ൻ", ര: "ർ", ല: "ൽ", ള: "ൾ", ക: "ൿ", ত: "ৎ" };

/** Logical text with one spelling for each print, decomposed. */
export function plainSpelling(text: string): string {
  return expandForms(text)
    .replace(/[ണനരലളകত][്্]\u200D/g, (dead) => CHILLUS[dead[0]])
    .replace(INVISIBLE, "")
    .normalize("NFD");
}

/** Equal for two map texts that decode alike, whatever markers, forms and order they are written with. */
export function spellingKey(text: string): string {
  return text.length === 1 && text < "\u00A0" ? text : keyOfAtoms(text);
}

const keyOfAtoms = memoizeShort((text) => {
  const atoms = atomsOf(text);
  const isSyllable = atoms.some(({ kind }) => kind === "base") && atoms.at(-1)?.text !== atoms[0].script?.virama;
  if (isSyllable && atoms[0].script?.order) return plainSpelling(readWord([text]));
  const join = (rephs: boolean): string =>
    atoms.flatMap((atom) => ((atom.kind === "reph") === rephs ? atom.text : [])).join("");
  return (join(true) && `^${join(true)}`) + plainSpelling(join(false));
});

/** What it costs a reader to leave a character out, and to make one up. Readers drop more than they invent. */
const DROPPED = 0.5;
const INVENTED = 0.9;

/** Nuktas, nasal dots and Arabic vowels, which OCR drops most of all. */
const SPECKS = /[़়਼઼଼ँंঁਂઁંଁ\u064B-\u0652]/g;
const DROPPED_SPECK = 0.2;

/** How far what OCR read is from `text`. */
export function misreading(text: string, reading: string): number {
  const whole = distance(text, reading);
  const bare = whole > 0 ? text.replace(SPECKS, "") : text;
  return bare === text ? whole : Math.min(whole, distance(bare, reading) + DROPPED_SPECK);
}

/** The length of the longest common subsequence. */
export function commonLength(text: string, reading: string): number {
  const row = new Uint16Array(reading.length + 1);
  for (let i = 0; i < text.length; i++) {
    for (let j = 0, diagonal = 0; j < reading.length; j++) {
      const above = row[j + 1];
      row[j + 1] = text[i] === reading[j] ? diagonal + 1 : Math.max(above, row[j]);
      diagonal = above;
    }
  }
  return row[reading.length];
}

/** How far `reading` is from `text`; both in plain spelling. */
export function distance(text: string, reading: string): number {
  if (text === reading) return 0;
  const common = commonLength(text, reading);
  return DROPPED * (text.length - common) + INVENTED * (reading.length - common);
}
