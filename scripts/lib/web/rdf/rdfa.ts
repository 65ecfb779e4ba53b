// RDFa 1.1. The parser is shown only the elements that can bear on a triple, which is few on most pages.
import type { Element, ParentNode } from "domhandler";
import { type IActiveTag, RdfaParser } from "rdfa-streaming-parser";
import { isElement, textOf, withAncestors } from "../dom.ts";
import { withEncoded } from "./iri.ts";
import type { Page } from "./page.ts";
import type { Sink } from "./types.ts";

/** Outside a `vocab`, only a CURIE, an IRI or a term of the initial context means anything in `rel` (§7.4.3). */
const MEANINGFUL_LINK = /:|describedby|license|role/i;
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

export function readRdfa(page: Page, sink: Sink, strict: boolean): void {
  const parser = new RdfaParser({ baseIRI: page.url, profile: page.xhtml ? "xhtml" : "html" });
  // The parser is a stream, but is called directly here, so its quads are taken as it pushes them.
  Object.assign(parser, { push: sink.add });
  const stack = (parser as unknown as { activeTagStack: IActiveTag[] }).activeTagStack;
  const allLinks = page.xhtml || page.elements.some(({ attribs }) => attribs.vocab);
  const makesTriples = ({ attribs: { property, typeof: type, vocab, rel, rev, role } }: Element): boolean =>
    (property ?? type ?? vocab) !== undefined ||
    (role !== undefined && strict) || // The filters drop every triple about a role.
    ((rel ?? rev) !== undefined && (allLinks || MEANINGFUL_LINK.test(`${rel} ${rev}`)));
  const relevant = withAncestors(page.elements.filter(makesTriples));

  const visit = (parent: ParentNode): void => {
    const outer = stack[stack.length - 1];
    const { collectChildTags, collectedPatternTag, incompleteTriples } = outer;
    // Markup literals and patterns keep all within them, and any link may complete a hanging `rel`.
    const whole = collectChildTags || collectedPatternTag || incompleteTriples?.length;
    for (const child of parent.children) {
      if (child.type === "text") {
        if (collectChildTags) parser.onText(child.data.replace(/[&<>]/g, (mark) => ESCAPES[mark]));
        else if (collectedPatternTag) parser.onText(child.data);
      } else if (isElement(child) && child.name !== "base" && (whole || relevant.has(child))) {
        parser.onTagOpen(child.name, attributesOf(child));
        const tag = stack[stack.length - 1];
        visit(child);
        // The parser's own gathering of text takes quadratic time, and loses that of a property within a property.
        tag.textWithoutTags = tag.predicates?.length ? [textOf(child, strict)] : undefined;
        parser.onTagClose();
        // It also copies a markup literal's pieces after each child, so they are kept few. The first is the start tag.
        outer.textWithTags?.push(outer.textWithTags.splice(1).reduce((text, piece) => text + piece, ""));
      }
    }
  };
  // The base holds for the whole page, wherever its element stands.
  parser.onTagOpen("base", { href: page.base });
  parser.onTagClose();
  visit(page.root);
  parser.onEnd();
}

function attributesOf(element: Element): Record<string, string> {
  const attributes = withEncoded(element.attribs, ["href", "src"]);
  // The parser's pattern for `prefix` takes exponential time on a stray word, so it gets the sound pairs alone.
  attributes.prefix &&= (attributes.prefix.match(/(?<!\S)[^\s:]+:\s*\S+/g) ?? []).join(" ");
  return attributes;
}
