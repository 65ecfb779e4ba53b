import { LimitError } from "../../base/errors.ts";
import { area, type Box, intersection, transformBox } from "../../base/geometry/box.ts";
import type { Matrix } from "../../base/geometry/matrix.ts";
import { LIMITS } from "../../base/limits.ts";
import { asDict, PdfDict, type PdfValue } from "./objects.ts";

export interface PdfPage {
  /** From 0. */
  index: number;
  dict: PdfDict;
  resources: PdfDict | undefined;
  /** In user space. */
  mediaBox: Box;
  cropBox: Box;
  rotation: number;
  userUnit: number;
  /** From user space to display space: points from the top left of the rotated crop box, y down. */
  toDisplay: Matrix;
  /** In display space. */
  width: number;
  height: number;
  /** It is read as if it had no OCR layer, since that is to be replaced. */
  withoutOcrLayer?: boolean;
}

const LETTER: Box = { x0: 0, y0: 0, x1: 612, y1: 792 };

/** A rectangle may name any two opposite corners (ISO 32000-2 §7.9.5). */
export function readBox(dict: PdfDict, key: string): Box | undefined {
  const corners = dict.numbers(key, 4);
  if (!corners) return undefined;
  const [a, b, c, d] = corners;
  return { x0: Math.min(a, c), y0: Math.min(b, d), x1: Math.max(a, c), y1: Math.max(b, d) };
}

/** The attributes that a page takes from its ancestors (§7.7.3.4). */
interface Inherited {
  resources?: PdfDict;
  mediaBox?: Box;
  cropBox?: Box;
  rotation?: number;
}

function describePage(index: number, dict: PdfDict, inherited: Inherited): PdfPage {
  const mediaBox = inherited.mediaBox && area(inherited.mediaBox) > 0 ? inherited.mediaBox : LETTER;
  const visible = intersection(inherited.cropBox ?? mediaBox, mediaBox);
  const cropBox = area(visible) > 0 ? visible : mediaBox;
  const turns = Math.round((inherited.rotation ?? 0) / 90) & 3;
  const userUnit = Math.abs(dict.number("UserUnit") || 1);
  const cos = [userUnit, 0, -userUnit, 0][turns];
  const sin = [0, userUnit, 0, -userUnit][turns];
  const { x0, y0, x1, y1 } = transformBox([cos, sin, sin, -cos, 0, 0], cropBox);
  return {
    index,
    dict,
    resources: inherited.resources,
    mediaBox,
    cropBox,
    rotation: turns * 90,
    userUnit,
    toDisplay: [cos, sin, sin, 0 - cos, 0 - x0, 0 - y0],
    width: x1 - x0,
    height: y1 - y0,
  };
}

function inherit(node: PdfDict, above: Inherited): Inherited {
  return {
    resources: node.dict("Resources") ?? above.resources,
    mediaBox: readBox(node, "MediaBox") ?? above.mediaBox,
    cropBox: readBox(node, "CropBox") ?? above.cropBox,
    rotation: node.number("Rotate") ?? above.rotation,
  };
}

/** Stands for a page whose object is gone, so that the pages after it keep their numbers and the loss is reported. */
function missingPage(): PdfDict {
  return new PdfDict(new Map([["Contents", [null]]]));
}

/** Reads the one page at or below `kid`. */
function readOnlyPage(index: number, kid: PdfValue, above: Inherited): PdfPage {
  let inherited = above;
  let node = asDict(kid);
  for (let depth = 0; node?.entries.has("Kids") && depth < LIMITS.objectNesting; depth++) {
    inherited = inherit(node, inherited);
    node = asDict(node.list("Kids")[0]);
  }
  node ??= missingPage();
  return describePage(index, node, inherit(node, inherited));
}

/** Puts off reading a page until it is asked for: a thread of a long job needs only its share. */
function defer(pages: PdfPage[], kid: PdfValue, above: Inherited): void {
  const index = pages.length;
  const get = (): PdfPage => Object.defineProperty(pages, index, { value: readOnlyPage(index, kid, above) })[index];
  Object.defineProperty(pages, index, { get, configurable: true, enumerable: true });
}

/** Documents shorter than this have all their pages read at once, which also checks the tree's counts. */
const LONG = 300;

/** Walks the page tree once (§7.7.3). A branch that comes up again is passed over, so a loop ends. */
export function readPages(catalog: PdfDict): PdfPage[] {
  const pages: PdfPage[] = [];
  const branches = new Set<PdfDict>();
  const root = catalog.dict("Pages");
  const isLong = (root?.number("Count") ?? 0) >= LONG;
  const visit = (node: PdfDict, above: Inherited, depth: number): void => {
    if (branches.has(node)) return;
    const kids = node.get("Kids");
    if (depth > LIMITS.objectNesting || pages.length + (Array.isArray(kids) ? kids.length : 1) > LIMITS.pages) {
      throw new LimitError(
        `the page tree is past the limit of ${LIMITS.pages} pages or ${LIMITS.objectNesting} levels. Split the PDF.`,
      );
    }
    const inherited = inherit(node, above);
    if (!Array.isArray(kids)) {
      if (node.name("Type") !== "Pages") pages.push(describePage(pages.length, node, inherited));
      return;
    }
    branches.add(node);
    for (const kid of kids) {
      if (isLong && node.number("Count") === kids.length) defer(pages, kid, inherited);
      else visit(asDict(kid) ?? missingPage(), inherited, depth + 1);
    }
  };
  if (root) visit(root, {}, 0);
  return pages;
}

/** The PDF as OCR=redo reads it, if `redo` is set. */
export function withoutOcrLayers<Document extends { pages: PdfPage[] }>(
  pdf: Document,
  redo: boolean | undefined,
): Document {
  return redo ? { ...pdf, pages: pdf.pages.map((page) => ({ ...page, withoutOcrLayer: true })) } : pdf;
}
