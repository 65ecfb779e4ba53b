// One page's blocks as passages.

import type { Scan } from "../../scans/types.ts";
import type { AnalysedPage } from "../../structure/blocks/analyse.ts";
import { endsOf, type PageEnds } from "../../structure/blocks/seams.ts";
import type { Surroundings } from "../../structure/blocks/surroundings.ts";
import { BULLET } from "../../structure/page/patterns.ts";
import type { Block } from "../../structure/page/types.ts";
import { scanWarnings } from "../report/warnings.ts";
import { type PlacedBoxes, placeCheckBoxes } from "./check-boxes.ts";
import { tieFootnotes } from "./footnotes.ts";
import { plainOf, withoutStart } from "./inline-text.ts";
import { InlineReader } from "./inlines.ts";
import { picturesOf } from "./pictures.ts";
import type { Inline, Passage } from "./types.ts";

export interface PassageOptions {
  keepFurniture: boolean;
  withPictures: boolean;
  /** Note where each line is printed, as chunks need. */
  withPlaces: boolean;
}

export interface PagePassages {
  page: number;
  passages: Passage[];
  ends: PageEnds;
}

export const NUMBERED = /^\d{1,9}[.)](?= |$)/;

/** A heading and a table's head are set off already, so what is true of all their text is no emphasis. */
function unstressed(inlines: Inline[]): Inline[] {
  const isStressed = ({ kind }: Inline): boolean => /bold|italic/.test(kind);
  const allItalic = inlines.every((inline) => inline.kind.includes("italic") || !/\p{L}/u.test(inline.text));
  return inlines.map((inline) =>
    isStressed(inline)
      ? { ...inline, kind: inline.kind.includes("italic") && !allItalic ? "italic" : "plain" }
      : inline,
  );
}

function isFurniture({ kind }: Block): boolean {
  return kind === "header" || kind === "footer";
}

function passageOf(block: Block, index: number, reader: InlineReader, boxes: PlacedBoxes | undefined): Passage {
  const { depth, heading, table, lines } = block;
  const passage = (kind: Passage["kind"], inlines: Inline[], label?: string, cells?: Passage["cells"]): Passage => ({
    kind,
    inlines,
    label,
    cells,
    depth,
    heading,
    block: index,
    isFurniture: isFurniture(block),
  });
  if (table) {
    const cells = table.cells.map((cell) => {
      const { row, column, rowspan, colspan } = cell;
      const [box, isHead] = [boxes?.instead.get(cell), cell.role === "header"];
      const inlines = box ? [box] : reader.read(cell.lines);
      return { row, column, rowspan, colspan, isHead, inlines: isHead ? unstressed(inlines) : inlines };
    });
    return passage("table", [], undefined, cells);
  }
  if (block.role === "code") {
    const rows = block.text.match(/\n*[^\n]+/g) ?? [];
    return passage(
      "code",
      rows.map((text, at) => ({ kind: "plain", text, place: reader.placeOf(lines[Math.min(at, lines.length - 1)]) })),
    );
  }
  const inlines = reader.read(lines);
  const { formula } = lines[0].words[0];
  if (formula?.display && inlines.length === 1) return passage("display", inlines, formula.number);
  if (heading) return passage("heading", unstressed(inlines));
  if (inlines[0].kind === "box") return passage("item", inlines, "-");
  if (block.kind === "list_item") {
    const start = inlines[0].kind === "formula" ? "" : plainOf(inlines.slice(0, 4));
    const [number, bullet] = [NUMBERED.exec(start)?.[0], BULLET.exec(start)?.[0]];
    return passage("item", withoutStart(inlines, (number ?? bullet ?? "").length), number ?? "-");
  }
  return passage(block.role === "aside" ? "aside" : "paragraph", inlines);
}

export function passagesOf(
  { framed, blocks }: AnalysedPage,
  { typewritten }: Surroundings,
  scans: readonly Scan[],
  options: PassageOptions,
): PagePassages {
  const boxes = placeCheckBoxes(framed, blocks);
  const reader = new InlineReader(framed, boxes, { typewritten, withPlaces: options.withPlaces });
  const pictures = options.withPictures ? picturesOf(framed, blocks) : undefined;
  const bare = { inlines: [], depth: 0, heading: undefined };
  const passages = scanWarnings(scans)
    .slice(0, 1)
    .map(({ message }): Passage => ({ ...bare, kind: "comment", label: message }));
  for (let at = 0; at <= blocks.length; at++) {
    for (const picture of pictures?.get(at) ?? []) passages.push({ ...bare, kind: "picture", picture });
    const block = blocks[at];
    if (block && (options.keepFurniture || !isFurniture(block))) passages.push(passageOf(block, at, reader, boxes));
  }
  const notes = passages.filter(({ block = -1 }) => blocks[block]?.role === "footnote");
  if (notes.length > 0) tieFootnotes(passages, notes);
  return { page: framed.content.page.index, passages, ends: endsOf(blocks) };
}
