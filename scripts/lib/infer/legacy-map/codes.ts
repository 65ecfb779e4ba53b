// Producers renumber fonts, so the code that was typed may survive only in a claim or in the font's own cmap.

import { memoize } from "../../base/memo.ts";
import { namesOf, textOfGlyphName } from "../../read/fonts/glyph-names.ts";
import { readCmap, readUnicodeCmap } from "../../read/opentype/cmap.ts";
import { readTables } from "../../read/opentype/sfnt.ts";
import type { SurveyFont, SurveyGlyph } from "../../read/survey/types.ts";

/** The legacy code of each glyph of a list, where it has one. */
export type Codes = (number | undefined)[];

/** Characters that share a glyph with one of the code page, and that producers give in its place. */
const ALIASES: Record<string, string> = { μ: "µ", "∙": "·", "‐": "-", "\u037E": ";", ˉ: "¯", "\u2126": "Ω", Δ: "∆" };
/** Symbol fonts have their codes from here on (OpenType, "cmap", platform 3, encoding 0). */
const SYMBOL_PAGE = 0xf000;
const WINDOWS = "WinAnsiEncoding";
const SOFT_HYPHEN = 0xad;

const codePage = memoize((name: string): Map<string, number> => {
  const pairs = (namesOf(name) ?? []).map((glyph, code): [string, number] => [textOfGlyphName(glyph) ?? "", code]);
  // Where a character has two codes, the lower wins. Fonts repeat the soft hyphen's glyph as the minus, which stays visible.
  return new Map([...pairs.reverse(), ["−", SOFT_HYPHEN]]);
});

function codeOf(text: string | undefined, page: string): number | undefined {
  if (text === "fi" || text === "fl") return codePage(page).get(text === "fi" ? "ﬁ" : "ﬂ") ?? codePage(page).get(text);
  if (text?.length !== 1) return undefined;
  const point = text.charCodeAt(0);
  if (point >> 8 === SYMBOL_PAGE >> 8) return point - SYMBOL_PAGE;
  return codePage(page).get(text) ?? codePage(page).get(ALIASES[text]) ?? (point < 0x100 ? point : undefined);
}

/** By glyph index, the codes that the embedded font's cmap gives it. */
function embeddedCodes({ program }: SurveyFont): Map<number, number[]> {
  const codes = new Map<number, number[]>();
  if (program?.format !== "truetype" && program?.format !== "opentype") return codes;
  try {
    const table = readTables(program.bytes).get("cmap");
    for (const [point, glyph] of [...readUnicodeCmap(table), ...(readCmap(table, 3, 0) ?? [])]) {
      const code = codeOf(String.fromCodePoint(point), WINDOWS);
      if (code !== undefined) codes.getOrInsert(glyph, []).push(code);
    }
  } catch {
    // The embedded-font source reports a damaged program.
  }
  return codes;
}

/** The distinct ways in which the glyphs may have been numbered, the most trusted first. */
export function numberings(font: SurveyFont, glyphs: readonly SurveyGlyph[]): Codes[] {
  const embedded = embeddedCodes(font);
  const claimed = (page: string): Codes => glyphs.map(({ claims }) => codeOf(claims[0]?.text, page));
  const windows = claimed(WINDOWS);
  const all: Codes[] = [
    // Word's ToUnicode runs on past the end of a range, while the cmap that it embeds is right.
    glyphs.map(({ glyphIndex = -1 }, at) => {
      const codes: Codes = embedded.get(glyphIndex) ?? [];
      return codes.includes(windows[at]) ? windows[at] : (codes[0] ?? windows[at]);
    }),
    windows,
    glyphs.map(({ code }) => (font.codeBytes === 1 ? code : undefined)),
    claimed("MacRomanEncoding"),
  ];
  return all.filter((codes, at) => all.findIndex((other) => other.join() === codes.join()) === at);
}
