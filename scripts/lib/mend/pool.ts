import type { ManualMaps } from "../maps/manual.ts";
import { type Entry, SOURCES, type Source, SURE } from "../maps/types.ts";
import { COMPLEX_SCRIPT } from "../unicode/characters.ts";
import { type Member, textsOf } from "./findings.ts";
import type { Lessons } from "./infer.ts";

// A glyph is known by its outline, so what one document is sure of, or a person has corrected, reaches all the others.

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

/** By shape, whether a document is open to any word on it, or only to one that contradicts this text of its own. */
function openShapes({ inventory: { shapes }, findings }: Member): Map<number, string | undefined> {
  const open = new Map<number, string | undefined>();
  const texts = COMPLEX_SCRIPT.test(findings.texts) ? textsOf(findings) : undefined;
  for (let id = 0; id < shapes.length; id++) {
    const confidence = findings.confidences[id];
    if (shapes[id] === 0) continue;
    if (confidence < SURE * 1000 || GUESSED.has(findings.sources[id])) open.set(shapes[id], undefined);
    else if (confidence < CHECKED && texts && COMPLEX_SCRIPT.test(texts[id]) && !open.has(shapes[id]))
      open.set(shapes[id], texts[id]);
  }
  return open;
}

/** Whether no other document could teach this one anything. */
export function isSelfSufficient(member: Member): boolean {
  return openShapes(member).size === 0;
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
    const { sources, confidences } = teacher.findings;
    for (let id = 0; id < shapes.length; id++) {
      if (confidences[id] < (EXACT.has(sources[id]) ? LIKELY : SURE * 1000) || !wanted.has(shapes[id])) continue;
      const entry = {
        text: textsOf(teacher.findings)[id],
        source: SOURCES[sources[id]],
        confidence: confidences[id] / 1000,
        teacher,
      };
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
