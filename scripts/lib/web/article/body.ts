// Finds the element that holds the article: the one with the most prose, widened while that adds much more.
import type { Block, Box, Layout } from "./blocks.ts";
import { isSureFurniture, probabilityWithin } from "./furniture.ts";

/** Below this size a block may as well be a label or a menu entry. */
const SHORT = 40;
/** How much more a candidate weighs where the page's own metadata calls it the body. */
const DECLARED = 3;
/** The prose that a wider element must add, as a share of what is already there. */
const WORTH_WIDENING = 0.25;
const NEARBY_LEVELS = 3;
const PARAGRAPHS = /^(p|pre|blockquote|li|ul|ol|dl|dd|dt|h\d|tr|th)$/;

/** The start of some other article, cut off. */
const EXCERPT = /(\.\.\.|…)[\])]?$/;

/** Short lines count a little, so that a page of verse has a body too. */
function proseOf({ text, size, linked }: Block): number {
  if (linked > 0.5) return 0;
  const own = size * (1 - linked);
  return EXCERPT.test(text.slice(-4)) ? own / 10 : Math.max(own / 10, own - SHORT);
}

/** The element that a block is a paragraph of. */
function holderOf(block: Block): Box {
  let { box } = block;
  const isParagraph = ({ element, start, end }: Box): boolean =>
    end - start === 1 || PARAGRAPHS.test(element?.name ?? "");
  while (box.parent && isParagraph(box) && box.marks.length === 0) box = box.parent;
  return box;
}

function densest({ blocks, boxes }: Layout): Box {
  const prose = new Map<Box, number>();
  for (const block of blocks) {
    const holder = holderOf(block);
    prose.set(holder, (prose.get(holder) ?? 0) + proseOf(block));
  }
  const weights = new Map<Box | undefined, number>();
  let best = { box: boxes[0], score: 0 };
  for (const box of boxes) {
    const outer = weights.get(box.parent) ?? 1;
    const declared = box.element?.attribs.itemprop?.includes("articleBody");
    const weight = declared ? DECLARED : box.marks.length > 0 ? Math.min(outer, probabilityWithin(box.marks)) : outer;
    weights.set(box, weight);
    const score = (prose.get(box) ?? 0) * weight;
    if (score > best.score) best = { box, score };
  }
  return best.box;
}

/** Pages fold the rest of an article away under "read more". That is a run of paragraphs in or beside the core. */
function continues(box: Box, core: Box, blocks: Block[]): boolean {
  const isLong = (block: Block): boolean => block.box.element?.name === "p" && proseOf(block) > SHORT;
  if ((box.parent !== core && box.parent !== core.parent) || isSureFurniture(box.marks)) return false;
  return blocks.slice(box.start, box.end).filter((block) => block.box.parent === box && isLong(block)).length >= 4;
}

/** A mark on an element around the core misleads, and so it does wherever else it stands. */
function furnitureOf({ blocks, boxes }: Layout, around: Box[]): Set<Box | undefined> {
  const misleading = new Set(around.flatMap(({ marks }) => marks));
  const furniture = new Set<Box | undefined>();
  for (const box of boxes) {
    const marked = box.marks.some((mark) => !misleading.has(mark));
    if (furniture.has(box.parent) || (marked && !continues(box, around[0], blocks))) furniture.add(box);
  }
  return furniture;
}

/** `around` runs from the core outwards. */
function widen(blocks: Block[], around: Box[], furniture: Set<Box | undefined>): Box {
  const before = [0];
  for (const block of blocks) {
    const worth = furniture.has(block.box) ? 0 : block.linked > 0.5 ? -block.size : proseOf(block);
    before.push(before[before.length - 1] + worth);
  }
  const worthOf = ({ start, end }: Box): number => before[end] - before[start];
  const titles = blocks.flatMap(({ box }) => (box.element?.name === "h1" ? box.start : []));
  let body = around[0];
  for (const box of around) {
    if (worthOf(box) - worthOf(body) > WORTH_WIDENING * Math.abs(worthOf(body))) body = box;
    // An article that holds the page's title is whole. Many titles are those of sections.
    const titled = titles.length <= 2 && titles.some((title) => title >= box.start && title < box.end);
    if (titled && box.element?.name === "article") break;
  }
  return body;
}

function styleOf(box: Box | undefined): string {
  return `${box?.element?.name}.${box?.element?.attribs.class ?? ""}`;
}

/** The blocks of the article, less those in furniture. */
export function findBody(layout: Layout): Block[] {
  const core = densest(layout);
  const around: Box[] = [];
  for (let box: Box | undefined = core; box; box = box.parent) around.push(box);
  const furniture = furnitureOf(layout, around);
  const body = widen(layout.blocks, around, furniture);

  // Advertisements and paywalls cut paragraphs off from the rest, but those keep their style and stay close by.
  const paragraphs = layout.blocks.slice(core.start, core.end).filter(({ size }) => size > 2 * SHORT);
  const styles = new Set(paragraphs.map(({ box }) => styleOf(box)));
  const title = layout.blocks.findLastIndex(({ box }, index) => index < body.start && box.element?.name === "h1");
  const isStray = ({ box, size }: Block, index: number): boolean => {
    const inTwin = !!core.element?.attribs.class && styleOf(box.parent) === styleOf(core);
    const isLead = index > title && index < body.start && !!box.element?.attribs.class && size > 2 * SHORT;
    return styles.has(styleOf(box)) && (inTwin || isLead || (box.parent === body.parent && size > 2 * SHORT));
  };
  const near = around[Math.min(around.indexOf(body) + NEARBY_LEVELS, around.length - 1)];
  return layout.blocks.filter((block, index) => {
    const within = ({ start, end }: Box): boolean => index >= start && index < end;
    return (
      !furniture.has(block.box) &&
      (within(body) || ((within(near) || (title >= 0 && index > title && index < body.start)) && isStray(block, index)))
    );
  });
}
