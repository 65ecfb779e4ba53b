// Reads a page's formulas from the names, sizes and places of its glyphs, and makes each one word of its line.

import { union } from "../../base/geometry/box.ts";
import type { FramedPage } from "../page/framed-page.ts";
import { lineOf } from "../page/lines.ts";
import type { Line } from "../page/types.ts";
import { type Formula, Word } from "../page/word.ts";
import { type Atom, atomOf, centreX, gapX } from "./atoms.ts";
import { candidatesOf } from "./candidates.ts";
import { compose } from "./compose.ts";
import { asDisplay, type Display, EQUATION_NUMBER, joinRows, latexOfRows, spelling } from "./displays.ts";
import { atomsOf, latexOfTerms, mainAtom, termsOf } from "./latex.ts";
import { type AtomRow, columnsOf, rowsOf } from "./rows.ts";
import { formulasIn } from "./stretches.ts";

/** More glyphs than this near maths are the labels of a map or a plot. */
const MOST_ATOMS = 12_000;

interface Found extends Pick<Formula, "latex" | "display" | "number"> {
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
      if (EQUATION_NUMBER.test(spelling(column))) numbers.push(column);
      const terms = termsOf(column);
      const formulas = formulasIn(terms);
      const display = formulas.length > 0 ? asDisplay(column, row.size, lines) : undefined;
      if (display) displays.push(display);
      for (const own of display ? [] : formulas) {
        const box = union(atomsOf(own));
        const beside = [terms[terms.indexOf(own[0]) - 1], terms[terms.indexOf(own[own.length - 1]) + 1]];
        const neighbours = beside.flatMap((term) =>
          term?.base.glyphs.length && gapX(term.base, box) < 1.15 * row.size ? term.base : [],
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

/** The word for a formula, in place of its printed `words`. `host` is one of the line that it goes into. */
function formulaWord(
  framed: FramedPage,
  found: Found,
  words: Word[],
  host: Word,
  inFormulas: ReadonlySet<number>,
): Word {
  const { latex, display, number, atoms } = found;
  const box = union(atoms);
  const { u } = framed.page.layout.placement;
  const rest = words
    .flatMap((word) => framed.clusters(word))
    .filter(({ glyphs }) => !glyphs.some((glyph) => inFormulas.has(glyph)));
  const side = (isBefore: boolean): string =>
    rest.map(({ glyphs, text }) => (u[glyphs[0]] < centreX(box) === isBefore ? text : "")).join("");
  const text = words.map((word) => word.text).join(" ");
  const confidence = words.reduce((lowest, word) => Math.min(lowest, word.reading.confidence), 1);
  const { baseline, size } = mainAtom(atoms);
  const rise = baseline - host.baseline;
  const level = {
    ...host.level,
    baseline,
    y0: display ? box.y0 : host.y0 + rise,
    y1: display ? box.y1 : host.y1 + rise,
    size,
  };
  const word = new Word({ text, confidence }, host.origin, host.look, level);
  const { x0, x1 } = union(words);
  const formula = { latex, display, number, before: side(true), after: side(false), words };
  return Object.assign(word, { x0, x1, rank: host.rank, glyph: host.glyph, formula });
}

/** A page's lines in reading order, with each formula as one word, and each display formula on a line of its own. */
export function withFormulas(framed: FramedPage, lines: Line[]): Line[] {
  const { order, starts, placement } = framed.page.layout;
  const { words, bars } = candidatesOf(framed, lines);
  const byGlyph = new Map<number, Word>();
  for (const word of words)
    for (let at = starts[word.origin as number]; at < starts[(word.origin as number) + 1]; at++)
      byGlyph.set(order[at], word);
  if (byGlyph.size === 0 || byGlyph.size > MOST_ATOMS) return lines;
  const wordAt: WordAt = (atom) => byGlyph.get(atom.glyphs[0]) as Word;
  const atoms = compose(
    [...byGlyph.keys()].map((glyph) => atomOf(framed.reader, placement, glyph)),
    bars,
  );

  const taken = new Set<Word>();
  const kept = read(atoms, lines, wordAt).flatMap((found) => {
    const own = new Set(
      found.atoms.flatMap((atom) => atom.glyphs.map((glyph) => byGlyph.get(glyph) as Word)),
    ).difference(taken);
    for (const word of own) taken.add(word);
    return own.size > 0 ? { found, own: [...own] } : [];
  });
  if (kept.length === 0) return lines;
  const inFormulas = new Set(kept.flatMap(({ found }) => found.atoms.flatMap((atom) => atom.glyphs)));

  // By printed line: its words, and the display formulas that go after it.
  const rebuilt = new Map(
    lines.map((line) => [line.words[0].level.line, { line, added: [] as Word[], displays: [] as Word[] }]),
  );
  const movedTo = new Map<number, number>();
  const homeOf = (line: number): number => (movedTo.has(line) ? homeOf(movedTo.get(line) as number) : line);
  for (const { found, own } of kept) {
    const neighbours = found.neighbours.map(wordAt).filter((word) => !taken.has(word));
    const level = found.atoms.filter((atom) => atom.glyphs.length === 1);
    const host = neighbours[0] ?? wordAt(mainAtom(level.length > 0 ? level : found.atoms));
    const place = rebuilt.get(host.level.line);
    (found.display ? place?.displays : place?.added)?.push(formulaWord(framed, found, own, host, inFormulas));
    // A tall formula may have cut its line in two.
    const [left, right] = neighbours.map((word) => homeOf(word.level.line));
    if (right !== undefined && right !== left) movedTo.set(right, left);
  }
  const wordsOf = Map.groupBy(
    [...rebuilt.values()].flatMap(({ line, added }) => [...line.words.filter((word) => !taken.has(word)), ...added]),
    (word) => homeOf(word.level.line),
  );
  return [...rebuilt].flatMap(([at, { line, displays }]) => {
    const own = wordsOf.get(at) ?? [];
    const isSame = own.length === line.words.length && own.every((word, index) => word === line.words[index]);
    const displayed = displays.map((word) => lineOf([word]));
    return [...(isSame ? [line] : own.length > 0 ? [reordered(own, line)] : []), ...displayed];
  });
}

/** The words from left to right, as the printed line `line`. */
function reordered(words: readonly Word[], line: Line): Line {
  const [{ rank, level }] = line.words;
  const sorted = words.toSorted((a, b) => a.x0 - b.x0);
  for (const [at, word] of sorted.entries()) {
    word.rank = rank + at / sorted.length;
    if (word.level.line !== level.line) word.level = { ...word.level, line: level.line };
  }
  return lineOf(sorted);
}
