import { LAYOUT_NAMESPACE, type MarkupElement, type TextNode } from "../../read/markup/types.ts";
import { spanAttributes } from "./attributes.ts";
import type { Mapping } from "./mapping.ts";
import type { Span } from "./pieces.ts";
import type { WriteOptions } from "./write-xml.ts";

/**
 * mapPdfToXml's JSON: `[prolog, root]` on one line. An element is an array of its name and attributes, and then its
 * children. There is no place for comments or processing instructions.
 */
export function* writeJson({ markup, byNode, printedFirst }: Mapping, options: WriteOptions = {}): Generator<string> {
  const { root, doctype, prefix } = markup;
  const item = (value: unknown): string => `,${JSON.stringify(value)}`;
  const spanHead = (span: Span): object => {
    const attributes = spanAttributes(span).map(([name, value]) => [`${prefix}:${name}`, value]);
    return { "node name": `${prefix}:span`, ...Object.fromEntries(attributes) };
  };
  const emptySpans = (spans: Span[]): string[] =>
    options.emptySpans ? spans.map((span) => item([spanHead(span)])) : [];
  function* text(node: TextNode): Generator<string> {
    const pieces = byNode.get(node);
    if (!pieces) yield item(node.text);
    for (const { start, end, span, printedAfter } of pieces ?? []) {
      yield item([span ? spanHead(span) : { "node name": `${prefix}:unmapped` }, node.text.slice(start, end)]);
      yield* emptySpans(printedAfter);
    }
  }
  function* element(node: MarkupElement): Generator<string> {
    const namespace = node === root && { [`xmlns:${prefix}`]: LAYOUT_NAMESPACE };
    yield `,[${JSON.stringify({ "node name": node.name, ...node.attributes, ...namespace })}`;
    if (node === root) yield* emptySpans(printedFirst);
    for (const child of node.children) yield* "text" in child ? text(child) : element(child);
    yield "]";
  }
  yield `[${JSON.stringify(doctype === undefined ? {} : { DOCTYPE: doctype })}`;
  yield* element(root);
  yield "]\n";
}
