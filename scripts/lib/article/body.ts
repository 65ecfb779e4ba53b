// Finds the element that holds the article: the one with the most prose, widened while that adds much more.
import type { Block, Box, Layout } from "./blocks.ts";

/** Below this size a block may as well be a label or a menu entry. */
const SHORT = 40;
/** What is left of a candidate's weight for each piece of furniture around it. */
const IN_FURNITURE = 0.3;
/** The prose that a wider element must add, as a share of what is already there. */
const WORTH_WIDENING = 0.25;
const PARAGRAPHS = /^(p|pre|blockquote|li|ul|ol|dl|dd|dt|h\d|tr|td|th)$/;

export function proseOf({ size, linked }: Block): number {
  return linked > 0.5 ? 0 : Math.max(0, size * (1 - linked) - SHORT);
}

/** The element that a block is a paragraph of. */
function holderOf(block: Block): Box {
  let { box } = block;
  const isParagraph = ({ element, start, end }: Box): boolean =>
    end - start === 1 || (PARAGRAPHS.test(element?.name ?? "") && element?.name !== "td");
  while (box.parent && isParagraph(box) && !box.furniture) box = box.parent;
  return box;
}

function densest({ blocks, boxes }: Layout): Box {
  const prose = new Map<Box, number>();
  let total = 0;
  const before = [0];
  for (const block of blocks) {
    const holder = holderOf(block);
    prose.set(holder, (prose.get(holder) ?? 0) + proseOf(block));
    total += proseOf(block);
    before.push(total);
  }
  const weights = new Map<Box | undefined, number>();
  let best = { box: boxes[0], score: 0 };
  for (const box of boxes) {
    const declared = box.element?.attribs.itemprop?.includes("articleBody") ? 3 : 1;
    const weight = (weights.get(box.parent) ?? 1) * (box.furniture ? IN_FURNITURE : 1) * declared;
    weights.set(box, weight);
    const score = (prose.get(box) ?? 0) * weight;
    if (score > best.score) best = { box, score };
  }
  return best.box;
}

export interface Body {
  box: Box;
  blocks: Block[];
}

export function findBody(layout: Layout): Body {
  const core = densest(layout);
  const around: Box[] = [];
  for (let box: Box | undefined = core; box; box = box.parent) around.push(box);
  // Whatever holds the core is no furniture, whatever its class says.
  const holding = new Set(around);
  const dropped = new Set<Box | undefined>();
  for (const box of layout.boxes) if (dropped.has(box.parent) || (box.furniture && !holding.has(box))) dropped.add(box);

  const before = [0];
  for (const block of layout.blocks) {
    const worth = dropped.has(block.box) ? 0 : block.linked > 0.5 ? -block.size : proseOf(block);
    before.push(before[before.length - 1] + worth);
  }
  const worthOf = ({ start, end }: Box): number => before[end] - before[start];
  let body = core;
  for (const box of around) {
    if (worthOf(box) - worthOf(body) > WORTH_WIDENING * Math.abs(worthOf(body))) body = box;
  }
  return { box: body, blocks: layout.blocks.slice(body.start, body.end).filter(({ box }) => !dropped.has(box)) };
}
