// A page's main text as Markdown, by the writer that PDFs have.
import type { Element } from "domhandler";
import { markdownOf } from "../../write/markdown/markdown.ts";
import type { Inline, Passage, PassageCell } from "../../write/markdown/types.ts";
import { isElement } from "../dom.ts";
import type { Block, Box } from "./blocks.ts";
import type { Article } from "./main-text.ts";

/** HTML's limit on `colspan`. */
const WIDEST_SPAN = 1000;

function nameOf(box: Box | undefined): string {
  return box?.element?.name ?? "";
}

/** From the box itself outwards. */
function boxesAround({ box }: Block): Box[] {
  const around: Box[] = [];
  for (let each: Box | undefined = box; each; each = each.parent) around.push(each);
  return around;
}

/** With white space as a browser shows it, links made absolute, and MediaWiki's `{\displaystyle ...}` taken off. */
function inlinesOf({ inlines }: Block, base: string): Inline[] {
  let afterSpace = true;
  const spaced = inlines.map(({ kind, text, link }): Inline => {
    const shown =
      kind === "formula" ? text.replace(/^\{\\(?:display|text)style\s*(.*)\}$/, "$1").trim() : text.replace(/ +/g, " ");
    const target = link === undefined ? null : URL.parse(link, base);
    const inline = {
      kind,
      text: afterSpace ? shown.trimStart() : shown,
      link: /^(https?|mailto):/.test(target?.href ?? "") ? target?.href : undefined,
    };
    if (inline.text) afterSpace = inline.text.endsWith(" ");
    return inline;
  });
  const last = spaced.findLast(({ text }) => text);
  if (last) last.text = last.text.trimEnd();
  return spaced;
}

function heading(level: number, inlines: Inline[]): Passage {
  return { kind: "heading", depth: 0, inlines, heading: { level } as Passage["heading"] };
}

function childrenOf(element: Element | undefined, names: RegExp): Element[] {
  return element?.children.filter(isElement).filter(({ name }) => names.test(name)) ?? [];
}

/** A table that lays a page out holds other blocks in its cells, or has one row or column. */
function tableOf(table: Box, blocks: Block[], base: string): Passage | undefined {
  const rows = [table.element, ...childrenOf(table.element, /^t(head|body|foot)$/)].flatMap((part) =>
    childrenOf(part, /^tr$/),
  );
  const grid = rows.map((row) => childrenOf(row, /^t[dh]$/));
  const isPlain = (block: Block): boolean => {
    const around = boxesAround(block);
    return around.slice(0, around.indexOf(table)).every((box) => /^(t[rdh]|p|div|span)$/.test(nameOf(box)));
  };
  if (grid.length < 2 || grid.every((row) => row.length < 2) || !blocks.every(isPlain)) return undefined;
  const byCell = Map.groupBy(blocks, (block) => boxesAround(block).find((box) => /^t[dh]$/.test(nameOf(box)))?.element);
  const span = (text: string | undefined, most: number): number =>
    Math.min(Math.max(Number.parseInt(text ?? "", 10) || 1, 1), most);
  const width = grid.reduce((most, row) => Math.max(most, row.length), 0);
  const hasSpans = grid.flat().some(({ attribs }) => span(attribs.rowspan, 2) * span(attribs.colspan, 2) > 1);
  const cells = grid.flatMap((elements, row) =>
    // A pipe table needs rows of one length.
    Array.from({ length: hasSpans ? elements.length : width }, (_, column): PassageCell => {
      const cell: Element | undefined = elements[column];
      const lines = (cell && byCell.get(cell)) ?? [];
      const inlines = lines.flatMap((block): Inline[] => [...inlinesOf(block, base), { kind: "plain", text: " " }]);
      const [rowspan, colspan] = [
        span(cell?.attribs.rowspan, grid.length - row),
        span(cell?.attribs.colspan, WIDEST_SPAN),
      ];
      return { row, column, rowspan, colspan, isHead: cell?.name === "th", inlines };
    }),
  );
  return { kind: "table", depth: 0, heading: undefined, inlines: [], cells };
}

/** `numbers` has the last number given in each list, and `begun` the items that have had their marker. */
function passageOf(block: Block, base: string, numbers: Map<Box | undefined, number>, begun: Set<Box>): Passage {
  const around = boxesAround(block);
  const inlines = inlinesOf(block, base);
  const level = around.map((box) => /^h(\d)$/.exec(nameOf(box))?.[1]).find(Boolean);
  if (level)
    return heading(
      Number(level),
      inlines.map(({ kind, text }) => ({ kind: kind === "bold" ? "plain" : kind, text })),
    );
  const items = around.filter((box) => nameOf(box) === "li");
  const passage = { depth: items.length, heading: undefined, inlines };
  if (around.some((box) => nameOf(box) === "pre"))
    return { ...passage, kind: "code", inlines: [{ kind: "plain", text: block.text }] };
  const [item] = items;
  if (item && !begun.has(item)) {
    begun.add(item);
    const list = item.parent;
    const number = (numbers.get(list) ?? (Number.parseInt(list?.element?.attribs.start ?? "", 10) || 1) - 1) + 1;
    numbers.set(list, number);
    return {
      ...passage,
      kind: "item",
      depth: items.length - 1,
      label: nameOf(list) === "ol" && number >= 0 ? `${number}.` : "-",
    };
  }
  const shown = inlines.filter(({ text }) => text.trim());
  if (shown.length === 1 && shown[0].kind === "formula") return { ...passage, kind: "display", inlines: shown };
  return { ...passage, kind: around.some((box) => nameOf(box) === "blockquote") ? "aside" : "paragraph" };
}

/** `base` is what the page's links resolve against. */
export function articleMarkdown({ title, blocks }: Article, base: string): string {
  const [numbers, begun] = [new Map<Box | undefined, number>(), new Set<Box>()];
  const body = blocks[0]?.text === title ? blocks.slice(1) : blocks;
  const passages = new Map<Block, Passage | undefined>();
  for (const [table, within] of Map.groupBy(body, (block) =>
    boxesAround(block).find((box) => /^(table|caption)$/.test(nameOf(box))),
  )) {
    // A table stands in the place of its first block.
    const passage = table && tableOf(table, within, base);
    if (passage) for (const block of within) passages.set(block, block === within[0] ? passage : undefined);
  }
  const written = body.flatMap((block) =>
    passages.has(block) ? (passages.get(block) ?? []) : passageOf(block, base, numbers, begun),
  );
  return markdownOf(title ? [heading(1, [{ kind: "plain", text: title }]), ...written] : written);
}
