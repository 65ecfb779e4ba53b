import type { Evidence } from "../evidence/types.ts";
import { unpackRuns } from "../layout/lines.ts";
import { readingOrder } from "../layout/reading-order.ts";
import { codesOf, type FontMap, keyOf, SURE, UNKNOWN_TEXT } from "../maps/types.ts";
import { expandForms } from "../script/atoms.ts";
import { directionBalance, hasRightToLeft } from "../script/bidi.ts";
import type { Survey, SurveyFont, SurveyGlyph } from "../survey/types.ts";
import { TableWord } from "../survey/word-table.ts";
import type { PlainText } from "../text/plain-text.ts";
import type { Change, FontReport, Headline, Report, Status, Tally } from "./types.ts";

export interface Findings {
  input: string;
  survey: Survey;
  maps: readonly FontMap[];
  evidence: readonly Evidence[];
  text: PlainText;
  /** Scanned pages that OCR did not read, from 0. */
  unread: readonly { page: number; reason: string }[];
  /** Words shaped again in their original font, and those that came out as they were drawn. */
  proof: { shaped: number; proved: number };
  errors: string[];
}

const SAMPLE_WORDS = 16;

function tally(glyphs: readonly SurveyGlyph[]): Tally {
  return { distinct: glyphs.length, drawn: glyphs.reduce((sum, glyph) => sum + glyph.count, 0) };
}

function fontReport({ survey, maps, evidence }: Findings, font: SurveyFont, index: number): FontReport {
  const glyphs = font.glyphs.map((id) => survey.glyphs[id]);
  const unsure = glyphs.filter(({ code }) => (maps[index].get(keyOf(code))?.confidence ?? 0) < SURE);
  const unknown = unsure.filter(({ code }) =>
    (maps[index].get(keyOf(code))?.text ?? UNKNOWN_TEXT).includes(UNKNOWN_TEXT),
  );
  const original = evidence.flatMap((each) => each.originals ?? []).find((each) => each.font === index);
  return {
    id: font.id,
    name: font.name,
    type: font.subtype,
    embedded: font.program !== undefined || font.subtype === "Type3",
    original: original?.path.split("/").at(-1),
    glyphs: tally(glyphs),
    doubtful: tally(unsure.filter((glyph) => !unknown.includes(glyph))),
    unknown: tally(unknown),
    problems: font.problems,
  };
}

function changesOf({ survey, maps }: Findings, font: SurveyFont, index: number): Change[] {
  const byCode = new Map(font.glyphs.map((id) => [survey.glyphs[id].code, survey.glyphs[id]]));
  const changes: Change[] = [];
  for (const [key, { text: to, source, confidence }] of maps[index]) {
    const glyphs = codesOf(key).map((code) => byCode.get(code));
    const claims = glyphs.flatMap((glyph) => glyph?.claims[0]?.text ?? []);
    const from = claims.length > 0 ? claims.join("") : null;
    if (from === to || (from === null && to === UNKNOWN_TEXT)) continue;
    if (from !== null && expandForms(from).normalize() === expandForms(to).normalize()) continue;
    if (to.trim() === "" && glyphs[0]?.blank && (from ?? "").trim() === "") continue;
    changes.push({
      font: font.id,
      key,
      from,
      to,
      source,
      confidence,
      drawn: glyphs.length === 1 ? glyphs[0]?.count : undefined,
    });
  }
  return changes.sort((a, b) => (b.drawn ?? 0) - (a.drawn ?? 0));
}

function bySource({ survey, maps }: Findings): Report["glyphs"] {
  const tallies: Report["glyphs"] = {};
  for (const { font, code, count } of survey.glyphs) {
    const source = maps[font].get(keyOf(code))?.source ?? "none";
    tallies[source] ??= { distinct: 0, drawn: 0 };
    tallies[source].distinct++;
    tallies[source].drawn += count;
  }
  return tallies;
}

/** The first words in reading order, glyph by glyph as the PDF names them, and as the text has them. */
function sample({ survey, text }: Findings): Report["sample"] {
  const start = new TextDecoder().decode(text.bytes.subarray(0, 2000), { stream: true });
  const after = start.trim().split(/\s+/, SAMPLE_WORDS).join(" ");
  const page = survey.pages.find(({ words }) => words.length > 0);
  if (!page) return { before: "", after };
  const rightToLeft = directionBalance(after) > 0;
  const inOrder = <T>(items: T[]): T[] => (rightToLeft ? items.reverse() : items);
  const ids: number[] = [];
  for (const runs of readingOrder(unpackRuns(page.lines), rightToLeft)) {
    if (ids.length >= SAMPLE_WORDS) break;
    const line = runs.flatMap(({ firstWord, endWord }) => [...page.words.subarray(firstWord, endWord)]);
    ids.push(...inOrder(line).slice(0, SAMPLE_WORDS - ids.length));
  }
  const claimed = (word: number): string => {
    const claims = new TableWord(survey.packedWords, word).glyphs.map(
      (id) => survey.glyphs[id].claims[0]?.text ?? UNKNOWN_TEXT,
    );
    return (hasRightToLeft(claims.join("")) ? claims.reverse() : claims).join("");
  };
  return { before: ids.map(claimed).join(" "), after };
}

function countWords({ text, proof }: Findings): Report["words"] {
  const words = { total: text.wordCount, doubtful: 0, unknown: 0, ...proof };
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
    notes: [...new Set(evidence.flatMap((each) => each.notes))],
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
  const unsure = status === "ok" ? [] : fonts.filter((font) => font.unknown.distinct + font.doubtful.distinct > 0);
  return {
    hash,
    status,
    unreadPages: new Set(unread_pages.map(({ page }) => page)).size,
    fonts: unsure.map(({ id, unknown, doubtful }) => ({
      id,
      unknown: unknown.distinct,
      doubtful: doubtful.distinct,
      drawn: unknown.drawn + doubtful.drawn,
    })),
  };
}
