import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { numericHint } from "../../scripts/lib/structure/tables/numeric.ts";
import { textOf } from "../support/pdf.ts";
import { needs, scratch } from "../support/programs.ts";
import { testFont } from "../support/typeset.ts";
import { extract, lines, markdown, PROSE, pdfOf, put, rule, saved } from "../write/records/support.ts";
import { cells, grid, ROWS, tablesOf, texts } from "./tables-support.ts";

const BODY = cells(ROWS).flat().join("");
const BY_COLUMNS = [0, 1, 2].flatMap((x) => cells(ROWS).map((row) => row[x])).join("");
const DRAWINGS = {
  "ruled all over": BODY + grid([0, 1, 2, 3, 4, 5]),
  "with several rows in one band": BODY + grid([0, 1, 5]),
  "with three level rules": BODY + [600, 580, 500].map((y) => rule(100, y, 400, y)).join(""),
  "with shaded rows": `0.9 g 100 580 300 20 re f 100 540 300 20 re f 100 500 300 20 re f 0 g ${BODY}`,
  unruled: BODY,
  "drawn by columns": BY_COLUMNS,
};

for (const [name, content] of Object.entries(DRAWINGS)) {
  test(`a table ${name}, between paragraphs and on a turned page`, async () => {
    for (const page of ["", "/Rotate 90"]) {
      const { tables, blocks } = await extract(
        pdfOf(lines(100, 660, PROSE) + content + lines(100, 470, PROSE), { page }),
      );
      assert.deepEqual(tables.map(texts), [ROWS]);
      assert.deepEqual(
        blocks.map((block) => block.kind),
        ["paragraph", "table_candidate", "paragraph"],
      );
    }
  });
}

test("a row stays one line of the plain text, however it was drawn", async () => {
  assert.equal(await textOf(pdfOf(BY_COLUMNS)), `${ROWS.map((row) => row.join(" ")).join("\n")}\n\f`);
});

test("cells have roles and numbers", async () => {
  const [{ rows }] = await tablesOf(DRAWINGS["ruled all over"]);
  assert.deepEqual(
    [0, 1, 4].map((row) => rows[row].cells.slice(0, 2).map((cell) => cell.role)),
    [
      ["header", "header"],
      ["row_header", "data"],
      ["footer", "footer"],
    ],
  );
  assert.deepEqual(rows[1].cells[2].numeric, { is_numeric: true, value: -3.5, negative: true, format: "parentheses" });
});

test("numbers are read in any script and grouping, and nothing else is", () => {
  const numbers = {
    "1,234.5": 1234.5,
    "1.234,5": 1234.5,
    "12,34,567": 1234567,
    "0,125": 0.125,
    "−7 %": -7,
    "$(20)": -20,
    "१२३": 123,
    "٣٫٥": 3.5,
    ".5": 0.5,
  };
  for (const [text, value] of Object.entries(numbers)) assert.equal(numericHint(text).value, value, text);
  for (const text of ["", "-", ".", "2007-08", "1.2.3", "(4", "12 34", "n/a"])
    assert.equal(numericHint(text).is_numeric, false, text);
});

test("cells are merged where rules are left out, and Markdown keeps that", async () => {
  const rows = [
    ["Crop", "Harvest", ""],
    ["", "Early", "Late"],
    ["Oats", "1", "2"],
    ["Rye", "3", "4"],
  ];
  const bytes = pdfOf(
    cells(rows).flat().join("") +
      grid([0, 2, 3, 4], 1) +
      "200 520 200 80 re S " +
      [580, 560, 540].map((y) => rule(200, y, 400, y)).join("") +
      rule(300, 580, 300, 520),
  );
  assert.deepEqual((await extract(bytes)).tables.map(texts), [
    [["Crop 2x1", "Harvest 1x2"], ["Early", "Late"], ...rows.slice(2)],
  ]);
  assert.match(await markdown(bytes), /<tr><th rowspan="2">Crop<\/th><th colspan="2">Harvest<\/th><\/tr>/);
});

test("the lines of a wrapped cell are one cell", async () => {
  const content = cells([
    ["Term", "Meaning"],
    ["Weir", "A low dam"],
    ["", "across a river"],
    ["Ford", "A shallow place"],
  ])
    .flat()
    .join("");
  assert.deepEqual((await tablesOf(content + grid([0, 1, 3, 4], 2))).map(texts), [
    [
      ["Term", "Meaning"],
      ["Weir", "A low dam across a river"],
      ["Ford", "A shallow place"],
    ],
  ]);
});

test("a table goes on over a page, with its head or without, but not past a new caption", async () => {
  const part = (rows) => cells(rows).flat().join("") + grid([0, 1, 2, 3, 4].slice(0, rows.length + 1));
  const first = part(ROWS.slice(0, 4));
  const tables = await tablesOf([first, first, part(ROWS.slice(1, 4)), put(100, 620, "Table 2: Next year") + first]);
  assert.deepEqual(
    tables.map((table) => [
      table.logical_table_id,
      table.table_part_index,
      table.continued_from_table_id,
      table.continued_to_table_id,
      table.rows[0].cells[1].role,
    ]),
    [
      ["logical-table-0", 0, null, "table-1", "header"],
      ["logical-table-0", 1, "table-0", "table-2", "header"],
      ["logical-table-0", 2, "table-1", null, "data"],
      ["logical-table-3", 0, null, null, "header"],
    ],
  );
});

test("a chart, a boxed caption and a list are no tables", async () => {
  const axes =
    grid([0, 1, 2, 3, 4], 1).replaceAll("200 ", "400 ") +
    [40, 30, 20, 10].map((tick, at) => put(104, 586 - 20 * at, `${tick}`)).join("");
  const others = [
    axes +
      [30, 70, 50]
        .map(
          (height, at) =>
            `0.5 g ${150 + 80 * at} 520 40 ${height} re f 0 g ${put(160 + 80 * at, 523 + height, `${height}`)}`,
        )
        .join(""),
    `${DRAWINGS["ruled all over"]} 110 510 m 200 590 l 300 520 l 390 580 l S`,
    `95 540 400 70 re S ${rule(95, 590, 495, 590)}${put(100, 595, "Box 1: The river")}${lines(100, 575, PROSE)}`,
    ["1.", "2.", "3.", "4."]
      .map((marker, at) => put(100, 600 - 14 * at, marker) + put(130, 600 - 14 * at, "An item of a list"))
      .join(""),
  ];
  for (const content of others) assert.deepEqual(await tablesOf(content), []);
});

test("tables and headings that a browser sets in Hindi and Hebrew read rightly", needs("chromium"), async () => {
  const tables = [
    [
      "ltr",
      "Devanagari",
      "कृषि की स्थिति",
      [
        ["ज़िला", "क्षेत्र", "वर्षा"],
        ["दिल्ली", "१२", "३४"],
        ["किशनगंज", "५६", "७८"],
      ],
    ],
    [
      "rtl",
      "Hebrew",
      "ערים גדולות",
      [
        ["שם העיר", "שטח", "גשם"],
        ["תל אביב", "12", "34"],
        ["חיפה", "56", "78"],
      ],
    ],
  ];
  const html = tables.map(([dir, script, title, rows]) => {
    const face = `@font-face{font-family:${script};src:url(data:font/woff;base64,${Buffer.from(testFont(script)).toString("base64")})}`;
    const body = rows.map((row) => `<tr><td>${row.join("<td>")}`).join("");
    return `<style>${face}td{border:1px solid;padding:4px 20px}</style><div dir=${dir} style="font-family:${script}"><h1 style="font-weight:400">${title}</h1><table style="border-collapse:collapse">${body}</table></div>`;
  });
  const page = saved(`<meta charset=utf-8>${html.join("")}`, "tables.html");
  const flags = [
    "--headless",
    "--no-sandbox",
    "--no-pdf-header-footer",
    "--disable-background-networking",
    `--user-data-dir=${scratch()}`,
  ];
  execFileSync("chromium", [...flags, `--print-to-pdf=${page}.pdf`, page], { stdio: "ignore" });
  const found = await extract(readFileSync(`${page}.pdf`));
  assert.deepEqual(
    found.tables.map(texts),
    tables.map((table) => table[3]),
  );
  assert.deepEqual(
    found.blocks.filter((block) => block.kind === "heading").map((block) => block.text),
    tables.map((table) => table[2]),
  );
  assert.equal(found.tables[0].rows[1].cells[1].numeric.value, 12);
});

test("a statement is one table with its head and groups, though only its figures' rows are shaded", async () => {
  const rows = [
    ["", "This year", "Last year"],
    ["Sales:", "", ""],
    ["Barley", "960", "104"],
    ["Oats", "207", "195"],
    ["All sales", "1,167", "299"],
    ["Costs:", "", ""],
    ["Seed", "60", "(64)"],
    ["Labour", "61", "53"],
    ["Profit", "1,046", "310"],
  ];
  const drawn = rows.flatMap((row, y) => {
    const baseline = 600 - 13 * y - (y > 4 ? 13 : 0);
    return row.map(
      (text, x) => text && put(x ? 200 + 100 * x - 5.5 * text.length : text.endsWith(":") ? 100 : 112, baseline, text),
    );
  });
  const shades = [571, 545, 506, 480].map((y) => `0.9 g 110 ${y} 295 13 re f 0 g `);
  const tables = await tablesOf(lines(100, 680, PROSE) + shades.join("") + drawn.join(""));
  assert.deepEqual(tables.map(texts), [rows]);
});

test("rows within a label that spans them stay rows", async () => {
  const rows = [
    ["Kind", "Sign", "Meaning"],
    ["", "L", "Length of it"],
    ["River", "W", "Width of it"],
    ["", "D", "Depth of it"],
    ["Lake", "A", "Area of it"],
    ["Sea", "S", "Salt in it"],
  ];
  const [table] = await tablesOf(
    cells(rows).flat().join("") + [600, 580, 520, 500, 480].map((y) => rule(100, y, 400, y)).join(""),
  );
  assert.deepEqual(texts(table), [
    rows[0],
    ["River 3x1", "L", "Length of it"],
    rows[2].slice(1),
    rows[3].slice(1),
    ...rows.slice(4),
  ]);
});

test("columns are parted at a narrow gap that all rows share, and under a short title", async () => {
  const rows = ["Oats", "Rye", "Flax", "Hops"].map(
    (name, y) =>
      put(104, 560 - 14 * y, name) +
      put(200, 560 - 14 * y, "no") +
      put(216, 560 - 14 * y, "yes") +
      put(300, 560 - 14 * y, `${y}`),
  );
  const [table] = await tablesOf(rows.join("") + [572, 556, 510].map((y) => rule(100, y, 320, y)).join(""));
  assert.deepEqual(texts(table)[1], ["Rye", "no", "yes", "1"]);
});

test("upright rules that part groups of columns leave the columns within them, and a title spans its group", async () => {
  const rows = [
    ["Land", "Crop", "", "Yield", ""],
    ["", "", "A", "B", "C"],
    ["Dry", "Oats", "1", "2", "3"],
    ["", "Rye", "4", "5", "6"],
    ["", "Flax", "7", "8", "9"],
  ];
  const drawn = rows.flatMap((row, y) => row.map((text, x) => text && put(104 + 60 * x, 586 - 20 * y, text)));
  const [table] = await tablesOf(
    drawn.join("") + [600, 560, 500].map((y) => rule(100, y, 380, y)).join("") + rule(210, 600, 210, 500),
  );
  assert.deepEqual(texts(table).slice(0, 3), [["Land 2x1", "Crop 2x1", "Yield 1x3"], ["A", "B", "C"], rows[2]]);
});

test("a cell of several paragraphs is one cell where rules part the rows", async () => {
  const rows = [
    ["Date", "Draft", "Changes"],
    ["May", "First", "Reviewed."],
    ["", "", "Maps added."],
    ["June", "Second", "None."],
    ["July", "Third", "Few."],
  ];
  const [table] = await tablesOf(
    cells(rows).flat().join("") + [600, 580, 540, 520, 500].map((y) => rule(100, y, 400, y)).join(""),
  );
  assert.deepEqual(texts(table)[1], ["May", "First", "Reviewed. Maps added."]);
});
