import { type MapXmlOptions, mapFiles, type NamedFile } from "../../write/xml/files.ts";
import type { MappedXml } from "../../write/xml/outputs.ts";
import { withDefaults } from "./call.ts";

export type { Coverage } from "../../write/xml/coverage.ts";
export type { MappedXml, MapXmlOptions, NamedFile };

/** Gives each printed character of an XML or HTML document its page, box and font in the PDF. */
export async function mapXml(source: NamedFile, pdf: NamedFile, options: MapXmlOptions = {}): Promise<MappedXml> {
  const { output, view, ...rest } = await mapFiles(source, pdf, await withDefaults(options));
  return { ...rest, output: [...output].join(""), view: view && [...view].join("") };
}
