import { LAYOUT_NAMESPACE, type MarkupElement, type TextNode } from "../markup/types.ts";
import { spanAttributes } from "./attributes.ts";
import type { Mapping } from "./mapping.ts";
import type { Span } from "./pieces.ts";
import type { WriteOptions } from "./write-xml.ts";

/** An element is its name and attributes, and then its children. */
type JsonElement = [Record<string, string | number>, ...JsonNode[]];
type JsonNode = JsonElement | string;

/** mapPdfToXml's JSON: `[prolog, root]` on one line. It has no place for comments or processing instructions. */
export function writeJson({ markup, byNode, printedFirst }: Mapping, options: WriteOptions = {}): string {
  const { root, doctype, prefix } = markup;
  const spanElement = (span: Span, ...text: string[]): JsonElement => {
    const attributes = spanAttributes(span).map(([name, value]) => [`${prefix}:${name}`, value]);
    return [{ "node name": `${prefix}:span`, ...Object.fromEntries(attributes) }, ...text];
  };
  const emptySpans = (spans: Span[]): JsonElement[] =>
    options.emptySpans ? spans.map((span) => spanElement(span)) : [];
  const textNodes = (node: TextNode): JsonNode[] =>
    byNode.get(node)?.flatMap(({ start, end, span, printedAfter }): JsonElement[] => {
      const text = node.text.slice(start, end);
      const wrapper: JsonElement = span ? spanElement(span, text) : [{ "node name": `${prefix}:unmapped` }, text];
      return [wrapper, ...emptySpans(printedAfter)];
    }) ?? [node.text];
  const element = ({ name, attributes, children }: MarkupElement): JsonElement => [
    { "node name": name, ...attributes },
    ...children.flatMap((child) => ("text" in child ? textNodes(child) : [element(child)])),
  ];
  const [head, ...children] = element(root);
  const mapped = [{ ...head, [`xmlns:${prefix}`]: LAYOUT_NAMESPACE }, ...emptySpans(printedFirst), ...children];
  return `${JSON.stringify([doctype === undefined ? {} : { DOCTYPE: doctype }, mapped])}\n`;
}
