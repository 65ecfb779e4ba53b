import assert from "node:assert/strict";
import { test } from "node:test";
import { marked } from "marked";
import { extractPage } from "../../../scripts/lib/run/library/web.ts";
import { titledText } from "../../../scripts/lib/web/rdf/extract.ts";

const read = (html) => extractPage(html, { base: "https://e.org/a/b", extractors: ["content"], markdown: true });
const sentence = (n) =>
  `Paragraph ${n} runs on for long enough to be taken for prose, as the paragraphs of any article do.`;
const p = (...numbers) => numbers.map((n) => `<p>${sentence(n)}</p>`).join("");
const link = `<a href="/other">Another story that the reader may like to see next</a>`;

/** Each case is a page and its lines, where a number stands for that paragraph. */
const CASES = [
  [
    "menus, title, byline and footer go",
    `<nav>${link}</nav><article><h1>Title</h1><p>1 May</p>${p(1, 2)}<p>Tags</p></article><footer>${p(9)}</footer>`,
    [1, 2],
  ],
  ["longer comments go", `<div>${p(1, 2)}</div><div id="comments"><div>${p(3, 4, 5, 6, 7, 8, 9)}</div></div>`, [1, 2]],
  [
    "a wrapper's class does not condemn the article",
    `<div class="content-sidebar"><div>${p(1, 2, 3, 4)}</div><div class="sidebar">${p(9)}</div></div>`,
    [1, 2, 3, 4],
  ],
  [
    "an article cut into widgets is whole",
    `<div><div class="widget">${p(1, 2)}</div><div class="ad">${p(9)}</div><div class="widget">${p(3, 4)}</div></div>`,
    [1, 2, 3, 4],
  ],
  [
    "a lead outside the paywall stays",
    `<div>${p(1)}<div class="paid">${p(2, 3, 4, 5, 6, 7)}</div></div>`,
    [1, 2, 3, 4, 5, 6, 7],
  ],
  ["the next article goes", `<article><h1>One</h1>${p(1, 2, 3)}</article><article>${p(8, 9)}</article>`, [1, 2, 3]],
  [
    "captions, hidden text and lone links go",
    `<div>${p(1)}<figure><figcaption>${sentence(8)}</figcaption></figure><p hidden>No.</p><p>Read: ${link}</p>${p(2)}</div>`,
    [1, 2],
  ],
  [
    "headings, lists and code stay",
    `<div>${p(1)}<h2>Part</h2><pre>a\n  b</pre>${p(2)}<ul><li>salt<li>flour</ul></div>`,
    [1, "Part", "a\n  b", 2, "salt", "flour"],
  ],
  [
    "a law's sections stay, whatever they are about",
    `<section id="a">${p(1)}</section><section id="copyright"><header><h2>Copyright</h2></header>${p(2)}</section><div class="commentary">${p(3)}</div>`,
    [1, "Copyright", 2, 3],
  ],
  [
    "verse stays",
    `<div>${link}</div><div>धर्मक्षेत्रे कुरुक्षेत्रे<br>समवेता युयुत्सवः ।<br>मामकाः पाण्डवाश्चैव<br>किमकुर्वत सञ्जय ॥</div>`,
    ["धर्मक्षेत्रे कुरुक्षेत्रे", "समवेता युयुत्सवः ।", "मामकाः पाण्डवाश्चैव", "किमकुर्वत सञ्जय ॥"],
  ],
  [
    "inline markup splits no word",
    `<p>On <span class="date">1 May</span> a ca<b>t</b> sat.</p>`,
    ["On 1 May a cat sat."],
  ],
  [
    "a sentence keeps its first word and loses its tooltip",
    `<p><b class="author">Ann</b> wrote<i hidden> tip</i> it.`,
    ["Ann wrote it."],
  ],
  [
    "a table keeps every column",
    `<div>${p(1)}<table><tr><td class="date">1950<td><a href="/a">Act</a></table>${p(2)}</div>`,
    [1, "1950", "Act", 2],
  ],
  [
    "the folded rest stays",
    `<div>${p(1, 2, 3)}<div class="read-more" hidden>${p(4, 5, 6, 7)}</div></div>`,
    [1, 2, 3, 4, 5, 6, 7],
  ],
  [
    "links to edit go, and a wiki's red links stay",
    `${p(1)}<h2>Uses<span class="mw-editsection">[<a href="?action=edit">संपादित करें</a>]</span></h2>
     <h2>Part <a href="/w?do=edit">[edit]</a><a href="#part">¶</a></h2><p>The <a href="?action=edit&redlink=1">edit war</a> is the longest of all that are known.`,
    [1, "Uses", "Part", "The edit war is the longest of all that are known."],
  ],
  [
    "the publisher's appeals go",
    `${p(1)}<p>Story continues below</p><p><a href="/n">Sign up</a> and get the best of our stories in your inbox.</p>${p(2)}`,
    [1, 2],
  ],
  [
    "a generated class name means nothing",
    `<div>${p(1)}<p class="AdDsWC x__adKqa">${sentence(2)}</p>${p(3)}</div>`,
    [1, 2, 3],
  ],
  [
    "headings stay that link to themselves, or to what a list is about",
    `${p(1)}<h2><a href="#a">A</a></h2>${p(2)}${["B", "C", "D"].map((name) => `<h2><a href="/${name}">${name}</a></h2><p>${sentence(name)} It goes on.</p>`).join("")}`,
    [1, "A", 2, ...["B", "C", "D"].flatMap((name) => [name, `${sentence(name)} It goes on.`])],
  ],
  [
    "a text's own words stay where they are like an appeal",
    `${p(1)}<h2>Advertisement</h2><p>Share capital</p><p>Recommended dose: 5 mg.</p>${p(2)}`,
    [1, "Advertisement", "Share capital", "Recommended dose: 5 mg.", 2],
  ],
  ["an empty page has no text", "", []],
];
for (const [name, html, lines] of CASES) {
  test(name, async () => {
    const expected = lines.map((line) => `${typeof line === "number" ? sentence(line) : line}\n`).join("");
    assert.equal((await read(html)).content, expected);
  });
}

test("a formula is given once, as LaTeX, however the page draws it", async () => {
  const mathMl = "<math><msup><mi>x</mi><mn>2</mn></msup></math>";
  for (const [html, latex = "x^{2}"] of [
    [mathMl],
    [
      `<span class="mwe-math-element"><span style="display: none"><math alttext="x^{2}"><mi>y</mi></math></span><img class="tex" alt="x^{2}"></span>`,
    ],
    [
      `<span class="katex"><math><semantics><mi>y</mi><annotation encoding="application/x-tex">x^{2}</annotation></semantics></math><span>x2</span></span>`,
    ],
    [
      `<span class="MathJax_Preview"></span><span class="MathJax">x2${mathMl}</span><script type="math/tex">x^{2}</script>`,
    ],
    [`<mjx-container><mjx-math>x2</mjx-math><mjx-assistive-mml>${mathMl}</mjx-assistive-mml></mjx-container>`],
    [`<img class="latex" alt="x^{2}">`],
    [
      "<math><mfrac><mrow><mi>sin</mi><mi>θ</mi></mrow><msqrt><mn>2</mn></msqrt></mfrac></math>",
      "\\frac{\\operatorname{sin}θ}{\\sqrt{2}}",
    ],
  ]) {
    const { content, markdown } = await read(`<p>Let ${html} be given.`);
    assert.deepEqual([content, markdown], [`Let ${latex} be given.\n`, `Let $${latex}$ be given.\n`], html);
  }
});

test("the text is under its own title, once, and not under the site's name", async () => {
  for (const [head, title] of [
    ["<header><h1>The Mill Act</h1></header>", "The Mill Act"],
    [
      "<title>The mill act, 1950 | Gazette</title><header><h1>Gazette</h1><h2>The Mill Act,<br>1950</h2></header>",
      "The Mill Act, 1950",
    ],
    ["<title>The Mill Act - Gazette</title>", "The Mill Act"],
  ]) {
    assert.equal(titledText(await read(`${head}<div>${p(1, 2)}</div>`)), `${title}\n${sentence(1)}\n${sentence(2)}\n`);
  }
  const short = await read("<h1>About</h1><p>We mend.");
  assert.deepEqual([titledText(short), short.markdown], ["About\nWe mend.\n", "# About\n\nWe mend.\n"]);
});

test("Markdown has the page's structure, and its text stays text", async () => {
  const { markdown } = await read(`<article><h1>A *b*</h1>${p(1)}<h2>Part</h2>
    <p># One <b>bold</b>, <code>a_b</code>, &lt;i> and <a href="../c d">a link</a> or <a href="javascript:x()">none</a>.
    <ol start=3><li>salt<ul><li>fine</ul><li>flour</ol><blockquote><p>Quoted.</blockquote><pre>a\n  b</pre>
    <table><tr><th>Year<th>a|b<tr><td>1950</table><math display=block alttext="{\\displaystyle x}"></math>${p(2)}</article>`);
  const html = marked
    .parse(markdown)
    .replace(/\n(?=<)|<\/?(p|thead|tbody)>/g, "")
    .trim();
  assert.equal(
    html,
    `<h1>A *b*</h1>${sentence(1)}<h2>Part</h2># One <strong>bold</strong>, <code>a_b</code>, &lt;i&gt; and ` +
      `<a href="https://e.org/c%20d">a link</a> or none.<ol start="3"><li>salt<ul><li>fine</li></ul></li><li>flour</li></ol>` +
      "<blockquote>Quoted.</blockquote><pre><code>a\n  b</code></pre><table><tr><th>Year</th><th>a|b</th></tr>" +
      `<tr><td>1950</td><td></td></tr></table>$$x$$${sentence(2)}`,
  );
});
