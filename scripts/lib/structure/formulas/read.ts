// Reads the formulas of a page from the names, sizes and places of its glyphs.

import { union } from "../../base/geometry/box.ts";
import type { FramedPage } from "../page/framed-page.ts";
import type { Line } from "../page/types.ts";
import type { Formula, Word } from "../page/word.ts";
import { type Atom, atomOf, facesOf, gapX } from "./atoms.ts";
import { candidatesOf, isLeaderDot } from "./candidates.ts";
import { compose } from "./compose.ts";
import { asDisplay, type Display, EQUATION_NUMBER, joinRows, latexOfRows, spelling } from "./displays.ts";
import { atomsOf, latexOfTerms, termsOf } from "./latex.ts";
import { type AtomRow, columnsOf, rowsOf } from "./rows.ts";
import { formulasIn, WIDEST_SPACE } from "./stretches.ts";

/** More glyphs than this near maths are the labels of a map or a plot. */
const MOST_ATOMS = 12_000;

export interface Found extends Pick<Formula, "latex" | "display" | "number"> {
  atoms: Atom[];
  /** The prose on either side of it. */
  neighbours: Atom[];
}

type WordAt = (atom: Atom) => Word;

/** Cuts a row at the gutters of the page. A wide gap is none if it lies within a line, or the pen went straight on. */
function withinColumns({ atoms, size }: AtomRow, wordAt: WordAt): Atom[][] {
  const columns: Atom[][] = [];
  for (const piece of columnsOf(atoms, 0.75 * size)) {
    const last = columns.at(-1)?.at(-1);
    const skipped = last && Math.min(...piece[0].glyphs) - Math.max(...last.glyphs);
    if (last && (wordAt(last).level.line === wordAt(piece[0]).level.line || Math.abs(skipped ?? 0) < 8))
      columns[columns.length - 1].push(...piece);
    else columns.push(piece);
  }
  return columns;
}

function read(atoms: readonly Atom[], lines: readonly Line[], wordAt: WordAt): Found[] {
  const found: Found[] = [];
  const displays: Display[] = [];
  const numbers: Atom[][] = [];
  for (const row of rowsOf(atoms)) {
    for (const column of withinColumns(row, wordAt)) {
      if (column[0].text.startsWith("(") && EQUATION_NUMBER.test(spelling(column))) numbers.push(column);
      const terms = termsOf(column);
      const formulas = formulasIn(terms);
      const display = formulas.length > 0 ? asDisplay(column, formulas, row.size, lines) : undefined;
      if (display) displays.push(display);
      for (const own of display ? [] : formulas) {
        const box = union(atomsOf(own));
        const beside = [terms[terms.indexOf(own[0]) - 1], terms[terms.indexOf(own[own.length - 1]) + 1]];
        const neighbours = beside.flatMap((term) =>
          term?.base.glyphs.length && gapX(term.base, box) < WIDEST_SPACE * row.size ? term.base : [],
        );
        found.push({ atoms: atomsOf(own), neighbours, latex: latexOfTerms(own), display: false, number: undefined });
      }
    }
  }
  for (const { rows, number, x1, y0, y1 } of joinRows(displays)) {
    // The number of several rows stands level with none of them.
    const isBeside = ([first]: Atom[]): boolean => first.x0 > x1 && first.baseline > y0 && first.y0 < y1;
    const at = number.length === 0 && rows.length > 1 ? numbers.findIndex(isBeside) : -1;
    const own = at < 0 ? number : numbers.splice(at, 1)[0];
    const atoms = [...atomsOf(rows.flat()), ...own];
    found.push({
      atoms,
      neighbours: [],
      latex: latexOfRows(rows),
      display: true,
      number: EQUATION_NUMBER.exec(spelling(own))?.[1],
    });
  }
  return found;
}

/** Also gives the word that each of their glyphs is in. */
export function readFormulas(
  framed: FramedPage,
  lines: readonly Line[],
): { found: Found[]; byGlyph: Map<number, Word> } {
  const { order, starts, placement } = framed.page.layout;
  const { words, bars } = candidatesOf(framed, lines);
  const byGlyph = new Map<number, Word>();
  const faces = facesOf(framed.reader);
  const { glyph: ids } = placement.content;
  for (const word of words) {
    const { origin } = word;
    const glyphs =
      typeof origin === "number"
        ? order.subarray(starts[origin], starts[origin + 1])
        : framed.clusters(word).flatMap((cluster) => cluster.glyphs);
    for (const glyph of glyphs) if (!isLeaderDot(faces, placement, glyph)) byGlyph.set(glyph, word);
  }
  // Where ActualText names a tall fence once, its other pieces are in no word.
  for (const glyph of byGlyph.keys())
    if (glyph + 1 < ids.length && !byGlyph.has(glyph + 1) && /^[⎛-⎮]$/.test(faces[ids[glyph + 1]].text))
      byGlyph.set(glyph + 1, byGlyph.get(glyph) as Word);
  if (byGlyph.size === 0 || byGlyph.size > MOST_ATOMS) return { found: [], byGlyph };
  const atoms = [...byGlyph.keys()].map((glyph) => atomOf(framed.reader, placement, glyph, faces));
  return { found: read(compose(atoms, bars), lines, (atom) => byGlyph.get(atom.glyphs[0]) as Word), byGlyph };
}
