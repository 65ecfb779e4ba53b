import type { Box } from "../../base/geometry/box.ts";
import type { TextNode } from "../../read/markup/types.ts";
import { HYPHEN } from "./fold.ts";
import { BLOCK, originsOf } from "./keys.ts";
import { type Boundary, boxOfKeys, type Print } from "./print.ts";
import { FREE, Gaps, lowerBound, type Sides } from "./sides.ts";
import type { Source } from "./source.ts";

/** A place in print: all or part of a boundary. */
export interface Span {
  boundary: Boundary;
  box: Box;
  /** The boundary's whole text; for text that only the PDF has, that text. */
  text: string;
}

/** What one wrapper holds: the code units `start` to `end` of a text node. */
export interface Piece {
  start: number;
  end: number;
  /** Undefined for text that was not found in print. */
  span: Span | undefined;
  /** Printed text that comes next and is not in the source. */
  printedAfter: Span[];
}

export interface Pieces {
  /** Nodes that are skipped or hold only white space are absent. */
  byNode: Map<TextNode, Piece[]>;
  /** Printed text that is not in the source and comes before all that is. */
  printedFirst: Span[];
}

/** Generated keys, such as a bracket round a citation, that a span may take in. */
const SKIPPED = 3;

/** Cuts the source's text nodes wherever their print changes boundary, jumps or stops. */
class Cutter {
  readonly pieces: Pieces = { byNode: new Map(), printedFirst: [] };
  private readonly source: Source;
  private readonly print: Print;
  private readonly sides: Sides;
  private readonly endKeys: number[];
  /** Each piece that has keys, and its first key. */
  private readonly ordered: Piece[] = [];
  private readonly firstKeys: number[] = [];

  constructor(source: Source, print: Print, sides: Sides) {
    this.source = source;
    this.print = print;
    this.sides = sides;
    this.endKeys = print.boundaries.map((boundary) => boundary.endKey);
  }

  private boundaryAt(j: number): Boundary {
    return this.print.boundaries[lowerBound(this.endKeys, j + 1)];
  }

  private span(start: number, end: number): Span {
    const boundary = this.boundaryAt(start);
    const whole = start === boundary.firstKey && end === boundary.endKey;
    return { boundary, box: whole ? boundary.box : boxOfKeys(this.print, boundary, start, end), text: boundary.text };
  }

  /** The piece that starts with source key `first`: where it ends, and its place in print. */
  private reach(first: number, limit: number, originOf: (i: number) => number): [end: number, span: Span | undefined] {
    const { partner } = this.sides.source;
    const { keys, breaks, partner: owner } = this.sides.print;
    const sameCharacter = (i: number): boolean => originOf(i) === originOf(i - 1);
    let end = first + 1;
    if (partner[first] === FREE) {
      while (end < limit && (partner[end] === FREE || sameCharacter(end))) end++;
      return [end, undefined];
    }
    const { endKey } = this.boundaryAt(partner[first]);
    const isOwn = (j: number): boolean => owner[j] >= first && owner[j] < end;
    let last = partner[first];
    for (; end < limit; end++) {
      const j = partner[end];
      let joins = j >= last && j < endKey && j - last <= SKIPPED + 1;
      for (let between = last + 1; joins && between < j; between++) joins = owner[between] === FREE || isOwn(between);
      if (joins) last = j;
      else if (!sameCharacter(end)) break;
    }
    while (last + 1 < endKey && isOwn(last + 1)) last++;
    // The hyphen that breaks a word belongs to the word.
    if (last + 2 === endKey && keys[last + 1] === HYPHEN && breaks[endKey] === BLOCK && owner[last + 1] === FREE)
      last++;
    for (let j = partner[first]; j <= last; j++) if (owner[j] === FREE) owner[j] = first;
    return [end, this.span(partner[first], last + 1)];
  }

  cutNode(index: number): void {
    const { nodes, starts } = this.source;
    const [node, limit] = [nodes[index], starts[index + 1]];
    const origins = originsOf(node.text, limit - starts[index]);
    const originOf = (i: number): number => origins[i - starts[index]];
    const pieces: Piece[] = [];
    for (let first = starts[index]; first < limit; ) {
      const [next, span] = this.reach(first, limit, originOf);
      // White space between two pieces goes to the earlier one.
      const end = next < limit ? originOf(next) : node.text.length;
      const piece = { start: pieces.at(-1)?.end ?? 0, end, span, printedAfter: [] };
      pieces.push(piece);
      this.ordered.push(piece);
      this.firstKeys.push(first);
      first = next;
    }
    if (pieces.length === 0 && node.text.trim() !== "") {
      // A combining mark in an element of its own is printed with the letter before it.
      const base = /\p{M}/u.test(node.text) && limit > 0 ? this.sides.source.partner[limit - 1] : FREE;
      const span = base === FREE ? undefined : this.span(base, base + 1);
      pieces.push({ start: 0, end: node.text.length, span, printedAfter: [] });
    }
    if (pieces.length > 0) this.pieces.byNode.set(node, pieces);
  }

  /** Hangs each stretch of unmatched print on the piece that was printed just before it. */
  addPrintedOnly(): void {
    const { partner } = this.sides.print;
    let known: { boundary: Boundary; origins: Int32Array } | undefined;
    const { starts, ends } = new Gaps(this.sides.print);
    starts.forEach((gapStart, gap) => {
      const before = gapStart > 0 ? this.ordered[lowerBound(this.firstKeys, partner[gapStart - 1] + 1) - 1] : undefined;
      for (let start = gapStart; start < ends[gap]; ) {
        const boundary = this.boundaryAt(start);
        const { firstKey, endKey, text } = boundary;
        if (known?.boundary !== boundary) known = { boundary, origins: originsOf(text, endKey - firstKey) };
        const { origins } = known;
        const end = Math.min(endKey, ends[gap]);
        const own = text.slice(origins[start - firstKey], origins[end - firstKey]).trim();
        if (own) (before?.printedAfter ?? this.pieces.printedFirst).push({ ...this.span(start, end), text: own });
        start = end;
      }
    });
  }
}

export function cutPieces(source: Source, print: Print, sides: Sides): Pieces {
  const cutter = new Cutter(source, print, sides);
  for (let node = 0; node < source.nodes.length; node++) cutter.cutNode(node);
  cutter.addPrintedOnly();
  return cutter.pieces;
}
