// How a repaired PDF tells our additions from its own content, so that it reads as its input did:
// the same fonts, the same doubts, and open to the same corrections.
import { PdfDict } from "../pdf/objects.ts";

/** In a copy of a font dictionary, refers to the font that was copied. */
export const ORIGINAL_FONT_KEY = "GlyphmendFont";
/** In a font dictionary with a corrected ToUnicode, the one that it had, or false. */
export const OLD_TO_UNICODE_KEY = "GlyphmendToUnicode";
/** In a font dictionary, says that this is the font of our invisible text. */
export const LAYER_FONT_KEY = "GlyphmendLayer";
/** In a marked-content property list, says that its ActualText is ours. */
export const OWN_SPAN_KEY = "GM";
/** In a property list, the producer's ActualText, put where other readers do not look. */
export const SET_ASIDE_KEY = "GMText";
/** In the catalog, a dictionary from FONT to a stream with that font's map as TOML. */
export const STORED_MAPS_KEY = "GlyphmendMaps";

/** The font as it was before any repair. What a font claims decides where some words end. */
export function originalFont(used: PdfDict): PdfDict {
  const font = used.dict(ORIGINAL_FONT_KEY) ?? used;
  const old = font.entries.get(OLD_TO_UNICODE_KEY);
  if (old === undefined) return font;
  const restored = new PdfDict(new Map(font.entries));
  restored.object = font.object;
  if (old) restored.entries.set("ToUnicode", old);
  else restored.entries.delete("ToUnicode");
  return restored;
}

/** Text in this font only repeats the page's glyphs, and puts the pen back where it found it. */
export function isLayerFont(font: PdfDict | undefined): boolean {
  return font?.entries.has(LAYER_FONT_KEY) === true;
}

/** The ActualText that the PDF's producer wrote (ISO 32000-2 §14.9.4). */
export function producersText(properties: PdfDict | undefined): string | undefined {
  if (!properties || properties.entries.has(OWN_SPAN_KEY)) return undefined;
  return properties.text("ActualText") ?? properties.text(SET_ASIDE_KEY);
}

export function storedMaps(catalog: PdfDict): Record<string, string> {
  const maps = catalog.dict(STORED_MAPS_KEY);
  const ids = [...(maps?.entries.keys() ?? [])];
  return Object.fromEntries(ids.map((id) => [id, new TextDecoder().decode(maps?.stream(id)?.decode())]));
}
