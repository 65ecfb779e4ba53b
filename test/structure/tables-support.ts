import { extract, pdfOf, put, rule } from "../write/records/support.ts";

export const ROWS = [
  ["Crop", "Acres", "Yield"],
  ["Barley", "1,200", "(3.5)"],
  ["Oats", "85", "12%"],
  ["Rye", "7", "4"],
  ["Total", "1,292", "9"],
];

export function cells(rows, top = 600) {
  return rows.map((row, y) => row.map((text, x) => text && put(104 + 100 * x, top - 14 - 20 * y, text)));
}

export function grid(levels, columns = 3, top = 600) {
  const level = levels.map((row) => rule(100, top - 20 * row, 100 + 100 * columns, top - 20 * row));
  const upright = Array.from({ length: columns + 1 }, (_, x) =>
    rule(100 + 100 * x, top, 100 + 100 * x, top - 20 * levels.at(-1)),
  );
  return [...level, ...upright].join("");
}

export function texts(table) {
  return table.rows.map((row) =>
    row.cells.map(({ text, rowspan, colspan }) => (rowspan * colspan > 1 ? `${text} ${rowspan}x${colspan}` : text)),
  );
}

export async function tablesOf(contents, options) {
  return (await extract(pdfOf(contents, options))).tables;
}
