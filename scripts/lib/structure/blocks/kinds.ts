// What each paragraph is, apart from headings and notes.
import type { Box } from "../../base/geometry/box.ts";
import { joinLines } from "../page/joints.ts";
import { blockOf, holds } from "../page/lines.ts";
import { CAPTION } from "../page/patterns.ts";
import type { Block, BlockKind, Line } from "../page/types.ts";
import type { Vocabulary } from "../page/vocabulary.ts";
import type { Look } from "../page/word.ts";
import type { Rule } from "../tables/rules.ts";
import { isListItem } from "./lists.ts";

export interface PageStyle {
  box: Box;
  /** That of the running text. */
  body: Look;
  figures: Box[];
  /** The level ones. */
  rules: Rule[];
  vocabulary: Vocabulary;
}

const RELATION = /[=≠≤≥≈≡∑∏∫√∈→]/;

/** A relation between symbols, with few words. */
function isFormula(lines: Line[]): boolean {
  if (lines.length > 4 || !lines.some((line) => RELATION.test(line.text))) return false;
  const text = lines.map((line) => line.text).join("");
  return (text.match(/[\p{L}\p{M}]{4,}/gu)?.join("").length ?? 0) < 0.3 * text.length;
}

function kindOf(lines: Line[], { figures, body }: PageStyle): BlockKind {
  const first = lines[0];
  const label = CAPTION.exec(first.text);
  // "Table 2 shows" starts a sentence.
  if (label && !/^(?:\S*[\p{L}\p{Nd}),])? \p{Ll}/u.test(first.text.slice(label[0].length))) return "caption";
  if (isFormula(lines)) return "formula_candidate";
  const isLabel = (lines.length <= 3 && first.words.length <= 6) || first.look.size < 0.8 * body.size;
  if (isLabel && figures.some((figure) => holds(figure, first))) return "figure_candidate";
  return isListItem(first) ? "list_item" : "paragraph";
}

export function classify(lines: Line[], style: PageStyle): Block {
  joinLines(lines, style.vocabulary);
  return blockOf(kindOf(lines, style), lines);
}
