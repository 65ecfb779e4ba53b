// A page's links to the web (ISO 32000-2 §12.5.6.5, §12.6.4.8).

import { type Box, transformBox } from "../../base/geometry/box.ts";
import { annotationsWith } from "../../read/pdf/annotations.ts";
import type { PdfDict } from "../../read/pdf/objects.ts";
import { readBox } from "../../read/pdf/pages.ts";
import type { FramedPage } from "../../structure/page/framed-page.ts";

/** Its box is in the page's frame. */
export interface Link extends Box {
  target: string;
}

const LINK = ["/Link"];
/** Any other scheme could run a script, or open a file, where the Markdown is shown. */
const SAFE = /^(?:https?:\/\/|ftp:\/\/|mailto:|tel:)/i;

/** A link that runs over several lines has a quadrilateral for each. */
function boxesOf(annotation: PdfDict): Box[] {
  const points = annotation.list("QuadPoints").filter((value) => typeof value === "number");
  const quads = Array.from({ length: Math.floor(points.length / 8) }, (_, at) => {
    const [xs, ys] = [0, 1].map((axis) => [0, 2, 4, 6].map((corner) => points[8 * at + corner + axis]));
    return { x0: Math.min(...xs), y0: Math.min(...ys), x1: Math.max(...xs), y1: Math.max(...ys) };
  });
  const rect = readBox(annotation, "Rect");
  return quads.length > 1 ? quads : rect ? [rect] : [];
}

export function linksOf(framed: FramedPage): Link[] {
  const { page } = framed.content;
  return annotationsWith(page, LINK).flatMap((annotation) => {
    const uri = annotation.dict("A")?.get("URI");
    const written = uri instanceof Uint8Array ? Buffer.from(uri).toString().replaceAll("\0", "").trim() : "";
    const target = /^www\./i.test(written) ? `http://${written}` : written;
    if (!SAFE.test(target)) return [];
    return boxesOf(annotation).map((box) => ({ ...framed.toFrame(transformBox(page.toDisplay, box)), target }));
  });
}
