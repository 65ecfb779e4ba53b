// The ActualText form (ISO 32000-2 §14.9.4): spans round the printed words, and no invisible text.
import type { DecodedWord } from "../../decode/decoder.ts";
import { Operands } from "../../read/content/operands.ts";
import * as op from "../../read/content/operators.ts";
import { OWN_SPAN_KEY } from "../../read/content/repair-marks.ts";
import { Lexer } from "../../read/pdf/lexer.ts";
import { latin1 } from "../../read/pdf/text-string.ts";
import type { PageWords } from "../../read/survey/page-source.ts";
import { unpackRuns } from "../../read/words/lines.ts";
import type { Placement } from "../../read/words/placement.ts";
import { hasRightToLeft } from "../../unicode/bidi.ts";
import { type Edit, insertion, MUTE } from "./edits.ts";
import { visualWords } from "./right-to-left.ts";
import type { Shows } from "./shows.ts";
import { writeNumber, writeString } from "./syntax.ts";

/** The glyphs that one text stands for. */
interface Unit {
  text: string;
  /** The first word of its line, where it may share a span with the others of that line. */
  line?: number;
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
function unitsOf(
  { layout, ids }: PageWords,
  decoded: readonly DecodedWord[],
  wanted: Uint8Array,
): (Unit | undefined)[] {
  const { order, starts, placement } = layout;
  const { glyph: glyphs, showStart } = placement.content;
  const units = new Array<Unit | undefined>(glyphs.length).fill(undefined);
  const inLine = visualWords({ words: ids, lines: layout.lines }, decoded);
  for (const { firstWord, endWord } of unpackRuns(layout.lines)) {
    for (let word = firstWord; word < endWord; word++) {
      if (!wanted[word]) continue;
      const { text: alone, clusters, rightToLeft } = decoded[ids[word]];
      const joined = inLine.get(word)?.text;
      const text = joined === undefined || hasRightToLeft(joined) ? alone : joined;
      const own = order.subarray(starts[word], starts[word + 1]);
      for (const part of rightToLeft ? clusters : [{ start: 0, end: own.length, text: text && `${text} ` }]) {
        const unit = { text: part.text, line: rightToLeft ? undefined : firstWord };
        for (const glyph of own.subarray(part.start, part.end)) units[glyph] = unit;
      }
    }
  }
  const copy = { text: "" };
  const take = (glyph: number, beside: number): void => {
    const isSpace = placement.table.blank[glyphs[glyph]] && units[beside]?.line !== undefined;
    if (placement.overprinted[glyph]) units[glyph] = copy;
    else if (isSpace && (beside < glyph || showStart[beside] === showStart[glyph])) units[glyph] ??= units[beside];
  };
  for (let glyph = 0; glyph < units.length; glyph++) take(glyph, glyph - 1);
  for (let glyph = units.length - 1; glyph >= 0; glyph--) take(glyph, glyph + 1);
  return units;
}

/**
 * By glyph, its span. The words of a line that one operator shows share a span, since PDFium rounds the glyphs of a split
 * operator otherwise. A unit that lies in several spans has its text in the first.
 */
export function spansOf(
  page: PageWords,
  decoded: readonly DecodedWord[],
  wanted: Uint8Array,
  { of, follows }: Shows,
): (Unit | undefined)[] {
  const units = unitsOf(page, decoded, wanted);
  const written = new Set<Unit>();
  let span: Unit = { text: "" };
  return units.map((unit, glyph) => {
    if (!unit) return undefined;
    const [before, sameShow] = [units[glyph - 1], of[glyph] === of[glyph - 1]];
    const shares = sameShow && unit.line !== undefined && unit.line === before?.line;
    if (!shares && !(unit === before && (sameShow || follows[of[glyph]]))) span = { text: "" };
    if (!written.has(unit)) span.text += unit.text;
    written.add(unit);
    return span;
  });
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

/** By source, the edits that open and close the spans. One that hidden glyphs cut in two has its text in the first part. */
export function spanEdits(placement: Placement, shows: Shows, spans: readonly (Unit | undefined)[]): Edit[][] {
  const { style, styles, sources, showStart, showEnd } = placement.content;
  const edits = sources.map((): Edit[] => []);
  const written = new Set<Unit>();
  let open: Unit | undefined;
  const change = (span: Unit | undefined): string => {
    const operators = (open ? "EMC" : "") + (span ? openSpan(written.has(span) ? "" : span.text) : "");
    if (span) written.add(span);
    open = span;
    return operators;
  };
  for (let show = 0; show + 1 < shows.starts.length; show++) {
    const first = shows.starts[show];
    const own = edits[styles[style[first]].source];
    const drawn = shows.drawn(show);
    const between = new Map<number, string>();
    for (const [place, glyph] of drawn.entries()) if (spans[glyph] !== open) between.set(place, change(spans[glyph]));
    if (between.size > Number(between.has(0))) own.push(splitShow(placement, first, between));
    else if (between.has(0)) own.push(insertion(showStart[first], between.get(0) ?? ""));
    const goesOn = shows.follows[show + 1] && spans[shows.drawn(show + 1)[0]] === open;
    if (open && !goesOn) own.push(insertion(showEnd[first], change(undefined)));
  }
  return edits;
}
