import type { Span } from "./pieces.ts";

export function hexColour(colour: number): string {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

/** A span's attributes without their prefix, in mapPdfToXml's order and units. */
export function spanAttributes({ boundary, box, text }: Span): [name: string, value: string | number][] {
  // A boundary's measures are rounded to half a point. A cut inside it is kept finer, or small letters would vanish.
  const round = (value: number, whole: boolean): number =>
    whole ? Math.round(value * 2) / 2 : Math.round(value * 100) / 100;
  const wholeAcross = box.x0 === boundary.box.x0 && box.x1 === boundary.box.x1;
  const wholeDown = box.y0 === boundary.box.y0 && box.y1 === boundary.box.y1;
  const { font } = boundary;
  const fontAttributes: [string, string | number][] = font
    ? [
        ["fontcolor", hexColour(font.colour)],
        ["fontfamily", font.family],
        ["fontsize", font.size],
      ]
    : [];
  return [
    ["boundaryid", boundary.id],
    ["boundarysequence", boundary.sequence],
    ["boundarytype", "text"],
    ...fontAttributes,
    ["height", round(box.y1 - box.y0, wholeDown)],
    ["left", round(box.x0, wholeAcross)],
    // A string, because mapPdfToXml's JSON has it so.
    ["page", String(boundary.page)],
    ["text", text],
    ["top", round(box.y0, wholeDown)],
    ["width", round(box.x1 - box.x0, wholeAcross)],
  ];
}
