// Stretches of text as CommonMark, as HTML within it, or as the plain text of a chunk.

import type { Inline, Style } from "./types.ts";

/** What could open emphasis, code, a link, HTML, an entity, strikethrough, maths or a table cell (CommonMark §6). */
// Brackets are escaped only where they must be, since some readers take \[ for the start of a formula.
const SPECIAL =
  /[\\`*|~$]|\](?=[(:[])|\[(?=\^|[ xX]\]|!)|<(?=[\p{L}/!?]|$)|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const SPECIAL_IN_LINK = new RegExp(`[[\\]]|${SPECIAL.source}`, "gu");
const MAYBE_SPECIAL = /[\\`*[\]|~$<&_\r\t\f\v]/;
const TAGS: Record<Style, string[]> = {
  plain: [],
  bold: ["b"],
  italic: ["i"],
  "bold-italic": ["b", "i"],
  code: ["code"],
  raised: ["sup"],
  lowered: ["sub"],
};
const DELIMITERS: Partial<Record<Style, string>> = { bold: "**", italic: "*", "bold-italic": "***" };
const PUNCTUATION = /[\p{P}\p{S}]/u;

/** `cell` is that of a pipe table, where a bar ends the cell even within code. */
export type Syntax = "markdown" | "cell" | "html" | "chunk";

function escaped(text: string, syntax: Syntax, link?: string): string {
  if (syntax !== "html" && !MAYBE_SPECIAL.test(text)) return text;
  const flat = text.replace(/[\r\t\f\v]/g, " ");
  if (syntax === "chunk") return flat;
  if (syntax === "html")
    return flat.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
  return flat.replace(link ? SPECIAL_IN_LINK : SPECIAL, "\\$&");
}

const tagged = (style: Style, text: string): string =>
  TAGS[style].reduceRight((inner, tag) => `<${tag}>${inner}</${tag}>`, text);

/** Asterisks count as emphasis only where they flank the text (§6.2); elsewhere it takes tags. */
function stressed(style: Style, text: string, before: string, after: string): string {
  const flanks = (inner: string, outer: string): boolean =>
    outer !== "*" && (!PUNCTUATION.test(inner) || outer === "" || /\s/.test(outer) || PUNCTUATION.test(outer));
  const delimiter = DELIMITERS[style];
  return delimiter && flanks(text[0], before) && flanks(text[text.length - 1], after)
    ? delimiter + text + delimiter
    : tagged(style, text);
}

function styled({ kind, text, link }: Inline, syntax: Syntax, before: string, after: string): string {
  if (kind === "page") return syntax === "chunk" ? "" : `<!-- page ${text} -->`;
  if (kind === "box") return `[${text}]`;
  if (kind === "note") return syntax === "html" ? `<sup>${text}</sup>` : `[^${text}]`;
  if (kind === "formula") {
    const latex = syntax === "markdown" ? text : text.replaceAll("\\|", "\\Vert ").replaceAll("|", "\\vert ").trim();
    return `$${syntax === "html" ? escaped(latex, syntax) : latex}$`;
  }
  const isScript = kind === "raised" || kind === "lowered";
  if (kind === "plain" || (syntax === "chunk" && !isScript)) return escaped(text, syntax, link);
  const core = text.trim();
  // A full stop or a bracket in the style of the word before it is no emphasis.
  if (core === "" || (!isScript && !(kind === "code" ? /[!-~\p{L}]/u : /[\p{L}\p{N}]/u).test(core)))
    return escaped(text, syntax, link);
  let marked: string;
  if (
    isScript ||
    syntax === "html" ||
    (kind === "code" && (`${before}${core}`.includes("`") || (syntax === "cell" && core.includes("\\|"))))
  )
    marked = tagged(kind, escaped(core, syntax, link));
  else if (kind === "code") marked = `\`${syntax === "cell" ? core.replaceAll("|", "\\|") : core}\``;
  else
    marked = stressed(
      kind,
      escaped(core, syntax, link),
      text.startsWith(core) ? before : " ",
      text.endsWith(core) ? after : " ",
    );
  return core === text ? marked : text.replace(core, () => marked);
}

/** Joins what only the ends of lines parted, among them a formula that was broken after an operator. */
function merged(inlines: readonly Inline[]): Inline[] {
  const all: Inline[] = [];
  for (const inline of inlines) {
    const earlier = all.at(-2);
    const last = all.at(-1);
    if (inline.text === "") continue;
    if (last?.kind === inline.kind && last.link === inline.link && inline.kind in TAGS) last.text += inline.text;
    else if (
      inline.kind === "formula" &&
      earlier?.kind === "formula" &&
      last?.text === " " &&
      /(?:[-+=<>,]|\\(?:[lg]eq|in|to|times|cdot|approx|equiv))$/.test(earlier.text)
    ) {
      earlier.text += ` ${inline.text}`;
      all.pop();
    } else all.push({ kind: inline.kind, text: inline.text, link: inline.link, place: inline.place });
  }
  return all;
}

/** Percent-encodes what would end a link's destination (§6.3), or a cell. */
export function destination(target: string): string {
  return target.replace(/[\s()<>\\|"`$\p{Cc}]/gu, (character) =>
    Buffer.from(character).reduce((all, byte) => `${all}%${byte.toString(16).toUpperCase().padStart(2, "0")}`, ""),
  );
}

export function inlineMarkup(stretches: readonly Inline[], syntax: Syntax): string {
  const inlines = stretches.length > 1 ? merged(stretches) : stretches;
  let markup = "";
  /** Its last character. Taking that from the whole would copy the whole each time. */
  let before = "";
  for (let at = 0; at < inlines.length; at++) {
    const inline = inlines[at];
    const next = inlines[at + 1];
    const link = syntax === "chunk" ? undefined : inline.link;
    const opens = link && inlines[at - 1]?.link !== link;
    const closes = link && next?.link !== link;
    // An exclamation mark would make a picture of the link.
    if (opens)
      markup =
        syntax === "html"
          ? `${markup}<a href="${escaped(destination(link as string), syntax)}">`
          : `${before === "!" ? `${markup.slice(0, -1)}\\!` : markup}[`;
    const after = closes
      ? "]"
      : !next
        ? ""
        : next.kind === "plain"
          ? next.text[0]
          : next.kind in DELIMITERS
            ? "a"
            : "<";
    const own = styled(inline, syntax, opens ? "[" : before, after);
    const isAmbiguous = before === "]" && /^[(:]/.test(own) && !opens && syntax !== "chunk" && syntax !== "html";
    markup += isAmbiguous ? `\\${own}` : own;
    if (closes) markup += syntax === "html" ? "</a>" : `](${destination(link as string)})`;
    before = closes ? ")" : (own.at(-1) ?? before);
  }
  return markup;
}
