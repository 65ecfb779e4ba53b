// Tables that are drawn cell by cell, as browsers, word processors and TeX draw them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lines, markdown, PROSE, pdfOf, put, rule } from "../write/records/support.ts";
import { cells, grid, ROWS, tablesOf, texts } from "./tables-support.ts";

/** A slash ends a line of a cell. `share` of a cell's spare height lies above it. */
function drawn(rows, share, xs = [104, 204, 324, 404]) {
  let top = 586;
  const content = rows.flatMap((row) => {
    const split = row.map((text) => text.split("/"));
    const [height, y] = [Math.max(...split.map((cell) => cell.length)), top];
    top -= 14 * height + 4;
    return split.flatMap((cell, x) =>
      cell.map((text, at) => text && put(xs[x], y - 14 * (at + share * (height - cell.length)), text)),
    );
  });
  return { content: content.join(""), bottom: top + 10 };
}

function ruledThrice(rows, share) {
  const { content, bottom } = drawn(rows, share);
  return content + [600, 581, bottom].map((y) => rule(100, y, 460, y)).join("");
}

const joined = (rows) => rows.map((row) => row.map((text) => text.replaceAll("/", " ")));

const MILLS = [
  ["Mill", "Owner", "Sacks", "Hands"],
  ["Northern/Riverside/Cooperative/Granary", "Harbour Board/Trustees", "1,200", "34"],
  ["Old Mill", "Parish of the/Upper Valley/Commons", "880", "12"],
  ["Quay Mill", "Town", "730", "6"],
];

for (const [place, share] of Object.entries({ top: 0, middle: 0.5 })) {
  test(`cells of several lines in capitals stay whole at the ${place} of their unruled row`, async () => {
    assert.deepEqual((await tablesOf(ruledThrice(MILLS, share))).map(texts), [joined(MILLS)]);
  });
}

test("a group's title is no part of the label of two lines under it", async () => {
  const rows = [MILLS[0], ["Inland:", "", "", ""], ["Mill of the/upper valley", "Town", "7", "4"], ...MILLS.slice(2)];
  const [table] = await tablesOf(ruledThrice(rows, 0));
  assert.deepEqual(texts(table).slice(1, 3), joined(rows).slice(1, 3));
});

test("a table of wrapping text with no rule is found by the order of its drawing", async () => {
  const rows = [
    ["Name", "Meaning", "Mean", "Most"],
    [
      "age",
      "Age of the miller in/years at the time of/the first visit that/was made to the/mill by a clerk/of the board",
      "41.2",
      "70.0",
    ],
    [
      "yield",
      "Sacks of flour that/were ground in a/month of ordinary/weather and were/sold at the gate/or in the town",
      "2,310",
      "8,400",
    ],
    ["wet", "Equals one if the/mill has a wheel", "0.61", "1.00"],
    ["hands", "Workers", "9.4", "31.0"],
  ];
  assert.deepEqual((await tablesOf(drawn(rows, 0).content)).map(texts), [joined(rows)]);
});

test("a title that is centred under a rule spans a table of two columns", async () => {
  const rows = [
    ["Setting of the mill and its stones", "Value"],
    [],
    ["Width of the upper stone in inches", "48"],
    ["Turns in a minute", "120"],
    ["Sacks in an hour", "3"],
  ];
  const body = rows.flatMap((row, y) => row.map((text, x) => put([104, 320][x], 586 - 16 * y, text)));
  const levels = [600, 581, 516].map((y) => rule(100, y, 350, y));
  const [table] = await tablesOf([...body, put(209, 570, "Stones"), ...levels].join(""));
  assert.deepEqual(texts(table)[1], ["Stones 1x2"]);
});

test("check boxes in a cell part no columns, and one that is filled with black is checked", async () => {
  const rows = ROWS.map((row, y) => (y === 2 ? ["Oats", "85", ""] : row));
  const boxes = `304 544 10 10 re S ${put(317, 546, "dry")}348 544 10 10 re f 348 544 10 10 re S ${put(361, 546, "wet")}`;
  const text = await markdown(
    pdfOf(lines(72, 700, PROSE) + cells(rows).flat().join("") + boxes + grid([0, 1, 2, 3, 4, 5])),
  );
  assert.match(text, /^\| Oats \| 85 \| \[ \] dry \[x\] wet \|$/m);
});
