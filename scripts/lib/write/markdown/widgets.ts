// Where a page shows the fields of a form (ISO 32000-2 §12.7.4).

import { type Box, transformBox } from "../../base/geometry/box.ts";
import { remember } from "../../base/memo.ts";
import { annotationsWith } from "../../read/pdf/annotations.ts";
import type { PdfDict } from "../../read/pdf/objects.ts";
import { readBox } from "../../read/pdf/pages.ts";
import type { FramedPage } from "../../structure/page/framed-page.ts";

/** Table 231: a text field with a box for each character. */
const COMB = 1 << 24;
const WIDGET = ["/Widget"];

const widgetsOn = remember((framed: FramedPage) => annotationsWith(framed.content.page, WIDGET));

/** Those of one type of field, with their boxes in the page's frame. */
export function widgetsOf(framed: FramedPage, type: "Btn" | "Tx"): { widget: PdfDict; box: Box; flags: number }[] {
  const { page } = framed.content;
  return widgetsOn(framed).flatMap((widget) => {
    const ancestry = [widget, widget.dict("Parent"), widget.dict("Parent")?.dict("Parent")];
    const owner = (key: string): PdfDict | undefined => ancestry.find((dict) => dict?.entries.has(key));
    const rect = readBox(widget, "Rect");
    if (!rect || owner("FT")?.name("FT") !== type) return [];
    return { widget, box: framed.toFrame(transformBox(page.toDisplay, rect)), flags: owner("Ff")?.number("Ff") ?? 0 };
  });
}

/** The characters of a comb stand apart, but are one word. */
export function combsOf(framed: FramedPage): Box[] {
  return widgetsOf(framed, "Tx").flatMap(({ box, flags }) => (flags & COMB ? box : []));
}
