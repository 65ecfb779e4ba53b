// The changes to a page's content streams.

import { Operands } from "../../read/content/operands.ts";
import * as op from "../../read/content/operators.ts";
import { isLayerFont, OWN_SPAN_KEY, ownEntry, REPLAY_KEY, SET_ASIDE_KEY } from "../../read/content/repair-marks.ts";
import type { ContentSource, Mark, PageContent } from "../../read/content/types.ts";
import { readInlineImage } from "../../read/pdf/inline-image.ts";
import { Lexer, NUMBER } from "../../read/pdf/lexer.ts";
import { isSound } from "../../read/words/actual-text.ts";
import type { Placement } from "../../read/words/placement.ts";
import { type Stretch, selectFont, writeLayer } from "./layer.ts";
import { REWIND } from "./replay.ts";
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

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text: ` ${text} ` };
}

/** Puts `layer` before the operator that starts with `glyph`. One that also goes to the next line is spelt out. */
function layerEdits(placement: Placement, glyph: number, layer: string): Edit[] {
  const { styles, style, sources, showStart, showEnd } = placement.content;
  const { source, wordSpacing, characterSpacing } = styles[style[glyph]];
  const { bytes } = sources[source];
  const [start, end] = [showStart[glyph], showEnd[glyph]];
  const plainShow = { start: end - 1, end, text: " Tj " };
  if (bytes[end - 1] === op.NEXT_LINE_SHOW) return [insertion(start, `T* ${layer}`), plainShow];
  if (bytes[end - 1] !== op.SPACED_NEXT_LINE_SHOW) return [insertion(start, layer)];
  const lexer = new Lexer(bytes, start);
  while (lexer.next() === NUMBER);
  const spacing = `${writeNumber(wordSpacing)} Tw ${writeNumber(characterSpacing)} Tc`;
  return [insertion(start, `${spacing} T* ${layer}`), { start, end: lexer.start, text: "" }, plainShow];
}

/** What is muted on a page, and what stands for it. */
export interface Muting {
  /** By operator. */
  muted: Uint8Array;
  owners: Int32Array;
  stretches: readonly Stretch[];
  /** By style, that the font is exchanged for its muted copy, for readers that know no ActualText. */
  copied: readonly boolean[];
  /** See `replayOf`. */
  replay(anchor: number, show: number): string | undefined;
}

/** By source, the edits that wrap each run of muted operators in a span, with the invisible text before it. */
export function mutingEdits(placement: Placement, { starts, fresh, follows }: Shows, muting: Muting): Edit[][] {
  const { muted, owners, stretches, copied } = muting;
  const { style, styles, sources, showStart, showEnd } = placement.content;
  const edits = sources.map((): Edit[] => []);
  const openings = sources.map((): Edit[] => []);
  /** The operator at which the pen was last set, and the one before which the pending text goes. */
  let [lineStart, anchor] = [0, 0];
  let replay: string | undefined;
  let pending: Stretch[] = [];
  let taken = 0;
  const flush = (): void => {
    if (pending.length === 0) return;
    const glyph = starts[anchor];
    const text = writeLayer(placement, glyph, starts[lineStart], pending);
    const layer = replay ? `${REWIND} ${text} ${replay}` : `${text} 0 0 Td`;
    edits[styles[style[glyph]].source].push(...layerEdits(placement, glyph, layer));
    pending = [];
  };
  for (let show = 0, end = 1; show < muted.length; show = end++) {
    const first = starts[show];
    const changesTag = !fresh[show] && muted[show] && owners[show] !== owners[anchor];
    const way = changesTag ? muting.replay(lineStart, show) : undefined;
    if (fresh[show] || way) {
      flush();
      [anchor, replay] = [show, way];
      if (fresh[show]) lineStart = show;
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

/** The producer's ActualText that readers must no longer see: it is unsound, or our text says it now. */
export function supersededMarks({ marks }: PageContent, isReplaced: (glyph: number) => boolean): Mark[] {
  return marks.filter(({ properties, actualText, firstGlyph, endGlyph }) => {
    if (actualText === undefined || endGlyph === firstGlyph || !properties?.entries.has("ActualText")) return false;
    return isReplaced(firstGlyph) || !isSound(actualText);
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
  /** Where the replay that is open starts. It holds no other marked content. */
  let replay: number | undefined;
  while (operands.next()) {
    const operator = lexer.packed;
    let remove = false;
    if (operands.dict?.entries.has(REPLAY_KEY)) replay = operands.start;
    else if (replay !== undefined) {
      if (operator !== op.END_MARK) continue;
      edits.push({ start: replay, end: lexer.position, text: " " });
      replay = undefined;
    } else if (operator === op.BEGIN_IMAGE) readInlineImage(lexer);
    else if (operator === op.FONT) inLayer = isLayerFont(resources?.dict("Font")?.dict(operands.name));
    else if (operator === op.SHOW || operator === op.SHOW_ADJUSTED || operator === op.MOVE_TEXT) remove = inLayer;
    else if (operator === op.END_MARK) remove = ours.pop() === true;
    else if (operator === op.BEGIN_MARK || operator === op.BEGIN_MARK_WITH_PROPERTIES) {
      remove = ownEntry(operands.dict, OWN_SPAN_KEY) !== undefined;
      ours.push(remove);
    }
    if (remove) edits.push({ start: operands.start, end: lexer.position, text: " " });
  }
  return edits;
}

/** By source, the edits that take out the operators which show nothing but an old OCR layer. */
export function unlayeringEdits({ removed, sources, styles, style, showStart }: PageContent, shows: Shows): Edit[][] {
  const edits = sources.map((): Edit[] => []);
  for (const glyph of removed) {
    const { source } = styles[glyph.style];
    const { before, showStart: start, showEnd: end } = glyph;
    const isBeside = (at: number): boolean => styles[style[at]]?.source === source;
    // Text that stays may share the operator, or need the pen where it leaves it.
    const shares = isBeside(before - 1) && showStart[before - 1] === start;
    const leads = isBeside(before) && (showStart[before] === start || !shows.fresh[shows.of[before]]);
    if (glyph.reason !== "ocr-layer" || shares || leads || edits[source].at(-1)?.start === start) continue;
    const operator = sources[source].bytes[end - 1];
    const movesDown = operator === op.NEXT_LINE_SHOW || operator === op.SPACED_NEXT_LINE_SHOW;
    edits[source].push({ start, end, text: movesDown ? " T* " : " " });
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
