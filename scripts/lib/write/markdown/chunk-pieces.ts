// What chunks are filled with: paragraphs, rows and lines, and the sentences and words that they can be cut into.

import { once } from "../../base/memo.ts";
import { inlineMarkup } from "./inline-markup.ts";
import { displayed, oneLine, rowsOfCells } from "./markdown.ts";
import type { Inline, Passage, PassageCell, Place } from "./types.ts";

export interface Piece {
  text: string;
  /** The white space between it and the piece before. */
  before: string;
  /** The printed line that each range of the text comes from. */
  places: { start: number; end: number; place: Place }[];
  isProse: boolean;
  /** The head of its table, for a chunk that starts with this row. */
  head?: Piece;
}

const PARAGRAPH = "\n\n";
/** Unicode's rules (UAX #29) end a sentence after an initial, a title or a list's number too. */
const ABBREVIATION =
  /(?:(?<![\p{L}\p{M}])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Figs?|Eqs?|Nos?|Vol|Sec|Art|Rs|pp?|vs?|cf|al|e\.g|i\.e)|^\s*\d+)\. $/u;
const FORMULA = /\$\S[^$]*?(?<=\S)\$/g;
const sentences = once(() => new Intl.Segmenter("und", { granularity: "sentence" }));
const graphemes = once(() => new Intl.Segmenter("und"));

function pieceOf(opening: string, inlines: readonly Inline[], isProse: boolean): Piece {
  const piece: Piece = { text: opening, before: PARAGRAPH, places: [], isProse };
  for (const inline of inlines) {
    const start = piece.text.length;
    piece.text += inlineMarkup([inline], "chunk");
    if (inline.place && inline.text.trim() !== "")
      piece.places.push({ start, end: piece.text.length, place: inline.place });
  }
  return piece;
}

/** For text that is made of the inlines, but not stretch by stretch. */
function wholePiece(text: string, before: string, inlines: readonly Inline[]): Piece {
  return {
    text,
    before,
    isProse: false,
    places: inlines.flatMap(({ place }) => (place ? { start: 0, end: text.length, place } : [])),
  };
}

/** A merged cell's text stands in each of its rows, and in each column that it heads, so that any row can be read alone. */
function tablePieces(cells: readonly PassageCell[], size: number): Piece[] {
  const grid = rowsOfCells(cells).map((): Inline[][] => []);
  for (const { row, column, rowspan, colspan, isHead, inlines } of cells)
    for (let y = row; y < row + rowspan; y++)
      for (let x = 0; x < colspan; x++) grid[y][column + x] = isHead || x === 0 ? inlines : [];
  const rows = grid.map((row) =>
    wholePiece(
      `| ${Array.from(row, (cell = []) => oneLine(cell, "chunk").replaceAll("|", "\\|")).join(" | ")} |`,
      "\n",
      row.flat(),
    ),
  );
  const depth =
    cells.reduce(
      (most, cell) => (cell.isHead && cell.row <= most ? Math.max(most, cell.row + cell.rowspan) : most),
      0,
    ) || 1;
  const lines = rows
    .slice(0, depth)
    .map((row) => row.text)
    .toSpliced(1, 0, `|${" --- |".repeat(grid[0].length)}`);
  const head = wholePiece(lines.join("\n"), PARAGRAPH, grid.slice(0, depth).flat(2));
  const [first, ...rest] = rows.slice(depth).map((row) => ({ ...row, head }));
  if (!first || head.text.length + 1 + first.text.length > size) return [head, ...(first ? [first] : []), ...rest];
  return [wholePiece(`${head.text}\n${first.text}`, PARAGRAPH, grid.slice(0, depth + 1).flat(2)), ...rest];
}

export function piecesOf(passage: Passage, size: number): Piece[] {
  const { kind, inlines, label, heading, cells, depth } = passage;
  if (cells) return tablePieces(cells, size);
  if (kind === "display") return [wholePiece(displayed(passage), PARAGRAPH, inlines)];
  const opening = heading
    ? `${"#".repeat(heading.level)} `
    : kind === "item"
      ? `${"  ".repeat(depth)}${label} `
      : kind === "footnote"
        ? `[^${label}]: `
        : "";
  const piece = pieceOf(opening, inlines, kind !== "code" && !heading);
  return piece.text.trim() === "" ? [] : [piece];
}

/** `cuts` are the places where later parts start. The white space before each goes between the parts. */
function cutAt(piece: Piece, cuts: readonly number[]): Piece[] {
  let { before } = piece;
  return [0, ...cuts].flatMap((from, at) => {
    const whole = piece.text.slice(from, cuts[at]);
    const text = whole.trimEnd();
    const places = piece.places.flatMap(({ start, end, place }) =>
      end > from && start < from + text.length ? { start: start - from, end: end - from, place } : [],
    );
    const part = { ...piece, text, before, places };
    before = (text === "" ? before : "") + whole.slice(text.length);
    return text === "" ? [] : part;
  });
}

/** The sentences of prose, or the lines of anything else. */
export function sentencesOf(piece: Piece): Piece[] {
  if (!piece.isProse)
    return cutAt(
      piece,
      Array.from(piece.text.matchAll(/\n/g), ({ index }) => index + 1),
    );
  const masked = piece.text
    .replace(FORMULA, (formula) => "X".repeat(formula.length))
    .replace(/\[\^\w+\]/g, (mark) => ")".repeat(mark.length));
  const cuts: number[] = [];
  for (const { index } of sentences().segment(masked))
    if (index > 0 && !ABBREVIATION.test(masked.slice(Math.max(0, index - 12), index))) cuts.push(index);
  return cutAt(piece, cuts);
}

/** Cuts a sentence that is too long for any chunk: between words, or in a script with no spaces between letters. */
export function withinSize(piece: Piece, size: number): Piece[] {
  const cuts: number[] = [];
  for (let start = 0; piece.text.length - start > size; cuts.push(start)) {
    const window = piece.text.slice(start, start + size + 1);
    const space = window.lastIndexOf(" ");
    start += space > size / 2 ? space + 1 : graphemes().segment(window).containing(size)?.index || size;
  }
  return cuts.length > 0 ? cutAt(piece, cuts) : [piece];
}
