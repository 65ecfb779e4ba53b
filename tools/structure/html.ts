// A document as HTML, for Chromium to print.
import type { ChartElement, Element, Span, TextElement } from "./content.ts";
import type { Design, Type } from "./design.ts";
import type { Labels } from "./labels.ts";
import type { TableElement } from "./table.ts";
import { capitalised, caseless, maybe, pick } from "./text.ts";

export const FAMILIES = [
  "Liberation Serif",
  "Liberation Sans",
  "Noto Serif",
  "Noto Sans",
  "Carlito",
  "Caladea",
  "Lato",
];

function chart({ bars, ink, gridded }: ChartElement): string {
  const step = 200 / bars.length;
  const ticks = [0, 25, 50, 75, 100].map(
    (tick) =>
      `<text y="${113 - tick}">${tick}</text>${gridded || !tick ? `<path d="M22 ${110 - tick}h205" stroke="#999" stroke-width=".5"/>` : ""}`,
  );
  const drawn = bars.map(({ label, value }, at) => {
    const x = 28 + at * step;
    return `<rect x="${x}" y="${110 - value}" width="${0.6 * step}" height="${value}" fill="#48c"/><text x="${x}" y="${107 - value}">${value}</text><text x="${x}" y="122">${label}</text>`;
  });
  return `<svg viewBox="0 0 230 128" style="display:block;margin:1em auto;max-width:24em" font-size="7" fill="#${ink}">${ticks.join("")}${drawn.join("")}</svg>`;
}

function pie({ bars, ink }: ChartElement): string {
  const point = (at: number, radius: number): number[] =>
    [Math.cos, Math.sin].map((along) => Math.round(radius * along((2 * Math.PI * at) / bars.length)));
  const spelt = pick([capitalised, (text: string) => text.toUpperCase()]);
  const slices = bars.map(({ label, value }, at) => {
    const [x, y] = point(at + 0.5, pick([40, 60]));
    return [
      `<path d="M0 0L${point(at, 62)}A62 62 0 0 1 ${point(at + 1, 62)}Z" fill="#${pick(["9bd", "db9", "bd9"])}"/>`,
      `<text x="${x}" y="${y}">${spelt(label)}</text><text x="${x}" y="${y + 9}">${value}%</text>`,
    ];
  });
  const type = `font-size="${pick([7, 8, 11])}" font-weight="${pick(["bold", "normal"])}" text-anchor="middle" fill="#${ink}"`;
  const drawn = [0, 1].flatMap((layer) => slices.map((slice) => slice[layer]));
  return `<svg viewBox="-115 -75 230 150" style="display:block;margin:1em auto;max-width:24em" ${type}>${drawn.join("")}</svg>`;
}

export function asHtml(design: Design, elements: readonly Element[], labels: Labels): string {
  const [family, contrast] = [pick(FAMILIES), pick(FAMILIES)];
  const spelt = maybe(0.2) ? caseless : String;
  const font = ({ scale, bold, italic, smallCapitals, contrast: second }: Partial<Type>): string =>
    [
      scale && `font-size:${scale * design.size}pt`,
      bold && "font-weight:bold",
      italic && "font-style:italic",
      smallCapitals && "font-variant:small-caps",
      second && `font-family:${contrast},Noto Sans Devanagari`,
    ]
      .filter(Boolean)
      .join(";");
  const span = (each: Span): string =>
    each.footnote
      ? ""
      : `<span style="${font(each)};${each.code ? "font-family:Liberation Mono" : ""}">${each.code ? each.text : spelt(each.text)}</span>`;
  const text = (element: TextElement): string => {
    const { spans, marker, ink, align, before, after, indent = 0, left = 0, isHeading, leader } = element;
    const breaks = isHeading
      ? `break-after:avoid;line-height:1.2;${design.headingRule ? "border-bottom:.5pt solid;" : ""}${element.opensPage ? "break-before:page" : ""}`
      : "";
    const style = `${font(element)};color:#${ink};text-align:${align};margin:${before}rem 0 ${after}rem ${left}rem;text-indent:${indent}rem;${breaks}`;
    const [start, end] = spans[0].text.split("\t");
    if (end)
      return `<p style="${style};display:flex">${start}<span style="flex:1;overflow:hidden;white-space:nowrap">${leader ? ".".repeat(200) : ""}</span>${end}</p>`;
    const hung = marker ? `<span style="display:inline-block;text-indent:0;width:${-indent}rem">${marker}</span>` : "";
    return `<p style="${style}">${hung}${spans.map(span).join("")}</p>`;
  };
  const table = ({ rows, widths, framed, upright, middle, scale, padding }: TableElement): string => {
    const rule = ".6pt solid #000";
    const body = rows.map(({ cells, ruleAbove, shaded }) => {
      const own = cells
        .filter((cell) => !cell.covered)
        .map((cell) => {
          const borders = `${ruleAbove ? `border-top:${rule};` : ""}${upright ? `border-inline:${rule}` : ""}`;
          const style = `${font({ bold: cell.bold })};color:#${cell.colour};text-align:${cell.align};vertical-align:${middle ? "middle" : "top"};padding:${padding}em .5em;${borders}`;
          return `<td colspan="${cell.colspan}" rowspan="${cell.rowspan}" style="${style}">${spelt(cell.text).replaceAll("\n", `<div style="height:${2 * padding}em"></div>`)}</td>`;
        });
      return `<tr style="break-inside:avoid;${shaded ? "background:#ddd" : ""}">${own.join("")}</tr>`;
    });
    const total = widths.reduce((sum, width) => sum + width);
    const style = `${font({ scale })};line-height:1.2;border-collapse:collapse;margin:1em auto;width:${100 * total}%;${framed ? `border-block:${rule}` : ""}`;
    return `<table style="${style}">${widths.map((width) => `<col style="width:${(100 * width) / total}%">`).join("")}${body.join("")}</table>`;
  };
  const furniture = (edge: string, parts: readonly string[] = []): string[] =>
    parts.map((part, at) => {
      const rule = design.furnitureRule
        ? `border-${edge === "top" ? "bottom" : "top"}:.5pt solid #000;margin-block:14pt`
        : "";
      const content = `"${spelt(part).replace("\n", "\\A ").replace("#", '" counter(page) "')}"`;
      return `@${edge}-${["left", "center", "right"][at]}{content:${content};white-space:pre;font-family:${family};${font(design.furniture)};color:#${labels.add({ kind: "furniture" })};${rule}}`;
    });
  return `<!doctype html><meta charset="utf-8"><style>
    @page{size:${design.width}pt ${design.height}pt;margin:${design.margin + 8}pt ${design.margin}pt;${[...furniture("top", design.head), ...furniture("bottom", design.foot)].join("")}}
    html{font:${design.size}pt/${design.leading} ${family},Noto Serif Devanagari}
    body{margin:0;${design.columns > 1 ? `columns:${design.columns};column-gap:1.8em` : ""}}
    </style>${elements.map((each) => (each.type === "text" ? text(each) : each.type === "table" ? table(each) : each.pie ? pie(each) : chart(each))).join("\n")}`;
}
