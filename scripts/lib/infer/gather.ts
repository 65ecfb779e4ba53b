import { remember } from "../base/memo.ts";
import type { Entry, FontMap } from "../maps/types.ts";
import { listFontFiles } from "../read/opentype/font-files.ts";
import type { Survey } from "../read/survey/types.ts";
import { findDisputes } from "./audit/disputes.ts";
import { auditWords } from "./audit/words.ts";
import { entriesOf } from "./entries.ts";
import { doubtful, guessed, inProse, type Progress, toPicture, unchecked, unread, worthwhile } from "./questions.ts";
import type { Dispute, Evidence, EvidenceSettings, Gather, Verdict } from "./types.ts";
import { weigh } from "./weigh/weigh.ts";

interface Step {
  load: () => Promise<{ gather: Gather }>;
  /** The glyphs to ask it about. Where there are none, its code is never loaded. */
  ask: (progress: Progress, settings: EvidenceSettings) => number[];
  /** True where it is asked even so. */
  always?: (survey: Survey, settings: EvidenceSettings) => boolean;
  /** It speaks only of the glyphs asked about, so it is asked again about those that the audit reopens. */
  again?: boolean;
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
  { load: () => import("./audit/tables.ts"), ask: doubtful, always: hasUnscreenedFont },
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
  { load: () => import("./look-alike/gather.ts"), ask: toPicture, again: true },
  { load: () => import("./nastaliq/gather.ts"), ask: (progress) => inProse(progress, doubtful(progress)) },
  {
    load: () => import("./ocr/gather.ts"),
    ask: (progress, { ocr }) => (ocr ? inProse(progress, doubtful(progress)) : []),
    again: true,
  },
];

const CHECK_FONTS: Step = {
  load: async () => ({ gather: (await import("./audit/proofread.ts")).checkFonts }),
  ask: (progress, { ocr }) => (ocr ? inProse(progress, unread(progress)) : []),
};

const INFER_CLUSTERS: Step = {
  load: () => import("./clusters/gather.ts"),
  ask: (progress) => inProse(progress, guessed(progress)),
};

const READ_FAILED_WORDS: Step = {
  load: async () => ({ gather: (await import("./audit/proofread.ts")).readFailedWords }),
  ask: (progress, { ocr }) => (ocr ? inProse(progress, doubtful(progress)) : []),
};

const loaded = remember((load: Step["load"]) => load());

/** What the audit reopens is asked about and audited again, up to so many times in all. */
const MOST_PASSES = 3;

/** One document's evidence as it grows. */
class Gathering implements Progress {
  readonly survey: Survey;
  readonly given: readonly FontMap[];
  readonly evidence: Evidence[] = [];
  verdict: Verdict;
  entries: Entry[];
  private readonly settings: EvidenceSettings;
  private readonly asked = new Map<Step, Set<number>>();

  constructor(survey: Survey, settings: EvidenceSettings, given: readonly FontMap[]) {
    this.survey = survey;
    this.settings = settings;
    this.given = given;
    this.verdict = weigh(survey, [], given);
    this.entries = entriesOf(survey, this.verdict);
  }

  get disputes(): Dispute[] {
    return this.evidence.flatMap(({ disputes }) => disputes ?? []);
  }

  add(found: Evidence): void {
    this.evidence.push(found);
    if (found.proposals.length === 0 && !found.disputes?.length) return;
    this.verdict = weigh(this.survey, this.evidence, this.given);
    this.entries = entriesOf(this.survey, this.verdict);
  }

  async take(step: Step): Promise<void> {
    const { survey, verdict, given } = this;
    // A Tesseract that has hung or crashed is not started again for this document.
    const settings = this.evidence.some(({ incomplete }) => incomplete)
      ? { ...this.settings, ocr: false }
      : this.settings;
    const asked = this.asked.get(step);
    if (asked && !step.again) return;
    const open = step.ask(this, settings).filter((id) => !asked?.has(id));
    if (open.length === 0 && !step.always?.(survey, settings)) return;
    this.asked.set(step, new Set([...(asked ?? []), ...open]));
    const { gather } = await loaded(step.load);
    this.add(await gather({ survey, settings, earlier: [...this.evidence], verdict, open, given }));
  }

  /** Tests the finished text, by spelling and ink and then by OCR. True if something new has failed. */
  async audit(): Promise<boolean> {
    const known = this.disputes;
    const isNew = ({ glyph, text }: Dispute): boolean =>
      !known.some((each) => each.glyph === glyph && each.text === text);
    const disputes = findDisputes(this).filter(isNew);
    if (disputes.length > 0) this.add({ source: "none", proposals: [], readings: [], notes: [], disputes });
    else await this.take(CHECK_FONTS);
    return this.disputes.length > known.length;
  }
}

/** Asks the sources in turn, and audits what they come to. Glyphs that `given` names, by font, need no evidence. */
export async function gatherEvidence(
  survey: Survey,
  settings: EvidenceSettings,
  given: readonly FontMap[] = [],
): Promise<{ evidence: Evidence[]; verdict: Verdict }> {
  const gathering = new Gathering(survey, settings, given);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    for (const step of STEPS) await gathering.take(step);
    if (!(await gathering.audit())) break;
  }
  await gathering.take(INFER_CLUSTERS);
  await gathering.take(READ_FAILED_WORDS);
  const evidence = gathering.evidence.filter(saysAnything);
  return { evidence, verdict: auditWords(survey, evidence, gathering.verdict) };
}
