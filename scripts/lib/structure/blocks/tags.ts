// What a tagged PDF says of its text (ISO 32000-2 §14.7, §14.8).
import type { Mark, PageContent } from "../../read/content/types.ts";
import type { PdfDict } from "../../read/pdf/objects.ts";
import { taggedContent } from "../../read/pdf/structure-tree.ts";

/** By page dictionary, then by MCID, the level of the heading element that holds it. */
export type TaggedHeadings = Map<PdfDict, Map<number, number>>;

function levelOf(type: string | undefined, roles: PdfDict | undefined): number | undefined {
  // A role may be mapped in several steps, or in a circle.
  for (let step = 0; type && step < 8; step++, type = roles?.name(type)) {
    const match = /^(?:H([1-9])?|Title)$/.exec(type);
    if (match) return Number(match[1] ?? 1);
  }
  return undefined;
}

export function taggedHeadings(catalog: PdfDict): TaggedHeadings {
  const found: TaggedHeadings = new Map();
  const roles = catalog.dict("StructTreeRoot")?.dict("RoleMap");
  const leaves = taggedContent<number>(catalog, (element, outer) => outer ?? levelOf(element.name("S"), roles));
  for (const { mcid, page, inherited: level } of leaves) {
    if (page && level) found.getOrInsert(page, new Map()).set(mcid, level);
  }
  return found;
}

/** Gives the innermost marked content that has an MCID or is an artifact, by glyph. */
export function markFinder({ marks, glyph }: PageContent): (glyph: number) => Mark | undefined {
  if (marks.length === 0) return () => undefined;
  const owners = new Int32Array(glyph.length).fill(-1);
  for (const [index, mark] of marks.entries())
    if (mark.mcid !== undefined || mark.tag === "Artifact") owners.fill(index, mark.firstGlyph, mark.endGlyph);
  return (at) => marks[owners[at]];
}
