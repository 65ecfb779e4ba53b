// Puts rewritten content in its place among a PDF's objects.
import { SET_ASIDE_KEY } from "../../read/content/repair-marks.ts";
import { asDict, type PdfDict, type PdfRef, resolve } from "../../read/pdf/objects.ts";
import type { PdfPage } from "../../read/pdf/pages.ts";
import { taggedContent } from "../../read/pdf/structure-tree.ts";
import { MUTED_SUFFIX } from "./edits.ts";
import type { MutedFonts } from "./fonts.ts";
import { LAYER_FONT } from "./layer-font.ts";
import type { Rewrite } from "./part.ts";
import { deflatedStream, dictOf, type Revision, streamOf } from "./revision.ts";

/** Extends resource dictionaries with our fonts. Those that were shared stay shared. */
class Resources {
  private readonly revision: Revision;
  private readonly fonts: MutedFonts;
  private readonly layerFont: PdfRef;
  private readonly suffix: string;
  /** By the dictionary that each stands for. */
  private readonly made = new Map<PdfDict | undefined, PdfRef>();

  /** A muted copy has the name of its original, and then `suffix`. */
  constructor(revision: Revision, fonts: MutedFonts, layerFont: PdfRef, suffix: string) {
    this.revision = revision;
    this.fonts = fonts;
    this.layerFont = layerFont;
    this.suffix = suffix;
  }

  extend(resources: PdfDict, names: readonly string[]): PdfRef {
    const old = resources.dict("Font");
    const table = this.revision.addOnce(this.made, old, () => dictOf({ [LAYER_FONT]: this.layerFont }, old));
    for (const name of names) {
      const font = old?.dict(name);
      if (font) asDict(table)?.entries.set(name + this.suffix, this.fonts.copyOf(font));
    }
    return this.revision.addOnce(this.made, resources, () => dictOf({ Font: table }, resources));
  }
}

/** A page gets new streams and resources of its own, since others may share its old ones. A form changes in place. */
export function install(
  revision: Revision,
  pages: readonly PdfPage[],
  rewrites: readonly Rewrite[],
  fonts: MutedFonts,
  layerFont: PdfRef,
): void {
  const [beside, instead] = [MUTED_SUFFIX, ""].map((suffix) => new Resources(revision, fonts, layerFont, suffix));
  const closing = revision.add(streamOf("\nEMC\n"));
  for (const { page, form, raw, prefix, fonts: names } of rewrites) {
    const old = form === undefined ? pages[page].dict : asDict(revision.object(form));
    if (!old?.object || !raw) continue;
    const resources = old.dict("Resources") ?? pages[page].resources;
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
    if (element.object && text && muted.get((form ?? page)?.object ?? 0)?.has(mcid))
      revision.replace(element, dictOf({ ActualText: undefined, [SET_ASIDE_KEY]: text }, element));
  }
}
