// Which of a page's figures are saved as pictures, and where each stands among its blocks.

import { area, type Box, grow, intersection, union } from "../../base/geometry/box.ts";
import type { PdfPages } from "../../read/pdf/share-pages.ts";
import { Renderer } from "../../scans/render.ts";
import { findFigures, mergeNear } from "../../structure/page/figures.ts";
import type { FramedPage } from "../../structure/page/framed-page.ts";
import { holds, overlapX } from "../../structure/page/lines.ts";
import { FIGURE_CAPTION } from "../../structure/page/patterns.ts";
import type { Block } from "../../structure/page/types.ts";
import type { Passage, Picture } from "./types.ts";

// In points.
const CAPTION_REACH = 50;
const LABEL_REACH = 14;
const LEAST_SIDE = 40;
const MARGIN = 2;
/** Something with more running text than this upon it is a background, a frame, or a scan of that text. */
const MOST_CHARACTERS = 250;
const MOST_PICTURES = 40;
const [LEAST_DPI, MOST_DPI, LONGEST_SIDE] = [150, 300, 2400];

const isRunningText = ({ kind }: Block): boolean =>
  kind !== "figure_candidate" && kind !== "header" && kind !== "footer";
const lengthOf = (blocks: readonly Block[]): number => blocks.reduce((sum, block) => sum + block.text.length, 0);
const distanceY = (a: Box, b: Box): number => Math.max(a.y0 - b.y1, b.y0 - a.y1);

const isProse = (block: Block): boolean =>
  block.text.length > 120 || block.kind === "caption" || block.kind === "header" || block.kind === "footer";

function drawnParts(framed: FramedPage): Box[] {
  return [...framed.content.drawings, ...framed.content.images].map(({ box }) => framed.toFrame(box));
}

/** A bar chart or a diagram may have no curves. It is what is drawn between its caption and the prose above, or else below. */
function drawnBeside(framed: FramedPage, caption: Block, blocks: readonly Block[]): Box[] {
  const prose = blocks.filter((block) => isProse(block) && overlapX(block, caption) > 0);
  const top = Math.max(framed.box.y0, ...prose.map(({ y1 }) => (y1 < caption.y0 ? y1 : -Infinity)));
  const bottom = Math.min(framed.box.y1, ...prose.map(({ y0 }) => (y0 > caption.y1 ? y0 : Infinity)));
  const parts = drawnParts(framed);
  const sides = [
    [top, caption.y0 + 1],
    [caption.y1 - 1, bottom],
  ].map(([y0, y1]) => {
    const between = parts.filter((box) => box.y0 > y0 && box.y1 < y1);
    const middle = union(between.filter((box) => overlapX(box, caption) > 0));
    return union(between.filter((box) => overlapX(box, middle) >= 0));
  });
  const isFigure = (box: Box): boolean =>
    Math.min(box.x1 - box.x0, box.y1 - box.y0) > LEAST_SIDE && distanceY(box, caption) < CAPTION_REACH;
  return sides.filter(isFigure).slice(0, 1);
}

/** With the straight axes, bars and frames that touch its curves, short of any that reach into prose. */
function withStraightParts(framed: FramedPage, figure: Box, blocks: readonly Block[]): Box {
  const prose = blocks.filter((block) => isProse(block) && area(intersection(block, figure)) === 0);
  const box = { ...figure };
  for (const part of drawnParts(framed)) {
    if (Math.max(distanceY(part, box), -overlapX(part, box)) > LABEL_REACH) continue;
    const wider = union([box, part]);
    if (area(wider) < 0.6 * area(framed.box) && !prose.some((block) => area(intersection(block, wider)) > 0))
      grow(box, part);
  }
  return box;
}

function figuresOf(framed: FramedPage, blocks: readonly Block[], captions: readonly Block[]): Box[] {
  const page = framed.box;
  const text = blocks.filter(isRunningText);
  const plates = framed.content.images
    .map(({ box }) => intersection(framed.toFrame(box), page))
    .filter((box) => area(box) > 0.6 * area(page));
  // A picture that fills the page is a plate, unless it is the scan, or the background, of what the page says.
  const isPlate = plates.length > 0 && lengthOf(text.filter((block) => block.kind !== "caption")) < 40;
  const found = isPlate
    ? [union(plates)]
    : mergeNear(
        findFigures(framed).map((box) => withStraightParts(framed, box, blocks)),
        0,
      );
  const isNear = (box: Box, caption: Block): boolean =>
    overlapX(box, caption) > 0 && distanceY(box, caption) < CAPTION_REACH;
  for (const caption of captions)
    if (!found.some((box) => isNear(box, caption))) found.push(...drawnBeside(framed, caption, blocks));
  const edge = 0.13 * (page.y1 - page.y0);
  return found
    .filter((box) => box.y1 > page.y0 + edge && box.y0 < page.y1 - edge)
    .filter(
      (box) =>
        captions.some((caption) => isNear(box, caption)) ||
        lengthOf(text.filter((block) => holds(box, block))) <= MOST_CHARACTERS,
    )
    .filter(
      (box) =>
        !blocks.some(
          (block) => block.table && area(intersection(block, box)) > 0.5 * area(box) && area(box) > 0.5 * area(block),
        ),
    )
    .slice(0, MOST_PICTURES);
}

/** With the labels of its axes, which lie just outside what is drawn. */
function withLabels(box: Box, blocks: readonly Block[], page: Box): Box {
  const isLabel = (block: Block): boolean =>
    (block.kind === "figure_candidate" || (block.kind === "paragraph" && block.text.length < 30)) &&
    Math.max(distanceY(block, box), -overlapX(block, box)) < LABEL_REACH;
  const { x0, y0, x1, y1 } = grow(union(blocks.filter(isLabel)), box);
  return intersection({ x0: x0 - MARGIN, y0: y0 - MARGIN, x1: x1 + MARGIN, y1: y1 + MARGIN }, page);
}

/** By the index of the block that they come before: a figure's caption, or else what follows it down the page. */
export function picturesOf(framed: FramedPage, blocks: readonly Block[]): Map<number, Picture[]> {
  const captions = blocks.filter((block) => block.kind === "caption" && FIGURE_CAPTION.test(block.text));
  const page = framed.content.page.index;
  const placed = figuresOf(framed, blocks, captions).map((figure) => {
    const [caption] = captions
      .filter((each) => overlapX(figure, each) > 0 && distanceY(figure, each) < CAPTION_REACH)
      .sort((a, b) => b.y0 - a.y0);
    const above = blocks.findLastIndex(
      (block) => isRunningText(block) && overlapX(block, figure) > 0 && block.y1 < figure.y0 + MARGIN,
    );
    const below = blocks.findIndex((block) => block.kind !== "header" && block.y1 > figure.y0);
    const at = caption ? blocks.indexOf(caption) : above >= 0 ? above + 1 : below >= 0 ? below : blocks.length;
    const box = framed.toDisplay(withLabels(figure, blocks, framed.box));
    const own = framed.content.images
      .filter((image) => holds(box, image.box))
      .map(({ width, matrix: [a, b] }) => (72 * width) / Math.hypot(a, b));
    const sharpest = Math.min(
      MOST_DPI,
      own.reduce((most, dpi) => Math.max(most, dpi), LEAST_DPI),
    );
    return { at, box, dpi: Math.min(sharpest, (72 * LONGEST_SIDE) / Math.max(box.x1 - box.x0, box.y1 - box.y0)) };
  });
  const pictures = new Map<number, Picture[]>();
  for (const [index, { at, box, dpi }] of placed
    .sort((a, b) => a.at - b.at || a.box.y0 - b.box.y0 || a.box.x0 - b.box.x0)
    .entries())
    pictures.getOrInsert(at, []).push({ name: `page-${page + 1}-${index + 1}.png`, page, box, dpi });
  return pictures;
}

/**
 * Each picture as the page shows it, so that nothing that is cropped or covered comes to light. One that mupdf cannot draw
 * becomes a comment, so write the Markdown afterwards.
 */
export async function* renderPictures(
  pdf: PdfPages,
  passages: readonly Passage[],
): AsyncGenerator<{ name: string; bytes: Uint8Array }> {
  const renderer = new Renderer(pdf);
  try {
    for (const passage of passages) {
      if (!passage.picture) continue;
      const { name, page, box, dpi } = passage.picture;
      const bytes = await renderer.png(page, box, dpi).catch(() => undefined);
      if (bytes) yield { name, bytes };
      else
        Object.assign(passage, {
          kind: "comment",
          picture: undefined,
          label: `page ${page + 1}: a figure could not be drawn`,
        });
    }
  } finally {
    await renderer.close();
  }
}
