import { union } from "../../base/geometry/box.ts";
import { escapeAttribute } from "../../read/markup/escape.ts";
import { LAYOUT_NAMESPACE, type Markup, type TextNode } from "../../read/markup/types.ts";
import { CDATA_CLOSE, CDATA_OPEN, xmlOffset } from "../../read/markup/xml.ts";
import { spanAttributes } from "./attributes.ts";
import type { Mapping } from "./mapping.ts";
import type { Piece, Span } from "./pieces.ts";

export interface WriteOptions {
  /** Write text that only the PDF has as empty spans. */
  emptySpans?: boolean;
  /** Give each printed line of a CDATA section its own span, which turns the section into several. */
  splitCdata?: boolean;
}

/** The prolog and the root's start tag up to its `>`, declared as UTF-8 and with the layout namespace. */
function opening({ xml, root, rootTagEnd, prefix }: Markup): string {
  const text = xml.slice(0, rootTagEnd);
  const declared = /^<\?xml\s/.test(text)
    ? text.replace(/^(<\?xml[^>]*encoding\s*=\s*["'])(?!utf-8["'])[^"']*/i, "$1UTF-8")
    : `<?xml version="1.0" encoding="UTF-8"?>${text}`;
  if (`xmlns:${prefix}` in root.attributes) return declared;
  return declared.replace(/\s*$/, (space) => ` xmlns:${prefix}="${LAYOUT_NAMESPACE}"${space}`);
}

function startTag(prefix: string, span: Span): string {
  let tag = `<${prefix}:span`;
  for (const [name, value] of spanAttributes(span)) {
    tag += ` ${prefix}:${name}="${typeof value === "string" ? escapeAttribute(value) : value}"`;
  }
  return tag;
}

/** One piece in place of several that cannot be parted. Its box holds all their print on the first one's page. */
function joinPieces(pieces: readonly Piece[]): Piece {
  const [{ start }, { end }] = [pieces[0], pieces[pieces.length - 1]];
  const printedAfter = pieces.flatMap((piece) => piece.printedAfter);
  const spans = pieces.flatMap((piece) => piece.span ?? []);
  const printed = pieces.reduce((sum, piece) => sum + (piece.span ? piece.end - piece.start : 0), 0);
  if (printed * 2 < end - start) return { start, end, span: undefined, printedAfter };
  const boxes = spans.filter((span) => span.boundary.page === spans[0].boundary.page).map((span) => span.box);
  return { start, end, span: { ...spans[0], box: union(boxes) }, printedAfter };
}

/** No tag can stand inside an entity reference, nor inside a CDATA section unless it is closed and opened again. */
function writablePieces(node: TextNode, pieces: Piece[], splitCdata = false): Piece[] {
  if (pieces.length === 1 || (node.kind === "text" && !node.offsets)) return pieces;
  const groups: Piece[][] = [];
  for (const piece of pieces) {
    const inReference = xmlOffset(node, piece.start) === xmlOffset(node, piece.start - 1);
    if (piece.start > 0 && (inReference || (node.kind === "cdata" && !splitCdata))) groups.at(-1)?.push(piece);
    else groups.push([piece]);
  }
  return groups.map((group) => (group.length > 1 ? joinPieces(group) : group[0]));
}

/** The document's own text with wrappers put in. */
export function* writeXml({ markup, byNode, printedFirst }: Mapping, options: WriteOptions = {}): Generator<string> {
  const { xml, prefix, root, rootTagEnd } = markup;
  const emptySpans = (spans: Span[]): string => spans.map((span) => `${startTag(prefix, span)}/>`).join("");
  yield opening(markup);
  let done = rootTagEnd;
  if (options.emptySpans && printedFirst.length > 0) {
    const emptyRoot = xml[rootTagEnd] === "/";
    yield `>${emptySpans(printedFirst)}${emptyRoot ? `</${root.name}>` : ""}`;
    done += emptyRoot ? 2 : 1;
  }
  for (const [node, pieces] of byNode) {
    yield xml.slice(done, node.start);
    done = node.start;
    for (const { start, end, span, printedAfter } of writablePieces(node, pieces, options.splitCdata)) {
      const last = end === node.text.length;
      const next = last ? node.end : xmlOffset(node, end);
      let text = xml.slice(done, next);
      if (node.kind === "cdata") text = (start > 0 ? CDATA_OPEN : "") + text + (last ? "" : CDATA_CLOSE);
      if (node.kind === "entity") yield text;
      else if (span) yield `${startTag(prefix, span)}>${text}</${prefix}:span>`;
      else yield `<${prefix}:unmapped>${text}</${prefix}:unmapped>`;
      if (options.emptySpans) yield emptySpans(printedAfter);
      done = next;
    }
  }
  yield xml.slice(done);
}
