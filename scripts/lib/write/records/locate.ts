// Positions in JavaScript's own units, UTF-16, that lead from a document's text to boxes on its pages.
import { InputError } from "../../base/errors.ts";
import type { Box } from "../../base/geometry/box.ts";
import { sha256 } from "../../base/hash.ts";
import type { BlockRecord, SpanRecord } from "./types.ts";

/** A stretch of `sourceText`. All but `start` and `end` are null for white space that was put in. */
export interface SourceSegment {
  start: number;
  end: number;
  sourceBlockId: string | null;
  sourceSpanId: string | null;
  pageIndex: number | null;
  bbox: Box | null;
  /** In the span's text. */
  sourceStart: number | null;
  sourceEnd: number | null;
}

export interface Projection {
  /** The blocks' texts with a blank line between them. */
  sourceText: string;
  sourceTextSha256: string;
  /** Covers all of `sourceText`. */
  sourceMap: SourceSegment[];
  offsetUnit: "utf16_code_unit";
}

const PUT_IN = {
  sourceBlockId: null,
  sourceSpanId: null,
  pageIndex: null,
  bbox: null,
  sourceStart: null,
  sourceEnd: null,
};

export function project(blocks: readonly BlockRecord[], spans: readonly SpanRecord[]): Projection {
  const byId = new Map(spans.map((span) => [span.span_id, span]));
  const sourceMap: SourceSegment[] = [];
  const add = (length: number, source: Omit<SourceSegment, "start" | "end">): void => {
    const start = sourceMap.at(-1)?.end ?? 0;
    sourceMap.push({ start, end: start + length, ...source });
  };
  for (const { text, source_map, block_id } of blocks) {
    if (sourceMap.length > 0) add(2, PUT_IN);
    const bytes = Buffer.from(text);
    for (const run of source_map) {
      const { length } = bytes.toString("utf8", run.text_start_byte, run.text_end_byte);
      const span = byId.get(run.source_span_id ?? "");
      // A run always starts where its span does.
      add(
        length,
        span
          ? {
              sourceBlockId: block_id,
              sourceSpanId: span.span_id,
              pageIndex: span.page_index,
              bbox: span.bbox,
              sourceStart: 0,
              sourceEnd: length,
            }
          : PUT_IN,
      );
    }
  }
  const sourceText = blocks.map((block) => block.text).join("\n\n");
  return { sourceText, sourceTextSha256: sha256(sourceText), sourceMap, offsetUnit: "utf16_code_unit" };
}

function splitsCharacter(text: string, at: number): boolean {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff;
}

/** The first segment that ends after `at`. A caller may locate every passage of a book, so none is found by a scan. */
function segmentAt(sourceMap: readonly SourceSegment[], at: number): number {
  let [low, high] = [0, sourceMap.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sourceMap[middle].end <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The segments of the range `start` to `end`, cut to it. A hash, if given, must be that of the text the range was found in. */
export function locateSourceRange(
  { sourceText, sourceTextSha256, sourceMap }: Projection,
  start: number,
  end: number,
  expected: { sourceTextSha256?: string } = {},
): { startOffset: number; endOffset: number; sourceTextSha256: string; segments: SourceSegment[] } {
  if ((expected.sourceTextSha256 ?? sourceTextSha256) !== sourceTextSha256)
    throw new InputError("the range belongs to another text. Find it again in this document's sourceText.");
  const fits = (at: number): boolean =>
    Number.isInteger(at) && at >= 0 && at <= sourceText.length && !splitsCharacter(sourceText, at);
  if (!fits(start) || !fits(end) || start > end)
    throw new RangeError(`${start} to ${end} is no range of whole characters in sourceText.`);
  const segments = sourceMap
    .slice(segmentAt(sourceMap, start), segmentAt(sourceMap, end) + 1)
    .filter((segment) => Math.max(segment.start, start) < Math.min(segment.end, end))
    .map((segment) => {
      const [from, to] = [Math.max(segment.start, start), Math.min(segment.end, end)];
      const inSpan =
        segment.sourceStart === null ? {} : { sourceStart: from - segment.start, sourceEnd: to - segment.start };
      return { ...segment, start: from, end: to, ...inSpan };
    });
  return { startOffset: start, endOffset: end, sourceTextSha256, segments };
}

/** As much of the text as fits in a prompt, cut between letters with their marks. Its offsets are those of `sourceText`. */
export function projectPromptText(
  { sourceText, sourceTextSha256 }: Projection,
  maxUtf16Units: number,
): { text: string; truncated: boolean; sourceTextSha256: string; sourceStart: 0; sourceEnd: number } {
  if (!(maxUtf16Units >= 0)) throw new RangeError(`${maxUtf16Units} is no length.`);
  const sourceEnd = new Intl.Segmenter("und").segment(sourceText).containing(maxUtf16Units)?.index ?? sourceText.length;
  return {
    text: sourceText.slice(0, sourceEnd),
    truncated: sourceEnd < sourceText.length,
    sourceTextSha256,
    sourceStart: 0,
    sourceEnd,
  };
}
