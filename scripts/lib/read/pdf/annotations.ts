import { asDict, type PdfDict, PdfRef } from "./objects.ts";
import type { PdfPage } from "./pages.ts";

// ISO 32000-2 §12.5.3, table 167.
const HIDDEN = 2;
const NO_VIEW = 32;

/**
 * A page's annotations that show, less those that surely lack all of `names`. A manual has tens of thousands, mostly not
 * worth parsing. Pass a constant: an object stream is searched once for each array.
 */
export function annotationsWith(page: PdfPage, names: readonly string[]): PdfDict[] {
  const listed = page.dict.get("Annots");
  return (Array.isArray(listed) ? listed : []).flatMap((each) => {
    const annotation = each instanceof PdfRef && !each.store.mayHave(each.number, names) ? undefined : asDict(each);
    return annotation && !((annotation.number("F") ?? 0) & (HIDDEN | NO_VIEW)) ? annotation : [];
  });
}
