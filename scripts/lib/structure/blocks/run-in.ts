// Headings that open a paragraph on its first line.

import type { FramedPage } from "../page/framed-page.ts";
import { joinLines } from "../page/joints.ts";
import { blockOf, lineOf, overlapX } from "../page/lines.ts";
import { LOWER_START, SECTION_NUMBER } from "../page/patterns.ts";
import type { Block, Line } from "../page/types.ts";
import type { Look, Word } from "../page/word.ts";
import { asHeading } from "./headings.ts";
import type { PageStyle } from "./kinds.ts";

const MOST_WORDS = 24;
/** Laws print "7. Title.—Text" with no space at the dash. */
const FUSED = /^.*?[.:][—–-]+(?=[^—–-])/;
const DASHED = /(?:[.:]-+|[—–])$/;

function isSetOff({ look, formula }: Word, body: Look): boolean {
  return !look.monospaced && !formula && ((look.bold && !body.bold) || (look.italic && !body.italic));
}

function linesOf(lines: readonly Line[], keep: (word: Word) => boolean): Line[] {
  return lines.flatMap((line) => {
    const words = line.words.filter(keep);
    const { inset, slack, leftward, spaced } = line;
    return words.length > 0 ? { ...lineOf(words), inset, slack, leftward, spaced } : [];
  });
}

/**
 * How many words open a block as its heading: those that are set off in bold or italics and have a section's number, or a wide
 * space in place of punctuation. Other such words are as often a term or a speaker, and stay in their paragraph.
 */
function titleLength(words: readonly Word[], { text, lines }: Block, body: Look): number {
  const number = SECTION_NUMBER.exec(text);
  const start = number ? 1 : 0;
  let end = start;
  while (end < words.length && isSetOff(words[end], body) && !DASHED.test(words[end - 1]?.text ?? "")) end++;
  // The dash may be in the roman of the text.
  if (end < words.length && DASHED.test(words[end].text)) end++;
  if (end === start || end > MOST_WORDS || words.length - end < 4) return 0;
  const [last, next] = [words[end - 1], words[end]];
  const isDashed = DASHED.test(last.text) || /^[—–]/.test(next.text);
  if (!isDashed && (LOWER_START.test(next.text) || LOWER_START.test(words[0].text))) return 0;
  const space = last.baseline === next.baseline ? -overlapX(last, next) / last.size : 0;
  const isPunctuated = /[.:]$/.test(last.text);
  const isSection = number !== null && (isDashed || (number[1]?.includes(".") === true && isPunctuated));
  const isSpaced = space > 0.85 && space < 1.5 && !isPunctuated && lines.length > 1 && /\p{L}{3}/u.test(last.text);
  return isSection || isSpaced ? end : 0;
}

export function splitRunIns(blocks: readonly Block[], { body, vocabulary }: PageStyle, framed: FramedPage): Block[] {
  return blocks.flatMap((block) => {
    const isText = (block.kind === "paragraph" || block.kind === "list_item") && !block.role;
    if (!isText || !block.lines[0].words.slice(0, 2).some((word) => isSetOff(word, body))) return block;
    const parted = (word: Word): Word[] => {
      const title = FUSED.exec(word.text)?.[0];
      return title ? framed.cut(word, title.length) : [word];
    };
    const lines = block.lines.map((line, at) => (at < 3 ? { ...line, words: line.words.flatMap(parted) } : line));
    const words = lines.slice(0, 3).flatMap((line) => line.words);
    const title = words.slice(0, titleLength(words, block, body));
    if (title.length === 0) return block;
    const [heading, rest] = [true, false].map((wanted) => {
      const own = linesOf(lines, (word) => title.includes(word) === wanted);
      joinLines(own, vocabulary);
      return blockOf("paragraph", own);
    });
    asHeading(heading, undefined, true);
    return [heading, rest];
  });
}
