// How a repaired PDF tells our additions from its own content, so that it reads as its input did:
// the same fonts, the same doubts, and open to the same corrections.
import { asDict, PdfDict, type PdfValue } from "../pdf/objects.ts";

// Private keys are second-class names: four characters and a low line (ISO 32000-2 Annex E).

/** In a copy of a font dictionary, refers to the font that was copied. */
export const ORIGINAL_FONT_KEY = "GLYM_Font";
/** In a font dictionary with a corrected ToUnicode, the one that it had, or false. */
export const OLD_TO_UNICODE_KEY = "GLYM_ToUnicode";
/** In a font dictionary, says that this is the font of the invisible text that repeats the page's glyphs. */
export const LAYER_FONT_KEY = "GLYM_Layer";
/** In a marked-content property list, says that its ActualText is ours. */
export const OWN_SPAN_KEY = "GLYM_Span";
/** In a property list, says that its glyphs are drawn again, invisibly, only to move the pen. */
export const REPLAY_KEY = "GLYM_Replay";
/** In a property list, the producer's ActualText, put where other readers do not look. */
export const SET_ASIDE_KEY = "GLYM_Text";
/** In the catalog, a dictionary from FONT to a stream with that font's map as TOML. */
export const STORED_MAPS_KEY = "GLYM_Maps";
/** In the catalog, the form in which the words were written. */
export const TEXT_AS_KEY = "GLYM_TextAs";
/** The font of a scan's text layer, which is read like any other OCR layer. */
export const SCAN_FONT_NAME = "GlyphmendScan";

/** The keys in files that version 0.1 fixed, which may have replaced their originals. */
export const FORMER_KEYS: Record<string, string> = {
  [ORIGINAL_FONT_KEY]: "GlyphmendFont",
  [OLD_TO_UNICODE_KEY]: "GlyphmendToUnicode",
  [LAYER_FONT_KEY]: "GlyphmendLayer",
  [OWN_SPAN_KEY]: "GM",
  [SET_ASIDE_KEY]: "GMText",
  [STORED_MAPS_KEY]: "GlyphmendMaps",
};

/** The entry under one of our keys. */
export function ownEntry(dict: PdfDict | undefined, key: string): PdfValue | undefined {
  return dict?.entries.get(key) ?? dict?.entries.get(FORMER_KEYS[key]);
}

/** The font as it was before any repair. What a font claims decides where some words end. */
export function originalFont(used: PdfDict): PdfDict {
  const font = asDict(ownEntry(used, ORIGINAL_FONT_KEY)) ?? used;
  const old = ownEntry(font, OLD_TO_UNICODE_KEY);
  if (old === undefined) return font;
  const restored = new PdfDict(new Map(font.entries));
  restored.object = font.object;
  for (const key of ["ToUnicode", OLD_TO_UNICODE_KEY, FORMER_KEYS[OLD_TO_UNICODE_KEY]]) restored.entries.delete(key);
  if (old) restored.entries.set("ToUnicode", old);
  return restored;
}

/** Text in this font only repeats the page's glyphs, and puts the pen back where it found it. */
export function isLayerFont(font: PdfDict | undefined): boolean {
  return ownEntry(font, LAYER_FONT_KEY) !== undefined;
}

/** The ActualText that the PDF's producer wrote (ISO 32000-2 §14.9.4). */
export function producersText(properties: PdfDict | undefined): string | undefined {
  if (!properties || ownEntry(properties, OWN_SPAN_KEY)) return undefined;
  return properties.text("ActualText") ?? properties.text(SET_ASIDE_KEY) ?? properties.text(FORMER_KEYS[SET_ASIDE_KEY]);
}

export function storedMaps(catalog: PdfDict): Record<string, string> {
  const maps = asDict(ownEntry(catalog, STORED_MAPS_KEY));
  const ids = [...(maps?.entries.keys() ?? [])];
  return Object.fromEntries(ids.map((id) => [id, new TextDecoder().decode(maps?.stream(id)?.decode())]));
}
