import type { PdfDict } from "../pdf/objects.ts";
import { taggedContent } from "../pdf/structure-tree.ts";
import type { PageLayout } from "../words/page-layout.ts";

/** A structure element's ActualText, and the marked content that it stands for (ISO 32000-2 §14.7.5, §14.9.4). */
export interface TaggedElement {
  text: string;
  mcids: number[];
}

/** By page dictionary, the outermost structure elements that have ActualText. */
export function taggedElements(catalog: PdfDict): Map<PdfDict, TaggedElement[]> {
  const found = new Map<PdfDict, TaggedElement[]>();
  const outermost = (element: PdfDict, outer: TaggedElement | undefined): TaggedElement | undefined => {
    const text = element.text("ActualText");
    return outer ?? (text ? { text, mcids: [] } : undefined);
  };
  for (const { mcid, page, inherited } of taggedContent(catalog, outermost)) {
    if (!inherited || !page) continue;
    if (inherited.mcids.length === 0) found.getOrInsert(page, []).push(inherited);
    inherited.mcids.push(mcid);
  }
  return found;
}

/** The elements of a page that cover whole words, each with the ids of those words. */
export function taggedWords(
  elements: TaggedElement[],
  layout: PageLayout,
  ids: Int32Array,
): { text: string; words: number[] }[] {
  const { order, starts } = layout;
  const byMcid = new Map(elements.flatMap(({ mcids }, index) => mcids.map((mcid) => [mcid, index])));
  const elementOf = new Int32Array(order.length).fill(-1);
  for (const { mcid, source, firstGlyph, endGlyph } of layout.placement.content.marks) {
    if (mcid !== undefined && source === 0) elementOf.fill(byMcid.get(mcid) ?? -1, firstGlyph, endGlyph);
  }
  const tagged = elements.map(({ text }) => ({ text, words: [] as number[] }));
  const partial = new Set<number>();
  ids.forEach((id, word) => {
    const owners = new Set(order.subarray(starts[word], starts[word + 1]).map((glyph) => elementOf[glyph]));
    for (const owner of owners) {
      if (owners.size > 1) partial.add(owner);
      else tagged[owner]?.words.push(id);
    }
  });
  return tagged.filter(({ words }, index) => words.length > 0 && !partial.has(index));
}
