import type { Box } from "../../base/geometry/box.ts";
import type { Look, Word } from "./word.ts";

// Boxes here are in the page's frame: display space, turned so that most of the text is level.

export interface Line extends Box {
  /** In logical order. */
  words: Word[];
  text: string;
  baseline: number;
  /** That of most of its letters. */
  look: Look;
  turned: boolean;
  /** What follows it in its block's text. */
  joint: string;
  /** Its last character is a hyphen that the block's text leaves out. */
  mended: boolean;
  /** Spaces that come before it in its block's text: in code and verse. */
  indent: number;
  /** It is read from right to left. */
  leftward: boolean;
  /** The room between its start and its column's margin, and between its end and the other margin, in ems. */
  inset: number;
  slack: number;
  /** A bullet that is no glyph is drawn before it. */
  bulleted: boolean;
  /** A space is drawn after it. Undefined unless that tells where Korean words end. */
  spaced: boolean | undefined;
}

export type CellRole = "header" | "row_header" | "data" | "note" | "footer";

export interface Cell extends Box {
  row: number;
  column: number;
  rowspan: number;
  colspan: number;
  role: CellRole;
  lines: Line[];
  text: string;
}

export interface Table extends Box {
  rowCount: number;
  /** Where each column starts, from the left, and where the last ends. */
  edges: number[];
  /** Row by row. Every place of the grid lies in just one. */
  cells: Cell[];
  /** Rules, and not white space alone, show its extent. */
  ruled: boolean;
}

export type BlockKind =
  | "paragraph"
  | "heading"
  | "list_item"
  | "header"
  | "footer"
  | "caption"
  | "table_candidate"
  | "formula_candidate"
  | "figure_candidate";

export interface HeadingStyle {
  size: number;
  bold: boolean;
  italic: boolean;
  capitals: boolean;
  /** Its paragraph starts on the same line. */
  runIn: boolean;
}

export interface Heading {
  /** As far as its own page tells. `levelsOf` weighs the whole document. */
  level: number;
  signal: "tag" | "bookmark" | "numbering" | "style" | "ambiguous";
  style: HeadingStyle;
}

export interface Block extends Box {
  kind: BlockKind;
  /** What sort of paragraph it is, where pdf-parser's kinds have no name for it. */
  role: "footnote" | "code" | "verse" | "aside" | undefined;
  /** How many list items it lies within. */
  depth: number;
  lines: Line[];
  text: string;
  heading: Heading | undefined;
  table: Table | undefined;
}
