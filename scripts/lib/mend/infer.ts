// The two steps of mending that see one document: the slow one alone, and the quick one with what reaches it from outside.

import { auditWords } from "../infer/audit/words.ts";
import { gatherEvidence } from "../infer/gather.ts";
import type { Evidence, EvidenceSettings, Verdict } from "../infer/types.ts";
import { weigh } from "../infer/weigh/weigh.ts";
import { noCorrections, overlay } from "../maps/overlay.ts";
import { type FontMap, hasWordKey, keyOf } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";
import { carryByOutline } from "./by-outline.ts";
import { type PackedVerdict, packVerdict } from "./packed.ts";
import type { Outside } from "./pool.ts";

/** A document's own evidence, and what that alone comes to. */
export interface Gathered {
  evidence: Evidence[];
  verdict: Verdict;
}

/** The maps that `fix` left in a PDF, by font. They are copies: a guess stays a guess. */
export async function storedMapsOf(survey: Survey): Promise<FontMap[]> {
  if (Object.keys(survey.storedMaps).length === 0) return [];
  const { readMap } = await import("../maps/read.ts");
  return survey.fonts.map((font) => readMap(survey.storedMaps[font.id] ?? ""));
}

/** What leading documents have settled, where it fits this one's words: as entries that need no evidence, and as evidence to keep. */
function inherit(survey: Survey, pooled: Outside["pooled"]): { given: FontMap[]; evidence: Evidence[] } {
  const given = survey.fonts.map((): FontMap => new Map());
  const { evidence } = carryByOutline(survey, weigh(survey, []), { corrections: new Map(), byOutline: [], pooled });
  for (const { source, proposals } of evidence) {
    for (const { glyphs, text, confidence } of proposals) {
      const { font, code } = survey.glyphs[glyphs[0]];
      given[font].set(keyOf(code), { text, source, confidence });
    }
  }
  return { given, evidence: [...evidence, ...evidence.map((each) => ({ ...each, joint: true }))] };
}

/** Asks every source of evidence about the glyphs that are not `settled` by outline. No manual map bears on this, so it can be kept. */
export async function examine(
  survey: Survey,
  settings: EvidenceSettings,
  settled?: Outside["pooled"],
): Promise<{ gathered: Gathered; verdict: PackedVerdict }> {
  const stored = await storedMapsOf(survey);
  const inherited = settled && stored.length === 0 ? inherit(survey, settled) : undefined;
  const gathered = await gatherEvidence(survey, settings, inherited?.given ?? stored);
  gathered.evidence.unshift(...(inherited?.evidence ?? []));
  const maps = gathered.verdict.maps.map((map, font) =>
    stored[font] ? overlay(map, { authored: new Map(), copied: stored[font] }) : map,
  );
  return { gathered, verdict: packVerdict(survey, { ...gathered.verdict, maps }) };
}

function withGuesses(map: FontMap, guesses: FontMap): FontMap {
  return new Map([
    ...map,
    ...[...guesses].filter(([key, guess]) => (map.get(key)?.confidence ?? 0) < guess.confidence),
  ]);
}

/** Weighs the evidence again. This is the one place where a manual entry is applied: it stands, and is evidence for its neighbours. */
export async function reweigh(survey: Survey, own: Gathered, outside: Outside): Promise<PackedVerdict> {
  const written = survey.fonts.map(({ id }) => outside.corrections.get(id) ?? noCorrections());
  const carried = carryByOutline(survey, own.verdict, outside);
  const authored = written.map((each, font) => new Map([...carried.corrections[font], ...each.authored]));
  const evidence = [...own.evidence, ...carried.evidence];
  const isNews = evidence.length > own.evidence.length || authored.some((map) => map.size > 0);
  let verdict = isNews ? weigh(survey, evidence, authored) : own.verdict;
  if (authored.some(hasWordKey)) verdict = (await import("./typed-words.ts")).learnFromTypedWords(survey, verdict);
  if (isNews) verdict = auditWords(survey, evidence, verdict);
  const stored = await storedMapsOf(survey);
  const maps = verdict.maps.map((map, font) =>
    overlay(withGuesses(map, carried.guesses[font]), {
      authored: authored[font],
      copied: new Map([...(stored[font] ?? []), ...written[font].copied]),
    }),
  );
  return packVerdict(survey, { ...verdict, maps });
}
