// Passages as CommonMark, with GitHub's tables, footnotes, task lists and maths. Merged cells take an HTML table.

import { destination, inlineMarkup } from "./inline-markup.ts";
import { plainOf } from "./inline-text.ts";
import { NUMBERED } from "./passages.ts";
import { type Inline, isMerged, type Passage, type PassageCell } from "./types.ts";

/** Escapes what could open a block (CommonMark §4, §5). A line of verse ends with two spaces (§6.7). */
function paragraph(inlines: readonly Inline[], indent = ""): string {
  return inlineMarkup(inlines, "markdown")
    .split("\n")
    .map((line) =>
      line
        .replace(/^ +| +$/g, "")
        .replace(/^[#>+=-]/, "\\$&")
        .replace(NUMBERED, (marker) => `${marker.slice(0, -1)}\\${marker.slice(-1)}`),
    )
    .join(`  \n${indent}`);
}

export function oneLine(inlines: readonly Inline[], syntax: Parameters<typeof inlineMarkup>[1]): string {
  return inlineMarkup(inlines, syntax).replaceAll("\n", " ").trim();
}

export function rowsOfCells(cells: readonly PassageCell[]): PassageCell[][] {
  const rows = Array.from(
    { length: cells.reduce((count, cell) => Math.max(count, cell.row + cell.rowspan), 0) },
    (): PassageCell[] => [],
  );
  for (const cell of cells) rows[cell.row].push(cell);
  return rows;
}

function table(cells: readonly PassageCell[]): string {
  const rows = rowsOfCells(cells);
  if (!cells.some(isMerged)) {
    const lines = rows.map((row) => `| ${row.map((cell) => oneLine(cell.inlines, "cell")).join(" | ")} |`);
    return lines.toSpliced(1, 0, `|${" --- |".repeat(rows[0].length)}`).join("\n");
  }
  const markup = rows.map((row) =>
    row.map(({ isHead, rowspan, colspan, inlines }) => {
      const tag = isHead ? "th" : "td";
      return `<${tag}${rowspan > 1 ? ` rowspan="${rowspan}"` : ""}${colspan > 1 ? ` colspan="${colspan}"` : ""}>${oneLine(inlines, "html")}</${tag}>`;
    }),
  );
  return `<table>\n${markup.map((row) => `<tr>${row.join("")}</tr>\n`).join("")}</table>`;
}

function code(text: string): string {
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return `${fence}\n${text}\n${fence}`;
}

export function displayed({ inlines, label }: Passage): string {
  return `$$${inlines[0].text}${label ? ` \\tag{${label.replaceAll("′", "'")}}` : ""}$$`;
}

/** `imageFolder` is the path from the Markdown to its pictures. */
export function markdownOf(passages: readonly Passage[], imageFolder = ""): string {
  /** By depth, the column at which the text of each open list item starts. */
  let columns: number[] = [];
  const markup = (passage: Passage): string => {
    const { kind, inlines, label = "", heading, cells = [], picture } = passage;
    const isPageStart = inlines.length === 1 && inlines[0].kind === "page";
    if (!isPageStart) columns = columns.slice(0, kind === "item" || kind === "paragraph" ? passage.depth : 0);
    const indent = " ".repeat(columns.at(-1) ?? 0);
    if (heading) return `${"#".repeat(heading.level)} ${oneLine(inlines, "markdown").replace(/#$/, "\\#")}`;
    if (picture)
      return `![](${destination(`${imageFolder}/${picture.name}`).replace(/[#?]|%(?![0-9A-F]{2})/g, encodeURIComponent)})`;
    switch (kind) {
      case "table":
        return table(cells);
      case "code":
        return code(plainOf(inlines));
      case "display":
        return displayed(passage);
      case "comment":
        return `<!-- ${label.replaceAll("--", "–")} -->`;
      case "footnote":
        return `[^${label}]: ${paragraph(inlines, "    ")}`;
      case "aside":
        return `> ${paragraph(inlines, "> ")}`;
      case "item":
        columns.push(indent.length + label.length + 1);
        return `${indent}${label} ${paragraph(inlines, " ".repeat(columns[columns.length - 1]))}`;
      default:
        return indent + paragraph(inlines, indent);
    }
  };
  return passages.map((passage) => `${markup(passage)}\n`).join("\n");
}
