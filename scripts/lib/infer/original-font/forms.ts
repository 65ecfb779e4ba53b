// What the characters that go into a substitution are called once they are one glyph (see script/atoms.ts).
import { memoize } from "../../base/memo.ts";
import { PREC } from "../../unicode/atoms.ts";
import { type Script, scriptOf, ZWJ, ZWNJ } from "../../unicode/scripts.ts";

/** A text that a glyph may stand for, and how unlikely that is: minus the logarithm of its odds. */
export interface Form {
  text: string;
  cost: number;
}

export function cheaperFirst(a: { cost: number }, b: { cost: number }): number {
  return a.cost - b.cost;
}

/** What the features say against: it takes shaping to prove such a reading. */
const AGAINST_FEATURE = 5;
const CHILLUS: Record<string, string> = { ണ: "ൺ", ന: "ൻ", ര: "ർ", ല: "ൽ", ള: "ൾ", ക: "ൿ", ত: "ৎ" };
const SUBJOINING = ["blwf", "pstf", "pref"];

const DEAD_CONSONANT = /^(\p{L}\p{Mn}??)(\p{M})(\u200D)?$/u;
const movedVirama = memoize((virama: string) => new RegExp(`(?<=\\p{L}\\p{M}*)(?<!${virama})(\\p{L})${virama}`, "gu"));

/** A consonant and a virama, in that order, are a reph, a half form, a dead letter or (in old fonts) a subjoined form. */
function deadConsonant(letter: string, joined: boolean, script: Script, features: ReadonlySet<string>): Form[] {
  const { virama, reph, name } = script;
  const dead = letter + virama;
  const isRa = letter === script.ra;
  const plain =
    (joined && CHILLUS[letter]) ||
    (joined && (isRa || script.viramaCloses) ? dead + ZWJ : undefined) ||
    (isRa && reph && !script.rephNeedsMarker ? dead + (features.has("half") ? ZWJ : ZWNJ) : dead);
  const subjoined = virama + (name === "Sinhala" ? ZWJ : "") + letter;
  // Assamese has a ra of its own.
  const asReph = reph && (isRa || features.has("rphf")) ? [(isRa ? reph : dead) + PREC] : [];
  const stated = features.has("rphf") ? asReph[0] : SUBJOINING.some((tag) => features.has(tag)) ? subjoined : plain;
  const halfRa = isRa && !plain.endsWith(ZWJ) ? [dead + ZWJ] : [];
  return [plain, subjoined, ...asReph, ...halfRa].map((text) => ({
    text,
    cost: text === (stated ?? plain) ? 0 : AGAINST_FEATURE,
  }));
}

/** The readings of a ligature whose components read `text`. */
export function formsOf(text: string, features: ReadonlySet<string>): Form[] {
  const script = scriptOf(text);
  const virama = script?.virama;
  if (!script || !virama || !text.includes(virama)) return [{ text, cost: 0 }];
  if (text === script.reph && script.name === "Myanmar") return [{ text: text + PREC, cost: 0 }];
  const dead = DEAD_CONSONANT.exec(text);
  if (dead?.[2] === virama && script.ra) return deadConsonant(dead[1], !!dead[3], script, features);
  // The first Indic specification has the shaper move the virama behind the consonant that it subjoins.
  const moved = text.replace(movedVirama(virama), `${virama}$1`);
  if (moved === text) return [{ text, cost: 0 }];
  return [
    { text: moved, cost: 0.5 },
    { text, cost: AGAINST_FEATURE },
  ];
}
