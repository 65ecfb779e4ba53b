// The parts of a page that are worth parsing as mathematics. On most pages there are none.

import type { Box } from "../../base/geometry/box.ts";
import type { Placement } from "../../read/words/placement.ts";
import { hasRightToLeft } from "../../unicode/bidi.ts";
import type { FramedPage } from "../page/framed-page.ts";
import type { Line } from "../page/types.ts";
import type { Word } from "../page/word.ts";
import { atomOf, centreY, type Face, facesOf, heightOf, widthOf } from "./atoms.ts";

// In points.
const THICKEST_BAR = 2.1;
/** A bar with no maths around it is still tried as a fraction's, if it is this short and the page has few. */
const LONE_BAR = 90;
const MOST_LONE_BARS = 40;
/** From a bar to the furthest baseline of its numerator or denominator. */
const BAR_REACH = 16;
const MOST_BARS = 600;
const LEAST_LEADER = 7;

type Band = [top: number, bottom: number];

/** A sign or a Greek letter in the midst of text of its own style is part of that text. */
function isWithinOneStyle(style: Int32Array, at: number): boolean {
  for (let near = Math.max(0, at - 3); near < Math.min(at + 4, style.length); near++)
    if (style[near] !== style[at]) return false;
  return true;
}

/** TeX's leaders are full stops from the maths font: level, evenly spaced, and more than any ellipsis has. */
export function isLeaderDot(faces: readonly Face[], { content: { glyph }, u, v }: Placement, at: number): boolean {
  if (faces[glyph[at]].text !== ".") return false;
  const step = Math.min(Math.abs(u[at] - u[at - 1]) || Infinity, Math.abs(u[at + 1] - u[at]) || Infinity);
  const follows = (next: number): boolean =>
    glyph[next] === glyph[next - 1] && v[next] === v[next - 1] && Math.abs(u[next] - u[next - 1]) < 1.3 * step;
  let start = at;
  while (at - start < LEAST_LEADER && follows(start)) start--;
  let end = at + 1;
  while (end - start < LEAST_LEADER && follows(end)) end++;
  return end - start >= LEAST_LEADER;
}

/** A fraction's bar has a glyph close above it and one close below, which an underscore and most rules have not. */
function isBetweenGlyphs({ page }: FramedPage, bar: Box): boolean {
  const { u, v, sizes, content } = page.layout.placement;
  let [above, below] = [false, false];
  for (let at = 0; at < u.length; at++) {
    if (u[at] < bar.x0 - 1 || u[at] > bar.x1) continue;
    const drop = (v[at] - bar.y0) / sizes[content.style[at]];
    above ||= drop < -0.15 && drop > -0.7;
    below ||= drop > 0.5 && drop < 1.15;
  }
  return above && below;
}

/** The signs of mathematics, and the letters after which the style changes. Only this looks at every glyph of the page. */
function notableGlyphs(faces: readonly Face[], glyph: Int32Array, style: Int32Array): number[] {
  const found: number[] = [];
  for (let at = 0; at < glyph.length; at++) {
    const { isSeed, kind } = faces[glyph[at]];
    if (isSeed || (at + 1 < glyph.length && style[at + 1] !== style[at] && kind === "letter")) found.push(at);
  }
  return found;
}

/** Whether a letter is italic or bold, with a script or a bracket after it. */
function isVariable({ page }: FramedPage, faces: readonly Face[], at: number): boolean {
  const { u, advance, content } = page.layout.placement;
  const { glyph, style, styles } = content;
  const { alphabet } = faces[glyph[at]];
  if ((alphabet !== "italic" && !alphabet.startsWith("bold")) || u[at + 1] - u[at] > 1.1 * advance[at] + 1)
    return false;
  const next = faces[glyph[at + 1]];
  return (
    styles[style[at + 1]].size < 0.9 * styles[style[at]].size || (next.text === "(" && next.alphabet === "upright")
  );
}

/** The heights at which a glyph suggests a formula: a sign of mathematics, or a variable. */
function seedBands(framed: FramedPage): Band[] {
  const { reader, page, angle } = framed;
  const { placement } = page.layout;
  const { glyph, style } = placement.content;
  const faces = facesOf(reader);
  return notableGlyphs(faces, glyph, style)
    .filter((at) => (faces[glyph[at]].isSeed ? !isLeaderDot(faces, placement, at) : isVariable(framed, faces, at)))
    .filter((at) => faces[glyph[at]].mathematical || !isWithinOneStyle(style, at))
    .filter((at) => placement.angles[style[at]] === angle && !reader.glyphs.blank[glyph[at]])
    .map((at): Band => {
      const { y0, y1, baseline, size, kind } = atomOf(reader, placement, at, faces);
      const isTall = kind === "large" || y1 - y0 > 1.05 * size;
      return isTall ? [y0 - 1.5 * size, y1 + 2 * size] : [baseline - 1.05 * size, baseline + 0.7 * size];
    });
}

/** The same heights in as few bands as may be. A plot has thousands of seeds. */
function merged(bands: Band[]): Band[] {
  const apart: Band[] = [];
  for (const band of bands.sort((a, b) => a[0] - b[0])) {
    const last = apart.at(-1);
    if (last && band[0] < last[1]) last[1] = Math.max(last[1], band[1]);
    else apart.push(band);
  }
  return apart;
}

/** The words that may belong to formulas, with their neighbours, and the rules that may. dvips draws a rule as an image. */
export function candidatesOf(framed: FramedPage, lines: readonly Line[]): { words: Word[]; bars: Box[] } {
  const { drawings, images } = framed.content;
  const bands = merged(seedBands(framed));
  const isNear = (y: number, reach = 0): boolean => bands.some((band) => y > band[0] - reach && y < band[1] + reach);
  const thin = [...drawings.filter((drawing) => !drawing.irregular), ...images]
    .map(({ box }) => framed.toFrame(box))
    .filter((box) => heightOf(box) < THICKEST_BAR && widthOf(box) > 2 + heightOf(box));
  const short = thin.filter((bar) => widthOf(bar) < LONE_BAR);
  const isLone = (bar: Box): boolean =>
    widthOf(bar) < LONE_BAR && short.length <= MOST_LONE_BARS && isBetweenGlyphs(framed, bar);
  const bars = thin.length > MOST_BARS ? [] : thin.filter((bar) => isLone(bar) || isNear(centreY(bar), BAR_REACH / 2));
  for (const { y0, y1 } of bars) bands.push([y0 - BAR_REACH, y1 + BAR_REACH]);
  const words: Word[] = [];
  for (const line of bands.length > 0 ? lines : []) {
    // The words of a right-to-left line are not in the order drawn.
    const isWanted = !line.turned && bands.some((band) => line.y1 > band[0] && line.y0 < band[1]);
    if (isWanted && !hasRightToLeft(line.text))
      words.push(...line.words.filter((word) => !word.level.turned && isNear(word.baseline)));
  }
  return { words, bars };
}
