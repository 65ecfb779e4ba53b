import type { Verdict } from "../evidence/types.ts";
import type { ManualMaps, MappedFont } from "../maps/manual.ts";
import { type Entry, keyOf, SOURCES, type Source, SURE, UNKNOWN } from "../maps/types.ts";
import type { Lessons } from "../mend/infer.ts";
import type { Survey } from "../survey/types.ts";

// A glyph is known by its outline, so what one document is sure of, or a person has corrected, reaches all the others.

/** The fonts and glyphs of a document, small enough to keep for a whole corpus. The arrays go by glyph id. */
export interface Inventory {
  fonts: (Pick<MappedFont, "id" | "baseFont" | "keys"> & { glyphCount: number })[];
  codes: Uint32Array;
  shapes: Float64Array;
}

/** What a document's own evidence comes to, by glyph id. */
export interface Findings {
  /** Of all the evidence. */
  hash: string;
  /** Joined by U+0000. */
  texts: string;
  sources: Uint8Array;
  /** In thousandths. */
  confidences: Uint16Array;
}

export interface Member {
  inventory: Inventory;
  findings: Findings;
}

export function inventoryOf({ fonts, glyphs }: Survey): Inventory {
  return {
    fonts: fonts.map(({ id, baseFont, keys, glyphs: ids }) => ({ id, baseFont, keys, glyphCount: ids.length })),
    codes: Uint32Array.from(glyphs, (glyph) => glyph.code),
    shapes: Float64Array.from(glyphs, (glyph) => glyph.shape),
  };
}

export function findingsOf({ glyphs }: Survey, { maps }: Verdict, hash: string): Findings {
  const entries = glyphs.map(({ font, code }) => maps[font].get(keyOf(code)) ?? UNKNOWN);
  return {
    hash,
    texts: entries.map((entry) => entry.text.replaceAll("\0", "")).join("\0"),
    sources: Uint8Array.from(entries, (entry) => SOURCES.indexOf(entry.source)),
    confidences: Uint16Array.from(entries, (entry) => Math.round(entry.confidence * 1000)),
  };
}

export function fontsOf({ fonts, codes, shapes }: Inventory): MappedFont[] {
  let end = 0;
  return fonts.map(({ id, baseFont, keys, glyphCount }) => {
    end += glyphCount;
    return {
      id,
      baseFont,
      keys,
      codes: codes.subarray(end - glyphCount, end),
      shapes: shapes.subarray(end - glyphCount, end),
    };
  });
}

function sourceCodes(...sources: Source[]): Set<number> {
  return new Set(sources.map((source) => SOURCES.indexOf(source)));
}

/** Evidence that does not guess from the picture, and so may overrule what another document guessed and was sure of. */
const EXACT = sourceCodes("embedded-font", "original-font", "actual-text", "source-text");
const GUESSED = sourceCodes("look-alike", "ocr");
/** In thousandths: a PDF's own mapping is less sure than this until other evidence has borne it out. */
const CHECKED = 990;
/** Exact evidence is worth passing on from this confidence, doubt and all. */
const LIKELY = 500;
/** From Hebrew to Khmer: the scripts whose mappings are often wrong and plausible. */
const COMPLEX_SCRIPT = /[\u0590-\u109F\u1780-\u17FF]/;

/** By shape, whether a document is open to any word on it, or only to one that contradicts this text of its own. */
function openShapes({ inventory: { shapes }, findings }: Member): Map<number, string | undefined> {
  const open = new Map<number, string | undefined>();
  const texts = COMPLEX_SCRIPT.test(findings.texts) ? findings.texts.split("\0") : undefined;
  for (let id = 0; id < shapes.length; id++) {
    const confidence = findings.confidences[id];
    if (shapes[id] === 0) continue;
    if (confidence < SURE * 1000 || GUESSED.has(findings.sources[id])) open.set(shapes[id], undefined);
    else if (confidence < CHECKED && texts && COMPLEX_SCRIPT.test(texts[id]) && !open.has(shapes[id]))
      open.set(shapes[id], texts[id]);
  }
  return open;
}

function contradicts({ text, source, confidence }: Entry, own: string): boolean {
  const weighty = confidence * 1000 >= CHECKED || EXACT.has(SOURCES.indexOf(source));
  return weighty && text.normalize("NFKC") !== own.normalize("NFKC");
}

type Taught = Entry & { teacher: Member };

/** For each wanted shape, the surest entry of each text. Ties go to the earlier document. */
function teach(members: readonly Member[], wanted: ReadonlySet<number>): Map<number, Taught[]> {
  const pool = new Map<number, Taught[]>();
  for (const teacher of wanted.size > 0 ? members : []) {
    const { shapes } = teacher.inventory;
    const { texts, sources, confidences } = teacher.findings;
    let split: string[] | undefined;
    for (let id = 0; id < shapes.length; id++) {
      if (confidences[id] < (EXACT.has(sources[id]) ? LIKELY : SURE * 1000) || !wanted.has(shapes[id])) continue;
      split ??= texts.split("\0");
      const entry = { text: split[id], source: SOURCES[sources[id]], confidence: confidences[id] / 1000, teacher };
      const entries = pool.get(shapes[id]) ?? [];
      pool.set(shapes[id], entries);
      const at = entries.findIndex(({ text }) => text === entry.text);
      if (at < 0) entries.push(entry);
      else if (strength(entry) > strength(entries[at])) entries[at] = entry;
    }
  }
  return pool;
}

function strength({ source, confidence }: Entry): number {
  return confidence + (EXACT.has(SOURCES.indexOf(source)) ? 1 : 0);
}

/** What each document learns from the others and from the manual maps; undefined where that is nothing. */
export function lessonsFor(
  members: readonly Member[],
  manual: Pick<ManualMaps, "byFont" | "corrections"> | undefined,
): (Lessons | undefined)[] {
  const open = members.map(openShapes);
  const pool = teach(members, new Set(open.flatMap((shapes) => [...shapes.keys()])));
  const byFirstShape = new Map<number, Lessons["corrections"]>();
  for (const correction of manual?.corrections ?? []) {
    if (!byFirstShape.get(correction.shapes[0])?.push(correction)) byFirstShape.set(correction.shapes[0], [correction]);
  }
  return members.map((member, index) => {
    const lessons: Lessons = { authored: new Map(), corrections: [], pooled: new Map() };
    for (const [shape, own] of open[index]) {
      const taught =
        pool
          .get(shape)
          ?.filter((entry) => entry.teacher !== member && (own === undefined || contradicts(entry, own))) ?? [];
      if (taught.length > 0)
        lessons.pooled.set(
          shape,
          taught.map(({ text, source, confidence }) => ({ text, source, confidence })),
        );
    }
    for (const { id } of member.inventory.fonts) {
      const authored = manual?.byFont.get(id)?.authored;
      if (authored?.size) lessons.authored.set(id, authored);
    }
    if (byFirstShape.size > 0) {
      const drawn = new Set(member.inventory.shapes.filter((shape) => byFirstShape.has(shape)));
      lessons.corrections = [...drawn].flatMap((shape) => byFirstShape.get(shape) ?? []);
    }
    return lessons.pooled.size + lessons.authored.size + lessons.corrections.length > 0 ? lessons : undefined;
  });
}
