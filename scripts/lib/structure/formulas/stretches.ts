// Finds where the formulas of a row start and end among its words.

import type { Atom } from "./atoms.ts";
import { atomsOf, type Term } from "./latex.ts";
import { isGreek } from "./symbols.ts";
import {
  basesOf,
  hasIndex,
  isForeign,
  isMathematical,
  isSlanted,
  isTextLetter,
  THIN_SPACE,
  type Token,
  tokensOf,
} from "./tokens.ts";

/** In ems. A wider gap parts columns or cells. */
export const WIDEST_SPACE = 1.15;

const isOperator = (atom: Atom): boolean =>
  /^(binary|relation|large)$/.test(atom.kind) && (atom.mathematical || /^[=<>+±×]/.test(atom.text));

function depthAfter(terms: readonly Term[], depth = 0): number {
  return terms.reduce(
    (sum, { base }) => Math.max(0, sum + Number(base.kind === "open") - Number(base.kind === "close")),
    depth,
  );
}

/** Whether the space before a token lies within one formula. */
function binds(tokens: readonly Token[], at: number): boolean {
  const [left, right] = [tokens[at - 1], tokens[at]];
  if (right.gapBefore > WIDEST_SPACE) return false;
  // Such as "dx dy", where the variables come from the text's italic.
  if (left.kind === "prose" && right.kind === "prose")
    return left.isClose && right.isClose && right.terms.some(({ base }) => isSlanted(base));
  const [last, first] = [left.terms[left.terms.length - 1].base, right.terms[0].base];
  if (isForeign(last) || isForeign(first)) return false;
  // The number of a line in an algorithm.
  if (at === 1 && /^\d+:$/.test(left.terms.map(({ base }) => base.text).join(""))) return false;
  const isLoneSign = [left, right].some(({ terms }) => terms.length === 1 && isOperator(terms[0].base));
  if (right.gapBefore > 0.75 && last.text !== "," && first.kind !== "open" && !isLoneSign) return false;
  if (left.kind !== "prose" && right.kind !== "prose") {
    if (right.isClose) return true;

    if (last.kind === "punctuation")
      return (
        last.mathematical ||
        (last.text !== "." && (left.kind === "maths" || left.terms.length === 1) && right.kind === "maths")
      );
    // A number and a variable that only stand side by side, as in "in 2010 n was", are not one.
    const isBareNumber = [left, right].some(({ terms }) =>
      terms.every(({ base }) => base.kind === "digit" || base.kind === "punctuation"),
    );
    return (
      !isBareNumber ||
      isOperator(last) ||
      isOperator(first) ||
      first.kind === "open" ||
      (first.latex !== undefined && !right.mayBeSpace) ||
      (left.kind === "either" && last.kind === "letter")
    );
  }
  const [word, other, sign] = left.kind === "prose" ? [left, right, first] : [right, left, last];
  if (word.terms.some(({ base }) => base.alphabet === "mono") && !sign.mathematical) return false;
  // Programs differ in the room that they leave beside a fraction.
  const isName = right.isClose && (word === right || right.gapBefore < THIN_SPACE);
  if (isName && (other.kind === "maths" || other.isClose) && !sign.latex?.startsWith("\\frac")) return true;
  // A word is an operand where an operator has none, and is spaced alike on both sides, as it is not in "size ≤ n".
  const isEven =
    word === right ||
    Math.abs(right.gapBefore - (tokens[at + 1]?.gapBefore ?? 0)) < (first.kind === "relation" ? 0.01 : 0.1) ||
    left.terms.some(hasIndex) ||
    !right.mayBeSpace ||
    (isSlanted(last) && left.terms.length <= 5);
  return isOperator(sign) && first.kind !== "large" && other.terms.length === 1 && isEven && !/[.,;:]/.test(last.text);
}

/** Whether a word between two formulas, such as "and", is set off by a quad as part of them. */
function isConnective(before: Token, word: Token, after: Token | undefined): boolean {
  const isQuad = word.gapBefore > 0.95 && word.gapBefore < 1.6;
  return (
    isQuad &&
    word.kind === "prose" &&
    after !== undefined &&
    after.gapBefore < 1.6 &&
    [before, after].every((token) => token.kind !== "prose")
  );
}

/** Leaves out the prose that touches a formula: quotes, brackets, punctuation, and endings as in "n-dimensional". */
function trimmed(all: readonly Term[]): Term[] {
  const terms = [...all];
  const isHyphen = ({ base }: Term): boolean => /^[-–—]$/.test(base.text) && !base.mathematical;
  const isWord = (part: readonly Term[]): boolean =>
    part.length > 1 &&
    part.every((term) => !term.base.mathematical && term.scripts.length === 0) &&
    isTextLetter(part[0].base);
  const suffix = terms.findIndex(
    (term, at) => at > 0 && isHyphen(term) && (at === terms.length - 1 || isWord(terms.slice(at + 1))),
  );
  if (suffix > 0) terms.length = suffix;
  const prefix = terms.findLastIndex((term, at) => isHyphen(term) && isWord(terms.slice(0, at)));
  terms.splice(0, prefix + 1);
  for (let length = 0; length !== terms.length && terms.length > 0; ) {
    length = terms.length;
    const [{ base: first }, { base: last, scripts }] = [terms[0], terms[length - 1]];
    const balance = terms.reduce(
      (sum, { base }) => sum + Number(base.kind === "open") - Number(base.kind === "close"),
      0,
    );
    const isLoose =
      (last.kind === "text" && /\p{P}/u.test(last.text)) ||
      /^[.,;:?]$/.test(last.text) ||
      (last.text === "…" && terms[length - 2]?.base.text !== ",") ||
      (last.kind === "close" && balance < 0);
    if (isLoose && !last.mathematical && scripts.length === 0) terms.pop();
    else if (
      !first.mathematical &&
      ((first.kind === "text" && /\p{P}/u.test(first.text)) || (first.kind === "open" && balance > 0))
    )
      terms.shift();
    else if (first.text === "∙" || first.text === "*") terms.shift();
  }
  return terms;
}

/** Numbers with their signs, units and powers are text, as in "1 × 10⁵" and "85.2 ± 0.3". */
function isFormula(terms: readonly Term[]): boolean {
  const [atoms, bases, tokens] = [atomsOf(terms), basesOf(terms), tokensOf(terms)];
  const isConstruct = (atom: Atom): boolean =>
    atom.kind === "large" || (atom.latex !== undefined && atom.kind !== "relation");
  if (atoms.some((atom) => atom.mathematical && (atom.kind === "letter" || isConstruct(atom)))) return true;

  // Where the variables come from a text font, it takes a relation, an index or a function's brackets.
  const relation = bases.findIndex((atom) => atom.kind === "relation" && atom.text !== ":");
  const relates = relation > 0 && relation < bases.length - 1;
  if (terms.some(hasIndex) && (relates || bases.some((atom) => atom.kind === "open"))) return true;
  const isLone = (at: number): boolean => [atoms[at - 1], atoms[at + 1]].every((atom) => !atom || !isTextLetter(atom));
  const variables = atoms.filter((atom, at) => isSlanted(atom) || (isGreek(atom.text) && isLone(at)));
  // In a sentence in italics the digits and brackets slant too, and an arrow between words is no relation.
  const isItalicProse =
    tokens.length > 1 &&
    (bases.every((atom) => atom.alphabet.includes("italic") && !atom.mathematical) ||
      (/[←-⇿]/.test(bases[relation]?.text ?? "") && tokens[0].terms.length > 4 && tokens[0].kind === "prose"));
  if (variables.length > 0 && !isItalicProse) {
    const isMarked =
      tokens.some((token) => token.kind === "maths") && (variables.some(isSlanted) || bases.some(isMathematical));
    return relates || (isMarked && atoms.length > 1);
  }

  // With no variable, it takes more than a number's signs, and from a maths font.
  const hasWords = tokens.some((token) => token.kind === "prose");
  const isTypeset =
    atoms.some((atom) => atom.mathematical && /^(open|close|punctuation|binary)$/.test(atom.kind)) ||
    (bases[relation]?.mathematical && !hasWords);
  const hasVectors = (!hasWords || relates) && bases.some((atom) => atom.kind === "letter" && atom.alphabet === "bold");
  const isTuple = bases.filter((atom) => atom.text === "," && atom.mathematical).length > 1;
  const hasPower =
    atoms.length > bases.length && bases.some((atom) => atom.kind === "binary" && !/[±×-]/.test(atom.text));
  return Boolean(isTypeset) && (hasVectors || isTuple || hasPower || (relates && !/[→←]/.test(bases[relation].text)));
}

/** `isFormula` holds for no terms without one such. */
function mayBeMathematics({ base, scripts }: Term): boolean {
  return base.mathematical || scripts.length > 0 || isSlanted(base) || isGreek(base.text);
}

/** The formulas among a row's terms, from left to right. */
export function formulasIn(terms: readonly Term[]): Term[][] {
  if (!terms.some(mayBeMathematics)) return [];
  const tokens = tokensOf(terms);
  const found: Term[][] = [];
  for (let start = 0, end = 1; start < tokens.length; start = end++) {
    for (; end < tokens.length; end++) {
      if (binds(tokens, end)) continue;
      if (tokens[start].kind === "prose" && end === start + 1) break;
      const hasRelation = tokens
        .slice(start, end)
        .some((token) => token.terms.some(({ base }) => base.kind === "relation"));
      if (hasRelation && isConnective(tokens[end - 1], tokens[end], tokens[end + 1])) {
        end++;
        continue;
      }
      // Words within a formula's brackets are part of it. Those of the prose start before a word, or after a space.
      const sofar = tokens.slice(start, end).flatMap((token) => token.terms);
      let depth = depthAfter(sofar[0].base.text === "(" && !sofar[0].base.mathematical ? sofar.slice(1) : sofar);
      const isOpen = depth > 0 && tokens[start].kind !== "prose" && isFormula(sofar);
      let close = end;
      for (; isOpen && depth > 0 && close < tokens.length && tokens[close].gapBefore < 2 * WIDEST_SPACE; close++)
        depth = depthAfter(tokens[close].terms, depth);
      if (!isOpen || depth > 0) break;
      end = close - 1;
    }
    if (tokens[start].kind === "prose" && end === start + 1) continue;
    const own = trimmed(tokens.slice(start, end).flatMap((token) => token.terms));
    if (own.some(mayBeMathematics) && isFormula(own)) found.push(own);
  }
  return found;
}
