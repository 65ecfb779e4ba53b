// The large initial of a chapter, which stands beside several lines and belongs to the first.
import { lineOf, textOf } from "../page/lines.ts";
import type { Block, Line } from "../page/types.ts";
import type { Vocabulary } from "../page/vocabulary.ts";

const INITIAL = /^[‘“"'«]?\p{Lu}$/u;

/** The lines without their initials, and each initial by the line that it opens. */
export function takeInitials(lines: readonly Line[], bodySize: number): { rest: Line[]; initials: Map<Line, Line> } {
  let rest = lines.slice();
  const initials = new Map<Line, Line>();
  for (const line of lines) {
    const word = line.words[0];
    if (word.look.size <= 1.8 * bodySize || line.turned || !INITIAL.test(word.text)) continue;
    const others = line.words.slice(1);
    const without = rest.flatMap((each) => (each !== line ? each : others.length > 0 ? lineOf(others) : []));
    const { size } = word.look;
    const beside = without.filter(
      ({ x0, baseline, look }) =>
        look.size < 0.6 * size &&
        x0 > word.x1 - 0.3 * size &&
        x0 < word.x1 + 2 * look.size &&
        baseline > word.baseline - 0.85 * size &&
        baseline < word.baseline + 0.6 * look.size,
    );
    const opened = beside.toSorted((a, b) => a.baseline - b.baseline)[0];
    if (!opened || opened.words.length < 3) continue;
    initials.set(opened, { ...opened, words: [word], text: word.text });
    // The lines beside it are not indented.
    for (const each of beside) each.x0 = word.x0;
    rest = without;
  }
  return { rest, initials };
}

export function restoreInitials(
  blocks: readonly Block[],
  initials: ReadonlyMap<Line, Line>,
  { words }: Vocabulary,
): void {
  for (const block of initials.size > 0 ? blocks : []) {
    block.lines = block.lines.flatMap((line) => {
      const initial = initials.get(line);
      if (!initial) return line;
      const next = line.words[0].text.toLowerCase().replace(/\P{L}+$/u, "");
      const isOwnWord =
        /[AIO]$/.test(initial.text) && words.has(next) && !words.has(initial.text.slice(-1).toLowerCase() + next);
      return [{ ...initial, joint: isOwnWord ? " " : "" }, line];
    });
    if (block.role !== "code") block.text = textOf(block.lines);
  }
}
