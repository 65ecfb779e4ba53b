import { existsSync } from "node:fs";
import { type FontMap, keyOf, SURE } from "../maps/types.ts";
import type { Survey } from "../survey/types.ts";
import type { Evidence, EvidenceSettings, Gather, Verdict } from "./types.ts";
import { weigh } from "./weigh.ts";

const SOURCES = ["embedded-font", "original-font", "legacy-map", "look-alike"];

/** Asks the sources in turn, cheapest first. Glyphs that `given` names, by font, need no evidence. */
export async function gatherEvidence(
  survey: Survey,
  settings: EvidenceSettings,
  given: readonly FontMap[] = [],
): Promise<{ evidence: Evidence[]; verdict: Verdict }> {
  const evidence: Evidence[] = [];
  let verdict = weigh(survey, evidence, given);
  for (const name of SOURCES) {
    const { maps } = verdict;
    const open = survey.glyphs.flatMap(({ font, code }, id) =>
      (maps[font].get(keyOf(code))?.confidence ?? 0) < SURE ? [id] : [],
    );
    const url = new URL(`./sources/${name}.ts`, import.meta.url);
    if (open.length === 0 || !existsSync(url)) continue;
    const { gather }: { gather: Gather } = await import(url.href);
    evidence.push(await gather({ survey, settings, earlier: [...evidence], verdict, open }));
    verdict = weigh(survey, evidence, given);
  }
  return { evidence, verdict };
}
