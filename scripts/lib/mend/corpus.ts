// The one way from documents, settings and corrections to maps. make, the commands, the library and the servers all take it.

import type { ManualMaps } from "../maps/manual.ts";
import type { PackedDocument, PackedVerdict } from "./packed.ts";
import { fontsOf } from "./packed.ts";
import { type Outside, outsideOf } from "./pool.ts";

/**
 * The two steps that see one document at a time. The caller runs them, since only it knows what may be recalled from
 * an earlier run or shared out among threads. A document that fails is left out of the result.
 */
export interface MendSteps<Document> {
  /** Surveys each document and runs `examine` on it, with the caller's settings. */
  examine(): Promise<Map<Document, PackedDocument>>;
  /** Runs `reweigh` on each of these. */
  reweigh(documents: Map<Document, Outside>): Promise<Map<Document, PackedVerdict>>;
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

/** `manualFolder` holds the corrections, if there are any. */
export async function mend<Document>(steps: MendSteps<Document>, manualFolder?: string): Promise<Mended<Document>> {
  const examined = await steps.examine();
  let manual: ManualMaps | undefined;
  if (manualFolder !== undefined) {
    const { readManualMaps } = await import("../maps/manual.ts");
    manual = readManualMaps(
      manualFolder,
      [...examined.values()].flatMap(({ inventory }) => fontsOf(inventory)),
    );
  }
  const outside = outsideOf(examined, manual);
  const reweighed = await steps.reweigh(outside);
  const users: Mended<Document>["users"] = new Map();
  for (const [document, { inventory, verdict: own }] of examined) {
    const verdict = outside.has(document) ? reweighed.get(document) : own;
    if (verdict) for (const { id } of inventory.fonts) users.getOrInsert(id, []).push({ document, inventory, verdict });
  }
  return { users, manual };
}
