// Blocks as CommonMark, with GitHub's pipe tables, or HTML ones where cells are merged.

import type { Scan } from "../../scans/types.ts";
import { BULLET } from "../../structure/page/patterns.ts";
import type { Block, Heading, Table } from "../../structure/page/types.ts";
import { scanWarnings } from "../report/warnings.ts";

/** What could open emphasis, code, a link, HTML, an entity, strikethrough, maths or a table cell (CommonMark §6). */
const INLINE = /[\\`*[\]|~$]|<(?=[\p{L}/!?])|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const MAYBE_INLINE = /[\\`*[\]|~$<&_]/;
const NUMBERED = /^\d{1,9}[.)](?= |$)/;

function inline(text: string): string {
  const flat = text.replace(/[\n\r\t\f\v]/g, " ").trim();
  return MAYBE_INLINE.test(flat) ? flat.replace(INLINE, "\\$&") : flat;
}

/** Also what could open a block (§4, §5). */
function paragraph(text: string): string {
  return inline(text)
    .replace(/^[#>+=-]/, "\\$&")
    .replace(NUMBERED, (marker) => `${marker.slice(0, -1)}\\${marker.slice(-1)}`);
}

function html(text: string): string {
  return text
    .replace(/&/g, "&amp;")
    .replace(/</g, "&lt;")
    .replace(/>/g, "&gt;")
    .replace(/[\n\r]/g, " ");
}

function table({ cells, rowCount }: Table): string {
  const rows = Array.from({ length: rowCount }, (): Table["cells"] => []);
  for (const cell of cells) rows[cell.row].push(cell);
  if (cells.every((cell) => cell.rowspan === 1 && cell.colspan === 1)) {
    const lines = rows.map((row) => `| ${row.map((cell) => inline(cell.text)).join(" | ")} |`);
    return lines.toSpliced(1, 0, `|${" --- |".repeat(rows[0].length)}`).join("\n");
  }
  const markup = rows.map((row) =>
    row.map(({ role, rowspan, colspan, text }) => {
      const tag = role === "header" ? "th" : "td";
      return `<${tag}${rowspan > 1 ? ` rowspan="${rowspan}"` : ""}${colspan > 1 ? ` colspan="${colspan}"` : ""}>${html(text)}</${tag}>`;
    }),
  );
  return `<table>\n${markup.map((row) => `<tr>${row.join("")}</tr>\n`).join("")}</table>`;
}

/** Style alone does not tell a heading's level, so its size stands in. */
function depthOf({ level, signal, scale }: Heading): number {
  if (signal !== "style") return Math.min(level, 6);
  return scale >= 1.5 ? 1 : scale >= 1.14 ? 2 : 3;
}

function listItem(text: string): string {
  const marker = NUMBERED.exec(text)?.[0];
  return marker ? `${marker} ${paragraph(text.slice(marker.length))}` : `- ${paragraph(text.replace(BULLET, ""))}`;
}

function code(text: string): string {
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return `${fence}\n${text}\n${fence}`;
}

function markup(block: Block): string {
  const { text } = block;
  if (block.table) return table(block.table);
  if (block.heading) return `${"#".repeat(depthOf(block.heading))} ${inline(text).replace(/#$/, "\\#")}`;
  if (block.role === "code") return code(text);
  return block.kind === "list_item" ? listItem(text) : paragraph(text);
}

/** One page. It starts and ends with running text only if `opens` and `closes` say so. */
export interface MarkdownPage {
  text: string;
  opens: boolean;
  closes: boolean;
}

export function pageMarkdown(all: readonly Block[], keepFurniture: boolean, scans: readonly Scan[]): MarkdownPage {
  const unread = scanWarnings(scans)[0]?.message;
  const blocks = keepFurniture ? all : all.filter((block) => block.kind !== "header" && block.kind !== "footer");
  const isText = (block: Block | undefined): boolean => !unread && block?.kind === "paragraph" && !block.role;
  const parts = [...(unread ? [`<!-- ${unread.replaceAll("--", "–")} -->`] : []), ...blocks.map(markup)];
  return { text: parts.join("\n\n"), opens: isText(blocks[0]), closes: isText(blocks.at(-1)) };
}

/** A paragraph that runs on over the end of a page is one paragraph. */
export function joinPages(pages: readonly MarkdownPage[]): string {
  const parts = pages.flatMap(({ text, closes }, at) => {
    const next = pages[at + 1];
    const runsOn = closes && next?.opens && /^\p{Ll}/u.test(next.text);
    if (runsOn && /\p{Ll}-$/u.test(text.slice(-3))) return text.slice(0, -1);
    return text && text + (runsOn && /[\p{L},]$/u.test(text.slice(-2)) ? " " : "\n\n");
  });
  return parts.join("").slice(0, -1);
}
