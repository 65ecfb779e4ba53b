// Cuts a page into blocks: the runs of visible text that a browser would set apart.
import type { Document, Element, ParentNode } from "domhandler";
import type { Inline, Style } from "../../write/markdown/types.ts";
import { isElement } from "../dom.ts";
import { formulaOf } from "./formulas.ts";
import { furnitureMarks, isHidden, isUnseen } from "./furniture.ts";

export interface Block {
  text: string;
  /** The same by style, with its white space and links as the page has them. */
  inlines: Inline[];
  /** The text's length, in which an ideograph counts for the letters that it replaces. */
  size: number;
  /** The share of the text that is within links. */
  linked: number;
  /** The share of the text that is in italics or small print. */
  aside: number;
  /** Whether a picture comes just before the text. */
  underPicture: boolean;
  /** The nearest block element around it. */
  box: Box;
}

/** A block element, or an inline one that is furniture. Its blocks are those from `start` up to `end`. */
export interface Box {
  element?: Element;
  parent?: Box;
  start: number;
  end: number;
  /** What marks it as furniture, if anything does. */
  marks: string[];
}

export interface Layout {
  blocks: Block[];
  /** In document order, the root first. */
  boxes: Box[];
}

const BLOCK_ELEMENTS = new Set(
  `address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form h1 h2
  h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table td th tr ul`.split(/\s+/),
);
const ASIDE_ELEMENTS = new Set(["em", "i", "small"]);
const STYLES = new Map<string, Style>([
  ["b", "bold"],
  ["strong", "bold"],
  ["i", "italic"],
  ["em", "italic"],
  ["code", "code"],
  ["kbd", "code"],
  ["sup", "raised"],
  ["sub", "lowered"],
]);
const IDEOGRAPHS = /[\u3040-\u9fff\uac00-\ud7af]/g;

function sizeOf(text: string): number {
  return text.length + 1.5 * (text.length - text.replace(IDEOGRAPHS, "").length);
}

/** What a piece of text stands within. */
interface Context {
  style: Style;
  link?: string;
  inAside: boolean;
  inPre: boolean;
  inHeading: boolean;
}

function contextWithin({ name, attribs }: Element, outer: Context): Context {
  const own = STYLES.get(name) ?? outer.style;
  const isBoth = own !== outer.style && [own, outer.style].every((style) => /bold|italic/.test(style));
  return {
    style: isBoth ? "bold-italic" : own,
    link: (name === "a" ? attribs.href : undefined) ?? outer.link,
    inAside: outer.inAside || ASIDE_ELEMENTS.has(name),
    inPre: outer.inPre || name === "pre",
    inHeading: outer.inHeading || /^h\d$/.test(name),
  };
}

export function layOut(document: Document): Layout {
  const blocks: Block[] = [];
  const boxes: Box[] = [{ start: 0, end: 0, marks: [] }];
  const emptyRun = () => ({ inlines: [] as Inline[], length: 0, linked: 0, aside: 0, preformatted: false });
  let run = emptyRun();
  let underPicture = false;

  const add = (
    text: string,
    { style, link, inAside, inPre, inHeading }: Context,
    kind: Inline["kind"] = style,
  ): void => {
    const { length } = text.trim();
    run.inlines.push({ kind, text, link });
    run.length += length;
    run.preformatted ||= inPre;
    // A heading's link to itself leads nowhere else.
    if (link !== undefined && !(inHeading && /^#./.test(link))) run.linked += length;
    if (inAside) run.aside += length;
  };

  const flush = (box: Box): void => {
    const { inlines, length, preformatted } = run;
    if (length > 0) {
      const joined = inlines.map(({ text }) => text).join("");
      const text = preformatted ? joined.replace(/^\n+/, "").trimEnd() : joined.replace(/ {2,}/g, " ").trim();
      const [linked, aside] = [run.linked / length, run.aside / length];
      blocks.push({ text, inlines, size: sizeOf(text), linked, aside, underPicture, box });
      underPicture = false;
    }
    if (inlines.length > 0) run = emptyRun();
  };

  const walk = (parent: ParentNode, box: Box, context: Context): void => {
    const { inPre } = context;
    for (const node of parent.children) {
      if (node.type === "text") add(inPre ? node.data : node.data.replace(/[ \t\n\f\r]{2,}|[\t\n\f\r]/g, " "), context);
      if (!isElement(node)) continue;
      const formula = formulaOf(node);
      if (formula) {
        if (formula.display) flush(box);
        add(formula.latex.replace(/\s+/g, " ").trim(), context, "formula");
        if (formula.display) flush(box);
      }
      if (formula || isUnseen(node)) continue;
      const { name } = node;
      if (name === "img" && run.length === 0) underPicture = true;
      if (name === "br") {
        if (inPre) add("\n", context);
        else flush(box);
        continue;
      }
      const isBlock = BLOCK_ELEMENTS.has(name);
      // A word in a sentence is part of it, whatever its class says.
      const inSentence = !isBlock && (run.length > 0 || (node.next?.type === "text" && /\S/.test(node.next.data)));
      if (inSentence && isHidden(node)) continue;
      const marks = inSentence || inPre ? [] : furnitureMarks(node);
      if (!isBlock && marks.length === 0) {
        walk(node, box, contextWithin(node, context));
        continue;
      }
      flush(box);
      const inner: Box = { element: node, parent: box, start: blocks.length, end: 0, marks };
      boxes.push(inner);
      walk(node, inner, contextWithin(node, context));
      flush(inner);
      inner.end = blocks.length;
    }
  };
  walk(document, boxes[0], { style: "plain", inAside: false, inPre: false, inHeading: false });
  flush(boxes[0]);
  boxes[0].end = blocks.length;
  return { blocks, boxes };
}
