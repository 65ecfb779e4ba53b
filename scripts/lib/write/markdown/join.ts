// The passages of a document's pages as one run, with what goes on over the end of a page joined up.

import { levelsOf } from "../../structure/blocks/levels.ts";
import { type Seam, seamOf } from "../../structure/blocks/seams.ts";
import type { Joint } from "../../structure/page/joints.ts";
import type { Vocabulary } from "../../structure/page/vocabulary.ts";
import { labelFootnotes } from "./footnotes.ts";
import type { PagePassages } from "./passages.ts";
import type { Inline, Passage, PassageCell } from "./types.ts";

/** The page's number goes after the first word, if that is the end of a broken one. */
function runOn(from: Passage, to: Passage, page: Inline, { joint, mended }: Joint): void {
  // What looked like an item's marker is a word of the sentence.
  if (to.kind === "item" && to.label !== "-") to.inlines.unshift({ kind: "plain", text: `${to.label} ` });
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

/** The rows of `to` go under those of `from`, less the `repeated` rows of the head. */
function appendRows(from: PassageCell[], to: readonly PassageCell[], repeated: number): void {
  const count = from.reduce((most, cell) => Math.max(most, cell.row + cell.rowspan), 0);
  for (const cell of to) {
    const first = Math.max(cell.row, repeated);
    const rowspan = cell.row + cell.rowspan - first;
    if (rowspan > 0) from.push({ ...cell, row: count + first - repeated, rowspan, isHead: false });
  }
}

/** `vocabulary` is the document's. */
export function joinPages(pages: readonly PagePassages[], vocabulary: Vocabulary | undefined): Passage[] {
  labelFootnotes(pages.map((page) => page.passages));
  const headings = pages.flatMap(({ passages }) => passages.flatMap((passage) => passage.heading ?? []));
  for (const [at, level] of levelsOf(headings).entries()) headings[at].level = level;
  const joined: Passage[] = [];
  /** From a later part to the passage that it has been added to. */
  const wholes = new Map<Passage, Passage>();
  for (const [at, { page, passages, ends }] of pages.entries()) {
    const before = pages[at - 1];
    const { paragraph, table }: Seam = before?.page === page - 1 ? seamOf(before.ends, ends, vocabulary) : {};
    const partsOf = (seam?: { from: number; to: number }): Passage[] => {
      const from = seam && before.passages.find(({ block }) => block === seam.from);
      const to = seam && passages.find(({ block }) => block === seam.to);
      if (!from || !to || (!to.cells && (from.inlines.length === 0 || to.inlines.length === 0))) return [];
      wholes.set(to, wholes.get(from) ?? from);
      return [wholes.get(from) ?? from, to];
    };
    const start: Inline = { kind: "page", text: String(page + 1) };
    const [[upper, lower], [first, rest]] = [partsOf(table), partsOf(paragraph)];
    if (table && upper?.cells && lower.cells) appendRows(upper.cells, lower.cells, table.repeatedRows);
    if (paragraph && first) runOn(first, rest, start, paragraph);
    else joined.push({ kind: "paragraph", inlines: [start], depth: 0, heading: undefined });
    for (const passage of passages) if (!wholes.has(passage)) joined.push(passage);
  }
  return joined;
}
