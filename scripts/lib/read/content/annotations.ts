import { area, type Box, transformBox } from "../../base/geometry/box.ts";
import { IDENTITY, type Matrix } from "../../base/geometry/matrix.ts";
import { asDict, type PdfDict, PdfRef, type PdfStream } from "../pdf/objects.ts";
import { type PdfPage, readBox } from "../pdf/pages.ts";

// ISO 32000-2 §12.5.3, table 167.
const HIDDEN = 2;
const NO_VIEW = 32;

export interface Appearance {
  annotation: PdfDict;
  form: PdfStream;
  /** Takes the form, after its own Matrix, onto the annotation's rectangle. */
  placement: Matrix;
}

export function formMatrix(form: PdfDict): Matrix {
  return (form.numbers("Matrix", 6) as Matrix | undefined) ?? IDENTITY;
}

/** The annotations that show and have this key. A manual has tens of thousands of links, which are not even parsed. */
function annotationsWith(page: PdfPage, key: string): PdfDict[] {
  const listed = page.dict.get("Annots");
  return (Array.isArray(listed) ? listed : [])
    .filter((each) => !(each instanceof PdfRef) || each.store.mayHave(each.number, `/${key}`))
    .flatMap((each) => asDict(each) ?? [])
    .filter((annotation) => annotation.get(key) && !((annotation.number("F") ?? 0) & (HIDDEN | NO_VIEW)));
}

/** The opaque boxes that readers draw for square annotations with no appearance (§12.5.6.8), in user space. */
export function blankSquares(page: PdfPage): Box[] {
  return annotationsWith(page, "IC")
    .filter((each) => each.name("Subtype") === "Square" && each.list("IC").length > 0)
    .filter((each) => !each.dict("AP") && (each.number("CA") ?? 1) >= 1)
    .flatMap((each) => readBox(each, "Rect") ?? []);
}

/** The normal appearance of each annotation that shows (§12.5.5). */
export function appearances(page: PdfPage): Appearance[] {
  const found: Appearance[] = [];
  for (const annotation of annotationsWith(page, "AP")) {
    const states = annotation.dict("AP");
    const form = states?.stream("N") ?? states?.dict("N")?.stream(annotation.name("AS") ?? "");
    const rect = readBox(annotation, "Rect");
    const bounds = form && readBox(form, "BBox");
    if (!form || !rect || !bounds || annotation.name("Subtype") === "Popup") continue;
    const box = transformBox(formMatrix(form), bounds);
    if (area(box) === 0) continue;
    const scaleX = (rect.x1 - rect.x0) / (box.x1 - box.x0);
    const scaleY = (rect.y1 - rect.y0) / (box.y1 - box.y0);
    const placement: Matrix = [scaleX, 0, 0, scaleY, rect.x0 - box.x0 * scaleX, rect.y0 - box.y0 * scaleY];
    found.push({ annotation, form, placement });
  }
  return found;
}
