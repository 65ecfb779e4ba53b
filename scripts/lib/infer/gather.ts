import { remember } from "../base/memo.ts";
import type { FontMap } from "../maps/types.ts";
import { listFontFiles } from "../read/opentype/font-files.ts";
import type { Survey } from "../read/survey/types.ts";
import { entriesOf } from "./entries.ts";
import { doubtful, inProse, type Progress, unchecked, worthwhile } from "./questions.ts";
import type { Evidence, EvidenceSettings, Gather, Verdict } from "./types.ts";
import { weigh } from "./weigh/weigh.ts";

interface Step {
  load: () => Promise<{ gather: Gather }>;
  /** The glyphs to ask it about. Where there are none, its code is never loaded. */
  ask: (progress: Progress, settings: EvidenceSettings) => number[];
  /** True where it is asked even so. */
  always?: (survey: Survey, settings: EvidenceSettings) => boolean;
}

function hasActualText({ packedWords, taggedText }: Survey): boolean {
  return taggedText.length > 0 || [...packedWords.annotations.values()].some(({ spans }) => spans);
}

/** Claims are screened by outlines, which tell little in a bitmap font and are missing from one that is not embedded. */
function hasUnscreenedFont({ fonts }: Survey): boolean {
  const isWellKnown = /^(Helvetica|Times|Courier|Arial|Symbol|ZapfDingbats)/;
  return fonts.some(({ subtype, program, name }) => subtype === "Type3" || !(program || isWellKnown.test(name)));
}

/** The folders are listed once for each document. */
const hasHelperFonts = remember(({ helperFonts }: EvidenceSettings) => listFontFiles(helperFonts).length > 0);

function saysAnything({ source: _, ...found }: Evidence): boolean {
  return Object.values(found).some((part) => (Array.isArray(part) ? part.length > 0 : part));
}

/** Cheapest first. */
const STEPS: Step[] = [
  { load: () => import("./legacy-map/gather.ts"), ask: doubtful, always: hasUnscreenedFont },
  // Fonts that the user has supplied are likely to be the right ones, and leave nothing for the embedded ones to add.
  {
    load: () => import("./original-font/gather.ts"),
    ask: (progress, settings) => (hasHelperFonts(settings) ? worthwhile(progress, unchecked(progress)) : []),
    always: (_, settings) => hasHelperFonts(settings),
  },
  { load: () => import("./embedded-font/gather.ts"), ask: unchecked },
  {
    load: () => import("./original-font/gather.ts"),
    ask: (progress, settings) => (hasHelperFonts(settings) ? [] : worthwhile(progress, unchecked(progress))),
  },
  {
    load: () => import("./known-text/actual-text.ts"),
    ask: (progress) => (hasActualText(progress.survey) ? unchecked(progress) : []),
  },
  {
    load: () => import("./known-text/source-text.ts"),
    ask: (progress, { sourceText }) => (sourceText ? worthwhile(progress, unchecked(progress)) : []),
  },
  { load: () => import("./look-alike/gather.ts"), ask: (progress) => worthwhile(progress, unchecked(progress)) },
  {
    load: () => import("./ocr/gather.ts"),
    ask: (progress, { ocr }) => (ocr ? inProse(progress, doubtful(progress)) : []),
  },
];

/** Asks the sources in turn. Glyphs that `given` names, by font, need no evidence. */
export async function gatherEvidence(
  survey: Survey,
  settings: EvidenceSettings,
  given: readonly FontMap[] = [],
): Promise<{ evidence: Evidence[]; verdict: Verdict }> {
  const evidence: Evidence[] = [];
  let verdict = weigh(survey, evidence, given);
  const progress: Progress = { survey, given, evidence, entries: entriesOf(survey, verdict) };
  for (const { load, ask, always } of STEPS) {
    const open = ask(progress, settings);
    if (open.length === 0 && !always?.(survey, settings)) continue;
    const { gather } = await load();
    const found = await gather({ survey, settings, earlier: [...evidence], verdict, open, given });
    evidence.push(found);
    if (found.proposals.length === 0) continue;
    verdict = weigh(survey, evidence, given);
    progress.entries = entriesOf(survey, verdict);
  }
  return { evidence: evidence.filter(saysAnything), verdict };
}
