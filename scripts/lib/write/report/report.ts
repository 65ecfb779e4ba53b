import { type PlainText, SAMPLE_WORDS } from "../../decode/plain-text.ts";
import type { Evidence } from "../../infer/types.ts";
import { codesOf, type Entry, type FontMap, SURE, UNKNOWN_TEXT } from "../../maps/types.ts";
import { hiddenWordCount } from "../../read/survey/hidden.ts";
import type { Survey, SurveyFont, SurveyGlyph } from "../../read/survey/types.ts";
import { expandForms } from "../../unicode/atoms.ts";
import { directionBalance } from "../../unicode/bidi.ts";
import { claimedText } from "./claimed-text.ts";
import {
  type Change,
  doubtsOf,
  type FontReport,
  type Headline,
  type Report,
  type Status,
  type Tally,
} from "./types.ts";
import { hiddenWarnings } from "./warnings.ts";

export interface Findings {
  input: string;
  survey: Survey;
  maps: readonly FontMap[];
  /** What the maps say, by glyph id. */
  entries: readonly Entry[];
  evidence: readonly Evidence[];
  text: PlainText;
  /** Scanned pages that OCR did not read, from 0. */
  unread: readonly { page: number; reason: string }[];
  /** Words shaped again in their original font, and those that came out as they were drawn. */
  proof: { shaped: number; proved: number };
  errors: string[];
}

function fontReport({ survey, maps, entries, evidence }: Findings, font: SurveyFont, index: number): FontReport {
  const tally = (ids: readonly number[]): Tally => ({
    distinct: ids.length,
    drawn: ids.reduce((sum, id) => sum + survey.glyphs[id].count, 0),
  });
  const unsure = font.glyphs.filter((id) => entries[id].confidence < SURE);
  const isUnknown = (id: number): boolean => entries[id].text.includes(UNKNOWN_TEXT);
  const original = evidence.flatMap((each) => each.originals ?? []).find((each) => each.font === index);
  const disputed = new Set(evidence.flatMap(({ disputes = [] }) => disputes.map(({ glyph }) => glyph)));
  const isDoubtfulKey = ([key, { confidence }]: [string, Entry]): boolean => confidence < SURE && key.includes(" ");
  return {
    id: font.id,
    name: font.name,
    type: font.subtype,
    embedded: font.program !== undefined || font.subtype === "Type3",
    original: original?.path.split("/").at(-1),
    glyphs: tally(font.glyphs),
    doubtful: tally(unsure.filter((id) => !isUnknown(id))),
    unknown: tally(unsure.filter(isUnknown)),
    disputed: tally(font.glyphs.filter((id) => disputed.has(id))),
    doubtful_keys: maps[index].entries().filter(isDoubtfulKey).toArray().length,
    problems: font.problems,
  };
}

function isChange(from: string | null, to: string, glyph: SurveyGlyph | undefined): boolean {
  if (from === to || (from === null && to === UNKNOWN_TEXT)) return false;
  if (from !== null && expandForms(from).normalize() === expandForms(to).normalize()) return false;
  return !(to.trim() === "" && glyph?.blank && (from ?? "").trim() === "");
}

function changesOf({ survey, maps, entries }: Findings, font: SurveyFont, index: number): Change[] {
  const isAsClaimed = (id: number): boolean => survey.glyphs[id].claims[0]?.text === entries[id].text;
  if (maps[index].size === font.glyphs.length && font.glyphs.every(isAsClaimed)) return [];
  const byCode = new Map(font.glyphs.map((id) => [survey.glyphs[id].code, survey.glyphs[id]]));
  const changes: Change[] = [];
  maps[index].forEach(({ text: to, source, confidence }, key) => {
    const glyphs = codesOf(key).map((code) => byCode.get(code));
    const claims = glyphs.map((glyph) => glyph?.claims[0]?.text).filter((text) => text !== undefined);
    const from = claims.length > 0 ? claims.join("") : null;
    const drawn = glyphs.length === 1 ? glyphs[0]?.count : undefined;
    if (isChange(from, to, glyphs[0])) changes.push({ font: font.id, key, from, to, source, confidence, drawn });
  });
  return changes.sort((a, b) => (b.drawn ?? 0) - (a.drawn ?? 0));
}

function bySource({ survey, entries }: Findings): Report["glyphs"] {
  const tallies: Report["glyphs"] = {};
  entries.forEach(({ source }, id) => {
    tallies[source] ??= { distinct: 0, drawn: 0 };
    tallies[source].distinct++;
    tallies[source].drawn += survey.glyphs[id].count;
  });
  return tallies;
}

/** The first words in reading order, glyph by glyph as the PDF names them, and as the text has them. */
function sample({ survey, text }: Findings): Report["sample"] {
  const start = new TextDecoder().decode(text.bytes.subarray(0, 2000), { stream: true });
  const after = start.trim().split(/\s+/, SAMPLE_WORDS).join(" ");
  const rightToLeft = directionBalance(after) > 0;
  const ids: number[] = [];
  for (const line of text.firstLines)
    if (ids.length < SAMPLE_WORDS)
      ids.push(...(rightToLeft ? line.toReversed() : line).slice(0, SAMPLE_WORDS - ids.length));
  return { before: ids.map((word) => claimedText(survey, word)).join(" "), after };
}

function countWords({ survey, text, proof }: Findings): Report["words"] {
  const hidden = survey.pages.reduce((sum, page) => sum + hiddenWordCount(page.hidden), 0);
  const words = { total: text.wordCount, doubtful: 0, unknown: 0, hidden, ...proof };
  for (const [word, count] of text.doubtfulWords) words[word.includes(UNKNOWN_TEXT) ? "unknown" : "doubtful"] += count;
  return words;
}

export function buildReport(findings: Findings): Report {
  const { input, survey, evidence, text, errors } = findings;
  const damaged = survey.pages.flatMap(({ problems }, page) => problems.map((reason) => ({ page, reason })));
  const unread = [...findings.unread, ...damaged].map(({ page, reason }) => ({ page: page + 1, reason }));
  let status: Status = text.doubtfulWords.size > 0 ? "doubtful" : "ok";
  if (unread.length > 0) status = "partial";
  if (errors.length > 0) status = "failed";
  return {
    input,
    status,
    errors,
    notes: [
      ...new Set(evidence.flatMap((each) => each.notes)),
      ...hiddenWarnings(survey).map(({ message }) => message),
    ],
    pages: survey.pages.length,
    unread_pages: unread.sort((a, b) => a.page - b.page),
    words: countWords(findings),
    sample: sample(findings),
    glyphs: bySource(findings),
    fonts: survey.fonts.map((font, index) => fontReport(findings, font, index)),
    changes: survey.fonts.flatMap((font, index) => changesOf(findings, font, index)),
    doubtful_words: Object.fromEntries([...text.doubtfulWords].sort((a, b) => b[1] - a[1])),
  };
}

export function headlineOf({ status, unread_pages, fonts }: Report, hash: string): Headline {
  return {
    hash,
    status,
    unreadPages: new Set(unread_pages.map(({ page }) => page)).size,
    fonts: status === "ok" ? [] : fonts.map(doubtsOf).filter(({ unknown, doubtful }) => unknown + doubtful > 0),
  };
}
