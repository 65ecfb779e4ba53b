// A random table: of numbers or of prose, with or without groups of rows, ruled in any of the usual ways.
import type { Labels } from "./labels.ts";
import { between, maybe, phrase, pick, sentences, several, whole, word } from "./text.ts";

export interface TableCell {
  /** A line feed starts a paragraph. */
  text: string;
  colour: string;
  colspan: number;
  rowspan: number;
  covered: boolean;
  bold: boolean;
  align: "left" | "center" | "right";
}

export interface TableElement {
  type: "table";
  rows: { cells: TableCell[]; ruleAbove: boolean; shaded: boolean }[];
  /** Shares of the text's width. Cells wrap within them. */
  widths: number[];
  framed: boolean;
  upright: boolean;
  middle: boolean;
  scale: number;
  padding: number;
}

const VALUES = [
  () => between(0, 99).toFixed(1),
  () => between(0, 1).toFixed(2),
  () => whole(1, 90000).toLocaleString("en"),
  () => `${whole(1, 99)}%`,
  () => `${between(1, 9).toFixed(1)} (${between(0, 1).toFixed(1)})`,
];
const WORDINGS = [
  () => phrase(1, 2),
  () => pick(["Yes", "No", "High", "Low", "n/a"]),
  word,
  () => phrase(2, 7),
  () => phrase(1, 6).toLowerCase(),
  () => phrase(2, 6, true),
  () => `${word()[0].toUpperCase()}${whole(1, 99)}`,
];

/** `room` is the width of the text in ems. */
export function randomTable(labels: Labels, room: number): TableElement {
  const table = labels.all.length;
  const numeric = maybe(0.55);
  const count = whole(2, Math.max(2, Math.min(numeric ? 8 : 5, Math.floor(room / (numeric ? 6.5 : 9)))));
  const rules = pick([
    "grid",
    "grid",
    "rows",
    "three",
    "three",
    "three",
    "groups",
    "groups",
    "columns",
    "shaded",
    "none",
  ]);
  const tight = maybe(0.3);
  const longLabels = maybe(0.4);
  const isRuled = rules === "grid" || rules === "rows";
  const columns = several(count, (at) => {
    if (at === 0)
      return { make: () => phrase(1, longLabels ? 8 : 2), ems: longLabels ? 13 : 10, align: "left" as const };
    if (numeric && maybe(0.9)) return { make: pick(VALUES), ems: 5.5, align: pick(["right", "center"]) };
    if (isRuled && maybe(0.3)) {
      const [bullet, gap] = [pick(["• ", "• ", ""]), pick(["\n", "\n", "\n\u00A0\n"])];
      return {
        make: () => several(whole(1, 4), () => bullet + phrase(1, 9)).join(gap),
        ems: 16,
        align: "left" as const,
      };
    }
    if (maybe(0.4))
      return { make: () => (maybe(0.6) ? phrase(4, 16) : sentences(1, 2)), ems: 20, align: "left" as const };
    return { make: pick(WORDINGS), ems: 10, align: pick(["left", "left", "center"]) };
  });
  const total = Math.max(tight ? 0 : room, columns.reduce((sum, { ems }) => sum + ems, 0) / 0.97);
  const rows: TableElement["rows"] = [];
  const addRow = (cells: Partial<TableCell>[], ruleAbove: boolean): void => {
    const colour = labels.add({ kind: "cell", table, row: rows.length });
    const plain = { text: "", colour, colspan: 1, rowspan: 1, covered: false, bold: false };
    rows.push({
      cells: cells.map((cell, at) => ({ ...plain, align: columns[at].align, ...cell })),
      ruleAbove: rows.length > 0 && (isRuled || (ruleAbove && rules !== "none")),
      shaded: rules === "shaded" && rows.length % 2 === 0,
    });
  };
  const bold = maybe(0.6);
  if (count > 3 && maybe(0.3)) addRow([{}, { text: phrase(1, 3), colspan: count - 1, bold, align: "center" }], false);
  addRow(
    columns.map(({ ems }) => ({ text: ems < 6 ? phrase(1, 1).slice(0, 7) : phrase(1, 3), bold })),
    false,
  );

  const grouping = rules === "groups" ? pick(["rule", "title", "span"]) : pick(["", "", "", "title", "span"]);
  const blanks = maybe(0.25) ? 0.25 : 0;
  const groups = grouping ? whole(2, 4) : 1;
  for (let group = 0; group < groups; group++) {
    const length = grouping ? whole(1, 4) : whole(2, numeric ? 12 : 6);
    const opens = group === 0 || rules === "groups";
    if (grouping === "title")
      addRow([{ text: phrase(1, 3) + pick(["", ":"]), colspan: count, bold: maybe(0.6) }], opens);
    for (let row = 0; row < length; row++) {
      const cells: Partial<TableCell>[] = columns.map(({ make }, at) => ({
        text: at > 0 && maybe(blanks) ? "" : make(),
      }));
      if (grouping === "span" && count > 2 && length > 1)
        cells[0] =
          row > 0
            ? { covered: true }
            : { text: phrase(1, 2), rowspan: length, colour: labels.add({ kind: "cell", table }) };
      addRow(cells, opens && row === 0 && grouping !== "title");
    }
  }
  return {
    type: "table",
    rows,
    widths: columns.map(({ ems }) => ems / total),
    framed: rules !== "none" && rules !== "shaded",
    upright: rules === "grid" || rules === "columns",
    middle: maybe(0.35),
    scale: pick([0.75, 0.8, 0.9, 1]),
    padding: pick([0, 0.1, 0.15, 0.25, 0.4]),
  };
}

/** Texts that only stand side by side: columns of prose, or authors with their addresses. */
export function randomPanels(labels: Labels, room: number): TableElement {
  const count = room > 36 ? whole(2, 3) : 2;
  const makers = maybe(0.6)
    ? [() => sentences(1, 3)]
    : [() => phrase(2, 2, true), () => phrase(2, 4, true), () => `${word()}@${word()}.org`];
  const align = makers.length > 1 ? "center" : "left";
  const rows = makers.map((make) => ({
    cells: several(
      count,
      (): TableCell => ({
        text: make(),
        colour: labels.add({ kind: "other" }),
        colspan: 1,
        rowspan: 1,
        covered: false,
        bold: false,
        align,
      }),
    ),
    ruleAbove: false,
    shaded: false,
  }));
  return {
    type: "table",
    rows,
    widths: several(count, () => 0.96 / count),
    framed: maybe(0.5),
    upright: false,
    middle: false,
    scale: 0.95,
    padding: 0,
  };
}
