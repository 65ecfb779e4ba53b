// The passages of a document's pages as one run, with what goes on over the end of a page joined up.

import { levelsOf } from "../../structure/blocks/levels.ts";
import { type PagePassages, plainOf } from "./passages.ts";
import type { Inline, Passage } from "./types.ts";

const inlineLists = ({ inlines, cells = [] }: Passage): Inline[][] => [inlines, ...cells.map((cell) => cell.inlines)];

/** Marks start again on each page or chapter, but a label must be one footnote's alone. It is the mark where it can be. */
function labelFootnotes(pages: readonly PagePassages[]): void {
  const counts = new Map<string, number>();
  for (const { passages } of pages) {
    const labels = new Map<string, string>();
    for (const note of passages) {
      if (note.kind !== "footnote" || !note.label) continue;
      const name = /^\w+$/.test(note.label) ? note.label : "note";
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      labels.set(note.label, count > 1 ? `${name}_${count}` : name);
      note.label = labels.get(note.label);
    }
    for (const inline of labels.size > 0 ? passages.flatMap(inlineLists).flat() : [])
      if (inline.kind === "note") inline.text = labels.get(inline.text) ?? inline.text;
  }
}

/** The page's number goes after the first word, if that is the end of a broken one. */
function runOn(from: Passage, to: Passage, page: Inline, joint: string, mended: boolean): void {
  const [last, first] = [from.inlines[from.inlines.length - 1], to.inlines[0]];
  if (mended) last.text = last.text.replace(/[-‐\u00AD]$/, "");
  const ending = joint === "" && first.kind !== "formula" ? (/^\S{1,30}(?= |$)/.exec(first.text)?.[0] ?? "") : "";
  const space: Inline = { kind: "plain", text: joint };
  from.inlines.push(
    { ...first, text: ending },
    space,
    page,
    { ...first, text: first.text.slice(ending.length) },
    ...to.inlines.slice(1),
  );
}

export function joinPages(pages: readonly PagePassages[]): Passage[] {
  labelFootnotes(pages);
  const headings = pages.flatMap(({ passages }) => passages.flatMap((passage) => passage.heading ?? []));
  for (const [at, level] of levelsOf(headings).entries()) headings[at].level = level;
  const joined: Passage[] = [];
  for (const { page, passages } of pages) {
    const start: Inline = { kind: "page", text: String(page + 1) };
    const [from, to] = [joined.findLast((passage) => passage.kind !== "footnote"), passages[0]];
    const runsOn =
      from?.kind === "paragraph" &&
      to?.kind === "paragraph" &&
      /^\p{Ll}/u.test(plainOf(to.inlines)) &&
      /[\p{L},-]$/u.test(plainOf(from.inlines));
    const mended = runsOn && plainOf(from.inlines).endsWith("-");
    if (runsOn) runOn(from, to, start, mended ? "" : " ", mended);
    else joined.push({ kind: "paragraph", inlines: [start], depth: 0, heading: undefined });
    joined.push(...passages.slice(runsOn ? 1 : 0));
  }
  return joined;
}
