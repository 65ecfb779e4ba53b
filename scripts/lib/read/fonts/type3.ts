// Type 3 fonts (ISO 32000-2 §9.6.4): each glyph is a content stream.

import { messageOf } from "../../base/errors.ts";
import { transformBox, union } from "../../base/geometry/box.ts";
import type { Matrix } from "../../base/geometry/matrix.ts";
import type { Outline } from "../../base/geometry/outline.ts";
import { BLANK, inkBox, OutlineBuilder, transformOutline } from "../../base/geometry/outline.ts";
import { memoize } from "../../base/memo.ts";
import type { PdfDict } from "../pdf/objects.ts";
import { isFaxCoded, traceMask, withMaskDecoder } from "./image-mask.ts";
import { type Ink, runGlyphProcedure } from "./type3-procedure.ts";
import type { FontInk } from "./types.ts";

function fontMatrix(dict: PdfDict): Matrix {
  return (dict.numbers("FontMatrix", 6) as Matrix | undefined) ?? [0.001, 0, 0, 0.001, 0, 0];
}

/** Glyph space is arbitrary: dvips counts in pixels and sets its fonts at size 0.12. A usual glyph is half an em wide. */
export function estimateEm(dict: PdfDict): number {
  const [a, b] = fontMatrix(dict);
  const widths = (dict.numbers("Widths") ?? []).map((width) => Math.abs(width) * Math.hypot(a, b)).filter(Boolean);
  const median = widths.sort((one, other) => one - other)[widths.length >> 1];
  return !median || (median > 0.15 && median < 2) ? 1 : 2 * median;
}

export function readType3Glyphs(
  dict: PdfDict,
  em: number,
  glyphName: (code: number) => string | undefined,
  problems: string[],
): FontInk {
  const attempt = <T>(code: number, read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      problems.push(`its glyph ${glyphName(code)} cannot be read: ${messageOf(error)}`);
      return undefined;
    }
  };
  const toEms = fontMatrix(dict).map((value) => value / em) as unknown as Matrix;
  const inkOf = memoize((code: number): Ink | undefined => {
    const procedure = dict.dict("CharProcs")?.stream(glyphName(code) ?? "");
    if (!procedure) return { paths: BLANK, masks: [], other: false };
    return attempt(code, () => runGlyphProcedure(procedure, dict.dict("Resources"), toEms));
  });
  const needsMupdf = (code: number): boolean => !!inkOf(code)?.masks.some(({ image }) => isFaxCoded(image));

  const outlineOf = (code: number, decode: Parameters<typeof traceMask>[1]): Outline | undefined => {
    const ink = inkOf(code);
    if (!ink || ink.other) return undefined;
    if (ink.masks.length === 0) return ink.paths;
    return attempt(code, () => {
      const builder = new OutlineBuilder();
      builder.append(ink.paths);
      for (const { image, matrix } of ink.masks) builder.append(transformOutline(traceMask(image, decode), matrix));
      return builder.finish();
    });
  };
  const plainOutline = memoize((code: number) => outlineOf(code, (image) => image.decode()));
  return {
    isBlank: (code) => !needsMupdf(code) && plainOutline(code)?.length === 0,
    // A bitmap is cropped to its ink, so its frame will do where it cannot be decoded at once.
    inkBounds: (code) =>
      needsMupdf(code)
        ? union(inkOf(code)?.masks.map(({ matrix }) => transformBox(matrix, { x0: 0, y0: 0, x1: 1, y1: 1 })) ?? [])
        : inkBox(plainOutline(code)),
    outlines: async (codes) =>
      codes.some(needsMupdf)
        ? withMaskDecoder((decode) => codes.map((code) => outlineOf(code, decode)))
        : codes.map(plainOutline),
  };
}
