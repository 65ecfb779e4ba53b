// Finds a phrase in the blocks of a page, in any script.

import { type Box, union } from "../base/geometry/box.ts";
import { memoizeShort } from "../base/memo.ts";
import type { FramedPage } from "../structure/page/framed-page.ts";
import { textOf } from "../structure/page/lines.ts";
import type { Block } from "../structure/page/types.ts";
import { printedWords, type Word } from "../structure/page/word.ts";
import { DASHES, DOUBLE_QUOTES, SINGLE_QUOTES } from "../unicode/characters.ts";

const CONTEXT = 40;
const LETTER = /\P{M}\p{M}*|\p{M}+/gu;
const SUBSTITUTES: [RegExp, string][] = [
  // Joiners, soft hyphens and Arabic's stretching stroke change only how a word is drawn.
  [/[\p{Cf}\u0640]/gu, ""],
  [new RegExp(`[${SINGLE_QUOTES}]`, "g"), "'"],
  [new RegExp(`[${DOUBLE_QUOTES}]`, "g"), '"'],
  [new RegExp(`[${DASHES}]`, "gu"), "-"],
  [/ς/g, "σ"],
  [/\s/g, " "],
];

const foldLetter = memoizeShort((letter) =>
  SUBSTITUTES.reduce((text, [from, to]) => text.replace(from, to), letter.normalize("NFKD").toLowerCase()),
);

/** A text as it is compared, and for each of its units where it came from. */
function fold(text: string): { folded: string; starts: number[]; ends: number[] } {
  const found = { folded: "", starts: [] as number[], ends: [] as number[] };
  let spaced = true;
  for (const { 0: letter, index } of text.matchAll(LETTER)) {
    const own = foldLetter(letter);
    if (own === "" || (own === " " && spaced)) continue;
    spaced = own === " ";
    found.folded += own;
    for (let unit = 0; unit < own.length; unit++) {
      found.starts.push(index);
      found.ends.push(index + letter.length);
    }
  }
  return found;
}

/** Undefined for a query with nothing to look for. A hyphen between letters may be there or not, in the query and on the page. */
export function patternOf(query: string): RegExp | undefined {
  const characters = [
    ...fold(query)
      .folded.trim()
      .replace(/(?<=[\p{L}\p{M}])-(?=\p{L})/gu, ""),
  ];
  const parts = characters.map(
    (character, at) =>
      `${at > 0 && /\p{L}/u.test(character) ? "-?" : ""}\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
  // An accent that follows makes the last letter another.
  return parts.length > 0 ? new RegExp(`${parts.join("")}(?![\\u0300-\\u036F])`, "gu") : undefined;
}

export interface Hit {
  source: "native" | "fresh_ocr";
  /** In UTF-8 bytes, in the page's blocks with a line feed between them. */
  offset: number;
  /** In display space. */
  box: Box;
  text: string;
  context: string;
}

export function searchPage(pattern: RegExp, framed: FramedPage, blocks: readonly Block[]): Hit[] {
  const words: { word: Word; start: number }[] = [];
  let text = "";
  for (const block of blocks) {
    for (const line of block.lines) {
      let start = text.length;
      for (const word of printedWords(line.words)) {
        words.push({ word, start });
        start += word.text.length + 1;
      }
      text += textOf([line]);
    }
    text += /\p{Ll}-$/u.test(block.text.slice(-3)) ? "" : "\n";
  }
  const { folded, starts, ends } = fold(text);
  let first = 0;
  let counted = 0;
  let offset = 0;
  return Array.from(folded.matchAll(pattern), ({ 0: match, index }) => {
    const [start, end] = [starts[index], ends[index + match.length - 1]];
    while (words[first + 1]?.start <= start) first++;
    let last = first;
    while (words[last + 1]?.start < end) last++;
    offset += Buffer.byteLength(text.slice(counted, start));
    counted = start;
    const context = text.slice(Math.max(0, start - CONTEXT), end + CONTEXT);
    return {
      source: words[first].word.glyph < 0 ? "fresh_ocr" : "native",
      offset,
      box: union(words.slice(first, last + 1).map(({ word }) => framed.shownBox(word))),
      text: text.slice(start, end),
      context: context
        .replace(/^[\p{M}\p{Cs}]+|\p{Cs}$/gu, "")
        .replace(/[\s\p{Cc}]+/gu, " ")
        .trim(),
    };
  });
}
