// Classes of characters that cut across scripts. Strings are for use within the brackets of a regular expression.
import { SCRIPTS, type Script } from "./scripts.ts";

/** A character of a script that is shaped or runs from right to left: Hebrew to Myanmar, Tagalog to the Vedic signs, and later blocks. */
export const COMPLEX_SCRIPT = /[\u0590-\u109F\u1700-\u1CFF\uA800-\uABFF\uFB1D-\uFDFF\uFE70-\uFEFC]/;

/** The blocks whose letters run from right to left (DerivedBidiClass.txt). Needs the `u` flag. */
export const RIGHT_TO_LEFT_BLOCKS =
  "\\u0590-\\u08FF\\uFB1D-\\uFDFF\\uFE70-\\uFEFC\\u{10800}-\\u{10FFF}\\u{1E800}-\\u{1EFFF}";

const HAN_AND_KANA =
  "\\u2E80-\\u2FDF\\u3005-\\u3007\\u3041-\\u30FA\\u30FC-\\u30FF\\u3400-\\u9FFF\\uF900-\\uFAFF\\uFF66-\\uFF9F\\u{20000}-\\u{3FFFF}";

/** A Han character or a kana, each of which is a syllable. */
export const IDEOGRAPHIC = new RegExp(`[${HAN_AND_KANA}]`, "u");

function blocksOf(scripts: readonly Script[]): string {
  return scripts.map(({ block }) => block.map((end) => String.fromCodePoint(end)).join("-")).join("");
}

/** A character of a script that puts no spaces between its words. */
export const UNSPACED = new RegExp(`[${blocksOf(SCRIPTS.filter(({ unspaced }) => unspaced))}${HAN_AND_KANA}]`, "u");

/** The signs that join consonants into a cluster. */
export const VIRAMAS = SCRIPTS.map(({ virama }) => virama).join("");
/** The blocks of the scripts that have one. */
export const CONJUNCT_BLOCKS = blocksOf(SCRIPTS.filter(({ virama }) => virama));
export const NUKTAS = "़়਼઼଼఼಼";

/** The letters of Arabic, Persian and Urdu that never join the next (ArabicShaping.txt, types R and U). */
export const NON_JOINING = "ء-إاةد-زوٱ-ٷڈ-ڙۀۃ-ۋۍۏےۓە";

/** The stroke that lengthens the join between two Arabic letters. */
export const KASHIDA = "\u0640";

/** The dots that some Arabic fonts draw apart from their letter. */
export const ARABIC_DOTS = "\\uFBB2-\\uFBC1";

export const SINGLE_QUOTES = "‘’‚‛′ʹʼ`‹›";
export const DOUBLE_QUOTES = '"“”„‟«»';
/** Needs the `u` flag. */
export const DASHES = "\\p{Pd}−";
