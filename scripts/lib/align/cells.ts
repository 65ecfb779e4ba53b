import { union } from "../geometry/box.ts";
import type { Line, Word } from "../text/types.ts";

/** Where a word comes in the order of drawing; -1 for a word from OCR. */
export function firstGlyph(word: Word): number {
  return word.clusters[0]?.glyphs[0] ?? -1;
}

function part(line: Line, words: Word[]): Line {
  return { ...line, words, text: words.map((word) => word.text).join(" "), box: union(words.map((word) => word.box)) };
}

/**
 * Cuts each line wherever a word of another was drawn in between. Narrow cells side by side look like one line, but a
 * cell that wraps is drawn to its end before the next begins.
 */
export function cutAtCells(lines: readonly Line[], glyphCount: number): Line[] {
  // By a word's first glyph: its line from 1, and then which unbroken stretch of drawing on one line it belongs to.
  const stretches = new Int32Array(glyphCount);
  lines.forEach(({ words }, index) => {
    for (const word of words) if (firstGlyph(word) >= 0) stretches[firstGlyph(word)] = index + 1;
  });
  for (let glyph = 0, line = 0, stretch = 0; glyph < glyphCount; glyph++) {
    if (stretches[glyph] === 0) continue;
    if (stretches[glyph] !== line) stretch++;
    line = stretches[glyph];
    stretches[glyph] = stretch;
  }
  return lines.flatMap((line) => {
    const { words } = line;
    const parts: Line[] = [];
    let start = 0;
    for (let end = 1; end < words.length; end++) {
      if (stretches[firstGlyph(words[end])] === stretches[firstGlyph(words[start])]) continue;
      parts.push(part(line, words.slice(start, end)));
      start = end;
    }
    return start === 0 ? line : [...parts, part(line, words.slice(start))];
  });
}
