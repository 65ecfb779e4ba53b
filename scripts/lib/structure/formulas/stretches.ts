// Finds where the formulas of a row start and end among its words.

import type { Atom } from "./atoms.ts";
import { atomsOf, type Term } from "./latex.ts";
import { FUNCTIONS } from "./symbols.ts";

/** The terms between two spaces. */
interface Token {
  terms: Term[];
  /** `maths` could be nothing else; `either` is a number, a sign, a lone letter or a function's name. */
  kind: "maths" | "either" | "prose";
  /** In ems. */
  gapBefore: number;
  /** That gap is narrower than the row's spaces between words, so only a formula would have it. */
  isClose: boolean;
}

// In ems.
const SPACE = 0.13;
/** TeX's thin space is a sixth of an em, and few spaces between words shrink below a fifth. */
const THIN_SPACE = 0.2;
/** A wider gap parts columns or cells. */
const WIDEST_SPACE = 1.15;

const basesOf = (terms: readonly Term[]): Atom[] => terms.map((term) => term.base);
const isSlanted = (atom: Atom): boolean => atom.kind === "letter" && atom.alphabet.includes("italic");
const isTextLetter = (atom: Atom): boolean => (atom.kind === "letter" || atom.kind === "text") && !atom.mathematical;
const isOperator = (atom: Atom): boolean =>
  /^(binary|relation|large)$/.test(atom.kind) && (atom.mathematical || /^[=<>+±×]/.test(atom.text));
const spelling = (terms: readonly Term[]): string => terms.map(({ base }) => base.text || "\uFFFC").join("");

/** A maths font also lends prose its bullets, daggers, braces and dashes. */
function isMathematical(atom: Atom): boolean {
  return atom.mathematical && atom.kind !== "text" && !/^[†‡∙\\]$/.test(atom.text);
}

function kindOf(terms: readonly Term[]): Token["kind"] {
  const bases = basesOf(terms);
  if (bases.some(isMathematical)) return "maths";
  if (bases.some((atom) => atom.alphabet === "mono")) return "prose";
  const letters = bases.filter(isTextLetter);
  const scripts = terms.flatMap((term) => term.scripts);
  // A word with a footnote's mark or a unit's power has only digits and signs in its script.
  if (letters.length <= 4 && scripts.some((atom) => isSlanted(atom) || (atom.kind === "letter" && atom.mathematical)))
    return "maths";
  const word = spelling(terms);
  // Where the variables come from the text's italic, its brackets and digits stay upright.
  const slanted = letters.filter(isSlanted);
  const hasIndex = terms.some(
    ({ base, scripts }) =>
      base.alphabet === "bold" && scripts.some((atom) => atom.kind === "letter" && atom.baseline > base.baseline),
  );
  if (hasIndex) return "maths";
  const isCall =
    /[A-Za-z]\(/.test(word) && bases.some((atom) => atom.text === "(" && !atom.alphabet.includes("italic"));
  if (slanted.length > 0 && (isCall || (scripts.length > 0 && letters.length <= 2))) return "maths";
  const names = word.match(/\p{L}+/gu) ?? [];
  const isShort = (name: string): boolean =>
    FUNCTIONS.has(name) ||
    name === "mod" ||
    (name.length === 1 && (slanted.length > 0 || name > "z" || letters[0].alphabet === "bold"));
  return names.every(isShort) && !bases.some((atom) => atom.kind === "text") ? "either" : "prose";
}

function tokensOf(terms: readonly Term[]): Token[] {
  const tokens: Token[] = [];
  for (const [at, term] of terms.entries()) {
    const gapBefore = at === 0 ? Infinity : (term.base.x0 - terms[at - 1].x1) / term.base.size;
    if (gapBefore > SPACE) tokens.push({ terms: [], kind: "prose", gapBefore, isClose: false });
    tokens[tokens.length - 1].terms.push(term);
  }
  for (const token of tokens) token.kind = kindOf(token.terms);
  const spaces = tokens
    .filter((token, at) => token.kind === "prose" && tokens[at - 1]?.kind === "prose")
    .map((token) => token.gapBefore);
  const narrowest = spaces.length > 1 ? Math.min(0.3, Math.min(...spaces) - 0.03) : THIN_SPACE;
  for (const token of tokens) token.isClose = token.gapBefore < narrowest;
  return tokens;
}

function depthAfter(terms: readonly Term[], depth = 0): number {
  return terms.reduce(
    (sum, { base }) => Math.max(0, sum + Number(base.kind === "open") - Number(base.kind === "close")),
    depth,
  );
}

/** Whether the space between two tokens lies within one formula. */
function binds(left: Token, right: Token): boolean {
  if (right.gapBefore > WIDEST_SPACE) return false;
  const [last, first] = [left.terms[left.terms.length - 1].base, right.terms[0].base];
  const endsClause = last.kind === "punctuation" && !last.mathematical;
  const [isThin, hasProse] = [right.isClose, left.kind === "prose" || right.kind === "prose"];
  if (!hasProse)
    return isThin || !(endsClause && (last.text === "." || left.kind !== "maths" || right.kind !== "maths"));
  // A word is an operand where an operator needs one. A sign that touches what follows it needs none before it.
  const word = left.kind === "prose" ? left : right;
  if (left.kind === right.kind) return false;
  const [sign, other] = word === right ? [last, left] : [first, right];
  if (word.terms.some(({ base }) => base.alphabet === "mono") && !sign.mathematical) return false;
  if (isThin && (other.kind === "maths" || other.isClose)) return true;
  return isOperator(sign) && other.terms.length === 1 && !/[.,;:]/.test(last.text);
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
      (last.kind === "close" && balance < 0);
    if (isLoose && !last.mathematical && scripts.length === 0) terms.pop();
    else if (
      !first.mathematical &&
      ((first.kind === "text" && /\p{P}/u.test(first.text)) || (first.kind === "open" && balance > 0))
    )
      terms.shift();
    else if (first.text === "∙") terms.shift();
  }
  return terms;
}

/** Numbers with their signs, units and powers are text, as in "1 × 10⁵" and "85.2 ± 0.3". */
export function isFormula(terms: readonly Term[]): boolean {
  const atoms = atomsOf(terms);
  const bases = basesOf(terms);
  if (
    atoms.some(
      (atom) =>
        atom.mathematical &&
        (atom.kind === "letter" || atom.kind === "large" || (atom.latex && atom.kind !== "relation")),
    )
  )
    return true;
  const relation = bases.findIndex((atom) => atom.kind === "relation" && atom.text !== ":");
  const relates = relation > 0 && relation < bases.length - 1;
  const variables = atoms.filter((atom) => isSlanted(atom) || (atom.kind === "letter" && atom.text > "z"));
  const tokens = tokensOf(terms);
  const hasIndex = terms.some(({ base, scripts }) =>
    scripts.some((atom) => atom.kind === "letter" && atom.baseline > base.baseline),
  );
  if (hasIndex && (relates || bases.some((atom) => atom.kind === "open"))) return true;
  if (
    variables.length > 0 &&
    !bases.every((atom) => atom.alphabet.includes("italic") && !atom.mathematical && tokens.length > 1)
  )
    return (
      relates ||
      (tokens.some((token) => token.kind === "maths") &&
        atoms.length > 1 &&
        (variables.some(isSlanted) || bases.some(isMathematical)))
    );
  // With no variable, it takes an equation that was set in a maths font.
  const isTypeset =
    atoms.some((atom) => atom.mathematical && /^(open|close|punctuation|binary)$/.test(atom.kind)) ||
    bases[relation]?.mathematical;
  const hasBold =
    bases.some((atom) => atom.kind === "letter" && atom.alphabet === "bold") &&
    bases.some((atom) => atom.alphabet !== "bold" && atom.kind !== "letter");
  const isTuple = bases.filter((atom) => atom.text === "," && atom.mathematical).length > 1;
  const hasPower =
    atoms.length > bases.length && bases.some((atom) => atom.kind === "binary" && !/[±×-]/.test(atom.text));
  return Boolean(isTypeset) && (hasBold || isTuple || hasPower || (relates && !/[→←]/.test(bases[relation].text)));
}

/** The formulas among a row's terms, from left to right. */
export function formulasIn(terms: readonly Term[]): Term[][] {
  const tokens = tokensOf(terms);
  const found: Term[][] = [];
  for (let start = 0, end = 1; start < tokens.length; start = end++) {
    for (; end < tokens.length; end++) {
      if (binds(tokens[end - 1], tokens[end])) continue;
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
    const own = trimmed(tokens.slice(start, end).flatMap((token) => token.terms));
    if (own.length > 0 && isFormula(own)) found.push(own);
  }
  return found;
}
