// The fields of an interactive form (ISO 32000-2 §12.7.4).

import { asDict, type PdfDict, PdfStream, type PdfValue } from "../../read/pdf/objects.ts";
import { readBox } from "../../read/pdf/pages.ts";
import type { PdfPages } from "../../read/pdf/share-pages.ts";
import { decodeTextString } from "../../read/pdf/text-string.ts";
import type { FramedPage } from "../../structure/page/framed-page.ts";
import { type Registry, roundedBox } from "./envelope.ts";
import type { FormFieldRecord } from "./types.ts";

const TYPES = new Map<string | undefined, FormFieldRecord["type"]>([
  ["Tx", "text"],
  ["Btn", "button"],
  ["Ch", "choice"],
  ["Sig", "signature"],
]);
/** Table 231: the value is shown as asterisks. */
const PASSWORD = 1 << 13;

export interface Field {
  name: string;
  type: FormFieldRecord["type"];
  values: string[];
  flags: number;
  widgets: PdfDict[];
  /** That of its first widget. */
  page: number | undefined;
}

function textsOf(value: PdfValue): string[] {
  if (typeof value === "string") return [Buffer.from(value, "latin1").toString()];
  if (value instanceof Uint8Array) return [decodeTextString(value)];
  if (value instanceof PdfStream) return [decodeTextString(value.decode())];
  const signature = asDict(value);
  return signature ? [signature.text("Name") ?? "signed"] : [];
}

export function readFields({ file, pages }: PdfPages): Field[] {
  const roots = file.catalog.dict("AcroForm")?.list("Fields") ?? [];
  if (roots.length === 0) return [];
  const pageOf = new Map(
    pages.flatMap((page) => page.dict.list("Annots").map((annotation) => [asDict(annotation), page.index] as const)),
  );
  const fields: Field[] = [];
  const seen = new Set<PdfDict>();
  const top = { name: "", type: "unknown" as Field["type"], values: [] as string[], flags: 0 };
  const pending = roots.reverse().map((node) => ({ node: asDict(node), above: top }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, above } = next;
    if (!node || seen.has(node)) continue;
    seen.add(node);
    const own = {
      name: [above.name, node.text("T")].filter(Boolean).join("."),
      type: TYPES.get(node.name("FT")) ?? above.type,
      values: node.entries.has("V") ? node.list("V").flatMap(textsOf) : above.values,
      flags: node.number("Ff") ?? above.flags,
    };
    const kids = node.list("Kids").flatMap((kid) => asDict(kid) ?? []);
    const isField = (kid: PdfDict): boolean => kid.entries.has("T") || kid.entries.has("Kids");
    for (const kid of kids.filter(isField).reverse()) pending.push({ node: kid, above: own });
    const widgets = kids.length > 0 ? kids.filter((kid) => !isField(kid)) : [node];
    if (widgets.length === 0) continue;
    if (own.values.length === 0) own.values = widgets[0].list("V").flatMap(textsOf);
    fields.push({ ...own, type: TYPES.get(widgets[0].name("FT")) ?? own.type, widgets, page: pageOf.get(widgets[0]) });
  }
  return fields;
}

/** Whether what the field shows differs from its value. */
function mismatches({ type, values, flags, widgets }: Field, framed: FramedPage | undefined): boolean {
  if (type === "button") {
    const states = widgets.flatMap((widget) => textsOf(widget.get("AS")));
    const shown = states.find((state) => state !== "Off") ?? "Off";
    return states.length > 0 && shown !== (values[0] ?? "Off");
  }
  const appearance = widgets[0].dict("AP")?.stream("N");
  const source = framed?.content.sources.findIndex(({ streams }) => streams[0] === appearance) ?? -1;
  if (type !== "text" || flags & PASSWORD || !framed || source < 0) return false;
  const { sources, styles, style } = framed.content;
  const end = sources.findIndex(({ kind }, at) => at > source && kind === "annotation");
  const isInside = (at: number): boolean => at >= source && (end < 0 || at < end);
  const shown = framed.lines.flatMap((line) =>
    line.words.filter((word) => isInside(styles[style[word.glyph]].source)).map((word) => word.text),
  );
  const bare = (texts: string[]): string =>
    texts
      .join("")
      .normalize("NFKC")
      .replace(/[^\p{L}\p{M}\p{N}]/gu, "");
  return bare(shown) !== bare(values);
}

export function fieldRecord(registry: Registry, field: Field, framed?: FramedPage): FormFieldRecord {
  const { name, type, values, widgets } = field;
  const form_field_id = registry.nextId("form-field");
  const rect = readBox(widgets[0], "Rect");
  const place = { page_index: field.page ?? null, bbox: rect ? roundedBox(rect) : null };
  return registry.record("form_field", form_field_id, "form", place, {
    form_field_id,
    name,
    type,
    value: values.length > 0 ? values.join(", ") : null,
    values,
    ...place,
    visible_value_mismatch: mismatches(field, framed),
    missing_appearance: widgets.some((widget) => !widget.dict("AP")?.dict("N")),
  });
}
