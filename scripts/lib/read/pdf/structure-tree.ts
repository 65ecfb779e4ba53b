// The walk of a tagged PDF's structure tree (ISO 32000-2 §14.7).
import { asDict, PdfDict, type PdfValue } from "./objects.ts";

/** A marked-content sequence as a leaf of the tree (§14.7.5.2). */
export interface TaggedContent<T> {
  mcid: number;
  page: PdfDict | undefined;
  /** The form that holds the sequence, where the page's own content does not. */
  form: PdfDict | undefined;
  /** The structure element whose child it is. */
  element: PdfDict;
  inherited: T | undefined;
}

/**
 * Yields the tree's leaves in logical order. `inherit` gives what an element passes to its descendants, from what it was
 * passed. An element is visited once, so a tree with a cycle ends.
 */
export function* taggedContent<T>(
  catalog: PdfDict,
  inherit?: (element: PdfDict, outer: T | undefined) => T | undefined,
): Generator<TaggedContent<T>> {
  const seen = new Set<PdfDict>();
  const pending: { node: PdfValue; parent: PdfDict; page?: PdfDict; inherited?: T }[] = [
    { node: catalog.get("StructTreeRoot"), parent: catalog },
  ];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const dict = asDict(next.node);
    const page = dict?.dict("Pg") ?? next.page;
    const mcid = next.node instanceof PdfDict ? next.node.number("MCID") : next.node;
    if (typeof mcid === "number") {
      yield { mcid, page, form: dict?.dict("Stm"), element: next.parent, inherited: next.inherited };
    } else if (dict && !seen.has(dict)) {
      seen.add(dict);
      const inherited = inherit?.(dict, next.inherited);
      for (const node of dict.list("K").toReversed()) pending.push({ node, parent: dict, page, inherited });
    }
  }
}
