// The one way from documents, settings and corrections to maps. make, the commands, the library and the servers all take it.

import type { ManualMaps } from "../maps/manual.ts";
import { hasWordKey } from "../maps/types.ts";
import { fontsOf, type PackedDocument, type PackedVerdict } from "./packed.ts";
import { type Outside, outsideOf } from "./pool.ts";

/** A document with typed words is first weighed alone, since what follows from them is evidence for the others. */
export type Round = "alone" | "together";

/**
 * The two steps that see one document at a time. The caller runs them, since only it knows what may be recalled from
 * an earlier run or shared out among threads. A document that fails is left out of the result.
 */
export interface MendSteps<Document> {
  /** Surveys each document and runs `examine` on it, with the caller's settings. */
  examine(): Promise<Map<Document, PackedDocument>>;
  /** Runs `reweigh` on each of these. */
  reweigh(documents: Map<Document, Outside>, round: Round): Promise<Map<Document, PackedVerdict>>;
}

/** A document that draws a font, and what it concludes. */
export interface FontUser<Document> extends PackedDocument {
  document: Document;
}

export interface Mended<Document> {
  /** By FONT. `fontVerdict` makes the font's map from them. */
  users: Map<string, FontUser<Document>[]>;
  manual: ManualMaps | undefined;
}

/** `manualFolder` holds the corrections, if there are any. `unsaved` has maps, by path, to read in place of its files. */
export async function mend<Document>(
  steps: MendSteps<Document>,
  manualFolder?: string,
  unsaved?: ReadonlyMap<string, string>,
): Promise<Mended<Document>> {
  const examined = await steps.examine();
  let manual: ManualMaps | undefined;
  if (manualFolder !== undefined) {
    const { readManualMaps } = await import("../maps/manual.ts");
    manual = readManualMaps(
      manualFolder,
      [...examined.values()].flatMap(({ inventory }) => fontsOf(inventory)),
      unsaved,
    );
  }
  const hasTypedWords = ({ inventory }: PackedDocument): boolean =>
    inventory.fonts.some(({ id }) => hasWordKey(manual?.byFont.get(id)?.authored ?? new Map()));
  const typedIn = new Map(
    manual && examined.size > 1 ? [...examined].filter(([, packed]) => hasTypedWords(packed)) : [],
  );
  const learnt = await steps.reweigh(outsideOf(typedIn, [], manual), "alone");
  const witnesses = [...examined].map(([document, own]) => ({ ...own, verdict: learnt.get(document) ?? own.verdict }));
  const outside = outsideOf(examined, witnesses, manual);
  const reweighed = await steps.reweigh(outside, "together");
  const users: Mended<Document>["users"] = new Map();
  for (const [document, { inventory, verdict: own }] of examined) {
    const verdict = outside.has(document) ? reweighed.get(document) : own;
    if (verdict) for (const { id } of inventory.fonts) users.getOrInsert(id, []).push({ document, inventory, verdict });
  }
  return { users, manual };
}
