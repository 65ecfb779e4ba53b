// Cuts a page into blocks: the runs of visible text that a browser would set apart.
import type { Document, Element, ParentNode } from "domhandler";
import { isElement } from "../dom.ts";
import { furnitureMarks, isHidden, isUnseen } from "./furniture.ts";

export interface Block {
  text: string;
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
const IDEOGRAPHS = /[\u3040-\u9fff\uac00-\ud7af]/g;

function sizeOf(text: string): number {
  return text.length + 1.5 * (text.length - text.replace(IDEOGRAPHS, "").length);
}

export function layOut(document: Document): Layout {
  const blocks: Block[] = [];
  const boxes: Box[] = [{ start: 0, end: 0, marks: [] }];
  let run = { text: "", length: 0, linked: 0, aside: 0, preformatted: false };
  let underPicture = false;

  const flush = (box: Box): void => {
    if (run.length > 0) {
      const text = run.preformatted ? run.text.replace(/^\n+/, "").trimEnd() : run.text.replace(/ {2,}/g, " ").trim();
      const [linked, aside] = [run.linked / run.length, run.aside / run.length];
      blocks.push({ text, size: sizeOf(text), linked, aside, underPicture, box });
      underPicture = false;
    }
    run = { text: "", length: 0, linked: 0, aside: 0, preformatted: false };
  };

  const walk = (parent: ParentNode, box: Box, inLink: boolean, inAside: boolean, inPre: boolean): void => {
    for (const node of parent.children) {
      if (node.type === "text") {
        const text = inPre ? node.data : node.data.replace(/[ \t\n\f\r]{2,}|[\t\n\f\r]/g, " ");
        const { length } = text.trim();
        run.text += text;
        run.length += length;
        run.preformatted ||= inPre;
        if (inLink) run.linked += length;
        if (inAside) run.aside += length;
      }
      if (!isElement(node) || isUnseen(node)) continue;
      const { name, attribs } = node;
      if (name === "img" && run.length === 0) underPicture = true;
      if (name === "br") {
        if (inPre) run.text += "\n";
        else flush(box);
        continue;
      }
      const link = inLink || (name === "a" && "href" in attribs);
      const aside = inAside || ASIDE_ELEMENTS.has(name);
      const isBlock = BLOCK_ELEMENTS.has(name);
      // A word in a sentence is part of it, whatever its class says.
      const inSentence = !isBlock && (run.length > 0 || (node.next?.type === "text" && /\S/.test(node.next.data)));
      if (inSentence && isHidden(node)) continue;
      const marks = inSentence || inPre ? [] : furnitureMarks(node);
      if (!isBlock && marks.length === 0) {
        walk(node, box, link, aside, inPre);
        continue;
      }
      flush(box);
      const inner: Box = { element: node, parent: box, start: blocks.length, end: 0, marks };
      boxes.push(inner);
      walk(node, inner, link, aside, inPre || name === "pre");
      flush(inner);
      inner.end = blocks.length;
    }
  };
  walk(document, boxes[0], false, false, false);
  flush(boxes[0]);
  boxes[0].end = blocks.length;
  return { blocks, boxes };
}
