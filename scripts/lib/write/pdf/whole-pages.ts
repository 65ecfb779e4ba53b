// The quick way, for a page with no structure to keep and little text that is right as it stands: it is muted whole,
// and its invisible text goes in a stream of its own. Its content is neither read again nor compressed again.

import { Decoder } from "../../decode/decoder.ts";
import type { PdfDict } from "../../read/pdf/objects.ts";
import type { PdfPages } from "../../read/pdf/share-pages.ts";
import type { Survey, SurveyWord } from "../../read/survey/types.ts";
import { unpackRuns } from "../../read/words/lines.ts";
import { MARK_ADVANCE } from "../../read/words/placement.ts";
import { MUTE } from "./edits.ts";
import { writePageLayer } from "./layer.ts";
import { LAYER_FONT } from "./layer-font.ts";
import type { RepairPart } from "./part.ts";
import type { RepairPlan } from "./plan.ts";
import { deflated } from "./revision.ts";
import { WordWriter } from "./words.ts";

/** Invisible text alone gains little from a slower level. */
const LEVEL = 2;

/** Where a word starts and ends, in ems from its first glyph. */
function extentOf({ glyphs: ids, offsets }: SurveyWord, { glyphs }: Survey): { from: number; to: number } {
  let from = Number.POSITIVE_INFINITY;
  let to = Number.NEGATIVE_INFINITY;
  for (const [at, id] of ids.entries()) {
    if (glyphs[id].width <= MARK_ADVANCE) continue;
    from = Math.min(from, offsets[2 * at]);
    to = Math.max(to, offsets[2 * at] + glyphs[id].width);
  }
  return from < to ? { from, to } : { from: 0, to: 0 };
}

/** The names under which a dictionary of fonts holds one of these objects. */
function namesOf(fonts: PdfDict | undefined, objects: ReadonlySet<number>): string[] {
  return [...(fonts?.entries.keys() ?? [])].filter((name) => objects.has(fonts?.dict(name)?.object ?? 0));
}

/** Rewrites those of the pages that can go the quick way. */
export function muteWholePages(
  pdf: PdfPages,
  indices: readonly number[],
  survey: Survey,
  plan: RepairPlan,
): RepairPart {
  const part: RepairPart = { rewrites: [], used: new Map(), unfinished: [] };
  const candidates = indices.filter((index) => {
    const { origins, problems } = survey.pages[index];
    return (
      plan.textAs === "invisible" && origins && !problems.length && !plan.spared.has(index) && !plan.redone.has(index)
    );
  });
  // Optional content may put text on a page that the survey did not see.
  if (candidates.length === 0 || pdf.file.catalog.entries.has("OCProperties")) return part;
  const decoder = new Decoder(survey, plan.maps);
  const decoded = survey.words.map((word) => decoder.decode(word));
  const writer = new WordWriter({ decoded, glyphsOf: (id) => survey.words[id].glyphs }, plan);
  const extents = survey.words.map((word) => extentOf(word, survey));
  const objects = survey.fonts.map(({ keys }, index) => {
    const numbers = keys.map(Number);
    return plan.treatments[index] === "leave" || numbers.some(Number.isNaN) ? [] : numbers;
  });
  const mutable = survey.words.map((word) => word.glyphs.every((id) => objects[survey.glyphs[id].font].length > 0));
  const fontObjects = new Set(objects.flat());
  for (const index of candidates) {
    const page = survey.pages[index];
    const { words, lines, origins = [] } = page;
    const level = unpackRuns(lines).every(({ angle, size }) => angle === 0 && size > 0);
    if (!level || !words.every((id) => mutable[id])) continue;
    if (2 * writer.wanted(page).reduce((sum, is) => sum + is, 0) <= words.length) continue;
    const stretches = writer.stretches(page, (word, { first, size, u1 }) => {
      const { from, to } = extents[words[word]];
      const [left, right] = [origins[word] + from * size, Math.min(origins[word] + to * size, u1)];
      return { first, left, right, owner: 0 };
    });
    const raw = deflated(
      Buffer.from(`${writePageLayer(pdf.pages[index], stretches, LAYER_FONT)}${MUTE}\n`, "latin1"),
      LEVEL,
    );
    const fonts = namesOf(pdf.pages[index].resources?.dict("Font"), fontObjects);
    part.rewrites.push({
      page: index,
      raw,
      prefix: true,
      fonts,
      mcids: [],
      constructs: [`whole ${pdf.pages[index].rotation}`],
    });
  }
  return { ...part, used: writer.alphabet.used };
}
