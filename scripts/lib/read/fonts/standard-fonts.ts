// The standard 14 fonts (ISO 32000-2 §9.6.2.2), under their own names and those that producers use for them.

import { namesOf, textOfGlyphName } from "./glyph-names.ts";
import { shippedTable } from "./shipped-table.ts";

const widths = shippedTable<Record<string, number | undefined>>("widths.json");

export function withoutSubsetPrefix(baseFont: string): string {
  return baseFont.replace(/^[A-Z]{6}\+/, "");
}

/** The name of the standard font's own encoding, for the two that are not text fonts. */
export function symbolicEncoding(baseFont: string): "Symbol" | "ZapfDingbats" | undefined {
  const name = withoutSubsetPrefix(baseFont);
  if (/^Symbol(MT)?([,-]|$)/.test(name)) return "Symbol";
  return /^(ITC)?(Zapf-?)?Dingbats/.test(name) ? "ZapfDingbats" : undefined;
}

/** Office gives the Symbol font's codes to ToUnicode as private characters from U+F000. This is the text that one stands for. */
export function textOfSymbolCode(baseFont: string, claimed: string): string | undefined {
  if (!/^[\uF020-\uF0FF]$/.test(claimed) || symbolicEncoding(baseFont) !== "Symbol") return undefined;
  return textOfGlyphName(namesOf("Symbol")?.[claimed.charCodeAt(0) & 0xff] ?? "");
}

function closestStandardFont(baseFont: string): string {
  const bold = /bold/i.test(baseFont) ? "Bold" : "";
  if (/courier|mono/i.test(baseFont)) return "Courier";
  if (/times/i.test(baseFont)) return `Times-${bold + (/italic|oblique/i.test(baseFont) ? "Italic" : "") || "Roman"}`;
  return bold ? "Helvetica-Bold" : "Helvetica";
}

/** In thousandths of an em, for a font that has no Widths. An oblique face has those of the upright one. */
export function standardWidth(baseFont: string, glyphName: string): number | undefined {
  const table = widths()[symbolicEncoding(baseFont) ?? closestStandardFont(baseFont)] ?? {};
  return Object.hasOwn(table, glyphName) ? table[glyphName] : undefined;
}
