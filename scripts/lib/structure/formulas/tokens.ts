// The terms of a row between its spaces, each judged to be mathematics, prose or either.

import type { Atom } from "./atoms.ts";
import type { Term } from "./latex.ts";
import { FUNCTIONS, isGreek } from "./symbols.ts";

/** The terms between two spaces. */
export interface Token {
  terms: Term[];
  /** `maths` could be nothing else; `either` is a number, a sign, a lone letter or a function's name. */
  kind: "maths" | "either" | "prose";
  /** In ems. */
  gapBefore: number;
  /** That gap is narrower than the row's spaces between words, so only a formula would have it. */
  isClose: boolean;
  /** The row has no spaces between words to tell by, or that gap is as wide as one of them. */
  mayBeSpace: boolean;
}

// In ems.
const SPACE = 0.13;
/** TeX's thin space is a sixth of an em, and few spaces between words shrink below a fifth. */
export const THIN_SPACE = 0.2;

export const basesOf = (terms: readonly Term[]): Atom[] => terms.map((term) => term.base);
export const isSlanted = (atom: Atom): boolean => atom.kind === "letter" && atom.alphabet.includes("italic");
export const isTextLetter = (atom: Atom): boolean =>
  (atom.kind === "letter" || atom.kind === "text") && !atom.mathematical;
/** Of a script that formulas do not use. Chinese and Japanese may put no space between it and a formula. */
export const isForeign = ({ kind, text }: Atom): boolean =>
  kind === "text" && /^[\u0400-\u1CFF\u3000-\uFFEF]/.test(text);
const isFunction = (name: string): boolean => FUNCTIONS.has(name) || name === "mod";
const spelling = (terms: readonly Term[]): string =>
  terms.map(({ base, scripts }) => (base.text || "\uFFFC") + (scripts.length > 0 ? "^" : "")).join("");

/** A maths font also lends prose its bullets, daggers, braces and dashes. */
export function isMathematical(atom: Atom): boolean {
  return atom.mathematical && atom.kind !== "text" && !/^[†‡∙\\]$/.test(atom.text);
}

export const hasIndex = ({ base, scripts }: Term): boolean =>
  scripts.some((atom) => atom.kind === "letter" && atom.baseline > base.baseline);

const isPlainLetter = ({ base, scripts }: Term): boolean =>
  base.kind === "letter" && base.alphabet === "upright" && !base.mathematical && scripts.length === 0;

function kindOf(terms: readonly Term[]): Token["kind"] {
  if (terms.length > 1 && terms.every(isPlainLetter)) return isFunction(spelling(terms)) ? "either" : "prose";
  const bases = basesOf(terms);
  if (bases.some(isMathematical) || spelling(terms) === "…,") return "maths";
  if (bases.some((atom) => atom.alphabet === "mono")) return "prose";
  const letters = bases.filter(isTextLetter);
  const scripts = terms.flatMap((term) => term.scripts);
  // A word with a footnote's mark or a unit's power has only digits and signs in its script.
  if (letters.length <= 4 && scripts.some((atom) => isSlanted(atom) || (atom.kind === "letter" && atom.mathematical)))
    return "maths";
  if (terms.some((term) => hasIndex(term) && term.scripts.some((atom) => atom.mathematical))) return "maths";
  const word = spelling(terms);
  // Where the variables come from the text's italic, its brackets and digits stay upright.
  const slanted = letters.filter(isSlanted);
  if (terms.some((term) => term.base.alphabet === "bold" && hasIndex(term))) return "maths";
  const isCall =
    /[A-Za-z]\(/.test(word) && bases.some((atom) => atom.text === "(" && !atom.alphabet.includes("italic"));
  if (slanted.length > 0 && (isCall || (scripts.length > 0 && letters.length <= 2))) return "maths";
  const names = word.match(/\p{L}+/gu) ?? [];
  const isShort = (name: string): boolean =>
    isFunction(name) || (name.length === 1 && (slanted.length > 0 || isGreek(name) || letters[0]?.alphabet === "bold"));
  return names.every(isShort) && !bases.some((atom) => atom.kind === "text") ? "either" : "prose";
}

export function tokensOf(terms: readonly Term[]): Token[] {
  const tokens: Token[] = [];
  for (const [at, term] of terms.entries()) {
    const gapBefore =
      at === 0 ? Infinity : (term.base.x0 - terms[at - 1].x1) / Math.min(term.base.size, terms[at - 1].base.size);
    const changesScript = at > 0 && isForeign(term.base) !== isForeign(terms[at - 1].base);
    if (gapBefore > SPACE || changesScript)
      tokens.push({ terms: [], kind: "prose", gapBefore, isClose: false, mayBeSpace: true });
    tokens[tokens.length - 1].terms.push(term);
  }
  for (const token of tokens) token.kind = kindOf(token.terms);
  const spaces = tokens
    .filter((token, at) => token.kind === "prose" && tokens[at - 1]?.kind === "prose" && token.gapBefore > SPACE)
    .map((token) => token.gapBefore);
  const narrowest =
    spaces.length > 1 ? Math.min(0.3, spaces.toSorted((a, b) => a - b)[(spaces.length - 1) >> 1] - 0.04) : THIN_SPACE;
  for (const token of tokens) {
    token.isClose = token.gapBefore < narrowest;
    token.mayBeSpace = spaces.length < 2 || spaces.some((space) => Math.abs(space - token.gapBefore) < 0.015);
  }
  return tokens;
}
