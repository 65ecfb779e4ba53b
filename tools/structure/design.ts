// A random house style. Lengths are in ems of the running text unless they say otherwise.
import { between, maybe, phrase, pick, several, whole, word } from "./text.ts";

export interface Type {
  scale: number;
  bold?: boolean;
  italic?: boolean;
  smallCapitals?: boolean;
  /** In the design's second family. */
  contrast?: boolean;
  colour?: number;
}

export interface Setting extends Type {
  align: "left" | "center" | "right" | "justify";
  before: number;
  after: number;
  /** Of the first line, from `left`. */
  indent?: number;
  left?: number;
}

const COLOURS = [0x204080, 0x3070c0, 0xc02020, 0x207040, 0x606060, 0xe07010];

/** Each level is plainer than the one above it. */
function headingSettings(spaced: number): (Setting & { capitals: boolean })[] {
  const top = pick([0.9, 1, 1, 1, 1.1, 1.2, 1.2, 1.33, 1.45, 1.7, 2]);
  const [contrast, colour] = [maybe(0.4), maybe(0.3) ? pick(COLOURS) : 0];
  const heavy = maybe(top > 1.15 || colour ? 0.65 : 0.85);
  const centred = maybe(0.35);
  return several(3, (level) => {
    const scale = top < 1 ? top : 1 + (top - 1) * [1, 0.5, pick([0, 0.2])][level];
    const bold = heavy && (level < 2 || maybe(0.6));
    const capitals = level === 0 && maybe(top < 1.15 ? 0.6 : 0.15);
    const isPlain = !bold && !capitals && !colour && scale < 1.12;
    const smallCapitals = !capitals && level < 2 && maybe(isPlain ? 0.4 : 0.05);
    const italic = !smallCapitals && level > 0 && maybe(isPlain ? 0.9 : top < 1.15 ? 0.5 : 0.15);
    const [before, after] = [Math.max(spaced, between(0.7, 2.2) - 0.25 * level), maybe(0.25) ? 0 : between(0.2, 1.1)];
    const align = centred && (level === 0 || maybe(0.3)) ? "center" : "left";
    return { scale, bold, italic, smallCapitals, capitals, contrast, colour, align, before, after };
  });
}

/** Up to three parts, in which # stands for the page's number. */
function runningLine(): string[] {
  const folio = pick(["#", "#", "#", "Page #", "- # -", `# of ${whole(9, 90)}`]);
  const title = (): string =>
    pick([
      phrase(2, 7, true),
      phrase(1, 5).toUpperCase(),
      phrase(2, 8),
      pick([`${phrase(4, 10)}.`, `www.${word()}.org/${word()}`]),
      `${phrase(1, 3, true)} ${whole(1990, 2024)}`,
    ]);
  return pick([
    ["", folio, ""],
    ["", "", folio],
    [title(), "", folio],
    [folio, "", title()],
    [folio, title(), ""],
    ["", title(), ""],
    [title(), "", ""],
    [`${title()}\n${title()}`, "", folio],
    [title(), "", title()],
    ["", "", `${title()} | ${folio}`],
    [`${folio} | ${title()}`, "", ""],
  ]);
}

export function randomDesign(slides: boolean) {
  const indented = !slides && maybe(0.45);
  const spaced = indented && maybe(0.7) ? 0 : between(0.35, 1.3);
  const columns = slides ? 1 : pick([1, 1, 1, 1, 2, 2, 2, 3]);
  const align = !slides && maybe(0.55) ? "justify" : "left";
  const body: Setting = { scale: 1, align, before: 0, after: spaced, indent: indented ? between(1, 3) : 0 };
  const [width, height] = slides
    ? [720, 405]
    : columns > 1 || maybe(0.7)
      ? pick([
          [595, 842],
          [612, 792],
        ])
      : [432, 648];
  return {
    slides,
    /** These four are in points. */
    width,
    height,
    margin: slides ? 45 : whole(40, columns > 1 ? 62 : 90),
    size: slides ? whole(13, 19) : columns > 1 ? pick([9, 9.5, 10]) : pick([10, 10, 11, 12]),
    leading: pick([1.15, 1.2, 1.2, 1.25, 1.35, 1.5, columns > 1 ? 1.3 : 2]),
    columns,
    body,
    headings: headingSettings(spaced),
    numbering: pick(["", "", "", "1.1", "1.1", "1.1.", "I."]),
    titleCase: maybe(0.5),
    itemSpace: pick([0, 0, 0.3, spaced]),
    caption: {
      scale: pick([0.8, 0.9, 1]),
      bold: maybe(0.35),
      italic: maybe(0.3),
      align: pick(["left", "center"]),
    } as const,
    head: maybe(0.5) ? runningLine() : undefined,
    foot: maybe(0.75) ? runningLine() : undefined,
    furniture: { scale: between(0.7, 1.05), bold: maybe(0.15), italic: maybe(0.25), contrast: maybe(0.4) },
    /** Under headings, in HTML. */
    headingRule: maybe(0.25),
    /** Chapters open a page, with this much more space below their titles. */
    chapterSpace: maybe(0.3) ? between(0.5, 4) : 0,
    furnitureRule: maybe(0.3),
    firstPage: whole(1, 300),
  };
}

export type Design = ReturnType<typeof randomDesign>;
