// The cheap test that every document gets: does each outline reach as high and as low as its claimed character must?
import { outlineBounds } from "../fonts/outline.ts";
import type { Box } from "../geometry/box.ts";
import type { Survey } from "../survey/types.ts";

export interface Suspects {
  /** Fonts whose outlines contradict so many claims that none should be trusted unchecked. */
  fonts: number[];
  /** The contradicted claims in those fonts. */
  glyphs: number[];
}

const TALL = /^[A-Zbdfhkl02-9?!Α-ΩβδζθλξА-Яб]$/u;
const SHORT = /^[acegmnopqrsuvwxyzαγεηικμνοπρστυωавгежзиклмнопрстухчшыьэюя]$/u;
const SITTING = /^[A-IK-PR-Xa-eiklmnor-wΑ-Ωαδεθικλνοπστυωавгеиклмнопстхчшыьэюя]$/u;
const LOW = /^[.,]$/;

function contradicts(text: string, { y0, y1 }: Box, height: number): boolean {
  if (TALL.test(text) && !/\d/.test(text) && y1 < 0.8 * height) return true;
  if (SHORT.test(text) && (y1 > 0.93 * height || y1 < 0.4 * height)) return true;
  if (SITTING.test(text) && Math.abs(y0) > 0.15 * height) return true;
  if (LOW.test(text)) return y1 > 0.5 * height;
  return false;
}

export function screenClaims(survey: Survey, textOf: (glyph: number) => string | undefined): Suspects {
  const suspects: Suspects = { fonts: [], glyphs: [] };
  for (const [font, { glyphs }] of survey.fonts.entries()) {
    const claimed = glyphs.flatMap((id) => {
      const { outline } = survey.glyphs[id];
      const text = textOf(id);
      return text && outline?.length ? [{ id, text, box: outlineBounds(outline) }] : [];
    });
    const tops = claimed.filter(({ text }) => /^[A-Zbdhkl\u0391-\u03a9А-Я]$/u.test(text)).map(({ box }) => box.y1);
    const height = tops.sort((a, b) => a - b)[Math.floor(tops.length * 0.7)] ?? 0.7;
    const contradicted = claimed.filter(({ text, box }) => contradicts(text, box, height));
    if (contradicted.length < Math.max(3, 0.03 * claimed.length)) continue;
    suspects.fonts.push(font);
    suspects.glyphs.push(...contradicted.map(({ id }) => id));
  }
  return suspects;
}
