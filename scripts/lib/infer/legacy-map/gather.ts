// Evidence from the shipped maps of 8-bit encodings, in which Latin codes draw other letters.

import type { Survey, SurveyFont } from "../../read/survey/types.ts";
import type { Evidence, Inquiry, Proposal } from "../types.ts";
import { namedDedris, unnamedDedris } from "./dedris.ts";
import { DEDRIS, ENCODINGS, type Encoding, isNamed } from "./encodings.ts";
import { type InkedGlyph, inkedGlyph, keepDrawnSequences, propose } from "./hypothesis.ts";
import { claimsComplexScript, isSuspect, recognise } from "./recognise.ts";
import { readSubfonts } from "./subfonts.ts";
import { mayBeTex, readTex } from "./tex.ts";

/** More glyphs than this do not fit in eight bits. */
const MOST_GLYPHS = 256;

function readIndic(survey: Survey, suspects: ReadonlyMap<SurveyFont, InkedGlyph[]>): Proposal[] {
  const proposals: Proposal[] = [];
  const expected = new Set<Encoding>();
  const unread = new Map<SurveyFont, InkedGlyph[]>();
  // The largest first: a font with little text may borrow the encoding that a larger one has shown.
  for (const [font, inked] of [...suspects].sort(([, a], [, b]) => b.length - a.length)) {
    const hypotheses = namedDedris(survey, font, inked) ?? recognise(survey, font, inked, expected);
    for (const hypothesis of hypotheses) {
      expected.add(hypothesis.encoding);
      keepDrawnSequences(survey, hypothesis);
    }
    if (hypotheses.length === 0) unread.set(font, inked);
    proposals.push(...propose(hypotheses, inked));
  }
  return [...proposals, ...unnamedDedris(survey, unread)];
}

export async function gather({ survey }: Pick<Inquiry, "survey">): Promise<Evidence> {
  const proposals = readSubfonts(survey);
  const inSubfonts = new Set(proposals.map(({ glyphs }) => glyphs[0]));
  const suspects = new Map<SurveyFont, InkedGlyph[]>();
  for (const font of survey.fonts) {
    const ids = font.glyphs.filter((id) => !survey.glyphs[id].blank && !inSubfonts.has(id));
    if (ids.length === 0 || ids.length > MOST_GLYPHS || claimsComplexScript(survey, ids)) continue;
    const inked = (): InkedGlyph[] => ids.map((id) => inkedGlyph(survey, id));
    const tex = font.subtype === "Type3" && mayBeTex(survey, ids) ? readTex(survey, inked()) : [];
    proposals.push(...tex);
    const named = [...ENCODINGS, ...DEDRIS].some((encoding) => isNamed(encoding, font.name));
    if (tex.length === 0 && (named || isSuspect(survey, ids))) suspects.set(font, inked());
  }
  return { source: "legacy-map", proposals: [...proposals, ...readIndic(survey, suspects)], readings: [], notes: [] };
}
