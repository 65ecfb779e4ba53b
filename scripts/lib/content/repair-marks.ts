// How a repaired PDF tells our additions from its own content, so that it reads as its input did:
// the same fonts, the same doubts, and open to the same corrections.
import type { PdfDict } from "../pdf/objects.ts";

/** In a copy of a font dictionary, refers to the font that was copied. */
export const ORIGINAL_FONT_KEY = "GlyphmendFont";
/** In a marked-content property list, says that its ActualText is ours. */
export const OWN_SPAN_KEY = "GM";
/** In the catalog, a dictionary from FONT to a stream with that font's map as TOML. */
export const STORED_MAPS_KEY = "GlyphmendMaps";

export function originalFont(font: PdfDict): PdfDict {
  return font.dict(ORIGINAL_FONT_KEY) ?? font;
}

/** The ActualText that the PDF's producer wrote (ISO 32000-2 §14.9.4). */
export function producersText(properties: PdfDict | undefined): string | undefined {
  return properties?.entries.has(OWN_SPAN_KEY) ? undefined : properties?.text("ActualText");
}

export function storedMaps(catalog: PdfDict): Record<string, string> {
  const maps = catalog.dict(STORED_MAPS_KEY);
  const ids = [...(maps?.entries.keys() ?? [])];
  return Object.fromEntries(ids.map((id) => [id, new TextDecoder().decode(maps?.stream(id)?.decode())]));
}
