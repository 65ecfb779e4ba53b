import type { PdfDict } from "./objects.ts";

/** Why a document's pages are only a notice that stands in for its content, if they are. */
export function placeholderProblem(catalog: PdfDict): string | undefined {
  // ISO 32000-2 §7.7.2 and Annex K.
  if (catalog.get("NeedsRendering") === true && catalog.dict("AcroForm")?.get("XFA"))
    return "this is a dynamic XFA form, whose content is not on its pages and was not read. Print it to PDF from a reader that shows it";
  // §12.3.5.
  if (catalog.dict("Collection") && catalog.dict("Names")?.dict("EmbeddedFiles"))
    return "this is the cover of a portfolio, whose files were not read. Take them out with pdfdetach -saveall";
  return undefined;
}
