// Which glyphs are worth asking a source about.

import { type Entry, type FontMap, isClaim, keyOf, type Source, SURE } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";
import { hasRightToLeft } from "../unicode/bidi.ts";
import { spellingKey } from "../unicode/spelling.ts";
import { claimsOf } from "./claims/claims.ts";
import type { Evidence } from "./types.ts";
import { proseFonts } from "./weigh/prose.ts";
import { isGuess } from "./weigh/witnesses.ts";

/** What is known so far. */
export interface Progress {
  survey: Survey;
  given: readonly FontMap[];
  evidence: Evidence[];
  entries: Entry[];
}

/** A guess from the picture is put to OCR unless the errors to expect of it are fewer than this, counting 5 to 20 times drawn. */
const BEYOND_DOUBT = 0.025;
/** So is what a table or a source text says, if the picture has brought it below this, or suits other texts better. */
const [UNCONTESTED, UNLIKE] = [0.98, 0.9];
/** Of all that a font draws. */
const FEW_GUESSED = 0.04;
/** Stray symbols below this share of all that is drawn do not start the slow sources. */
const NEGLIGIBLE = 0.003;

/** These sources name a glyph without looking at it. */
function isUnseen(source: Source): boolean {
  return source === "legacy-map" || source === "source-text";
}

function askable({ survey, given, evidence }: Progress, test: (id: number) => boolean): number[] {
  const closed = new Set(evidence.flatMap((each) => each.closed ?? []));
  const ids: number[] = [];
  survey.glyphs.forEach(({ font, code, blank }, id) => {
    if (!blank && !closed.has(id) && test(id) && !given[font]?.has(keyOf(code))) ids.push(id);
  });
  return ids;
}

/** The glyphs that are not sure. */
export function doubtful(progress: Progress): number[] {
  const { standings } = claimsOf(progress.survey);
  const confirmed = confirmedGlyphs(progress);
  const likenesses = progress.evidence.flatMap((each) => each.likenesses ?? []);
  const unlike = new Set(likenesses.flatMap(({ glyph, text, value }) => (value < UNLIKE ? `${glyph} ${text}` : [])));
  return askable(progress, (id) => {
    const { confidence, source, text } = progress.entries[id];
    if (confidence < SURE) return true;
    if (isUnseen(source) && (confidence < UNCONTESTED || unlike.has(`${id} ${text}`))) return true;
    const isSuspect = standings[progress.survey.glyphs[id].font] === "suspect";
    const times = Math.max(5, Math.min(20, progress.survey.glyphs[id].count));
    return (isGuess(source) || isSuspect) && (1 - confidence) * times > BEYOND_DOUBT && !confirmed.has(id);
  });
}

/** The glyphs that are in doubt, or that only their picture has named. Either may be a piece of a letter. */
export function guessed(progress: Progress): number[] {
  const { entries, survey } = progress;
  const ids = askable(progress, (id) => entries[id].confidence < SURE || isGuess(entries[id].source));
  const drawn = (some: readonly number[]): number => some.reduce((sum, id) => sum + survey.glyphs[id].count, 0);
  // In a Unicode font that its claims and tables nearly all name, OCR's slips would undo more than they mend.
  return [...Map.groupBy(ids, (id) => survey.glyphs[id].font)].flatMap(([font, own]) => {
    const { glyphs } = survey.fonts[font];
    // A legacy font has pieces that its table lacks, and an Arabic font may draw a few dots apart.
    const mayHavePieces = glyphs.some((id) => entries[id].source === "legacy-map" || hasRightToLeft(entries[id].text));
    return mayHavePieces || drawn(own) >= FEW_GUESSED * drawn(glyphs) ? own : [];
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
    const { source } = progress.entries[id];
    return open.has(id) || (!isSimple && isClaim(source) && !confirmed.has(id));
  });
}

/** Of these glyphs, those that have a picture and are seen somewhere without ActualText, each with how often. */
function shown(survey: Survey, open: readonly number[]): Map<number, number> {
  const isOpen = new Set(open.filter((id) => survey.glyphs[id].outline?.length));
  const counts = new Map<number, number>();
  for (const word of isOpen.size > 0 ? survey.words : []) {
    for (const [at, id] of word.glyphs.entries()) {
      if (isOpen.has(id) && !word.spans?.some(({ start, end }) => start <= at && at < end))
        counts.set(id, word.count + (counts.get(id) ?? 0));
    }
  }
  return counts;
}

/** Of these glyphs, those of fonts that draw words. Tesseract knows no symbols. */
export function inProse({ survey }: Progress, open: readonly number[]): number[] {
  const counts = shown(survey, open);
  const prose = counts.size > 0 ? proseFonts(survey, (id) => counts.has(id)) : new Set();
  return open.filter((id) => counts.has(id) && prose.has(survey.glyphs[id].font));
}

/** Of these glyphs, those worth a second's work: stray symbols are only if there are many. */
export function worthwhile(progress: Progress, open: readonly number[]): number[] {
  if (open.length === 0) return [];
  const counts = shown(progress.survey, open);
  const drawn = progress.survey.glyphs.reduce((sum, { count }) => sum + count, 0);
  const unknown = [...counts.values()].reduce((sum, count) => sum + count, 0);
  return unknown > NEGLIGIBLE * drawn ? open.filter((id) => counts.has(id)) : inProse(progress, open);
}

/** The glyphs whose pictures are looked at: the unchecked ones, and those that were named unseen. */
export function toPicture(progress: Progress): number[] {
  const { survey, entries, evidence } = progress;
  const { standings } = claimsOf(survey);
  const open = [...new Set([...unchecked(progress), ...askable(progress, (id) => isUnseen(entries[id].source))])];
  const disputed = new Set(evidence.flatMap(({ disputes = [] }) => disputes.map(({ glyph }) => glyph)));
  // However seldom they are drawn, these are known to be wrong, as a 2 that is a minus sign.
  const refuted = open.filter((id) => disputed.has(id) || standings[survey.glyphs[id].font] === "suspect");
  return [...new Set([...worthwhile(progress, open), ...refuted])];
}

/** The glyphs whose sure entries rest on a table. OCR looks over their fonts. */
export function unread(progress: Progress): number[] {
  return askable(progress, (id) => {
    const { source, confidence } = progress.entries[id];
    return confidence >= SURE && source === "legacy-map";
  });
}
