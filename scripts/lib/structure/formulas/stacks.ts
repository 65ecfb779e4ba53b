// What stands over or under a symbol with no rule between: accents, and the limits of operators.

import { type Box, union } from "../../base/geometry/box.ts";
import { type Atom, centreX, centreY, gapX, isSmaller, onOneLine, type Pool, widthOf } from "./atoms.ts";
import { argument, latexOf, mainAtom } from "./latex.ts";
import { columnsOf, nearestBand } from "./rows.ts";
import { commandOf } from "./symbols.ts";

const WIDE: Record<string, string> = {
  ˆ: "\\widehat",
  "˜": "\\widetilde",
  "¯": "\\overline",
  "∼": "\\tilde",
  "→": "\\overrightarrow",
  "⟶": "\\overrightarrow",
};
const NAME = /lim(inf|sup)?|max|min|sup|inf|det|gcd|Pr/;
const TAKES_LIMITS = new RegExp(`^(arg)?(${NAME.source})$`);

export const mayBeAccent = (atom: Atom): boolean => atom.kind === "accent" || atom.text in WIDE;

export function joinAccent(pool: Pool, accent: Atom): void {
  const isArrow = accent.kind !== "accent";
  const isWide = widthOf(accent) > 0.62 * accent.size;
  const under = pool.where(
    (atom) =>
      atom !== accent &&
      (atom.y0 > centreY(accent) || (atom.text === "h" && onOneLine(atom, accent))) &&
      atom.y0 - accent.y1 < (isArrow ? 0.6 : 0.7) * accent.size &&
      gapX(atom, accent) < 0,
  );
  const offset = (atom: Atom): number =>
    Math.abs(centreX(atom) + 0.08 * atom.size - centreX(accent)) + Math.abs(atom.y0 - accent.y1) / 2;
  const covered = under.filter(
    (atom) => centreX(atom) > accent.x0 - 0.1 * accent.size && centreX(atom) < accent.x1 - 0.15 * accent.size,
  );
  const bases = isWide
    ? covered
    : under
        .filter((atom) => !isSmaller(atom, accent))
        .sort((a, b) => offset(a) - offset(b))
        .slice(0, 1);
  if (bases.length === 0) return;
  const main = mainAtom(bases);
  // An arrow of the line above is further off than one set over its letters, which stands in no line.
  const inLine = (): boolean =>
    pool.where(
      (atom) => atom !== accent && !mayBeAccent(atom) && onOneLine(atom, accent) && gapX(atom, accent) < accent.size,
    ).length > 0;
  if (union(bases).y0 - accent.y1 > 0.3 * main.size || (isArrow && inLine())) return;
  if (accent.text === "¯" && main.text === "h" && onOneLine(accent, main))
    return void pool.join([main, accent], { text: "ℏ", kind: "letter" });
  const command = (isWide || isArrow ? WIDE[accent.text] : undefined) ?? commandOf(accent.text);
  const { x0, x1 } = union(bases);
  // An accented letter of a text font is a letter of a word.
  const mathematical = accent.mathematical || bases.some((atom) => atom.mathematical);
  pool.join([main, ...bases.filter((atom) => atom !== main), accent], {
    latex: `${command}{${latexOf(bases)}}`,
    kind: "letter",
    mathematical,
    x0,
    x1,
  });
}

/** Upright letters that spell an operator such as `lim`. The limits of `arg min` may be under both words or under the last. */
export function namedOperators(pool: Pool): Atom[][][] {
  const upright = pool.where((atom) => atom.kind === "letter" && atom.alphabet === "upright");
  const textOf = (atoms: Atom[]): string => atoms.map((atom) => atom.text).join("");
  const hasName = (atoms: Atom[]): boolean => NAME.test(textOf(atoms));
  const isOperator = (atoms: Atom[]): boolean => TAKES_LIMITS.test(textOf(atoms));
  return [...Map.groupBy(upright, (atom) => Math.round(2 * atom.baseline)).values()]
    .filter(hasName)
    .flatMap((level) => columnsOf(level, 0.2 * level[0].size))
    .filter(hasName)
    .map((word) =>
      [word, ...columnsOf(word, 0.1 * word[0].size).filter((part) => part.length < word.length)].filter(isOperator),
    )
    .filter((readings) => readings.length > 0);
}

/** The small type centred on a box, above it (-1) or below it (1), row by row from the top. */
export function limitRows(pool: Pool, operator: Box, size: number, side: -1 | 1): Atom[][] {
  const rows: Atom[][] = [];
  for (let edge = side < 0 ? operator.y0 : operator.y1; ; ) {
    const near = pool.where(
      (atom) =>
        isSmaller(atom, { size }) &&
        side * (centreY(atom) - edge) > 0 &&
        side * (centreY(atom) - edge) < 1.3 * size &&
        gapX(atom, operator) < 8 * size,
    );
    const piece = columnsOf(near, 0.5 * size).find((column) => gapX(union(column), operator) < 0) ?? [];
    // The limits of two operators may run into each other: the widest stretch that is centred is this one's.
    const inLine = piece.filter((atom) => centreX(atom) > operator.x0 && centreX(atom) < operator.x1);
    const band = nearestBand(piece, edge, rows.length > 0 ? 0.5 : 0.85, inLine).toSorted((a, b) => a.x0 - b.x0);
    const row = band
      .values()
      .map(({ x0 }) => band.filter((atom) => atom.x0 >= x0 && atom.x1 < 2 * centreX(operator) - x0 + 0.2 * size))
      .find((atoms) => atoms.length > 0 && Math.abs(centreX(union(atoms)) - centreX(operator)) < 0.15 * size);
    if (!row || isScript(pool, row)) return side < 0 ? rows.reverse() : rows;
    rows.push(row);
    edge = side < 0 ? union(row).y0 : union(row).y1;
  }
}

/** Small type right after a larger symbol of the next line is that symbol's script. */
function isScript(pool: Pool, row: readonly Atom[]): boolean {
  const [first] = row;
  const isBase = (atom: Atom): boolean =>
    isSmaller(first, atom) &&
    atom.kind !== "large" &&
    Math.abs(first.x0 - atom.x1) < 0.15 * atom.size &&
    first.baseline > atom.baseline - 0.55 * atom.size &&
    first.baseline < atom.baseline + 0.35 * atom.size;
  return pool.where(isBase).length > 0;
}

/** `operator` is a large operator, a relation, or the letters of a name. */
export function joinLimits(pool: Pool, operator: Atom[]): void {
  const [first] = operator;
  const box = union(operator);
  const [upper, lower] = [limitRows(pool, box, first.size, -1), limitRows(pool, box, first.size, 1)];
  if (upper.length + lower.length === 0) return;
  const stacked = (rows: Atom[][]): string =>
    rows.length > 1 ? `{\\substack{${rows.map(latexOf).join(" \\\\ ")}}}` : argument(rows[0]);
  const name = operator.map((atom) => atom.text).join("");
  let latex = name.startsWith("arg")
    ? `\\operatorname*{arg\\,${name.slice(3)}}`
    : first.kind === "letter"
      ? `\\${name}`
      : latexOf(operator);
  if (first.kind === "relation") {
    if (lower.length > 0) latex = `\\underset{${latexOf(lower.flat())}}{${latex}}`;
    if (upper.length > 0) latex = `\\overset{${latexOf(upper.flat())}}{${latex}}`;
  } else latex += (lower.length > 0 ? `_${stacked(lower)}` : "") + (upper.length > 0 ? `^${stacked(upper)}` : "");
  pool.join([...operator, ...upper.flat(), ...lower.flat()], {
    latex,
    kind: first.kind === "relation" ? "relation" : "large",
  });
}
