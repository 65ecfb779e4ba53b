import assert from "node:assert/strict";
import { test } from "node:test";
import { stream } from "../support/pdf.ts";
import { extract, lines, markdown, PROSE, pdfOf, put, rule } from "../write/records/support.ts";
import { cells, grid, ROWS, tablesOf, texts } from "./tables-support.ts";

const levels = (ys, x1 = 400) => ys.map((y) => rule(100, y, x1, y)).join("");
const body = (rows, top) => cells(rows, top).flat().join("");
const ruledThrice = (top) => body(ROWS, top) + levels([top, top - 20, top - 100]);
const boxed = (top) => body(ROWS, top) + grid([0, 1, 2, 3, 4, 5], 3, top);

const TWO_TABLES = {
  "a short paragraph":
    ruledThrice(600) +
    put(112, 484, "The river rises in the northern hills and runs through a wide plain in") +
    put(100, 472, "the south.") +
    ruledThrice(460),
  "a sentence": ruledThrice(600) + put(100, 478, "The next year was alike.") + ruledThrice(460),
  "a heading, where both are boxed": boxed(600) + put(100, 478, "Next year", "B") + boxed(470),
  "white space, where the second has no top rule": ruledThrice(600) + body(ROWS, 470) + levels([450, 370]),
  "white space, inside a page's border": `30 30 550 730 re S ${boxed(600)}${boxed(470)}`,
};

for (const [name, content] of Object.entries(TWO_TABLES)) {
  test(`two tables of one width are parted by ${name}`, async () => {
    assert.deepEqual((await tablesOf(content)).map(texts), [ROWS, ROWS]);
  });
}

test("a grid with only its head and its labels filled in is a table", async () => {
  const rows = [["", "Spring", "Autumn"], ...["sown", "cut", "dried", "sold", "kept"].map((label) => [label, "", ""])];
  assert.deepEqual((await tablesOf(body(rows, 600) + grid([0, 1, 2, 3, 4, 5, 6]))).map(texts), [rows]);
});

test("a head with no wide gaps is cut where its columns start", async () => {
  const rows = [
    ["Saccharometer", "Rainwater", "Glucose"],
    ["2", "24", "0"],
    ["3", "12", "12"],
    ["4", "4", "12"],
  ];
  const drawn = rows.flatMap((row, y) => row.map((text, x) => put([100, 171, 219][x], 600 - 14 * y, text)));
  assert.deepEqual((await tablesOf(drawn.join(""))).map(texts), [rows]);
});

test("a row of figures is a row, though its label is in lower case or it holds a tick", async () => {
  const rows = [
    ["Crop", "Acres", "Yield", "Price"],
    ["Red winter wheat", "12", "4 (n=12)", "2 (n=12)"],
    ["durum wheat", "85", "7 (n=10)", "3 (n=10)"],
    ["Rye", "7", "4 (n=11)", "1 (n=11)"],
  ];
  const drawn = rows.flatMap((row, y) => row.map((text, x) => put(104 + 100 * x, 586 - 12 * y - (y && 4), text)));
  assert.deepEqual((await tablesOf(drawn.join("") + levels([600, 581, 540], 500))).map(texts), [rows]);
  const ticks = [
    ["Crop", "Dry", "Wet", "Acres"],
    ["Oats", "4", "", "9"],
    ["", "4", "4", "8"],
    ["Rye", "4", "", "7"],
  ];
  const marks = ticks.flatMap((row, y) =>
    row.map((text, x) => text && put(104 + 100 * x, 586 - 12 * y - (y && 4), text, text === "4" ? "Z" : "F")),
  );
  const fonts = "/F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/Z<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>";
  const [table] = await tablesOf(`/X Do ${levels([600, 581, 540], 500)}`, {
    resources: "/XObject<</X 3 0 R>>",
    objects: [stream(marks.join(""), `/Subtype/Form/BBox[0 0 600 800]/Resources<</Font<<${fonts}>>>>`)],
  });
  assert.deepEqual(texts(table)[2], ["", "✔", "✔", "8"]);
});

test("labels that are centred on their groups of rows make columns, and span those rows", async () => {
  const groups = ["Oats", "Rye", "Flax", "Hops"].map((crop, at) => {
    const y = 568 - 30 * at;
    const figures = [0, 1].flatMap((row) => [0, 1, 2].map((x) => put(240 + 50 * x, y - 12 * row, `${row + 1}${x}`)));
    return put(104, y - 6, crop) + put(170, y - 6, "dry") + figures.join("");
  });
  const head = ["Crop", "Land", "A", "B", "C"].map((text, x) => put([104, 170, 240, 290, 340][x], 586, text));
  const [table] = await tablesOf([...head, ...groups, levels([600, 580, 550, 520, 490, 460])].join(""));
  assert.deepEqual(texts(table).slice(1, 3), [
    ["Oats 2x1", "dry 2x1", "10", "11", "12"],
    ["20", "21", "22"],
  ]);
});

test("a title that stands off the first column between two rules spans the table", async () => {
  const rows = [...ROWS.slice(0, 3), ["", "Later", ""], ...ROWS.slice(3)];
  const [table] = await tablesOf(body(rows, 600) + levels([600, 580, 540, 520, 480]));
  assert.deepEqual(texts(table)[3], ["Later 1x3"]);
});

test("a table goes on overleaf after a row that has a dash for a text", async () => {
  const pages = [
    [
      ["Crop", "Acres", "Land"],
      ["Oats", "9", "dry"],
      ["Rye", "4", "-"],
    ],
    [
      ["Flax", "7", "wet"],
      ["Hops", "2", "dry"],
      ["Peas", "1", "wet"],
    ],
  ];
  assert.match(
    await markdown(pdfOf(pages.map((rows) => body(rows, 600) + grid([0, 1, 2, 3])))),
    /\| Rye \| 4 \| - \|\n\| Flax/,
  );
});

test("a long foot in small print is furniture only if other pages repeat every row", async () => {
  const foot = ["Given in good faith", "and with no warranty", "by the Mill Company", "of the northern hills"];
  const feetOf = async (openings) => {
    const pages = openings.map((opening) => lines(72, 600, PROSE) + lines(72, 60, [opening, ...foot], "F", 6));
    return (await extract(pdfOf(pages))).blocks.filter((block) => block.kind === "footer").length;
  };
  assert.equal(await feetOf(["Notice", "Notice"]), 10);
  assert.equal(await feetOf(["Oats are left out", "Rye was weighed wet"]), 0);
});

const FIGURES = ROWS.slice(1);

test("two lines of a head are one title if they are set close, and two rows if they are not", async () => {
  const headOf = async (step) => {
    const head = [
      ["Crop", "Sown", "Cut"],
      ["", "Spring", "Autumn"],
    ];
    const drawn = head.flatMap((row, y) => row.map((text, x) => text && put(104 + 100 * x, 586 - step * y, text)));
    return texts((await tablesOf(drawn.join("") + body(FIGURES, 558) + levels([600, 560, 478])))[0])[0];
  };
  assert.deepEqual(await headOf(12), ["Crop", "Sown Spring", "Cut Autumn"]);
  assert.deepEqual(await headOf(20), ["Crop 2x1", "Sown", "Cut"]);
});

test("the second line of a title keeps to its column, beside an upright rule", async () => {
  const head = put(104, 580, "Crop") + put(204, 586, "Acres") + put(204, 574, "sown") + put(304, 580, "Yield");
  const [table] = await tablesOf(head + body(FIGURES, 568) + levels([600, 568, 488]) + rule(200, 600, 200, 488));
  assert.deepEqual(texts(table)[0], ["Crop", "Acres sown", "Yield"]);
});

test("an arrow that says which way is better belongs to its title", async () => {
  const head = put(104, 586, "Crop") + put(204, 586, "Acres") + put(234, 586, "\xAD", "S") + put(304, 586, "Yield");
  const fonts = "/F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/S<</Type/Font/Subtype/Type1/BaseFont/Symbol>>";
  const [table] = await tablesOf(`/X Do ${body(FIGURES, 580)}${levels([600, 580, 500])}`, {
    resources: "/XObject<</X 3 0 R>>",
    objects: [stream(head, `/Subtype/Form/BBox[0 0 600 800]/Resources<</Font<<${fonts}>>>>`)],
  });
  assert.deepEqual(texts(table)[0], ["Crop", "Acres ↑", "Yield"]);
});

test("a title over two columns is not cut where one of its words starts with a column", async () => {
  const rows = [["Crop", "Acres", "Yield"], ...FIGURES];
  const drawn = rows.flatMap((row, y) => row.map((text, x) => put([104, 204, 259.6][x], 572 - 14 * y, text)));
  const [table] = await tablesOf(
    put(204, 586, "Sown in the early spring") + drawn.join("") + levels([600, 568, 510], 320),
  );
  assert.equal(texts(table)[0][1], "Sown in the early spring 1x2");
});

test("a shaded band over a table is its first row", async () => {
  const band = `0.8 g 100 600 300 20 re f 0 g ${put(104, 606, "The harvest", "B")}`;
  const [table] = await tablesOf(band + body(ROWS, 600) + levels([580, 560, 540, 520, 500]));
  assert.match(texts(table)[0][0], /^The harvest/);
});

test("a title in italics over indented labels spans the table", async () => {
  const fonts = "/I<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Oblique>>";
  const rows = FIGURES.flatMap((row, y) => row.map((text, x) => put([114, 204, 304][x], 552 - 14 * y, text)));
  const content = `/X Do ${body([ROWS[0]], 600)}${rows.join("")}${levels([600, 580, 504])}`;
  const [table] = await tablesOf(content, {
    resources: "/XObject<</X 3 0 R>>",
    objects: [stream(put(104, 566, "Grain", "I"), `/Subtype/Form/BBox[0 0 600 800]/Resources<</Font<<${fonts}>>>>`)],
  });
  assert.deepEqual(texts(table)[1], ["Grain 1x3"]);
});
