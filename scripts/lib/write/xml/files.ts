import { InputError, naming } from "../../base/errors.ts";
import { mendPdf, type PublicMendOptions } from "../../mend/mend.ts";
import { runningText, textFlow } from "../../read/markup/flow.ts";
import { readMarkup } from "../../read/markup/read.ts";
import { openInMupdf } from "../../read/pdf/mupdf.ts";
import { openPdf, type Pdf } from "../../read/pdf/open.ts";
import { withoutOcrLayers } from "../../read/pdf/pages.ts";
import { PageSource } from "../../read/survey/page-source.ts";
import { readScans } from "../../scans/scans.ts";
import { type ScanOptions, scanSettings } from "../../scans/types.ts";
import { type MappedXml, mapDocument, type OutputOptions } from "./outputs.ts";

export interface NamedFile {
  /** Used in messages. A source whose name ends in .html or .htm need not be well-formed. */
  name: string;
  bytes: Uint8Array;
}

export interface MapXmlOptions
  extends ScanOptions,
    Omit<OutputOptions, "scans">,
    Omit<PublicMendOptions, "sourceText"> {
  /** Read a PDF whose permissions forbid copying its text. */
  ignoreRestrictions?: boolean;
}

/** The owner's password lifts the restriction (ISO 32000-2 §7.6.4.1). */
async function refuseRestricted({ original, encryption }: Pdf, passwords: readonly string[] = []): Promise<void> {
  if (!encryption) return;
  const { document } = await openInMupdf(original, [encryption.password]);
  const OWNER = 4;
  const allowed =
    document.hasPermission("copy") || passwords.some((each) => document.authenticatePassword(each) & OWNER);
  document.destroy();
  if (allowed) return;
  throw new InputError("the PDF forbids copying its text. Give its owner's password, or pass --ignore-restrictions.");
}

/** Mends a PDF and maps its source text to it. */
export async function mapFiles(
  source: NamedFile,
  pdf: NamedFile,
  options: MapXmlOptions = {},
): Promise<MappedXml<Iterable<string>>> {
  if (/\.pdf$/i.test(source.name))
    throw new InputError(`${source.name}: this is a PDF. Name the XML first, then the PDF.`);
  const markup = await readMarkup(source.bytes, source.name);
  return naming(pdf.name, async () => {
    const opened = withoutOcrLayers(await openPdf(pdf.bytes, options.passwords), options.redoOcr);
    if (!options.ignoreRestrictions) await refuseRestricted(opened, options.passwords);
    const document = await mendPdf(opened, {
      ...options,
      keepPages: new PageSource(opened),
      sourceText: runningText(textFlow(markup)),
    });
    const scans = await readScans(document, { ...scanSettings(options), pictures: false });
    return mapDocument(markup, document, { ...options, scans });
  });
}
