// A document's content as plain data, which threads can send, and from which both Markdown and chunks are written.

import type { Box } from "../../base/geometry/box.ts";
import type { Block } from "../../structure/page/types.ts";

/** A printed line, or the part of one that lies in a cell. */
export interface Place {
  /** From 0. */
  page: number;
  /** In display space. */
  box: Box;
  confidence: number;
}

export type Style = "plain" | "bold" | "italic" | "bold-italic" | "code" | "raised" | "lowered";

/** A stretch of text in one style, or something that stands in the text. */
export interface Inline {
  /** `note` refers to a footnote by its label; `page` has the number of a page that begins; `box` is "x" or " ". */
  kind: Style | "formula" | "note" | "page" | "box";
  text: string;
  link?: string;
  /** Only where chunks are wanted. */
  place?: Place;
}

export interface PassageCell {
  row: number;
  column: number;
  rowspan: number;
  colspan: number;
  isHead: boolean;
  inlines: Inline[];
}

export const isMerged = ({ rowspan, colspan }: PassageCell): boolean => rowspan > 1 || colspan > 1;

export interface Picture {
  /** Its file's name. */
  name: string;
  page: number;
  /** In display space. */
  box: Box;
  dpi: number;
}

/** A block, which may come to run over several pages. */
export interface Passage extends Pick<Block, "depth" | "heading"> {
  kind: "paragraph" | "heading" | "item" | "code" | "display" | "table" | "footnote" | "aside" | "picture" | "comment";
  inlines: Inline[];
  /** A list item's marker, a footnote's label, or an equation's number. */
  label?: string;
  cells?: PassageCell[];
  picture?: Picture;
  /** A running head or foot, which no chunk has. */
  isFurniture?: boolean;
  /** Its block's index on its page. */
  block?: number;
}
