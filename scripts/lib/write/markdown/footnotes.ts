// Ties footnotes to their marks in the text.

import { withoutStart } from "./inline-text.ts";
import { type Inline, isMerged, type Passage } from "./types.ts";

const FOOTNOTE_MARK = /^(?:\p{Nd}{1,3}|[*∗†‡§¶]{1,3}|[⁰¹²³⁴-⁹]{1,3})/u;

const inlineLists = ({ inlines, cells = [] }: Passage): Inline[][] => [inlines, ...cells.map((cell) => cell.inlines)];

/** A mark may also be typed as Unicode's superscript digits. */
function withRaisedDigits(inline: Inline): Inline[] {
  if (inline.kind === "formula" || inline.kind === "code") return [inline];
  const parts = inline.text
    .split(/([⁰¹²³⁴-⁹]+)/)
    .map(
      (text, at): Inline =>
        at % 2 ? { ...inline, kind: "raised", text: text.normalize("NFKC") } : { ...inline, text },
    );
  return parts.filter(({ text }) => text !== "");
}

/** Ties each footnote to the raised marks that refer to it. One that nothing refers to stays a paragraph, since converters drop it. */
export function tieFootnotes(passages: readonly Passage[], notes: readonly Passage[]): void {
  // An HTML table can hold no reference.
  const body = passages.filter(
    (passage) => !notes.includes(passage) && passage.kind !== "code" && !passage.cells?.some(isMerged),
  );
  const lists = body.flatMap(inlineLists);
  for (const inlines of lists) inlines.splice(0, inlines.length, ...inlines.flatMap(withRaisedDigits));
  const keyOf = (mark: string): string =>
    mark
      .normalize("NFKC")
      .replaceAll("∗", "*")
      .replace(/[[\]() ]/g, "");
  const tied = new Set<string>();
  for (const note of notes) {
    const [first] = note.inlines;
    const mark = first.kind === "raised" ? first.text : FOOTNOTE_MARK.exec(first.text)?.[0];
    if (!mark || tied.has(keyOf(mark))) continue;
    const label = keyOf(mark);
    const candidates = lists.flatMap((inlines) =>
      inlines
        .filter((inline) => inline.kind === "raised" && inline.text.split(",").map(keyOf).includes(label))
        .map((inline) => ({ inlines, inline })),
    );
    // After a digit or a short unit, as in 10² and km², a raised number is more likely a power.
    const isPower = ({ inlines, inline }: (typeof candidates)[number]): boolean =>
      /(?:(?<!\d\d)\d|10|(?<!\p{L})(?:\p{L}|[ckmµμn]m|ft|mi))$/u.test(inlines[inlines.indexOf(inline) - 1]?.text ?? "");
    const reference = candidates.find((each) => !isPower(each)) ?? (/^[23]$/.test(label) ? undefined : candidates[0]);
    if (!reference) continue;
    const { inlines, inline } = reference;
    const marks = inline.text
      .split(",")
      .map(
        (text): Inline =>
          keyOf(text) === label ? { ...inline, kind: "note", text: label, link: undefined } : { ...inline, text },
      );
    inlines.splice(inlines.indexOf(inline), 1, ...marks.filter(({ text }) => text.trim() !== ""));
    tied.add(label);
    const rest = withoutStart(note.inlines, mark.length);
    Object.assign(note, {
      kind: "footnote",
      label,
      inlines: /^[.)] /.test(rest[0]?.text ?? "") ? withoutStart(rest, 1) : rest,
    });
  }
}

/** Marks start again on each page or chapter, but a label must be one footnote's alone. It is the mark where it can be. */
export function labelFootnotes(pages: readonly Passage[][]): void {
  const counts = new Map<string, number>();
  for (const passages of pages) {
    const labels = new Map<string, string>();
    for (const note of passages) {
      if (note.kind !== "footnote" || !note.label) continue;
      const name = /^\w+$/.test(note.label) ? note.label : "note";
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      labels.set(note.label, count > 1 ? `${name}_${count}` : name);
      note.label = labels.get(note.label);
    }
    for (const inline of labels.size > 0 ? passages.flatMap(inlineLists).flat() : [])
      if (inline.kind === "note") inline.text = labels.get(inline.text) ?? inline.text;
  }
}
