// A glyph is known by its outline, so what one document is sure of, or a person has corrected, reaches all the others.

import type { ManualMaps, ShapeCorrection } from "../maps/manual.ts";
import type { Corrections } from "../maps/overlay.ts";
import { type Entry, SOURCES, type Source, SURE } from "../maps/types.ts";
import { COMPLEX_SCRIPT } from "../unicode/characters.ts";
import { entryOf, type Inventory, type PackedDocument, textsOf } from "./packed.ts";

/** What reaches a document's glyphs from outside it. */
export interface Outside {
  /** By FONT, the manual maps of its own fonts. */
  corrections: Map<string, Corrections>;
  /** What a person wrote for the same outlines, in any font. */
  byOutline: ShapeCorrection[];
  /** By shape, what other documents are sure of. */
  pooled: Map<number, Entry[]>;
}

/** Evidence that does not guess from the picture, and so may overrule what another document guessed and was sure of. */
const EXACT = new Set<Source>(["typed-word", "embedded-font", "original-font", "actual-text", "source-text"]);
const GUESSED = new Set<Source>(["look-alike", "ocr"]);
/** A PDF's own mapping is less sure than this until other evidence has borne it out. */
const CHECKED = 0.99;
/** Exact evidence is worth passing on from this confidence, doubt and all. */
const LIKELY = 0.5;

/** The shapes that a document takes evidence on: any where the value is undefined, else only what contradicts that text. */
function openShapes({ inventory: { shapes }, verdict }: PackedDocument): Map<number, string | undefined> {
  const open = new Map<number, string | undefined>();
  const isComplex = COMPLEX_SCRIPT.test(verdict.texts);
  for (let id = 0; id < shapes.length; id++) {
    const confidence = verdict.confidences[id] / 1000;
    if (shapes[id] === 0) continue;
    const isGuessed = GUESSED.has(SOURCES[verdict.sources[id]]);
    if (confidence < (isGuessed ? CHECKED : SURE)) open.set(shapes[id], undefined);
    else if (isGuessed || (confidence < CHECKED && isComplex && COMPLEX_SCRIPT.test(textsOf(verdict)[id])))
      open.getOrInsert(shapes[id], textsOf(verdict)[id]);
  }
  return open;
}

/** Whether another document could change this one's maps only by contradicting them. */
export function isSelfSufficient(document: PackedDocument): boolean {
  return openShapes(document)
    .values()
    .every((own) => own !== undefined);
}

function contradicts({ text, source, confidence }: Entry, own: string): boolean {
  return (confidence >= CHECKED || EXACT.has(source)) && text.normalize("NFKC") !== own.normalize("NFKC");
}

function strength({ source, confidence }: Entry): number {
  return confidence + (EXACT.has(source) ? 1 : 0);
}

interface Pooled {
  entry: Entry;
  from: Inventory;
}

/** For each wanted shape, the surest entry of each text. Ties go to the earlier document. */
function poolOf(documents: Iterable<PackedDocument>, wanted: ReadonlySet<number>): Map<number, Pooled[]> {
  const pool = new Map<number, Pooled[]>();
  for (const { inventory: from, verdict } of wanted.size > 0 ? documents : []) {
    from.shapes.forEach((shape, id) => {
      const entry = wanted.has(shape) && entryOf(verdict, id);
      if (!entry || entry.confidence < (EXACT.has(entry.source) ? LIKELY : SURE)) return;
      const held = pool.getOrInsert(shape, []);
      const at = held.findIndex((each) => each.entry.text === entry.text);
      if (at < 0) held.push({ entry, from });
      else if (strength(entry) > strength(held[at].entry)) held[at] = { entry, from };
    });
  }
  return pool;
}

/** What reaches each document from the `witnesses` and from the manual maps. One that nothing reaches is left out. */
export function outsideOf<Document>(
  documents: ReadonlyMap<Document, PackedDocument>,
  witnesses: Iterable<PackedDocument>,
  manual: ManualMaps | undefined,
): Map<Document, Outside> {
  const open = [...documents.values()].map(openShapes);
  const pool = poolOf(witnesses, new Set(open.flatMap((shapes) => [...shapes.keys()])));
  const byFirstShape = Map.groupBy(manual?.byOutline ?? [], ({ shapes }) => shapes[0]);
  const reached = new Map<Document, Outside>();
  for (const [index, [document, packed]] of [...documents].entries()) {
    const { corrections, byOutline, pooled }: Outside = { corrections: new Map(), byOutline: [], pooled: new Map() };
    for (const [shape, own] of open[index]) {
      const entries = (pool.get(shape) ?? []).flatMap(({ entry, from }) =>
        from !== packed.inventory && (own === undefined || contradicts(entry, own)) ? entry : [],
      );
      if (entries.length > 0) pooled.set(shape, entries);
    }
    for (const { id } of packed.inventory.fonts) {
      const written = manual?.byFont.get(id);
      if (written) corrections.set(id, written);
    }
    for (const shape of new Set(manual ? packed.inventory.shapes : []))
      byOutline.push(...(byFirstShape.get(shape) ?? []));
    if (pooled.size + corrections.size + byOutline.length > 0)
      reached.set(document, { corrections, byOutline, pooled });
  }
  return reached;
}
