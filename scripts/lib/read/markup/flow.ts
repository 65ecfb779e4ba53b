import type { Markup, MarkupElement, TextNode } from "./types.ts";

/** A text node in the running text. */
export interface FlowText {
  node: TextNode;
  /** A paragraph, cell, field or line begins here, so no word runs on from the node before. */
  startsBlock: boolean;
  /** It lies in a second form of a title or caption, for a table of contents or a running head. */
  isAlternative: boolean;
}

const names = (list: string): Set<string> => new Set(list.split(" "));

// For all other names the content decides: an element that has text beside it is inline.
const BLOCKS = names(
  "p para div li dd dt td th tr br hr lb break h1 h2 h3 h4 h5 h6 pre blockquote table ul ol list fn footnote note " +
    "authorialNote caption figcaption title",
);
const INLINES = names(
  "a b i u s em strong span sub sup small code tt font mark abbr italic bold sc underline monospace hi emphasis " +
    "inline c g seg",
);
/** As LaTeXML, JATS, DocBook, DITA and others name them. */
const ALTERNATIVES = names("toctitle toccaption alt-title titleabbrev navtitle searchtitle shorttitle short-title");

function localName(element: MarkupElement): string {
  return element.name.slice(element.name.indexOf(":") + 1);
}

/** `name` matches an element with no class, and `name:class` one whose whole class attribute is that. */
function matchesCondition({ name, attributes }: MarkupElement, conditions: readonly string[]): boolean {
  return conditions.includes(attributes.class ? `${name}:${attributes.class}` : name);
}

/**
 * The text that may have been printed, in document order. By default `head` is skipped, except in TEI, where it is a
 * heading. An HTML page's scripts and style sheets are always left out: they are code, and wrappers would break them.
 */
export function textFlow({ root }: Markup, skipConditions?: readonly string[]): FlowText[] {
  const conditions = skipConditions ?? (/^tei/i.test(localName(root)) ? [] : ["head"]);
  const html = localName(root) === "html";
  const flow: FlowText[] = [];
  let startsBlock = true;
  const visit = (element: MarkupElement, besideText: boolean, inAlternative: boolean): void => {
    const name = localName(element);
    const isAlternative = inAlternative || ALTERNATIVES.has(name);
    if (matchesCondition(element, conditions) || (html && (name === "script" || name === "style"))) return;
    const block = BLOCKS.has(name) || !(besideText || INLINES.has(name));
    const mixed = element.children.some((child) => "text" in child && child.text.trim() !== "");
    startsBlock ||= block;
    for (const child of element.children) {
      if ("text" in child) {
        flow.push({ node: child, startsBlock, isAlternative });
        startsBlock = false;
      } else visit(child, mixed, isAlternative);
    }
    startsBlock ||= block;
  };
  visit(root, false, false);
  return flow;
}

/** One line for each block, with single spaces. */
export function runningText(flow: readonly FlowText[]): string {
  const blocks: string[] = [];
  for (const { node, startsBlock } of flow) {
    if (startsBlock) blocks.push(node.text);
    else blocks[blocks.length - 1] += node.text;
  }
  return blocks
    .map((block) => block.replace(/[ \t\n\r]{2,}|[\t\n\r]/g, " ").trim())
    .filter(Boolean)
    .join("\n");
}
