// Inverts the bidirectional algorithm (UAX #9) for one printed line. Rule numbers are that annex's.
import { RIGHT_TO_LEFT_BLOCKS } from "./characters.ts";

/** Strong left or right, European or Arabic number, number separators and terminators, or neutral. */
type BidiClass = "L" | "R" | "EN" | "AN" | "ES" | "CS" | "ET" | "N";

const RIGHT_TO_LEFT = new RegExp(`[${RIGHT_TO_LEFT_BLOCKS}]`, "u");
const ARABIC_LETTER = /(?=\p{L})[\u0600-\u08FF]/u;
const CLASSES: [BidiClass, RegExp][] = [
  ["EN", /^[0-9۰-۹²³¹⁰⁴-⁹₀-₉]/],
  ["AN", /^[٠-٩٫٬\u{10D30}-\u{10D39}]/u],
  ["ES", /^[-+−]$/],
  ["CS", /^[,./:،\u00A0]$/],
  ["ET", /^[#%°±٪‰′\p{Sc}]$/u],
  [
    "R",
    /^\P{L}*?[\u0590-\u05FF\u061B-\u08FF\uFB1D-\uFD3D\uFD50-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u,
  ],
  ["L", /[\p{L}\p{Nd}]/u],
];
const OPENING = "([{<«‹≤⟨";
const CLOSING = ")]}>»›≥⟩";
/** The first three of each are the paired brackets of rule N0. */
const BRACKETS = 3;

export function hasRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(text);
}

/** Right-to-left letters minus left-to-right ones. */
export function directionBalance(text: string): number {
  let balance = 0;
  for (const letter of text.match(/\p{L}/gu) ?? []) balance += RIGHT_TO_LEFT.test(letter) ? 1 : -1;
  return balance;
}

export function mirrored(text: string): string {
  if (text.length !== 1) return text;
  return CLOSING[OPENING.indexOf(text)] ?? OPENING[CLOSING.indexOf(text)] ?? text;
}

function classOf(text: string): BidiClass {
  return CLASSES.find(([, pattern]) => pattern.test(text))?.[0] ?? "N";
}

/** For each position, the nearest value in the direction `step` that `pick` gives, itself excluded. */
function nearest<T>(length: number, step: 1 | -1, pick: (index: number) => T | undefined): (T | undefined)[] {
  const found = new Array<T | undefined>(length);
  let last: T | undefined;
  for (let index = step > 0 ? length - 1 : 0; index >= 0 && index < length; index -= step) {
    found[index] = last;
    last = pick(index) ?? last;
  }
  return found;
}

/** Rules W2 to W6: makes separators and terminators part of their numbers. */
function joinNumbers(classes: BidiClass[], arabic: boolean[]): void {
  for (let index = 1; index < classes.length - 1; index++) {
    const side = classes[index - 1];
    if (side !== classes[index + 1] || (side !== "EN" && side !== "AN")) continue;
    if (classes[index] === "CS" || (classes[index] === "ES" && side === "EN" && !arabic[index])) classes[index] = side;
  }
  const beyond = (step: 1 | -1): (BidiClass | undefined)[] =>
    nearest(classes.length, step, (index) => (classes[index] === "ET" ? undefined : classes[index]));
  const [left, right] = [beyond(-1), beyond(1)];
  for (const [index, type] of classes.entries()) {
    if (type === "ET" && !arabic[index] && (left[index] === "EN" || right[index] === "EN")) classes[index] = "EN";
    else if (type === "ET" || type === "CS" || type === "ES") classes[index] = "N";
  }
}

/** Rule N0: a closing bracket runs the way that its partner does. That of "f(x)" belongs to the Latin. */
function joinBrackets(clusters: readonly string[], leftToRight: boolean[], classes: BidiClass[]): void {
  let open: number[] = [];
  for (const [index, text] of clusters.entries()) {
    if (classes[index] === "R") open = [];
    else if (text.length === 1 && OPENING.lastIndexOf(text, BRACKETS - 1) >= 0) open.push(index);
    else if (open.length > 0 && text === mirrored(clusters[open[open.length - 1]])) {
      const start = open.pop() ?? index;
      if (leftToRight[start]) leftToRight.fill(true, start, index + 1);
      else leftToRight.fill(false, index, index + (clusters[index + 1] === " " ? 2 : 1));
    }
  }
}

function hugsRight(clusters: readonly string[], index: number): boolean {
  return /^[,;،؛]$/.test(clusters[index]) && clusters[index - 1] === " " && clusters[index + 1] !== " ";
}

/** The embedding level of each cluster: odd where it runs from right to left. */
function levelsOf(clusters: readonly string[], rightToLeft: boolean): number[] {
  const classes = clusters.map(classOf);
  const { length } = classes;
  const letter = (index: number): number | undefined =>
    classes[index] === "L" || classes[index] === "R" ? index : undefined;
  const [leftLetter, rightLetter] = [nearest(length, -1, letter), nearest(length, 1, letter)];
  const side = (index: number | undefined): BidiClass => classes[index ?? -1] ?? (rightToLeft ? "R" : "L");
  // A number follows the Latin on its left (W7), or else the right-to-left text on its right.
  const afterLatin = (index: number): boolean =>
    side(leftLetter[index]) === "L" && (rightToLeft || side(rightLetter[index]) === "L");
  const arabic = classes.map(
    (_, index) => !afterLatin(index) && ARABIC_LETTER.test(clusters[rightLetter[index] ?? -1] ?? ""),
  );
  joinNumbers(classes, arabic);

  const strong = classes.map((type, index) => {
    // A comma that hugs the word on its right was typed after that word, in right-to-left text.
    if (type === "N") return rightToLeft && hugsRight(clusters, index) ? "R" : undefined;
    if (type === "EN" && !rightToLeft)
      return side(leftLetter[index]) === "L" || side(rightLetter[index]) === "L" ? "L" : "R";
    return type === "L" || (type === "EN" && afterLatin(index)) ? "L" : "R";
  });
  const [left, right] = [nearest(length, -1, (at) => strong[at]), nearest(length, 1, (at) => strong[at])];
  const leftToRight = strong.map((type, index) => {
    if (type) return type === "L";
    return rightToLeft ? left[index] === "L" && right[index] === "L" : left[index] !== "R" || right[index] !== "R";
  });
  if (rightToLeft) joinBrackets(clusters, leftToRight, classes);
  return classes.map((type, index) => {
    if (leftToRight[index]) return rightToLeft ? 2 : 0;
    return type === "EN" || type === "AN" ? 2 : 1;
  });
}

/** Rule L2, which is its own inverse. */
function reorder(levels: readonly number[]): number[] {
  const order = levels.map((_, index) => index);
  for (const level of [2, 1]) {
    for (let start = 0; start < order.length; start++) {
      let end = start;
      while (end < order.length && levels[end] >= level) end++;
      for (let low = start, high = end - 1; low < high; low++, high--)
        [order[low], order[high]] = [order[high], order[low]];
      start = end;
    }
  }
  return order;
}

/**
 * A map names a bracket by its shape, which rule L4 mirrored, but many PDFs name the character that was typed.
 * An opening bracket hugs the word after it and a closing one the word before, which tells the two apart.
 */
function namesTyped(texts: readonly string[], reversed: readonly boolean[], pair: number): boolean {
  const isGap = (text: string | undefined): boolean => text === undefined || /^[\s.,،؛:;!?؟]/.test(text);
  let votes = 0;
  let first = 0;
  for (const [index, text] of texts.entries()) {
    if (!reversed[index] || (text !== OPENING[pair] && text !== CLOSING[pair])) continue;
    const sign = text === OPENING[pair] ? 1 : -1;
    const opens = (texts[index - 1] ?? " ") === " ";
    votes += sign * (Number(opens) - Number(isGap(texts[index + 1])));
    first ||= sign;
  }
  return votes === 0 ? first > 0 && texts.includes(CLOSING[pair]) : votes > 0;
}

/**
 * Takes the clusters of a printed line from left to right, with " " for each space, and the paragraph's direction.
 * Gives them in the order typed, each with its index in `clusters`.
 */
export function logicalOrder(clusters: readonly string[], rightToLeft: boolean): { index: number; text: string }[] {
  if (!rightToLeft && !clusters.some(hasRightToLeft)) return clusters.map((text, index) => ({ index, text }));
  const levels = levelsOf(clusters, rightToLeft);
  const order = reorder(levels);
  const texts = order.map((index) => clusters[index]);
  const reversed = order.map((index) => levels[index] === 1);
  const typed = [...OPENING].map((_, pair) => namesTyped(texts, reversed, pair));
  return order.map((index, at) => {
    const text = texts[at];
    const pair = Math.max(OPENING.indexOf(text), CLOSING.indexOf(text));
    return { index, text: reversed[at] && !typed[pair] ? mirrored(text) : text };
  });
}

/** The forward algorithm, for a word alone: its clusters in the order typed, to their shapes from left to right. */
export function visualOrder(clusters: readonly string[]): string[] {
  const levels = levelsOf(clusters, true);
  return reorder(levels).map((index) => (levels[index] === 1 ? mirrored(clusters[index]) : clusters[index]));
}
