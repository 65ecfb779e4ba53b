// Formulas that TeX has set, read back. KaTeX tells whether two are the same.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import katex from "katex";
import { extractText } from "../../scripts/lib/run/library/index.ts";
import { latexOf } from "../../scripts/lib/structure/formulas/latex.ts";
import { classOf, plainSymbol } from "../../scripts/lib/structure/formulas/symbols.ts";
import { scratch } from "../support/programs.ts";
import { extract, lines, markdown, OFFLINE, PROSE, pdfOf } from "../write/records/support.ts";

const tex = String.raw;

function typeset(body, preamble = "") {
  const folder = scratch();
  const head = tex`\documentclass{article}\usepackage{amsmath,amssymb}\pagestyle{empty}`;
  writeFileSync(join(folder, "a.tex"), tex`${head}${preamble}\begin{document}${body}\end{document}`);
  execFileSync("pdflatex", ["-interaction=batchmode", "a.tex"], { cwd: folder, stdio: "ignore" });
  return readFileSync(join(folder, "a.pdf"));
}

const parsed = (latex) => katex.renderToString(latex, { displayMode: true, output: "mathml", strict: "ignore" });
const bare = (latex) => latex.replace(/\s|\\,/g, "");

const INLINE = [
  tex`a_n \leq b_n^2`,
  tex`\sum_{k=1}^n k`,
  tex`\hat{\theta} \in \mathbb{R}^d`,
  tex`\frac{1}{2}mv^2`,
  tex`x \neq y`,
  tex`\mathcal{L}(\mathbf{w})`,
  tex`\overline{z} \notin S`,
  tex`f'(x) \mapsto \vec{v}`,
  tex`\|u\|_2 \cong \tilde{g}`,
  tex`P \Longrightarrow Q`,
  tex`\mathfrak{g} \oplus e^{-x_i^2}`,
  tex`\log x_1,\dots,\log x_n`,
];
const DISPLAYED = [
  tex`x = \frac{-b \pm \sqrt{b^2-4ac}}{2a}`,
  tex`\int_0^{\infty} e^{-x^2}\,dx = \frac{\sqrt{\pi}}{2}`,
  tex`A = \begin{bmatrix} 1 & 0 & 0 \\ 0 & \cos t & -\sin t \\ 0 & \sin t & \cos t \end{bmatrix}`,
  tex`f(x) = \begin{cases} 1 & x > 0 \\ 0 & \mathrm{otherwise} \end{cases}`,
  tex`\lim_{n \to \infty} \left(1+\frac{1}{n}\right)^n = e`,
  tex`s = \sqrt{\frac{\frac{1}{n}+\frac{1}{m}}{\frac{1}{\frac{a}{b}}} \sum_{i=1}^n x_i}`,
  tex`\sqrt[3]{x+1} + \binom{n}{k}`,
  tex`\begin{aligned} (a+b)^2 &= (a+b)(a+b) \\ &= a^2+2ab+b^2 \end{aligned}`,
  tex`\prod_{i=1}^N \sum_{j \in J} p_{ij}^{\alpha_i}`,
  tex`y = \frac{1}{1+\frac{1}{x}} + \left|\frac{a}{b}\right|`,
  tex`\underbrace{x+\cdots+x}_{n} \overset{d}{=} \max_t \dot{q}(t)`,
];

for (const [fonts, preamble] of [
  ["Computer Modern", ""],
  ["Times", tex`\usepackage{mathptmx}`],
  ["Palatino", tex`\usepackage{mathpazo}`],
]) {
  test(`formulas in ${fonts} are read as they were typed`, async () => {
    const inline = INLINE.map((latex) => `Here $${latex}$ holds for all of them, as a rule.\n\n`);
    const displayed = DISPLAYED.map((latex) => tex`${PROSE.join(" ")} \[${latex}\]`);
    const { formulas } = await extract(typeset([...inline, ...displayed].join(" "), preamble));
    assert.deepEqual(
      formulas.map(({ latex, display }) => [bare(latex), display]),
      [...INLINE.map((latex) => [bare(latex), false]), ...DISPLAYED.map((latex) => [bare(latex), true])],
    );
  });
}

test("a formula keeps its number and its spans, and leaves the prose that touches it", async () => {
  const prose =
    "Each $d$-dimensional point ($x_i$, say) of size $\\leq n$ costs \\$5, or $1 \\times 10^5$ in 2010 $k$ times.";
  const bytes = typeset(tex`${PROSE.join(" ")} \begin{equation} E = mc^2 \end{equation} ${prose}`);
  const expected = tex`$$E = mc^2 \tag{1}$$

Each $d$-dimensional point ($x_i$, say) of size $\leq n$ costs \$5, or 1 × 10<sup>5</sup> in 2010 $k$ times.`;
  assert.equal((await markdown(bytes)).slice(-expected.length - 1, -1), expected);
  const { formulas, spans, blocks } = await extract(bytes);
  const own = spans.filter((span) => formulas[0].source_span_ids.includes(span.span_id));
  assert.deepEqual([formulas[0].equation_number, own.map((span) => span.text).join(" ")], ["1", "E = mc2 (1)"]);
  assert.equal(
    blocks.find((block) => block.block_id === formulas[0].reconciled_block_ids[0]).kind,
    "formula_candidate",
  );
});

test("digits on different levels are never one number in plain text", async () => {
  const bytes = typeset(tex`We used $10^5$ spores, or $-\frac{104}{7}$ of them, in 1998\footnote{2005 was worse.}`);
  assert.deepEqual((await extractText(bytes, OFFLINE)).text.match(/\d+/g), [
    "10",
    "5",
    "104",
    "7",
    "1998",
    "1",
    "1",
    "2005",
  ]);
});

test("prose with signs, prices and a ruled table hold no formula", async () => {
  const table = tex`\begin{tabular}{lr} Model & Score \\ \cline{2-2} Large & $85.2 \pm 0.3$ \\ Small & $-1.5$ \\ \end{tabular}`;
  const typesetProse = typeset(
    tex`\begin{itemize} \item \textbf{Tea} is \$5 or \$6$^\dagger$, \underline{not 7}. \end{itemize} ${table}`,
  );
  const plain = pdfOf(lines(72, 700, ["Profit = sales - costs, if 3 < 4.", "Plan A + plan B = $40 (5% off)."]));
  for (const bytes of [typesetProse, plain]) assert.deepEqual((await extract(bytes)).formulas, []);
});

test("whatever text a glyph has, it parses in KaTeX", (t) => {
  t.mock.method(console, "warn", () => {});
  const atom = { x0: 0, x1: 5, y0: 0, y1: 7, baseline: 7, size: 10, alphabet: "upright", glyphs: [0] };
  for (let code = 0; code < 0x2c00; code = code === 0x400 ? 0x2000 : code + 1) {
    for (const { text } of ["", "é"].map((before) => plainSymbol(before + String.fromCharCode(code))))
      parsed(latexOf([{ ...atom, text, kind: classOf(text) }]));
  }
});

test("whatever is printed, every formula parses in KaTeX and no letter or digit is lost", async () => {
  const { formula } = fc.letrec((tie) => ({
    formula: fc.array(tie("term"), { minLength: 1, maxLength: 4 }).map((terms) => terms.join(" ")),
    term: fc.oneof(
      { maxDepth: 3, withCrossShrink: true },
      fc.constantFrom(
        ...tex`x 2 ( ] | = , {}' \% \{ \sum \int \not \alpha \text{a\_b} \quad \Big( \bigg| \hat{} \lim`.split(" "),
      ),
      fc
        .tuple(
          fc.constantFrom(
            tex`\frac{A}{B}`,
            tex`\sqrt[{A}]{B}`,
            "{A}^{B}",
            "{}_{A}^{B}",
            tex`\hat{A}B`,
            tex`\overline{A}_{B}`,
            tex`\sum_{A}{}^{B}`,
            tex`\left\{\begin{matrix}A\\{}B\end{matrix}\right.`,
          ),
          tie("formula"),
          tie("formula"),
        )
        .map(([frame, a, b]) => frame.replace(/[AB]/g, (slot) => `{${slot === "A" ? a : b}}`)),
    ),
  }));
  const sample = await fc.sample(formula, { seed: 4, numRuns: 120 });
  const bytes = typeset(
    sample.map((latex, at) => (at % 2 ? tex`Some words \[${latex}\]` : `Some $${latex}$ words.\n\n`)).join(" "),
  );
  const { formulas } = await extract(bytes);
  assert.ok(formulas.length > 80);
  for (const { latex } of formulas) assert.doesNotThrow(() => parsed(latex), latex);
  const count = (text) =>
    text.replace(/\\[a-z]+|\{[a-z]+\}/gi, (word) => (/^\{x+\}$/.test(word) ? word : "")).match(/[x2]/g).length;
  assert.equal(count((await markdown(bytes, true)).replace(/(row|col)span="\d+"/g, "")), count(sample.join(" ")));
});

test("leaders from the maths font are no formula, and the dots of a matrix are", async () => {
  const leader = tex`\cleaders\hbox{$\mkern1.5mu.\mkern1.5mu$}\hfill`;
  const entries = [250, 251, 252, 253, 254, 255].map((width) => tex`\hbox to ${width}pt{\bf Data Types${leader}71}`);
  const matrix = tex`A = \begin{bmatrix} a & b & c \\ \vdots & \ddots & \vdots \\ \ldots & \ldots & \ldots \end{bmatrix}`;
  const text = await markdown(typeset(tex`${entries.join("")}\[${matrix}\]`));
  assert.deepEqual(text.match(/\$+[^$]+\$+/g).map(bare), [bare(`$$${matrix.replaceAll("ldots", "dots")}$$`)]);
});
