// One page's blocks as passages.

import type { Scan } from "../../scans/types.ts";
import type { AnalysedPage } from "../../structure/blocks/analyse.ts";
import { BULLET } from "../../structure/page/patterns.ts";
import type { Block } from "../../structure/page/types.ts";
import { scanWarnings } from "../report/warnings.ts";
import { type PlacedBoxes, placeCheckBoxes } from "./check-boxes.ts";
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
}

export const NUMBERED = /^\d{1,9}[.)](?= |$)/;
const FOOTNOTE_MARK = /^(?:\p{Nd}{1,3}|[*∗†‡§¶]{1,3}|[⁰¹²³⁴-⁹]{1,3})/u;

export const plainOf = (inlines: readonly Inline[]): string => inlines.reduce((all, inline) => all + inline.text, "");

/** Takes `count` characters off the start, and the space after them. */
function withoutStart(inlines: readonly Inline[], count: number): Inline[] {
  const rest = [...inlines];
  for (let left = count; rest.length > 0; rest.shift()) {
    const text = rest[0].text.slice(left).trimStart();
    left = Math.max(0, left - rest[0].text.length);
    if (text !== "" || rest[0].kind === "box")
      return rest.with(0, rest[0].kind === "box" ? rest[0] : { ...rest[0], text });
  }
  return rest;
}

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

function passageOf(block: Block, reader: InlineReader, boxes: PlacedBoxes | undefined): Passage {
  const { depth, heading, table, lines } = block;
  const passage = (kind: Passage["kind"], inlines: Inline[], label?: string): Passage => ({
    kind,
    inlines,
    label,
    depth,
    heading,
  });
  if (table) {
    const cells = table.cells.map((cell) => {
      const { row, column, rowspan, colspan } = cell;
      const [box, isHead] = [boxes?.instead.get(cell), cell.role === "header"];
      const inlines = box ? [box] : reader.read(cell.lines);
      return { row, column, rowspan, colspan, isHead, inlines: isHead ? unstressed(inlines) : inlines };
    });
    return { ...passage("table", []), cells };
  }
  if (block.role === "code") {
    const rows = block.text.split("\n");
    return passage(
      "code",
      rows.map((row, at) => ({
        kind: "plain",
        text: at > 0 ? `\n${row}` : row,
        place: reader.placeOf(lines[Math.min(at, lines.length - 1)]),
      })),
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

/** A mark may also be typed as Unicode's superscript digits. */
function withRaisedDigits(inline: Inline): Inline[] {
  if (inline.kind === "formula" || inline.kind === "code") return [inline];
  const parts = inline.text
    .split(/([⁰¹²³⁴-⁹]+)/)
    .map(
      (text, at): Inline =>
        at % 2 ? { ...inline, kind: "raised", text: text.normalize("NFKC") } : { ...inline, text },
    );
  return parts.filter(({ text }) => text !== "");
}

/** Ties each footnote to the raised marks that refer to it. One that nothing refers to stays a paragraph, since converters drop it. */
function tieFootnotes(passages: readonly Passage[], notes: readonly Passage[]): void {
  const body = passages.filter((passage) => !notes.includes(passage) && passage.kind !== "code");
  const lists = body.flatMap((passage) => [passage.inlines, ...(passage.cells ?? []).map((cell) => cell.inlines)]);
  for (const inlines of lists) inlines.splice(0, inlines.length, ...inlines.flatMap(withRaisedDigits));
  const keyOf = (mark: string): string =>
    mark
      .normalize("NFKC")
      .replaceAll("∗", "*")
      .replace(/[[\]() ]/g, "");
  const tied = new Set<string>();
  for (const note of notes) {
    const [first] = note.inlines;
    const mark = first.kind === "raised" ? first.text : FOOTNOTE_MARK.exec(first.text)?.[0];
    if (!mark || tied.has(keyOf(mark))) continue;
    const label = keyOf(mark);
    const candidates = lists.flatMap((inlines) =>
      inlines
        .filter((inline) => inline.kind === "raised" && inline.text.split(",").map(keyOf).includes(label))
        .map((inline) => ({ inlines, inline })),
    );
    // After a digit or a short unit, as in 10² and km², a raised number is more likely a power.
    const isPower = ({ inlines, inline }: (typeof candidates)[number]): boolean =>
      /(?:(?<!\d\d)\d|10|(?<!\p{L})\p{L}{1,2})$/u.test(inlines[inlines.indexOf(inline) - 1]?.text ?? "");
    const reference = candidates.find((each) => !isPower(each)) ?? (/^[23]$/.test(label) ? undefined : candidates[0]);
    if (!reference) continue;
    const { inlines, inline } = reference;
    const marks = inline.text
      .split(",")
      .map(
        (text): Inline =>
          keyOf(text) === label ? { ...inline, kind: "note", text: label, link: undefined } : { ...inline, text },
      );
    inlines.splice(inlines.indexOf(inline), 1, ...marks.filter(({ text }) => text.trim() !== ""));
    tied.add(label);
    const rest = withoutStart(note.inlines, mark.length);
    Object.assign(note, {
      kind: "footnote",
      label,
      inlines: /^[.)] /.test(rest[0]?.text ?? "") ? withoutStart(rest, 1) : rest,
    });
  }
}

export function passagesOf(
  { framed, blocks }: AnalysedPage,
  scans: readonly Scan[],
  options: PassageOptions,
): PagePassages {
  const boxes = placeCheckBoxes(framed, blocks);
  const reader = new InlineReader(framed, boxes, options.withPlaces);
  const pictures = options.withPictures ? picturesOf(framed, blocks) : undefined;
  const bare = { inlines: [], depth: 0, heading: undefined };
  const passages = scanWarnings(scans)
    .slice(0, 1)
    .map(({ message }): Passage => ({ ...bare, kind: "comment", label: message }));
  for (let at = 0; at <= blocks.length; at++) {
    for (const picture of pictures?.get(at) ?? []) passages.push({ ...bare, kind: "picture", picture });
    const block = blocks[at];
    const isFurniture = block?.kind === "header" || block?.kind === "footer";
    if (block && (options.keepFurniture || !isFurniture))
      passages.push(Object.assign(passageOf(block, reader, boxes), { block: at, isFurniture }));
  }
  const notes = passages.filter(({ block = -1 }) => blocks[block]?.role === "footnote");
  if (notes.length > 0) tieFootnotes(passages, notes);
  return { page: framed.content.page.index, passages };
}
