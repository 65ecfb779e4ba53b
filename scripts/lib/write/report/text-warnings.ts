import type { MendedDocument } from "../../mend/document.ts";
import type { Scan } from "../../scans/types.ts";
import { type Diagnostic, damageOn, glyphWarnings, scanWarnings } from "./warnings.ts";

/** All that the reader of these pages' text should be told. */
export function textWarnings(document: MendedDocument, scans: readonly Scan[], pages: readonly number[]): Diagnostic[] {
  const damage = pages.flatMap((page) => damageOn(page, document.survey.pages[page].problems));
  return [...damage, ...scanWarnings(scans), ...glyphWarnings(document, pages)];
}
