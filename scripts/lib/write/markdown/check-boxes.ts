// A page's check boxes: fields of a form (ISO 32000-2 §12.7.5.2), and small squares that are drawn beside text.

import { area, type Box } from "../../base/geometry/box.ts";
import type { Drawing } from "../../read/content/types.ts";
import type { FramedPage } from "../../structure/page/framed-page.ts";
import { holds } from "../../structure/page/lines.ts";
import type { Block, Cell } from "../../structure/page/types.ts";
import type { Word } from "../../structure/page/word.ts";
import { hasRightToLeft } from "../../unicode/bidi.ts";
import type { Inline } from "./types.ts";
import { widgetsOf } from "./widgets.ts";

interface CheckBox extends Box {
  isChecked: boolean;
}

/** Where the boxes go in the text. A word that is only the tick of a box gives way to it. */
export interface PlacedBoxes {
  instead: Map<Word | Cell, Inline>;
  before: Map<Word, Inline>;
  after: Map<Word, Inline>;
}

/** Table 229. */
const PUSH_BUTTON = 1 << 16;
// In points.
const LEAST_SIDE = 5;
const LARGEST_SIDE = 16;
const MOST_BOXES = 500;
const TICK = /^[xX×✓✔✕✗✘☒☑■●•◼★\uFFFD\p{Co}]$/u;

function fieldBoxes(framed: FramedPage): CheckBox[] {
  return widgetsOf(framed, "Btn")
    .filter(({ flags }) => !(flags & PUSH_BUTTON))
    .map(({ box, widget }) => ({ ...box, isChecked: (widget.name("AS") ?? widget.name("V") ?? "Off") !== "Off" }));
}

function isBlack(colour: number): boolean {
  return (colour & 0xc0c0c0) === 0;
}

/** The key of a chart is filled with a colour, and the cells of a comb or a grid touch one another. */
function drawnBoxes(framed: FramedPage): CheckBox[] {
  const { drawings } = framed.content;
  const isSquare = ({ box, irregular, stroked, filled, colour, edges }: Drawing): boolean => {
    const [width, height] = [box.x1 - box.x0, box.y1 - box.y0];
    const isOutline = stroked && (!filled || colour === 0xffffff);
    return (
      isOutline &&
      !irregular &&
      edges.length === 4 &&
      width > LEAST_SIDE &&
      width < LARGEST_SIDE &&
      Math.abs(width - height) < 0.15 * width
    );
  };
  const squares = drawings.filter(isSquare).map(({ box }) => box);
  const touches = (a: Box, b: Box): boolean =>
    !holds(a, b) && a.x0 < b.x1 + 1 && b.x0 < a.x1 + 1 && a.y0 < b.y1 + 1 && b.y0 < a.y1 + 1;
  const isMark = (square: Box, { box, irregular, filled, colour }: Drawing): boolean =>
    holds(square, box) &&
    (irregular
      ? area(box) < 3 * area(square)
      : filled &&
        colour !== 0xffffff &&
        area(box) < (isBlack(colour) ? 1.2 : 0.8) * area(square) &&
        area(box) > 0.15 * area(square));
  return (squares.length > MOST_BOXES ? [] : squares)
    .filter((square) => !squares.some((other) => touches(square, other)))
    .map((square) => ({ ...framed.toFrame(square), isChecked: drawings.some((drawing) => isMark(square, drawing)) }));
}

export function placeCheckBoxes(framed: FramedPage, blocks: readonly Block[]): PlacedBoxes | undefined {
  const fields = fieldBoxes(framed);
  const boxes = [...fields, ...drawnBoxes(framed)].filter(
    (box, at, all) => !all.slice(0, at).some((other) => holds(other, box)),
  );
  if (boxes.length === 0) return undefined;
  const placed: PlacedBoxes = { instead: new Map(), before: new Map(), after: new Map() };
  const words = blocks.flatMap((block) =>
    block.kind === "figure_candidate" ? [] : block.lines.flatMap((line) => line.words),
  );
  const cells = blocks.flatMap((block) => block.table?.cells ?? []);
  for (const box of boxes) {
    const [isField, inside] = [fields.includes(box), words.find((word) => holds(box, word))];
    if (inside && !isField && !TICK.test(inside.text)) continue;
    const mark: Inline = { kind: "box", text: box.isChecked || (inside && !isField) ? "x" : " " };
    const cell = cells.find((each) => holds(each, box));
    const level = words.filter(
      (word) => word.y0 < box.y1 - 2 && word.y1 > box.y0 + 2 && !holds(box, word) && (!cell || holds(cell, word)),
    );
    const gap = (word: Word): number => Math.max(word.x0 - box.x1, box.x0 - word.x1);
    // A label follows its box, as a rule; a question comes before it, and further off.
    const [label] = level
      .filter((word) => gap(word) < (isField ? 30 : 2) * word.size)
      .sort((a, b) => gap(a) * (a.x0 > box.x0 ? 1 : 3) - gap(b) * (b.x0 > box.x0 ? 1 : 3));
    if (inside && [...inside.text].length === 1) placed.instead.set(inside, mark);
    else if (cell?.lines.length === 0) placed.instead.set(cell, mark);
    else if (label) (label.x0 > box.x0 !== hasRightToLeft(label.text) ? placed.before : placed.after).set(label, mark);
  }
  return placed;
}
