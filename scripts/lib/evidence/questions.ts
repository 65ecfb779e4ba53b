// Which glyphs are worth asking a source about.
import { spellingKey } from "../learn/spelling.ts";
import { type Entry, type FontMap, isClaim, keyOf, SURE } from "../maps/types.ts";
import type { Survey } from "../survey/types.ts";
import type { Evidence } from "./types.ts";
import { claimsOf } from "./weigh/claims.ts";
import { isGuess } from "./weigh/weights.ts";

/** What is known so far. */
export interface Progress {
  survey: Survey;
  given: readonly FontMap[];
  evidence: Evidence[];
  entries: Entry[];
}

/** A guess from one kind of picture is put to the other unless it is this sure. */
const BEYOND_DOUBT = 0.995;
/** Stray symbols below this share of all that is drawn do not start the slow sources. */
const NEGLIGIBLE = 0.003;

function askable({ survey, given }: Progress, test: (id: number) => boolean): number[] {
  return survey.glyphs.flatMap(({ font, code, blank }, id) =>
    !blank && test(id) && !given[font]?.has(keyOf(code)) ? id : [],
  );
}

/** The glyphs that are not sure. */
export function doubtful(progress: Progress): number[] {
  const { standings } = claimsOf(progress.survey);
  const confirmed = confirmedGlyphs(progress);
  return askable(progress, (id) => {
    const { confidence, source } = progress.entries[id];
    if (confidence < SURE) return true;
    const isSuspect = standings[progress.survey.glyphs[id].font] === "suspect";
    return (isGuess(source) || isSuspect) && confidence < BEYOND_DOUBT && !confirmed.has(id);
  });
}

/** The glyphs whose entry an exact source bears out. */
function confirmedGlyphs({ evidence, entries }: Progress): Set<number> {
  const exact = evidence.flatMap(({ source, proposals }) => (isGuess(source) ? [] : proposals));
  const agreeing = exact.filter(
    ({ glyphs: [id], text, confidence }) => confidence > 0.3 && spellingKey(text) === spellingKey(entries[id].text),
  );
  return new Set(agreeing.map(({ glyphs }) => glyphs[0]));
}

/** Those, and the claims in complex scripts that nothing has checked yet: such a map can be wrong and look right. */
export function unchecked(progress: Progress): number[] {
  const { standings } = claimsOf(progress.survey);
  const open = new Set(doubtful(progress));
  const confirmed = confirmedGlyphs(progress);
  return askable(progress, (id) => {
    const isSimple = standings[progress.survey.glyphs[id].font] === "simple";
    return open.has(id) || (!isSimple && isClaim(progress.entries[id].source) && !confirmed.has(id));
  });
}

/** Of these glyphs, those worth seconds of work: all of a font that draws words with one, and none under ActualText. */
export function worthwhile({ survey }: Progress, open: readonly number[]): number[] {
  const { glyphs, words } = survey;
  const isOpen = new Set(open.filter((id) => glyphs[id].outline?.length));
  const shown = new Set<number>();
  const prose = new Set<number>();
  let [drawn, unknown] = [0, 0];
  for (const word of isOpen.size > 0 ? words : []) {
    drawn += word.count * word.glyphs.length;
    for (const [at, id] of word.glyphs.entries()) {
      if (!isOpen.has(id) || word.spans?.some(({ start, end }) => start <= at && at < end)) continue;
      shown.add(id);
      unknown += word.count;
      const near = word.glyphs.slice(Math.max(0, at - 3), at + 4);
      if (new Set(near.filter((other) => glyphs[other].font === glyphs[id].font)).size >= 4) prose.add(glyphs[id].font);
    }
  }
  return open.filter((id) => shown.has(id) && (prose.has(glyphs[id].font) || unknown > NEGLIGIBLE * drawn));
}
