// What `inspect`, `info` and `check` say of a PDF.

import { messageOf } from "../../base/errors.ts";
import { keyOf, SURE, UNKNOWN, UNKNOWN_TEXT } from "../../maps/types.ts";
import { type MendOptions, mendPdf } from "../../mend/mend.ts";
import { PdfDict, PdfStream } from "../../read/pdf/objects.ts";
import type { Pdf } from "../../read/pdf/open.ts";
import { surveyPdf } from "../../read/survey/survey.ts";
import { readOutline } from "../../structure/blocks/outline.ts";
import { readFields } from "../records/forms.ts";

type Options = MendOptions & { pages: readonly number[]; sourceId?: string };

const METADATA = ["Title", "Author", "Subject", "Keywords", "Creator", "Producer", "CreationDate", "ModDate"];

export function infoOf(pdf: Pdf): object {
  const { file, pages, encryption, original } = pdf;
  const entries = file.trailer.dict("Info");
  const header = /%PDF-(\d\.\d)/.exec(Buffer.from(original.subarray(0, 1024)).toString("latin1"));
  return {
    version: file.catalog.name("Version") ?? header?.[1] ?? null,
    page_count: pages.length,
    page_size: `${Number(pages[0].width.toFixed(2))} x ${Number(pages[0].height.toFixed(2))} pt`,
    bytes: original.length,
    encrypted: encryption?.method ?? false,
    tagged: file.catalog.dict("StructTreeRoot") !== undefined,
    language: file.catalog.text("Lang") ?? null,
    form_fields: readFields(pdf).length,
    metadata: Object.fromEntries(METADATA.map((key) => [key, entries?.text(key)]).filter(([, text]) => text)),
    outline: readOutline(pdf).map(({ title, level, page }) => ({
      level,
      page: page === undefined ? null : page + 1,
      title,
    })),
  };
}

/** Reads every object, and decodes every stream but the images. */
function readObjects({ file }: Pdf): { counts: Record<string, number>; damage: string[] } {
  const counts = new Map<string, number>();
  const damage: string[] = [];
  for (const number of file.objectNumbers()) {
    try {
      const object = file.object(number);
      const subtype = object instanceof PdfStream ? object.name("Subtype") : undefined;
      const type =
        (object instanceof PdfDict && object.name("Type")) || (object instanceof PdfStream ? "stream" : "other");
      counts.set(type, (counts.get(type) ?? 0) + 1);
      const isPicture =
        object instanceof PdfStream &&
        (subtype === "Image" ||
          object.entries.has("Width") ||
          (type === "stream" && object.list("Filter").includes("JBIG2Decode")));
      if (object instanceof PdfStream && !isPicture) object.decode();
    } catch (error) {
      damage.push(`object ${number}: ${messageOf(error)}`);
    }
  }
  return { counts: Object.fromEntries(counts), damage };
}

export async function structureOf(
  pdf: Pdf,
  { pages, jobs }: Options,
): Promise<{ damage: string[] } & Record<string, unknown>> {
  const { counts, damage } = readObjects(pdf);
  const survey = await surveyPdf(pdf, { pages, jobs });
  return {
    page_count: pdf.pages.length,
    encrypted: pdf.encryption !== undefined,
    tagged: pdf.file.catalog.dict("StructTreeRoot") !== undefined,
    xref_rebuilt: pdf.repaired,
    objects: counts,
    pages: pages.map((page_index) => {
      const { dict, mediaBox, cropBox, rotation } = pdf.pages[page_index];
      const { words, images, scanned } = survey.pages[page_index];
      return {
        page_index,
        object: dict.object,
        media_box: mediaBox,
        crop_box: cropBox,
        rotation,
        words: words.length,
        images: images.length,
        scanned,
      };
    }),
    damage: [
      ...(pdf.repaired ? ["the cross-reference table is damaged, and had to be rebuilt"] : []),
      ...damage,
      ...pages.flatMap((page) => survey.pages[page].problems.map((problem) => `page ${page + 1}: ${problem}`)),
      ...survey.fonts.flatMap((font) => font.problems.map((problem) => `font ${font.id}: ${problem}`)),
    ],
  };
}

export async function extractionOf(pdf: Pdf, options: Options): Promise<object> {
  const { survey, maps } = await mendPdf(pdf, options);
  const fonts = survey.fonts.map((font, index) => {
    const glyphs = font.glyphs.map((id) => ({
      ...survey.glyphs[id],
      entry: maps[index].get(keyOf(survey.glyphs[id].code)) ?? UNKNOWN,
    }));
    const drawn = (test: (glyph: (typeof glyphs)[number]) => boolean): number =>
      glyphs.filter(test).reduce((sum, { count }) => sum + count, 0);
    const [all, unknown] = [drawn(() => true), drawn(({ entry }) => entry.text.includes(UNKNOWN_TEXT))];
    const sources = [...new Set(glyphs.map(({ entry }) => entry.source))].sort();
    return {
      id: font.id,
      base_font: font.baseFont,
      subtype: font.subtype,
      embedded: font.program?.format ?? (font.subtype === "Type3" ? "type3" : null),
      has_to_unicode: glyphs.some(({ claims }) => claims[0]?.source === "to-unicode"),
      glyphs: all,
      mapped_glyphs: all - unknown,
      unmapped_glyphs: unknown,
      doubtful_glyphs: drawn(({ entry }) => entry.confidence < SURE) - unknown,
      unicode_coverage: all && Math.floor((1000 * (all - unknown)) / all) / 1000,
      mapping_sources: Object.fromEntries(
        sources.map((source) => [source, drawn(({ entry }) => entry.source === source)]),
      ),
    };
  });
  const total = (key: "glyphs" | "unmapped_glyphs" | "doubtful_glyphs"): number =>
    fonts.reduce((sum, font) => sum + font[key], 0);
  const damaged = options.pages.some((page) => survey.pages[page].problems.length > 0);
  const suspect = total("unmapped_glyphs") + total("doubtful_glyphs") >= 0.01 * total("glyphs");
  return {
    schema_name: "extraction_diagnostics",
    source_id: options.sourceId ?? null,
    status: damaged ? "incomplete" : total("glyphs") === 0 ? "no_text" : suspect ? "suspect_unicode" : "ok",
    page_count: pdf.pages.length,
    glyphs: total("glyphs"),
    unmapped_glyphs: total("unmapped_glyphs"),
    fonts,
  };
}

/** Nested values as indented lines. Control characters from the PDF never reach a terminal. */
export function asText(facts: object, indent = ""): string {
  const lines = Object.entries(facts).map(([key, value]) => {
    const label = indent + (Array.isArray(facts) ? "-" : `${key.replaceAll("_", " ")}:`);
    const flat = (each: unknown): string => String(each ?? "none").replace(/\p{Cc}/gu, " ");
    if (typeof value !== "object" || value === null) return `${label} ${flat(value)}\n`;
    const parts = Object.entries(value);
    if (parts.length === 0) return `${label} none\n`;
    if (Array.isArray(facts) && parts.every(([, part]) => typeof part !== "object" || part === null))
      return `${label} ${parts.map(([name, part]) => `${name} ${flat(part)}`).join(", ")}\n`;
    return `${label}\n${asText(value, `${indent}  `)}`;
  });
  return lines.join("");
}
