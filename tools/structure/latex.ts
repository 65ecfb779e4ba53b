// A document as LaTeX, for pdfTeX.
import type { ChartElement, Element, Span, TextElement } from "./content.ts";
import type { Design, Type } from "./design.ts";
import type { Labels } from "./labels.ts";
import type { TableCell, TableElement } from "./table.ts";
import { maybe, pick } from "./text.ts";

const ALIGN = { left: "\\raggedright", right: "\\raggedleft", center: "\\centering", justify: "" };

const escaped = (text: string): string =>
  text.replaceAll("%", "\\%").replaceAll("•", "\\textbullet{}").replaceAll("–", "--");
const inked = (colour: string, text: string): string => `\\textcolor[HTML]{${colour}}{${text}}`;

function chart({ bars, ink, gridded }: ChartElement): string {
  const step = 130 / bars.length;
  const ticks = [0, 25, 50, 75, 100].map(
    (tick) => `\\put(0,${10 + tick}){${tick}}${gridded || !tick ? `\\put(15,${12 + tick}){\\line(1,0){135}}` : ""}`,
  );
  const drawn = bars.map(({ label, value }, at) => {
    const x = 18 + at * step;
    return `\\put(${x},12){\\rule{${0.6 * step}pt}{${value}pt}}\\put(${x},${15 + value}){${value}}\\put(${x},2){${label}}`;
  });
  return `\\begin{center}\\tiny${inked(ink, `\\begin{picture}(150,120)${ticks.join("")}${drawn.join("")}\\end{picture}`)}\\end{center}`;
}

export function asLatex(design: Design, elements: readonly Element[], labels: Labels): string {
  const { size, leading, columns, margin } = design;
  const font = ({ scale, bold, italic, smallCapitals, contrast }: Partial<Type>, pitch: number = leading): string =>
    [
      scale && `\\fontsize{${scale * size}}{${scale * size * pitch}}\\selectfont`,
      bold && "\\bfseries",
      italic && "\\itshape",
      smallCapitals && "\\scshape",
      contrast && "\\sffamily",
      "{}",
    ]
      .filter(Boolean)
      .join("");
  const span = (each: Span): string =>
    each.footnote
      ? `\\unskip\\footnote{${inked(each.footnote, escaped(each.text))}}`
      : `{${font(each)}${each.code ? "\\ttfamily " : ""}${escaped(each.text)}}`;
  const text = (element: TextElement): string => {
    const { spans, marker, ink, align, before, after, indent = 0, left = 0, isHeading, leader } = element;
    const hung = marker ? `\\makebox[${-indent * size}pt][l]{${escaped(marker)}}` : "";
    const words = spans
      .map(span)
      .join("")
      .replace("\t", leader ? "\\dotfill " : "\\hfill ");
    const shape = `${ALIGN[align]}\\advance\\leftskip ${left * size}pt\\parindent ${indent * size}pt`;
    return `${element.opensPage ? "\\clearpage" : ""}\\addvspace{${before * size}pt}{${font(element, isHeading ? 1.2 : leading)}${shape} ${inked(ink, `${hung}${words}\\unskip`)}\\par}${isHeading ? "\\nobreak" : ""}\\addvspace{${after * size}pt}`;
  };
  const table = ({ rows, widths, framed, upright, middle, scale, padding }: TableElement): string => {
    const bar = upright ? "|" : "";
    const natural = rows.every(({ cells }) =>
      cells.every((cell) => cell.text.length < 22 && !cell.text.includes("\n")),
    );
    const booktabs = !upright && maybe(0.7);
    const cell = (each: TableCell, at: number): string => {
      const words = inked(
        each.colour,
        `${font({ bold: each.bold })}${escaped(each.text).replaceAll("\n", "\\newline ")}`,
      );
      const wrapping = `>{${ALIGN[each.align]}\\arraybackslash}${middle ? "m" : "p"}{\\dimexpr${widths[at].toFixed(3)}\\linewidth-2\\tabcolsep}`;
      const column = natural || each.colspan > 1 ? each.align[0] : wrapping;
      return `\\multicolumn{${each.colspan}}{${at ? "" : bar}${column}${bar}}{${each.rowspan > 1 ? `\\multirow{${each.rowspan}}{${natural ? "*" : "="}}{${words}}` : words}}`;
    };
    const body = rows.map(({ cells, ruleAbove }) => {
      const rule = cells[0].covered ? `\\cline{2-${widths.length}}` : booktabs ? "\\midrule" : "\\hline";
      return `${ruleAbove ? rule : ""}${cells.map(cell).join("&")}\\\\`;
    });
    const [top, bottom] = !framed ? ["", ""] : booktabs ? ["\\toprule", "\\bottomrule"] : ["\\hline", "\\hline"];
    return `\\begin{center}${font({ scale }, 1.2)}\\tabcolsep ${pick([3, 4, 6, 6])}pt\\def\\arraystretch{${1 + 1.5 * padding}}\\begin{tabular}{${"l".repeat(widths.length)}}${top}\n${body.join("\n")}${bottom}\\end{tabular}\\end{center}`;
  };
  const furniture = (command: string, parts: readonly string[] = []): string =>
    parts
      .map(
        (part, at) =>
          `\\${command}[${"LCR"[at]}]{${font(design.furniture)}${inked(labels.add({ kind: "furniture" }), part.replace("#", "\\thepage{}").replace("\n", "\\\\"))}}`,
      )
      .join("");
  return `\\documentclass{article}\\usepackage[T1]{fontenc}\\usepackage{lmodern,${pick(["textcomp", "times", "palatino", "charter"])},xcolor,array,booktabs,multirow,multicol,fancyhdr}
\\usepackage[paperwidth=${design.width}pt,paperheight=${design.height}pt,hmargin=${margin}pt,vmargin=${margin + 18}pt,headsep=${pick([10, 16, 25])}pt,footskip=${pick([20, 30, 38])}pt]{geometry}
\\pagestyle{fancy}\\fancyhf{}${furniture("fancyhead", design.head)}${furniture("fancyfoot", design.foot)}\\def\\headrulewidth{${design.furnitureRule ? 0.4 : 0}pt}
\\columnsep 18pt\\sloppy\\begin{document}\\setcounter{page}{${design.firstPage}}${["", "\\twocolumn", "\\begin{multicols}{3}"][columns - 1]}
${elements.map((each) => (each.type === "text" ? text(each) : each.type === "table" ? table(each) : chart(each))).join("\n\n")}
${columns === 3 ? "\\end{multicols}" : ""}\\end{document}\n`;
}
