// A page's main text: its title and paragraphs, without menus, captions, comments or links to other pages.
import type { Page } from "../rdf/page.ts";
import { type Block, type Layout, layOut } from "./blocks.ts";
import { findBody } from "./body.ts";
import { findTitle } from "./title.ts";

export interface Article {
  title: string | undefined;
  /** The body. That of a very short page may start with the title. */
  blocks: Block[];
}

const SENTENCE_END = /[\p{Sentence_Terminal}:;][\p{Pe}\p{Pf}"'“]*$/u;
/** A block this long is running text, however it ends. */
const LONG = 100;
const LONGEST_APPEAL = 300;
const LABEL =
  /^\W*(advertisement|((advertisement\W+)?(story|article) continues|continue reading) (below|after)[\w\s]{0,20}|share this( \w+)?)\W*$/i;
const APPEAL =
  /^\W*(sign up|subscribe|follow (us|me|@)|follow .{1,40} on (twitter|facebook|instagram)|like us on|click here|by (signing up|clicking|subscribing)|(read|see) (more|also|next)\s*:|(related|also read|more|watch|recommended)( \w+)?\s*[:|])|\b(sign up|subscribe) (for|to) .{0,40}newsletter|\baffiliate (links?|commission)|all rights reserved/i;
const LONGEST_CAPTION = 200;
/** Trimming the ends may take at most this share of the text. More means that it is verse, a list or a table. */
const MOST_TRIMMED = 0.3;

function nameOf(block: Block): string {
  return block.box.element?.name ?? "";
}

function isHeading(block: Block): boolean {
  return /^h\d$/.test(nameOf(block));
}

/** A link that stands alone, or after a label such as "Read more:". */
function isLink({ text, linked, box }: Block): boolean {
  // An address that is spelled out, or a link in a quotation or a table, is part of what the author wrote.
  if (/https?:\/\/|www\./.test(text) || box.parent?.element?.name === "blockquote") return false;
  if (box.element?.name === "td" && box.end - box.start === 1) return false;
  return linked > 0.9 || (linked > 0.5 && (!SENTENCE_END.test(text.slice(-4)) || /^[^:]{1,25}:/.test(text)));
}

function isCaption(block: Block): boolean {
  if (!block.underPicture || block.size > LONGEST_CAPTION || isHeading(block)) return false;
  return block.aside > 0.9 || nameOf(block) === "center" || (nameOf(block) === "div" && !isRunningText(block));
}

/** The publisher's words to the reader. A law or a manual may start a sentence so too, but with no link or italics. */
function isAppeal(block: Block): boolean {
  const { text, size, linked, aside } = block;
  if (size > LONGEST_APPEAL || /^(h[1-3]|t[dh]|d[td]|li)$/.test(nameOf(block))) return false;
  return LABEL.test(text) || ((linked > 0 || aside > 0.8) && APPEAL.test(text));
}

function isRunningText(block: Block): boolean {
  if (isHeading(block)) return false;
  const hasFormula = block.inlines.some(({ kind }) => kind === "formula");
  return block.size > LONG || SENTENCE_END.test(block.text.slice(-4)) || nameOf(block) === "pre" || hasFormula;
}

/** An article ends with its last sentence, list or table. A note in italics with a link is the publisher's. */
function mayEnd(block: Block): boolean {
  if (block.aside > 0.8 && block.linked > 0) return false;
  const isProse = block.size > LONG && block.linked < 0.5 && SENTENCE_END.test(block.text.slice(-4));
  if (
    !isProse &&
    block.linked > 0.25 &&
    block.box.parent?.element?.name !== "blockquote" &&
    !/https?:/.test(block.text)
  )
    return false;
  const quoted = [block.box, block.box.parent].some((box) => /^(li|dd|td|blockquote)$/.test(box?.element?.name ?? ""));
  return quoted || (isRunningText(block) && !/(:|\.\.\.|…)$/.test(block.size > LONG ? "" : block.text));
}

function sizeOfAll(blocks: Block[]): number {
  return blocks.reduce((sum, { size }) => sum + size, 0);
}

/** Drops the title, date and byline before the text, and the labels and notes after it. */
function trimEnds(blocks: Block[]): Block[] {
  const most = MOST_TRIMMED * sizeOfAll(blocks);
  const first = blocks.findIndex(isRunningText);
  const last = blocks.findLastIndex(mayEnd);
  const start = first >= 0 && sizeOfAll(blocks.slice(0, first)) <= most ? first : 0;
  return blocks.slice(start, sizeOfAll(blocks.slice(last + 1)) <= most ? last + 1 : undefined);
}

function mainBlocks(layout: Layout): Block[] {
  const body = findBody(layout);
  const linkedHeadings = body.filter((block) => isHeading(block) && isLink(block)).length;
  const kept = body.filter((block, index) => {
    const next = body[index + 1];
    const labelsLinks = next && isLink(next) && block.size < 30 && (isHeading(block) || block.text.endsWith(":"));
    // In a list of places or products, each one's heading links to it.
    const headsProse =
      isHeading(block) && block.size < LONG && next?.size > LONG && !isLink(next) && linkedHeadings >= 3;
    return (headsProse || !isLink(block)) && !isCaption(block) && !labelsLinks && !isAppeal(block);
  });
  return trimEnds(kept);
}

export function findArticle({ root, elements }: Pick<Page, "root" | "elements">): Article {
  const layout = layOut(root);
  const blocks = mainBlocks(layout);
  const first = layout.blocks.indexOf(blocks.find(isRunningText) ?? blocks[0]);
  return { title: first < 0 ? undefined : findTitle(elements, layout.blocks, first), blocks };
}

/** One paragraph a line. */
export function bodyText({ blocks }: Article): string {
  return blocks.map(({ text }) => `${text}\n`).join("");
}
