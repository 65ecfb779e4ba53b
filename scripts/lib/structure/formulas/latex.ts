// A row of atoms as LaTeX: scripts, runs of letters, fences and spaces.

import { type Atom, byLeft, heightOf, isFence, isSmaller, onOneLine } from "./atoms.ts";
import { type Alphabet, commandOf, FUNCTIONS } from "./symbols.ts";

/** An atom on the row's baseline, with the scripts that follow it. Scripts that open a row have no base. */
export interface Term {
  base: Atom;
  scripts: Atom[];
  /** Where it ends, with its scripts. */
  x1: number;
}

// In ems.
const WORD_SPACE = 0.2;
const THIN_SPACE = 0.14;
const QUAD = 0.85;

const ALPHABETS: Record<Alphabet, string> = {
  italic: "",
  upright: "\\mathrm",
  bold: "\\mathbf",
  "bold-italic": "\\boldsymbol",
  script: "\\mathcal",
  fraktur: "\\mathfrak",
  "double-struck": "\\mathbb",
  sans: "\\mathsf",
  mono: "\\mathtt",
};
/** KaTeX refuses many of these symbols within \text. */
const MATHS_MODE_ONLY = /([‼\u2100-\u2BFF])/;
const PRIMES: Record<string, string> = { "′": "'", "″": "''", "‴": "'''" };
const ESCAPED_IN_TEXT: Record<string, string> = {
  "\\": "\\textbackslash ",
  "~": "\\textasciitilde ",
  "^": "\\textasciicircum ",
};

export const atomsOf = (terms: readonly Term[]): Atom[] =>
  terms.flatMap(({ base, scripts }) => (base.glyphs.length > 0 ? [base, ...scripts] : scripts));

/** The atom that gives a row its size and baseline. */
export function mainAtom(atoms: readonly Atom[]): Atom {
  const sizeOf = (some: readonly Atom[]): number => some.reduce((most, atom) => Math.max(most, atom.size), 0);
  // Fences and large operators come from an extension font, which has one size even in a script, and may be scaled.
  const plain = atoms.filter((atom) => !isFence(atom) && atom.kind !== "large" && atom.kind !== "accent");
  const large = atoms.filter((atom) => atom.kind === "large");
  const candidates = sizeOf(plain) > 0.78 * sizeOf(large) ? plain : large.length > 0 ? large : atoms;
  const size = sizeOf(candidates);
  return candidates.find((atom) => !isSmaller(atom, { size })) as Atom;
}

export function termsOf(unsorted: readonly Atom[]): Term[] {
  const atoms = unsorted.toSorted(byLeft);
  const main = mainAtom(atoms);
  const terms: Term[] = [];
  for (const atom of atoms) {
    let last = terms.at(-1);
    // The superscript of a subscript may come to lie on the baseline.
    const isLevel = isSmaller(atom, main)
      ? onOneLine(atom, main) && !last?.scripts.some((script) => !isSmaller(script, atom))
      : Math.abs(atom.baseline - main.baseline) < 0.25 * main.size;
    if (atom === main || (isLevel && !(atom.text in PRIMES && last))) {
      terms.push({ base: atom, scripts: [], x1: atom.x1 });
      continue;
    }
    const standsApart = last && atom.x0 - last.x1 > (last.base.kind === "large" ? 0.6 : 0.27) * main.size;
    if (!last || (standsApart && last.scripts.length === 0)) {
      last = {
        base: {
          ...main,
          x0: atom.x0,
          x1: atom.x0,
          text: "",
          latex: "{}",
          kind: "ordinary",
          mathematical: false,
          glyphs: [],
        },
        scripts: [],
        x1: atom.x1,
      };
      terms.push(last);
    }
    last.scripts.push(atom);
    last.x1 = Math.max(last.x1, atom.x1);
  }
  return terms;
}

/** A script's own scripts go with it, whichever side of the baseline they end up on. */
function scriptsOf({ base, scripts }: Term): string {
  if (scripts.length === 0) return "";
  // Unicode fonts have a prime that is raised by design, and so is set at full size on the baseline.
  const isPrime = (atom: Atom): boolean => atom.text in PRIMES && !isSmaller(atom, base);
  const size = Math.max(...scripts.map((atom) => (isPrime(atom) ? 0 : atom.size)));
  const leading = scripts.filter((atom) => !isPrime(atom) && !isSmaller(atom, { size }));
  const distance = (atom: Atom, other: Atom): number =>
    Math.abs(atom.baseline - other.baseline) + Math.abs(atom.x0 - other.x1) / 2;
  const leaderOf = (atom: Atom): Atom =>
    leading.includes(atom)
      ? atom
      : leading.reduce((best, other) => (distance(atom, other) < distance(atom, best) ? other : best));
  const isRaised = (atom: Atom): boolean => isPrime(atom) || leaderOf(atom).baseline < base.baseline - 0.05 * base.size;
  const lower = scripts.filter((atom) => !isRaised(atom));
  const upper = scripts.filter(isRaised);
  const primes = upper.findIndex((atom) => !(atom.text in PRIMES));
  const marks = upper.splice(0, primes < 0 ? upper.length : primes).map((atom) => PRIMES[atom.text]);
  // TeX takes primes and a superscript as one only if nothing comes between them.
  return `${lower.length > 0 ? `_${argument(lower)}` : ""}${marks.join("")}${upper.length > 0 ? `^${argument(upper)}` : ""}`;
}

export function argument(atoms: readonly Atom[]): string {
  const latex = latexOf(atoms);
  return /^[A-Za-z0-9]$/.test(latex) ? latex : `{${latex}}`;
}

function text(content: string): string {
  return `\\text{${content.replace(/[\\~^{}$&#_%]/g, (special) => ESCAPED_IN_TEXT[special] ?? `\\${special}`).replace(/[\p{M}\p{C}\p{Zl}\p{Zp}]/gu, "\uFFFD")}}`;
}

const isLatin = ({ latex, text }: Atom): boolean => !latex && /^[A-Za-z]+$/.test(text);

/** A symbol that is not a Latin letter. */
function symbol(atom: Atom): string {
  if (atom.latex) return atom.latex;
  const command = atom.kind === "digit" ? atom.text : commandOf(atom.text);
  if (atom.kind === "accent") return atom.text === "\u0338" ? "/" : `${command}{}`;
  if (!command && atom.text in PRIMES) return `{${"\\prime".repeat(PRIMES[atom.text].length)}}`;
  if (!command) {
    const parts = atom.text.normalize().split(MATHS_MODE_ONLY);
    return parts.length === 1
      ? text(parts[0])
      : `{${parts.map((part, at) => (at % 2 || !part ? part : text(part))).join("")}}`;
  }
  const isStyled = (atom.kind === "digit" || atom.kind === "letter") && !/^(italic|upright)$/.test(atom.alphabet);
  if (!isStyled) return command;
  return `${atom.alphabet === "bold" && /\p{Ll}/u.test(atom.text) ? "\\boldsymbol" : ALPHABETS[atom.alphabet]}{${command}}`;
}

function letters(run: readonly Term[], before: number, after: number): string {
  const [{ base }] = run;
  const spaced = run.map(
    (term, at) => (at > 0 && term.base.x0 - run[at - 1].x1 > WORD_SPACE * base.size ? " " : "") + term.base.text,
  );
  const word = spaced.join("");
  if (base.alphabet === "italic") return word.replaceAll(" ", "\\ ");
  if (base.alphabet !== "upright") return `${ALPHABETS[base.alphabet]}{${word.replaceAll(" ", "\\ ")}}`;
  if (FUNCTIONS.has(word)) return `\\${word}`;
  const [opens, closes] = [before, after].map((gap) => (gap > WORD_SPACE && gap < QUAD ? " " : ""));
  return word.length > 1 && (opens || closes || word.includes(" ")) ? text(opens + word + closes) : `\\mathrm{${word}}`;
}

/** `\left` and `\right` for the tall fences that pair up, by their place among the terms. */
function fencePrefixes(terms: readonly Term[]): Map<number, string> {
  const prefixes = new Map<number, string>();
  const open: number[] = [];
  for (const [at, { base }] of terms.entries()) {
    if (base.latex || heightOf(base) < 1.15 * base.size) continue;
    const partner = terms[open.at(-1) ?? -1]?.base;
    const closes = base.kind === "close" || (base.kind === "bar" && partner?.text === base.text);
    if (closes && partner) prefixes.set(open.pop() as number, "\\left").set(at, "\\right");
    else if (base.kind === "open" || base.kind === "bar") open.push(at);
  }
  return prefixes;
}

const isOperator = ({ kind }: Atom): boolean => kind === "binary" || kind === "relation";

export function latexOfTerms(terms: readonly Term[]): string {
  const prefixes = fencePrefixes(terms);
  /** In ems: the space before a term that TeX would not put there by itself. */
  const gapBefore = (at: number): number => {
    const [before, base] = [terms[at - 1], terms[at]?.base];
    if (!before || !base) return 0;
    const gap = (base.x0 - before.x1) / Math.max(base.size, before.base.size);
    return gap < QUAD && (isOperator(base) || isOperator(before.base) || before.base.kind === "punctuation") ? 0 : gap;
  };
  const isFunctionAt = (start: number, end: number): boolean =>
    gapBefore(end) > THIN_SPACE &&
    FUNCTIONS.has(terms.slice(start, end).reduce((word, term) => word + term.base.text, ""));
  let [latex, last] = ["", ""];
  for (let start = 0, end = 1; start < terms.length; start = end++) {
    const { base } = terms[start];
    const goesOn = (next: Atom | undefined): boolean =>
      next !== undefined && isLatin(next) && next.alphabet === base.alphabet && terms[end - 1].scripts.length === 0;
    const isBreak = (): boolean =>
      gapBefore(end) >= QUAD ||
      (gapBefore(end) > THIN_SPACE && (base.alphabet !== "upright" ? true : gapBefore(end) < WORD_SPACE));
    while (isLatin(base) && goesOn(terms[end]?.base) && !isBreak() && !isFunctionAt(start, end)) end++;
    const own = isLatin(base)
      ? letters(terms.slice(start, end), gapBefore(start), terms[end - 1].scripts.length > 0 ? 0 : gapBefore(end))
      : (prefixes.get(start) ?? "") + symbol(base);
    const isTight = base.kind === "digit" && terms[start - 1]?.base.kind === "digit" && gapBefore(start) > THIN_SPACE;
    const space =
      gapBefore(start) >= QUAD
        ? gapBefore(start) > 1.8
          ? " \\qquad "
          : " \\quad "
        : isTight
          ? "\\,"
          : gapBefore(start) > 0.3 && base.text === "(" && !last.endsWith(" }")
            ? "\\ "
            : "";
    const isSpaced = start > 0 && (base.kind === "relation") !== (terms[start - 1].base.kind === "relation");
    const needsSpace = /\\[A-Za-z]+$/.test(latex.slice(-24)) && /^[A-Za-z0-9@]/.test(own);
    const scripts = scriptsOf(terms[end - 1]);
    // Neighbours in one alphabet share its command.
    const command = /^\\(?:text|mathbf|mathtt|mathsf)\{/.exec(own)?.[0];
    if (command && !base.latex && !space && !isSpaced && last.startsWith(command))
      latex = latex.slice(0, -1) + own.slice(command.length) + scripts;
    // A compound that has limits already would have two subscripts.
    else
      latex +=
        (space || (isSpaced || needsSpace ? " " : "")) +
        (scripts && base.latex && /[_^']/.test(own) && base.kind === "large" ? `{${own}}` : own) +
        scripts;
    last = scripts || base.latex ? "" : own;
  }
  return latex;
}

export function latexOf(atoms: readonly Atom[]): string {
  return atoms.length > 0 ? latexOfTerms(termsOf(atoms)) : "";
}
