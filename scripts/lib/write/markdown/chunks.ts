// A document in pieces of a size for retrieval, each of which says where it is printed.

import { type Box, grow } from "../../base/geometry/box.ts";
import { overlapX } from "../../structure/page/lines.ts";
import { roundedBox } from "../records/envelope.ts";
import { type Piece, piecesOf, sentencesOf, withinSize } from "./chunk-pieces.ts";
import type { ChunkSize } from "./chunk-size.ts";
import { languagesOf } from "./language.ts";
import { oneLine } from "./markdown.ts";
import type { Passage, Place } from "./types.ts";

export interface Chunk {
  file: string;
  /** Its place among the document's chunks, from 0. */
  index: number;
  text: string;
  /** The headings that it lies under, outermost first. */
  headings: string[];
  /** From 1. */
  pages: number[];
  /** In points from the top left of the page as shown. */
  boxes: (Box & { page: number })[];
  /** A BCP 47 tag; `und` where the text does not tell. */
  language: string;
  /** The lowest among its words. */
  confidence: number;
}

/** Lines that follow one another down a column share a box. */
function boxesOf(places: readonly Place[]): Chunk["boxes"] {
  const boxes: Chunk["boxes"] = [];
  for (const { page, box } of places) {
    const last = boxes.at(-1);
    const reach = 1.5 * (box.y1 - box.y0);
    if (last?.page === page + 1 && box.y0 < last.y1 + reach && box.y1 > last.y0 && overlapX(last, box) > -reach)
      grow(last, box);
    else boxes.push({ page: page + 1, ...box });
  }
  return boxes.map((box) => ({ page: box.page, ...roundedBox(box) }));
}

const lengthOf = (pieces: readonly Piece[]): number =>
  pieces.reduce((sum, piece, at) => sum + (at > 0 ? piece.before.length : 0) + piece.text.length, 0);

/** The last whole sentences that fit in `room`. */
function tailOf(pieces: readonly Piece[], room: number): Piece[] {
  const prose = pieces.slice(pieces.findLastIndex((piece) => !piece.isProse) + 1).flatMap(sentencesOf);
  let start = prose.length;
  while (start > 0 && lengthOf(prose.slice(start - 1)) <= room) start--;
  return prose.slice(start);
}

function packed(passages: readonly Passage[], { size, overlap }: ChunkSize): { pieces: Piece[]; headings: string[] }[] {
  const chunks: { pieces: Piece[]; headings: string[] }[] = [];
  let path: { depth: number; text: string }[] = [];
  let open: Piece[] = [];
  let hasBody = false;
  const close = (): void => {
    if (open.length > 0) chunks.push({ pieces: open, headings: path.map((heading) => heading.text) });
    [open, hasBody] = [[], false];
  };
  const fits = (piece: Piece): boolean => lengthOf([...open, piece]) <= size;
  const add = (piece: Piece): void => {
    if (!fits(piece)) {
      const room = size - piece.text.length - piece.before.length;
      const head = piece.head && piece.head.text.length <= room ? [piece.head] : [];
      const repeated = piece.head ? head : overlap > 0 ? tailOf(open, Math.min(overlap, room)) : [];
      close();
      open = repeated;
    }
    open.push(piece);
  };
  for (const passage of passages.filter(({ isFurniture }) => !isFurniture)) {
    if (passage.heading) {
      const depth = passage.heading.level;
      if (hasBody || depth <= (path.at(-1)?.depth ?? 0)) close();
      path = [
        ...path.filter((above) => above.depth < depth),
        {
          depth,
          text: oneLine(
            passage.inlines.filter(({ kind }) => kind !== "note"),
            "chunk",
          ),
        },
      ];
    }
    for (const piece of piecesOf(passage, size)) {
      // A paragraph is cut only if it is too long for any chunk, or would leave this one mostly empty.
      const staysWhole = fits(piece) || (piece.text.length <= size - overlap && hasBody && lengthOf(open) > size / 2);
      const parts = staysWhole ? [piece] : sentencesOf(piece).flatMap((sentence) => withinSize(sentence, size));
      for (const part of parts) add(part);
      hasBody ||= !passage.heading;
    }
  }
  close();
  return chunks;
}

/** `declared` is the language that the PDF gives itself. */
export async function chunksOf(
  passages: readonly Passage[],
  sizes: ChunkSize,
  file: string,
  declared?: string,
): Promise<Chunk[]> {
  const chunks = packed(passages, sizes);
  const proseOf = (pieces: readonly Piece[]): string =>
    (pieces.some((piece) => piece.isProse) ? pieces.filter((piece) => piece.isProse) : pieces)
      .map((piece) => piece.text)
      .join(" ");
  const languages = await languagesOf(
    chunks.map(({ pieces }) => proseOf(pieces)),
    declared,
  );
  return chunks.map(({ pieces, headings }, index) => {
    const places = pieces.flatMap((piece) => piece.places.map(({ place }) => place));
    return {
      file,
      index,
      text: pieces.map((piece, at) => (at > 0 ? piece.before : "") + piece.text).join(""),
      headings,
      pages: [...new Set(places.map(({ page }) => page + 1))].sort((a, b) => a - b),
      boxes: boxesOf(places),
      language: languages[index],
      confidence: places.reduce((lowest, place) => Math.min(lowest, place.confidence), 1),
    };
  });
}
