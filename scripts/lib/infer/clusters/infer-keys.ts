// From readings of whole words to map entries. docs/clusters.md explains the method.

import type { Survey } from "../../read/survey/types.ts";
import type { Proposal, Verdict } from "../types.ts";
import { conclude } from "./confidence.ts";
import { KeySearch } from "./search.ts";
import type { WordReading } from "./types.ts";

/**
 * The shortest keys that explain the readings, with `verdict` as what was believed before: a proposal for each glyph or
 * run of glyphs that the readings hold. Where they leave open how a text parts between two glyphs, both are in doubt.
 */
export function inferKeys(survey: Survey, verdict: Verdict, readings: readonly WordReading[]): Proposal[] {
  const search = new KeySearch(survey, verdict);
  search.add(readings);
  return conclude(survey, search);
}
