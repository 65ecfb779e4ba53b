import assert from "node:assert/strict";
import { test } from "node:test";
import { mainText } from "../../../scripts/lib/web/article/main-text.ts";
import { parseHtml } from "../../../scripts/lib/web/rdf/html.ts";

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
  ["an empty page has no text", "", []],
];
for (const [name, html, lines] of CASES) {
  test(name, () => {
    const expected = lines.map((line) => `${typeof line === "number" ? sentence(line) : line}\n`).join("");
    assert.equal(mainText(parseHtml(html)), expected);
  });
}
