// Puts rewritten content in its place among a PDF's objects.
import { ORIGINAL_FONT_KEY, ownEntry, SET_ASIDE_KEY } from "../../read/content/repair-marks.ts";
import { asDict, type PdfDict, type PdfRef, resolve } from "../../read/pdf/objects.ts";
import type { PdfPage } from "../../read/pdf/pages.ts";
import { taggedContent } from "../../read/pdf/structure-tree.ts";
import type { Survey } from "../../read/survey/types.ts";
import { MUTED_SUFFIX } from "./edits.ts";
import { MutedFonts } from "./fonts.ts";
import { addLayerFont, LAYER_FONT } from "./layer-font.ts";
import type { Rewrite } from "./part.ts";
import { deflatedStream, dictOf, type Revision, streamOf } from "./revision.ts";
import type { TextForm } from "./text-form.ts";

export interface Fonts {
  survey: Survey;
  textAs: TextForm;
  /** The characters of the invisible text, by code. */
  used: ReadonlyMap<number, string>;
}

/** Extends resource dictionaries with our fonts. Those that were shared stay shared. */
class Resources {
  private readonly revision: Revision;
  private readonly muted: MutedFonts;
  private readonly layerFont: PdfRef | undefined;
  private readonly suffix: string;
  /** By the dictionary that each stands for. */
  private readonly made = new Map<PdfDict | undefined, PdfRef>();

  /** A muted copy has the name of its original, and then `suffix`. With no layer, none stays muted. */
  constructor(revision: Revision, muted: MutedFonts, layerFont: PdfRef | undefined, suffix: string) {
    this.revision = revision;
    this.muted = muted;
    this.layerFont = layerFont;
    this.suffix = suffix;
  }

  extend(resources: PdfDict, names: readonly string[]): PdfRef {
    const old = resources.dict("Font");
    const table = this.revision.addOnce(this.made, old, () => {
      if (this.layerFont) return dictOf({ [LAYER_FONT]: this.layerFont }, old);
      const unmuted = [...(old?.entries ?? [])].map(([name, font]) => [
        name,
        ownEntry(asDict(font), ORIGINAL_FONT_KEY) ?? font,
      ]);
      return dictOf(Object.fromEntries(unmuted));
    });
    for (const name of names) {
      const font = old?.dict(name);
      if (font) asDict(table)?.entries.set(name + this.suffix, this.muted.copyOf(font));
    }
    return this.revision.addOnce(this.made, resources, () => dictOf({ Font: table }, resources));
  }
}

/** A page gets new streams and resources of its own, since others may share its old ones. A form changes in place. */
export function install(
  revision: Revision,
  pages: readonly PdfPage[],
  rewrites: readonly Rewrite[],
  fonts: Fonts,
): void {
  const muted = new MutedFonts(revision, fonts.survey);
  const layerFont =
    fonts.textAs === "invisible" && fonts.used.size > 0 ? addLayerFont(revision, fonts.used) : undefined;
  const [beside, instead] = [MUTED_SUFFIX, ""].map((suffix) => new Resources(revision, muted, layerFont, suffix));
  const closing = revision.add(streamOf("\nEMC\n"));
  for (const { page, form, lender, raw, prefix, fonts: names } of rewrites) {
    const old = form === undefined ? pages[page].dict : asDict(revision.object(form));
    if (!old?.object || !raw) continue;
    const resources =
      old.dict("Resources") ?? asDict(revision.file.object(lender ?? 0))?.dict("Resources") ?? pages[page].resources;
    const dict = dictOf({ Resources: resources && (prefix ? instead : beside).extend(resources, names) }, old);
    if (form !== undefined) {
      revision.replace(old, deflatedStream(raw, dict));
      continue;
    }
    const stream = revision.add(deflatedStream(raw));
    const contents = old.entries.get("Contents") ?? null;
    const listed = resolve(contents);
    const Contents = prefix ? [stream, ...(Array.isArray(listed) ? listed : [contents]), closing] : stream;
    revision.replace(old, dictOf({ Contents }, dict));
  }
}

/**
 * Sets aside the ActualText of the structure elements whose glyphs are muted (ISO 32000-2 §14.7.5.2). MuPDF would give
 * it in place of the invisible text, which holds the spaces and punctuation beside it too.
 */
export function setAsideTags(revision: Revision, pages: readonly PdfPage[], rewrites: readonly Rewrite[]): void {
  const muted = new Map(rewrites.map(({ page, form, mcids }) => [form ?? pages[page].dict.object, new Set(mcids)]));
  for (const { mcid, page, form, element } of taggedContent(revision.file.catalog)) {
    const text = element.entries.get("ActualText");
    if (!element.object || !text || !muted.get((form ?? page)?.object ?? 0)?.has(mcid)) continue;
    // These must have one of the two (ISO 14289-1 §7.3, §7.7).
    const Alt =
      element.entries.get("Alt") ?? (["Figure", "Formula"].includes(element.name("S") ?? "") ? text : undefined);
    revision.update(element, { ActualText: undefined, [SET_ASIDE_KEY]: text, Alt });
  }
}
