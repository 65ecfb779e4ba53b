// The truth of a generated document. Each element is printed in a colour whose lowest bits number its label, which
// every typesetter carries into the PDF. The fitter clears those bits before the page is analysed.

export interface Label {
  kind: "paragraph" | "heading" | "item" | "caption" | "footnote" | "furniture" | "cell" | "other";
  /** Of a heading, from 1. */
  level?: number;
  /** Of a cell. One that spans rows has no `row`. */
  table?: object | number;
  row?: object | number;
}

/** The bits of a colour that are left to the design. */
export const DESIGN_BITS = 0xf0f0f0;

export function labelNumber(colour: number): number {
  return ((colour >> 8) & 0xf00) | ((colour >> 4) & 0xf0) | (colour & 0xf);
}

export class Labels {
  /** Number 0 is for what the typesetter adds. */
  readonly all: (Label | null)[] = [null];

  /** The colour to print a new element in, as RRGGBB. */
  add(label: Label, colour = 0): string {
    const number = this.all.push(label) - 1;
    if (number > 0xfff) throw new Error("a document has too many elements");
    const bits = ((number & 0xf00) << 8) | ((number & 0xf0) << 4) | (number & 0xf);
    return ((colour & DESIGN_BITS) | bits).toString(16).padStart(6, "0").toUpperCase();
  }
}
