// The changes to a page's content streams.

import { Operands } from "../../read/content/operands.ts";
import * as op from "../../read/content/operators.ts";
import { isLayerFont, OWN_SPAN_KEY, SET_ASIDE_KEY } from "../../read/content/repair-marks.ts";
import type { ContentSource, Mark, PageContent } from "../../read/content/types.ts";
import { readInlineImage } from "../../read/pdf/inline-image.ts";
import { Lexer, NUMBER } from "../../read/pdf/lexer.ts";
import { isSound } from "../../read/words/actual-text.ts";
import type { Placement } from "../../read/words/placement.ts";
import { type Stretch, selectFont, writeLayer } from "./layer.ts";
import { dictOf } from "./revision.ts";
import type { Shows } from "./shows.ts";
import { writeName, writeNumber, writeValue } from "./syntax.ts";

/** Puts `text`, of one character a byte, in the place of a range of a source's bytes. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Ends the resource name of a font's muted copy. */
export const MUTED_SUFFIX = ".GM";

/** Poppler and MuPDF read a null byte as no text, and so does PDFium, which would pass over an empty ActualText. */
export const MUTE = `/Span<</ActualText<00>/${OWN_SPAN_KEY} 1>>BDC`;

function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text: ` ${text} ` };
}

/** Puts invisible text before the operator that starts with `glyph`. One that also goes to the next line is spelt out. */
function layerEdits(placement: Placement, glyph: number, stretches: Stretch[]): Edit[] {
  const { styles, style, sources, showStart, showEnd } = placement.content;
  const { source, wordSpacing, characterSpacing } = styles[style[glyph]];
  const { bytes } = sources[source];
  const [start, end] = [showStart[glyph], showEnd[glyph]];
  const layer = writeLayer(placement, glyph, stretches);
  const plainShow = { start: end - 1, end, text: " Tj " };
  if (bytes[end - 1] === op.NEXT_LINE_SHOW) return [insertion(start, `T* ${layer}`), plainShow];
  if (bytes[end - 1] !== op.SPACED_NEXT_LINE_SHOW) return [insertion(start, layer)];
  const lexer = new Lexer(bytes, start);
  while (lexer.next() === NUMBER);
  const spacing = `${writeNumber(wordSpacing)} Tw ${writeNumber(characterSpacing)} Tc`;
  return [insertion(start, `${spacing} T* ${layer}`), { start, end: lexer.start, text: "" }, plainShow];
}

/**
 * By source, the edits that wrap each run of muted operators in a span, with the invisible text before it.
 * `copied` tells by style that the font is exchanged for its muted copy, for readers that know no ActualText.
 */
export function mutingEdits(
  placement: Placement,
  { starts, fresh, follows }: Shows,
  muted: Uint8Array,
  stretches: readonly Stretch[],
  copied: readonly boolean[],
): Edit[][] {
  const { style, styles, sources, showStart, showEnd } = placement.content;
  const edits = sources.map((): Edit[] => []);
  const openings = sources.map((): Edit[] => []);
  let anchor = 0;
  let pending: Stretch[] = [];
  let taken = 0;
  const flush = (): void => {
    if (pending.length > 0) edits[styles[style[anchor]].source].push(...layerEdits(placement, anchor, pending));
    pending = [];
  };
  for (let show = 0, end = 1; show < muted.length; show = end++) {
    const first = starts[show];
    if (fresh[show]) {
      flush();
      anchor = first;
    }
    if (!muted[show]) continue;
    while (muted[end] && follows[end] && (fresh[show] || !fresh[end])) end++;
    while (stretches[taken]?.first < starts[end]) pending.push(stretches[taken++]);
    const { source, fontName, fontSize } = styles[style[first]];
    const select = (name: string): string => (copied[style[first]] ? selectFont(name, fontSize) : "");
    openings[source].push(insertion(showStart[first], MUTE + select(fontName + MUTED_SUFFIX)));
    edits[source].push(insertion(showEnd[starts[end] - 1], `EMC${select(fontName)}`));
  }
  flush();
  // Edits at one place are made in the order listed: the end of a span, invisible text, the start of a span.
  return edits.map((list, source) => list.concat(openings[source]));
}

/** The producer's ActualText that readers must no longer see: it is unsound, or the invisible text says it now. */
export function supersededMarks({ marks }: PageContent, shows: Shows, muted: Uint8Array): Mark[] {
  return marks.filter(({ properties, actualText, firstGlyph, endGlyph }) => {
    if (actualText === undefined || endGlyph === firstGlyph || !properties?.entries.has("ActualText")) return false;
    return muted[shows.of[firstGlyph]] || !isSound(actualText);
  });
}

/** A list that was named among the resources is written out, where it can refer to no object (ISO 32000-2 §14.6.2). */
export function setAside({ tag, properties, start, end }: Mark): Edit {
  const entries = {
    ActualText: undefined,
    [SET_ASIDE_KEY]: properties?.get("ActualText"),
    MCID: properties?.number("MCID"),
  };
  return { start, end, text: `${writeName(tag)}${writeValue(dictOf(entries, properties), () => "null")}BDC` };
}

/** Takes out the spans and the invisible text of an earlier repair. Its changes of state undo themselves. */
export function undoingEdits({ bytes, resources }: ContentSource): Edit[] {
  const lexer = new Lexer(bytes);
  const operands = new Operands(lexer);
  const edits: Edit[] = [];
  const ours: boolean[] = [];
  let inLayer = false;
  while (operands.next()) {
    const operator = lexer.packed;
    let remove = false;
    if (operator === op.BEGIN_IMAGE) readInlineImage(lexer);
    else if (operator === op.FONT) inLayer = isLayerFont(resources?.dict("Font")?.dict(operands.name));
    else if (operator === op.SHOW || operator === op.SHOW_ADJUSTED) remove = inLayer;
    else if (operator === op.END_MARK) remove = ours.pop() === true;
    else if (operator === op.BEGIN_MARK || operator === op.BEGIN_MARK_WITH_PROPERTIES) {
      remove = operands.dict?.entries.has(OWN_SPAN_KEY) === true;
      ours.push(remove);
    }
    if (remove) edits.push({ start: operands.start, end: lexer.position, text: " " });
  }
  return edits;
}

export function applyEdits(bytes: Uint8Array, edits: Edit[]): Buffer {
  const length = edits.reduce((sum, { start, end, text }) => sum + text.length - (end - start), bytes.length);
  const edited = Buffer.allocUnsafe(length);
  let from = 0;
  let to = 0;
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    edited.set(bytes.subarray(from, start), to);
    to += start - from;
    to += edited.write(text, to, "latin1");
    from = end;
  }
  edited.set(bytes.subarray(from), to);
  return edited;
}
