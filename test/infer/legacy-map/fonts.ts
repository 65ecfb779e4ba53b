// Stand-ins for legacy fonts, whose own licences keep them out of the tests: Noto's glyphs at an encoding's codes.

import { ENCODINGS, textsOf } from "../../../scripts/lib/infer/legacy-map/encodings.ts";
import { keyOf } from "../../../scripts/lib/maps/types.ts";
import { namesOf, textOfGlyphName } from "../../../scripts/lib/read/fonts/glyph-names.ts";
import { type Face, openFace } from "../../../scripts/lib/read/opentype/face.ts";
import { packTable, writeSfnt } from "../../../scripts/lib/read/opentype/sfnt.ts";
import { withoutMarkers } from "../../../scripts/lib/unicode/atoms.ts";
import { isMark, scriptOf, ZWJ } from "../../../scripts/lib/unicode/scripts.ts";
import { testFont } from "../../support/typeset.ts";

function glyphFor(face: Face, entry: string): number | undefined {
  const text = withoutMarkers(entry);
  const letter = String.fromCodePoint((scriptOf(text)?.block[0] ?? 0) + 0x1a);
  if (text === "") return face.glyphOf(0x902) ?? face.glyphOf(0x2e);
  if (text.length === 1 || text.startsWith("ि")) return face.glyphOf(text.codePointAt(0));
  if (entry.includes("<CCprec>")) return face.shape(text.slice(0, 2) + letter).at(-1).glyph;
  if (isMark(text)) return face.shape(String.fromCodePoint(letter.codePointAt(0) + 1) + text).at(-1).glyph;
  return face.shape(/[्্]$/.test(text) ? text + ZWJ : text)[0].glyph;
}

/** A cmap of format 12 with one group for each character. */
function cmapOf(glyphs: Map<number, number>): Uint8Array {
  const groups = [...glyphs].sort(([a], [b]) => a - b).flatMap(([point, glyph]) => [0, point, 0, point, 0, glyph]);
  return packTable([0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 2 * groups.length, 0, 0, 0, glyphs.size, ...groups]);
}

function nameTable(name: string): Uint8Array {
  return packTable([0, 1, 18, 3, 1, 0x409, 6, 2 * name.length, 0, ...[...name].map((letter) => letter.charCodeAt(0))]);
}

/** A font in which the characters of `typed` draw the script, as the encoding whose last map is `file` has them. */
export function legacyFont(file: string, script: string, typed: string, name = "F1"): Uint8Array {
  const face = openFace(testFont(script));
  const texts = textsOf(ENCODINGS.find(({ files }) => files.at(-1) === file));
  const codes = new Map(
    namesOf("WinAnsiEncoding")
      .map((glyph, code) => [textOfGlyphName(glyph), code] as const)
      .reverse(),
  );
  const glyphs = new Map([[0x20, face.glyphOf(0x20)]]);
  for (const character of new Set(typed.replaceAll(" ", ""))) {
    let glyph = glyphFor(face, texts.get(keyOf(codes.get(character))) ?? "");
    // Two codes for one text are two glyphs in a real font.
    while ([...glyphs.values()].includes(glyph)) glyph++;
    glyphs.set(character.codePointAt(0), glyph);
  }
  const kept = [...face.tables].filter(([tag]) => !["GSUB", "GPOS", "GDEF", "post"].includes(tag));
  return writeSfnt(new Map([...kept, ["cmap", cmapOf(glyphs)], ["name", nameTable(name)]]));
}
