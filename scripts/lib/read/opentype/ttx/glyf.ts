// TrueType outlines from their dump (OpenType 1.9, "glyf"), with every coordinate in its long form and no hints.
import { packTable } from "../sfnt.ts";
import { all, type Element, type GlyphIndex } from "./element.ts";
import { long } from "./pack.ts";

// Flags of a component.
const WORD_ARGUMENTS = 0x1;
const ARGUMENTS_ARE_OFFSETS = 0x2;
const MORE_COMPONENTS = 0x20;
const TWO_BY_TWO = 0x80;

function component({ attributes }: Element, more: boolean, glyph: GlyphIndex): number[] {
  const { x, y, firstPt, secondPt, scale = 1, scalex = scale, scale01 = 0, scale10 = 0, scaley = scale } = attributes;
  const flags =
    WORD_ARGUMENTS | TWO_BY_TWO | (x === undefined ? 0 : ARGUMENTS_ARE_OFFSETS) | (more ? MORE_COMPONENTS : 0);
  const matrix = [scalex, scale01, scale10, scaley].map((value) => Math.round(Number(value) * 0x4000));
  return [
    Number(attributes.flags ?? 0) | flags,
    glyph(attributes.glyphName),
    Number(x ?? firstPt),
    Number(y ?? secondPt),
    ...matrix,
  ];
}

function compileGlyph(element: Element | undefined, glyph: GlyphIndex): Uint8Array {
  if (!element?.children.length) return new Uint8Array(0);
  const box = ["xMin", "yMin", "xMax", "yMax"].map((name) => Number(element.attributes[name] ?? 0));
  const components = all(element, "component");
  if (components.length > 0) {
    return packTable([
      -1,
      ...box,
      ...components.flatMap((each, i) => component(each, i < components.length - 1, glyph)),
    ]);
  }
  const contours = all(element, "contour").filter(({ children }) => children.length > 0);
  const points = contours.flatMap(({ children }) => children.map(({ attributes }) => attributes));
  let count = 0;
  const ends = contours.map(({ children }) => {
    count += children.length;
    return count - 1;
  });
  const deltas = (axis: string): number[] =>
    points.map((point, i) => Number(point[axis]) - Number(points[i - 1]?.[axis] ?? 0));
  return Buffer.concat([
    packTable([contours.length, ...box, ...ends, 0]),
    Uint8Array.from(points, ({ on }) => Number(on)),
    packTable([...deltas("x"), ...deltas("y")]),
  ]);
}

/** `loca` has long offsets. */
export function compileGlyf(glyf: Element, order: string[], glyph: GlyphIndex): { glyf: Uint8Array; loca: Uint8Array } {
  const byName = new Map(glyf.children.map((each) => [each.attributes.name, each]));
  const glyphs = order.map((name) => compileGlyph(byName.get(name), glyph));
  const offsets = [0];
  for (const { length } of glyphs) offsets.push(offsets[offsets.length - 1] + length);
  return { glyf: Buffer.concat(glyphs), loca: packTable(offsets.flatMap(long)) };
}
