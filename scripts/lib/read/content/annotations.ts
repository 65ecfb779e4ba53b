import { area, type Box, transformBox } from "../../base/geometry/box.ts";
import { IDENTITY, type Matrix } from "../../base/geometry/matrix.ts";
import { annotationsWith } from "../pdf/annotations.ts";
import type { PdfDict, PdfStream } from "../pdf/objects.ts";
import { type PdfPage, readBox } from "../pdf/pages.ts";
import { madeAppearance } from "./field-appearance.ts";

export interface Appearance {
  annotation: PdfDict;
  form: PdfStream;
  /** Takes the form, after its own Matrix, onto the annotation's rectangle. */
  placement: Matrix;
}

export function formMatrix(form: PdfDict): Matrix {
  return (form.numbers("Matrix", 6) as Matrix | undefined) ?? IDENTITY;
}

/** An annotation with none of these draws nothing that matters here. */
const SIGNS_OF_INK = ["/AP", "/IC", "/Widget", "/FreeText"];

export function shownAnnotations(page: PdfPage): PdfDict[] {
  return annotationsWith(page, SIGNS_OF_INK);
}

/** The opaque boxes that readers draw for square annotations with no appearance (§12.5.6.8), in user space. */
export function blankSquares(annotations: readonly PdfDict[]): Box[] {
  return annotations
    .filter((each) => each.name("Subtype") === "Square" && each.list("IC").length > 0)
    .filter((each) => !each.dict("AP") && (each.number("CA") ?? 1) >= 1)
    .flatMap((each) => readBox(each, "Rect") ?? []);
}

/** The normal appearance of each annotation (§12.5.5), or else one made for its text. */
export function appearances(annotations: readonly PdfDict[]): Appearance[] {
  const found: Appearance[] = [];
  for (const annotation of annotations) {
    const states = annotation.dict("AP");
    const rect = readBox(annotation, "Rect");
    const own = states?.stream("N") ?? states?.dict("N")?.stream(annotation.name("AS") ?? "");
    const form = own?.raw.length ? own : rect && madeAppearance(annotation, rect);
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
