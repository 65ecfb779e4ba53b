// What each paragraph is, apart from headings.
import type { Box } from "../../base/geometry/box.ts";
import { joinLines, type Vocabulary } from "../page/hyphens.ts";
import { blockOf, holds, overlapX } from "../page/lines.ts";
import { CAPTION, LEADER } from "../page/patterns.ts";
import type { Block, BlockKind, Line } from "../page/types.ts";
import type { Look } from "../page/word.ts";
import { isAll, isListItem } from "./paragraphs.ts";

export interface PageStyle {
  box: Box;
  /** That of the running text. */
  body: Look;
  figures: Box[];
  known: Vocabulary;
}

const RELATION = /[=≠≤≥≈≡∑∏∫√∈→]/;
const FOOTNOTE_MARK = /^(?:\p{Nd}{1,3}(?![\p{Nd},%]|\.\p{Nd})|[*†‡§¹²³⁰-⁹])/u;

/** A relation between symbols, with few words. */
function isFormula(lines: Line[]): boolean {
  if (lines.length > 4 || !lines.some((line) => RELATION.test(line.text))) return false;
  const text = lines.map((line) => line.text).join("");
  return (text.match(/[\p{L}\p{M}]{4,}/gu)?.join("").length ?? 0) < 0.3 * text.length;
}

function kindOf(lines: Line[], { figures }: PageStyle): BlockKind {
  const [first] = lines;
  const label = CAPTION.exec(first.text);
  // "Table 2 shows" starts a sentence.
  if (label && !/^(?:\S*[\p{L}\p{Nd}),])? \p{Ll}/u.test(first.text.slice(label[0].length))) return "caption";
  if (isFormula(lines)) return "formula_candidate";
  if (isListItem(first)) return "list_item";
  const isLabel = lines.length <= 3 && first.words.length <= 6;
  return isLabel && figures.some((figure) => holds(figure, first)) ? "figure_candidate" : "paragraph";
}

export function classify(lines: Line[], style: PageStyle): Block {
  const code = !style.body.monospaced && lines.every((line) => isAll(line, "monospaced") && !LEADER.test(line.text));
  if (code) for (const line of lines.slice(0, -1)) line.joint = "\n";
  else joinLines(lines, style.known);
  const block = blockOf(code ? "paragraph" : kindOf(lines, style), lines);
  if (code) block.role = "code";
  return block;
}

/** Small print that starts with a mark, low on the page, with none of the running text below it. */
export function markFootnotes(blocks: readonly Block[], { box, body }: PageStyle): void {
  const isSmall = (block: Block): boolean => block.lines[0].look.size < 0.94 * body.size;
  const low = blocks.filter((block) => block.y1 > (box.y0 + box.y1) / 2);
  const running = low.filter((block) => !isSmall(block) && block.lines[0].words.length > 3);
  for (const [at, block] of low.entries()) {
    if (!isSmall(block) || !["paragraph", "list_item"].includes(block.kind) || block.role) continue;
    if (running.some((other) => other.y0 > block.y0 && overlapX(block, other) > 0)) continue;
    const above = low[at - 1];
    const goesOn =
      above?.role === "footnote" &&
      above.lines[0].look.size === block.lines[0].look.size &&
      block.y0 - above.y1 < body.size;
    if (goesOn || (FOOTNOTE_MARK.test(block.text) && /\p{L}{2}/u.test(block.text)))
      Object.assign(block, { kind: "paragraph", role: "footnote" });
  }
}
