// The fonts of a repaired PDF: the originals with a corrected ToUnicode, and their muted copies.
import { ORIGINAL_FONT_KEY } from "../content/repair-marks.ts";
import { loadFont } from "../fonts/load.ts";
import { asDict, type PdfDict, PdfRef } from "../pdf/objects.ts";
import type { Survey } from "../survey/types.ts";
import { MUTED_SUFFIX } from "./edits.ts";
import { addLayerFont, LAYER_FONT } from "./layer-font.ts";
import { type GlyphPlan, remappedObjects } from "./plan.ts";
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

/** Gives each font with a changed glyph a ToUnicode that says what its map says. Other entries stay. */
export function correctToUnicode(revision: Revision, { fonts, glyphs }: Survey, plans: readonly GlyphPlan[]): void {
  for (const font of fonts) {
    if (!font.glyphs.some((id) => plans[id].changed)) continue;
    for (const number of remappedObjects(font)) {
      const dict = asDict(revision.object(number));
      if (!dict) continue;
      const texts = presentTexts(dict);
      // Some readers look no further than ToUnicode once there is one, so what the encoding says goes in too.
      for (const id of font.glyphs) if (plans[id].mapped !== "\uFFFD") texts.set(glyphs[id].code, plans[id].mapped);
      revision.replace(
        dict,
        dictOf({ ToUnicode: revision.add(streamOf(writeToUnicode(texts, font.codeBytes))) }, dict),
      );
    }
  }
}

/** Adds the layer's font and the muted copies to resource dictionaries. Those that were shared stay shared. */
export class FontResources {
  private readonly revision: Revision;
  private readonly layerFont: PdfRef;
  /** By the dictionary that they stand for. */
  private readonly resources = new Map<PdfDict, PdfRef>();
  private readonly tables = new Map<PdfDict | undefined, PdfRef>();
  private readonly copies = new Map<PdfDict, PdfRef>();
  /** The ToUnicode of muted copies, by the length of a code. */
  private readonly silences = new Map<number, PdfRef>();
  private readonly codes: number[];

  constructor(revision: Revision, survey: Survey, used: ReadonlyMap<number, string>) {
    this.revision = revision;
    this.layerFont = addLayerFont(revision, used);
    this.codes = survey.glyphs.map((glyph) => glyph.code);
  }

  /** The resources with our fonts among them: the layer's, and a muted copy of each of `names`. */
  extend(resources: PdfDict, names: readonly string[]): PdfRef {
    const { revision } = this;
    const fonts = resources.dict("Font");
    const table = once(this.tables, fonts, () => revision.add(dictOf({ [LAYER_FONT]: this.layerFont }, fonts)));
    for (const name of names) {
      const font = fonts?.dict(name);
      if (font) asDict(table)?.entries.set(name + MUTED_SUFFIX, this.mutedCopy(font));
    }
    return once(this.resources, resources, () => revision.add(dictOf({ Font: table }, resources)));
  }

  private mutedCopy(font: PdfDict): PdfRef {
    const { revision } = this;
    return once(this.copies, font, () => {
      const original = font.object ? new PdfRef(font.object, revision) : font;
      const ToUnicode = this.silence(font.name("Subtype") === "Type0" ? loadFont(font).codeBytes : 1);
      return revision.add(dictOf({ ToUnicode, [ORIGINAL_FONT_KEY]: original }, font));
    });
  }

  private silence(codeBytes: number): PdfRef {
    return once(this.silences, codeBytes, () => {
      const codes = this.codes.filter((code) => codeBytes === 0 || code < 256 ** codeBytes);
      return this.revision.add(streamOf(writeToUnicode(new Map(codes.map((code) => [code, WORD_JOINER])), codeBytes)));
    });
  }
}

function once<Key>(made: Map<Key, PdfRef>, key: Key, make: () => PdfRef): PdfRef {
  const reference = made.get(key) ?? make();
  made.set(key, reference);
  return reference;
}
