// The elements of a random document, each set in its design and labelled, for any typesetter.
import type { Design, Setting, Type } from "./design.ts";
import type { Label, Labels } from "./labels.ts";
import { randomPanels, randomTable, type TableElement } from "./table.ts";
import { between, maybe, phrase, pick, sentence, sentences, several, whole, word } from "./text.ts";

export interface Span extends Partial<Type> {
  text: string;
  code?: boolean;
  /** The colour of a footnote, whose text this is. */
  footnote?: string;
}

export interface TextElement extends Setting {
  type: "text";
  /** A tab leads to the right margin. */
  spans: Span[];
  ink: string;
  /** It hangs before the first line. */
  marker?: string;
  isHeading?: boolean;
  opensPage?: boolean;
  leader?: boolean;
}

export interface ChartElement {
  type: "chart";
  bars: { label: string; value: number }[];
  ink: string;
  gridded: boolean;
  /** Only HTML draws a pie; the others draw bars. */
  pie: boolean;
}

export type Element = TextElement | TableElement | ChartElement;

const ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"];

export function randomContent(design: Design, labels: Labels): Element[] {
  const { body, headings, titleCase, slides } = design;
  const elements: Element[] = [];
  const flush: Setting = { ...body, indent: 0, align: "left" };
  const add = (label: Label, text: string | Span[], setting: Setting & Partial<TextElement>): void => {
    const spans = typeof text === "string" ? [{ text }] : text;
    elements.push({ ...setting, type: "text", spans, ink: labels.add(label, setting.colour) });
  };
  const apart = (each: Setting, at: number, count: number): Setting => ({
    ...each,
    before: at === 0 && body.after === 0 ? 0.5 : 0,
    after: at === count - 1 ? Math.max(0.5, body.after) : each.after,
  });

  const labelled = !slides && maybe(0.15);
  const opensPage = slides || (design.chapterSpace > 0 && design.columns < 3);
  const chapter = { opensPage: opensPage && !labelled, after: headings[0].after + design.chapterSpace };
  const counts = [0, 0, 0];
  const heading = (level: number): void => {
    counts.fill(0, level + 1)[level]++;
    const decimal = counts.slice(0, level + 1).join(".");
    const lettered = [ROMAN[(counts[0] - 1) % 10], "ABCDEFGHIJ"[(counts[1] + 9) % 10], counts[2]][level];
    const number = { "": "", "1.1": `${decimal} `, "1.1.": `${decimal}. `, "I.": `${lettered}. ` }[design.numbering];
    const title =
      (maybe(0.2) ? phrase(6, slides ? 18 : 13, titleCase) : phrase(1, 5, titleCase)) +
      (maybe(0.1) ? pick(["?", ":", "."]) : "");
    const text = number + (headings[level].capitals ? title.toUpperCase() : title);
    add({ kind: "heading", level: level + 2 }, text, {
      ...headings[level],
      ...(level === 0 && chapter),
      isHeading: true,
    });
  };

  const noted = !slides && maybe(0.4);
  const paragraph = (setting = body, end = ""): void => {
    const spans: Span[] = several(slides || maybe(0.25) ? whole(1, 2) : whole(2, 6), () => ({
      text: `${sentence()} `,
    }));
    const stressed = { text: `${phrase(2, 12)} `, ...pick([{ bold: true }, { italic: true }, { italic: true }]) };
    if (maybe(0.2)) spans.splice(whole(0, spans.length - 1), 0, stressed);
    if (noted && maybe(0.3))
      spans.splice(1, 0, { text: sentences(1, 2), footnote: labels.add({ kind: "footnote" }) }, { text: " " });
    if (end) spans.push({ text: phrase(3, 9) + end });
    add({ kind: "paragraph" }, spans, setting);
  };

  const list = (depth: number): void => {
    const marker = pick<(at: number) => string>([
      () => "•",
      () => "•",
      () => "–",
      (at) => `${at + 1}.`,
      (at) => `(${"abcdefg"[at]})`,
    ]);
    const text = pick([
      () => phrase(1, 6),
      () => sentences(1, 2),
      () => `${phrase(4, 25).toLowerCase()};`,
      () => phrase(5, 20),
    ]);
    const [count, bold] = [whole(2, 6), maybe(0.04)];
    for (let at = 0; at < count; at++) {
      const setting = { ...body, indent: -1.8, left: 2.2 + 2 * depth, after: design.itemSpace };
      add({ kind: "item" }, text(), { ...(depth ? setting : apart(setting, at, count)), bold, marker: marker(at) });
      if (depth < 2 && maybe(0.1)) list(depth + 1);
    }
  };

  const caption = (name: string): void => {
    if (maybe(0.25)) return;
    const text = `${name} ${whole(1, 12)}${pick([":", ".", ""])} ${maybe(0.6) ? phrase(3, 12) : sentences(1, 2)}`;
    add({ kind: "caption" }, text, { ...design.caption, before: 0.8, after: 0.7 });
  };
  const lines = (
    count: number,
    kind: Label["kind"],
    text: (at: number) => string | Span[],
    setting: Setting & Partial<TextElement>,
  ): void => {
    for (let at = 0; at < count; at++) add({ kind }, text(at), { ...setting, ...apart(setting, at, count) });
  };
  const room = (design.width - 2 * design.margin) / design.columns / design.size;

  const table = (): void => {
    const above = maybe(0.7);
    if (above) caption("Table");
    elements.push(randomTable(labels, room));
    if (!above) caption("Table");
    else if (maybe(0.3))
      add({ kind: "paragraph" }, `${pick(["Source", "Note"])}: ${sentence()}`, { ...flush, scale: 0.8, after: 1 });
  };
  const chart = (): void => {
    if (maybe(0.15))
      add({ kind: "other" }, phrase(2, 6, true), { scale: 0.9, bold: true, align: "center", before: 1, after: 0 });
    const bars = several(whole(3, 7), (at) => ({
      label: maybe(0.5) ? word().slice(0, 6) : `${2010 + at}`,
      value: whole(10, 95),
    }));
    elements.push({ type: "chart", bars, ink: labels.add({ kind: "other" }), gridded: maybe(0.6), pie: maybe(0.4) });
    caption("Figure");
  };
  const listing = (): void => {
    paragraph(body, ":");
    list(0);
  };
  const rarities = [
    () => elements.push(randomPanels(labels, room)),
    () => add({ kind: "paragraph" }, `${phrase(3, 9)}:`, { ...flush, italic: maybe(0.3), before: 0.5, after: 0.5 }),
    () =>
      add({ kind: "paragraph" }, pick([phrase(2, 3, true), phrase(2, 2).toUpperCase(), phrase(2, 7)]), {
        ...flush,
        italic: maybe(0.6),
        scale: pick([0.9, 1]),
        align: pick(["right", "left", "center"]),
        before: pick([0, 0.5]),
        after: 1.2,
      }),
    () =>
      lines(
        whole(2, 6),
        "paragraph",
        () => pick([phrase(1, 4), phrase(1, 3).toUpperCase(), `${word()} ${whole(1, 99)}`]),
        { ...flush, contrast: true, left: whole(0, 4), after: pick([0.3, 1]), before: 1 },
      ),
    () =>
      paragraph({
        ...flush,
        left: 2.5,
        scale: pick([0.9, 1]),
        italic: maybe(0.4),
        before: 0.6,
        after: Math.max(0.6, body.after),
      }),
    () => add({ kind: "paragraph" }, sentences(1, 2), { ...body, ...pick([{ bold: true }, { italic: true }]) }),
    () =>
      add({ kind: "paragraph" }, sentences(1, 2), {
        ...flush,
        scale: between(1.15, 1.5),
        colour: 0x3070c0,
        before: 1,
        after: 1,
      }),
    () =>
      add({ kind: "other" }, `${word()[0]} = ${whole(2, 9)} ${word()[0]} + (a - b)`, {
        ...flush,
        italic: true,
        align: "center",
        before: 0.7,
        after: 0.7,
      }),
    () => lines(whole(3, 8), "paragraph", () => `"${phrase(2, 14)}${pick([".", "?", "!"])}"`, body),
    () =>
      lines(whole(2, 5), "paragraph", () => [{ text: `${phrase(1, 2)}: `, bold: true }, { text: phrase(1, 5, true) }], {
        ...flush,
        after: pick([0, body.after]),
      }),
    () => lines(whole(2, 6), "paragraph", () => phrase(2, 6), { ...flush, after: body.after }),
    () =>
      lines(
        whole(3, 9),
        "paragraph",
        () =>
          `${phrase(1, 1)}, A. and ${phrase(1, 1)}, B. (${whole(1950, 2020)}). ${phrase(5, 14)}. ${phrase(2, 5, true)}, ${whole(1, 99)}.`,
        { ...body, indent: -2, left: 2, after: pick([0, 0.4]) },
      ),
    () =>
      lines(whole(5, 12), "other", (at) => `${at + 1} ${phrase(1, 3, true)}\t${9 * at + whole(1, 9)}`, {
        ...flush,
        after: pick([0, 0.5]),
        leader: maybe(0.5),
      }),
    () =>
      lines(whole(3, 8), "other", () => [{ text: `${word()} = ${word()}(${whole(1, 99)});`, code: true }], {
        ...flush,
        scale: 0.9,
        left: 2,
        after: 0,
      }),
  ];

  if (maybe(0.7)) {
    const align = pick(["left", "center"]);
    add({ kind: "heading", level: 1 }, phrase(2, 18, titleCase), {
      ...headings[0],
      scale: headings[0].scale * between(1.2, 1.6),
      align,
      isHeading: true,
    });
    if (maybe(0.6))
      lines(
        whole(1, 3),
        "paragraph",
        () => several(whole(1, 3), (at) => phrase(2, 2, true) + (maybe(0.5) ? at + 1 : "")).join(pick([", ", " and "])),
        {
          scale: pick([1, 1.1, 1.2]),
          bold: maybe(0.3),
          italic: maybe(0.2),
          align,
          before: 0,
          after: 0.4,
        },
      );
  }
  const tabular = pick([0.03, 0.1, 0.3]);
  for (let section = 0, level = 0; section < (slides ? 12 : 3 + 3 * design.columns); section++) {
    if (level === 0 && labelled)
      add({ kind: "heading" }, `${pick(["Chapter", "CHAPTER"])} ${section + 1}${pick(["", "", "."])}`, {
        ...headings[0],
        opensPage,
        after: 0.8,
        isHeading: true,
      });
    heading(level);
    if (!slides && level < 2 && maybe(0.2)) heading(++level);
    for (let count = slides ? whole(1, 2) : whole(1, 7), at = 0; at < count; at++) {
      if (maybe(tabular)) table();
      else if (maybe(0.06)) chart();
      else if (maybe(0.1)) listing();
      else if (maybe(slides ? 0.5 : 0.02)) list(0);
      else if (at > 0 && maybe(0.2)) pick(rarities)();
      else paragraph(at === 0 && maybe(0.7) ? { ...body, indent: 0 } : body);
    }
    level = slides ? 0 : whole(0, Math.min(2, level + 1));
  }
  return elements;
}
