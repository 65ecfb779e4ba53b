import type { LinePart, PrintedPage } from "./printed-page.ts";

/**
 * A page's lines, each cut wherever a word of another was drawn in between. Narrow cells side by side look like one
 * line, but a cell that wraps is drawn to its end before the next begins.
 */
export function cutAtCells(page: PrintedPage): LinePart[] {
  // By a word's first glyph: its line from 1, and then which unbroken stretch of drawing on one line it belongs to.
  // Words from OCR have no glyphs, and all share the first place.
  const stretches = new Int32Array(page.content.glyph.length + 1);
  const placeOf = (word: number): number => page.firstGlyph(word) + 1;
  page.rows.forEach(({ firstWord, endWord }, index) => {
    for (let word = firstWord; word < endWord; word++) stretches[placeOf(word)] = index + 1;
  });
  for (let place = 1, line = 0, stretch = 0; place < stretches.length; place++) {
    if (stretches[place] === 0) continue;
    if (stretches[place] !== line) stretch++;
    line = stretches[place];
    stretches[place] = stretch;
  }
  const lines: LinePart[] = [];
  for (const row of page.rows) {
    for (let start = row.firstWord, end = start + 1; end <= row.endWord; end++) {
      if (end < row.endWord && stretches[placeOf(end)] === stretches[placeOf(start)]) continue;
      lines.push(page.part(row, start, end));
      start = end;
    }
  }
  return lines;
}
