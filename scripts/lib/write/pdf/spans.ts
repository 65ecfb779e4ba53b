// The ActualText form (ISO 32000-2 §14.9.4): a span round each word's printed glyphs, and no invisible text.
import type { DecodedWord } from "../../decode/decoder.ts";
import { Operands } from "../../read/content/operands.ts";
import * as op from "../../read/content/operators.ts";
import { OWN_SPAN_KEY } from "../../read/content/repair-marks.ts";
import { Lexer } from "../../read/pdf/lexer.ts";
import { latin1 } from "../../read/pdf/text-string.ts";
import type { PageWords } from "../../read/survey/page-source.ts";
import type { Placement } from "../../read/words/placement.ts";
import { type Edit, insertion, MUTE } from "./edits.ts";
import type { Shows } from "./shows.ts";
import { writeNumber, writeString } from "./syntax.ts";

/** The glyphs that one text stands for. */
interface Unit {
  text: string;
}

/** Without the byte-order mark, readers take it for PDFDocEncoding (§7.9.2.2). */
function openSpan(text: string): string {
  if (text === "") return MUTE;
  const bytes = Buffer.from(`\uFEFF${text}`, "utf16le").swap16();
  return `/Span<</ActualText${writeString(latin1(bytes))}/${OWN_SPAN_KEY} 1>>BDC`;
}

/**
 * By glyph, its unit. That is its word with the space after it, which MuPDF would not infer. From right to left it is its
 * cluster, since readers reverse the text of a span as they do the glyphs of a line.
 */
export function unitsOf(
  { layout, ids }: PageWords,
  decoded: readonly DecodedWord[],
  wanted: Uint8Array,
): (Unit | undefined)[] {
  const { order, starts, placement } = layout;
  const { glyph: glyphs } = placement.content;
  const units = new Array<Unit | undefined>(glyphs.length).fill(undefined);
  for (let word = 0; word < wanted.length; word++) {
    if (!wanted[word]) continue;
    const { text, clusters, rightToLeft } = decoded[ids[word]];
    const own = order.subarray(starts[word], starts[word + 1]);
    for (const { start, end, text: part } of rightToLeft
      ? clusters
      : [{ start: 0, end: own.length, text: text && `${text} ` }]) {
      const unit = { text: part };
      for (const glyph of own.subarray(start, end)) units[glyph] = unit;
    }
  }
  const copy = { text: "" };
  for (let glyph = 1; glyph < units.length; glyph++) {
    const before = units[glyph - 1];
    if (placement.overprinted[glyph]) units[glyph] = copy;
    else if (placement.table.blank[glyphs[glyph]] && before?.text.endsWith(" ")) units[glyph] ??= before;
  }
  return units;
}

/** The operator that shows `first`, as several, with `between` before some of its glyphs, by their place in it. */
function splitShow({ content, table }: Placement, first: number, between: ReadonlyMap<number, string>): Edit {
  const { source, font, wordSpacing, characterSpacing } = content.styles[content.style[first]];
  const [start, end] = [content.showStart[first], content.showEnd[first]];
  const operands = new Operands(new Lexer(content.sources[source].bytes, start));
  operands.next();
  const { packed: operator, strings } = operands.lexer;
  const isSpaced = operator === op.SPACED_NEXT_LINE_SHOW;
  let text = isSpaced ? ` ${writeNumber(wordSpacing)} Tw ${writeNumber(characterSpacing)} Tc` : "";
  if (isSpaced || operator === op.NEXT_LINE_SHOW) text += " T*";
  let items = "";
  const flush = (): string => (items ? `[${items}]TJ ` : " ");
  for (let operand = isSpaced ? 2 : 0, glyph = 0; operand < operands.count; operand++) {
    if (!Number.isNaN(operands.numbers[operand])) {
      items += `${/\d$/.test(items) ? " " : ""}${writeNumber(operands.numbers[operand])}`;
      continue;
    }
    const string = strings.subarray(operands.stringStarts[operand], operands.stringEnds[operand]);
    let from = 0;
    for (let at = 0; at < string.length; at += table.fonts[font].codeLength(string, at), glyph++) {
      if (!between.has(glyph)) continue;
      if (at > from) items += writeString(latin1(string.subarray(from, at)));
      text += flush() + between.get(glyph);
      [items, from] = ["", at];
    }
    items += writeString(latin1(string.subarray(from)));
  }
  return { start, end, text: ` ${text}${flush()}` };
}

/** By source, the edits that put each unit in spans. A unit in several pieces has its text in the first. */
export function spanEdits(placement: Placement, shows: Shows, units: readonly (Unit | undefined)[]): Edit[][] {
  const { style, styles, sources, showStart, showEnd } = placement.content;
  const edits = sources.map((): Edit[] => []);
  const written = new Set<Unit>();
  let open: Unit | undefined;
  const change = (unit: Unit | undefined): string => {
    const operators = (open ? "EMC" : "") + (unit ? openSpan(written.has(unit) ? "" : unit.text) : "");
    if (unit) written.add(unit);
    open = unit;
    return operators;
  };
  for (let show = 0; show + 1 < shows.starts.length; show++) {
    const first = shows.starts[show];
    const own = edits[styles[style[first]].source];
    const drawn = shows.drawn(show);
    const between = new Map<number, string>();
    for (const [place, glyph] of drawn.entries()) if (units[glyph] !== open) between.set(place, change(units[glyph]));
    if (between.size > Number(between.has(0))) own.push(splitShow(placement, first, between));
    else if (between.has(0)) own.push(insertion(showStart[first], between.get(0) ?? ""));
    const goesOn = shows.follows[show + 1] && units[shows.drawn(show + 1)[0]] === open;
    if (open && !goesOn) own.push(insertion(showEnd[first], change(undefined)));
  }
  return edits;
}
