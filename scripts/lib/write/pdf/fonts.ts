// The fonts of a repaired PDF: the originals with a corrected ToUnicode, and their muted copies.
import { OLD_TO_UNICODE_KEY, ORIGINAL_FONT_KEY, originalFont } from "../../read/content/repair-marks.ts";
import { loadFont } from "../../read/fonts/load.ts";
import { asDict, type PdfDict, PdfRef } from "../../read/pdf/objects.ts";
import type { Survey } from "../../read/survey/types.ts";
import type { RepairPlan } from "./plan.ts";
import { dictOf, type Revision, streamOf } from "./revision.ts";
import { writeToUnicode } from "./to-unicode.ts";

/** pdf.js passes over a format character, but takes an empty text for a missing one. This one breaks no word. */
const WORD_JOINER = "\u2060";

/** What a font's ToUnicode holds, since a form field may come to use any code. */
function presentTexts(dict: PdfDict): Map<number, string> {
  const texts = new Map<number, string>();
  if (!dict.entries.has("ToUnicode")) return texts;
  const font = loadFont(dict);
  for (let code = 0; code < (font.codeBytes === 1 ? 0x100 : 0x10000); code++) {
    const claim = font.claims(code)[0];
    if (claim?.source === "to-unicode") texts.set(code, claim.text);
  }
  return texts;
}

/** Gives each font with a changed glyph a ToUnicode that says what its map says; other entries stay. Returns those fonts. */
export function correctToUnicode(
  revision: Revision,
  { fonts, glyphs }: Survey,
  { plans, treatments }: RepairPlan,
): Set<number> {
  const corrected = new Set<number>();
  for (const [index, font] of fonts.entries()) {
    const corrects = treatments[index] === "correct" && font.glyphs.some((id) => plans[id].changed);
    for (const present of font.keys.flatMap((key) => asDict(revision.object(Number(key) || 0)) ?? [])) {
      const dict = originalFont(present);
      // An earlier repair's correction may have become needless or harmful.
      if (dict !== present) revision.replace(dict, dict);
      if (!corrects) continue;
      corrected.add(index);
      const texts = presentTexts(dict);
      // Some readers look no further than ToUnicode once there is one, so what the encoding says goes in too.
      for (const id of font.glyphs) if (plans[id].mapped !== "\uFFFD") texts.set(glyphs[id].code, plans[id].mapped);
      const ToUnicode = revision.add(streamOf(writeToUnicode(texts, font.codeBytes)));
      revision.replace(dict, dictOf({ ToUnicode, [OLD_TO_UNICODE_KEY]: dict.entries.get("ToUnicode") ?? false }, dict));
    }
  }
  return corrected;
}

/** The muted copies of fonts, each made once. They differ from their originals only in ToUnicode. */
export class MutedFonts {
  private readonly revision: Revision;
  private readonly codes: number[];
  private readonly copies = new Map<PdfDict, PdfRef>();
  /** Their ToUnicode, by the length of a code. */
  private readonly silences = new Map<number, PdfRef>();

  constructor(revision: Revision, { glyphs, pages }: Survey) {
    this.revision = revision;
    this.codes = [...glyphs.map((glyph) => glyph.code), ...pages.flatMap(({ hidden }) => hidden?.codes ?? [])];
  }

  copyOf(font: PdfDict): PdfRef {
    return this.revision.addOnce(this.copies, font, () => {
      const original = font.object ? new PdfRef(font.object, this.revision) : font;
      const ToUnicode = this.silence(font.name("Subtype") === "Type0" ? loadFont(font).codeBytes : 1);
      return dictOf({ ToUnicode, [ORIGINAL_FONT_KEY]: original }, font);
    });
  }

  private silence(codeBytes: number): PdfRef {
    return this.revision.addOnce(this.silences, codeBytes, () => {
      const codes = this.codes.filter((code) => codeBytes === 0 || code < 256 ** codeBytes);
      return streamOf(writeToUnicode(new Map(codes.map((code) => [code, WORD_JOINER])), codeBytes));
    });
  }
}
