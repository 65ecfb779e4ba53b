// Evidence from the shipped maps of 8-bit encodings, in which Latin codes draw other letters.
import { namedDedris, unnamedDedris } from "../../legacy/dedris.ts";
import { DEDRIS, ENCODINGS, type Encoding, isNamed } from "../../legacy/encodings.ts";
import { keepDrawnSequences, propose, type Reading, type Specimen, specimenOf } from "../../legacy/reading.ts";
import { isSuspect, recognise } from "../../legacy/recognise.ts";
import { mayBeTex, recogniseTex } from "../../legacy/tex.ts";
import type { Survey, SurveyFont } from "../../survey/types.ts";
import type { Evidence, Inquiry, Proposal } from "../types.ts";

/** More glyphs than this do not fit in eight bits. */
const MOST_GLYPHS = 256;
/** Ink alone names the glyphs of a TeX font, so a font of few glyphs may have been taken for another. */
const texTrust = (glyphs: number): number => (glyphs < 4 ? 0.85 : 0.98);

function isCandidate(survey: Survey, font: SurveyFont, ids: readonly number[]): boolean {
  if (ids.length === 0 || ids.length > MOST_GLYPHS) return false;
  const named = [...ENCODINGS, ...DEDRIS].some((encoding) => isNamed(encoding, font.name));
  return named || isSuspect(survey, ids) || (font.subtype === "Type3" && mayBeTex(survey, ids));
}

function readFonts(survey: Survey, candidates: ReadonlyMap<SurveyFont, Specimen[]>): Map<SurveyFont, Reading[]> {
  const found = new Map<SurveyFont, Reading[]>();
  const expected = new Set<Encoding>();
  // The largest first, since they vouch for the small ones.
  for (const [font, specimens] of [...candidates].sort(([, a], [, b]) => b.length - a.length)) {
    let readings = namedDedris(survey, font, specimens);
    if (readings.length === 0) readings = recognise(survey, font, specimens, expected);
    for (const { encoding } of readings) expected.add(encoding);
    if (readings.length > 0) found.set(font, readings);
  }
  return new Map([...found, ...unnamedDedris(survey, new Map([...candidates].filter(([font]) => !found.has(font))))]);
}

export async function gather({ survey }: Pick<Inquiry, "survey">): Promise<Evidence> {
  const candidates = new Map<SurveyFont, Specimen[]>();
  for (const font of survey.fonts) {
    const ids = font.glyphs.filter((id) => !survey.glyphs[id].blank);
    if (!isCandidate(survey, font, ids)) continue;
    const specimens = ids.map((id) => specimenOf(survey, id));
    candidates.set(font, specimens);
  }
  const found = readFonts(survey, candidates);
  const proposals = [...candidates].flatMap(([font, specimens]): Proposal[] => {
    const readings = found.get(font);
    for (const reading of readings ?? []) keepDrawnSequences(survey, reading);
    if (readings) return propose(readings, specimens);
    const ids = specimens.map(({ id }) => id);
    if (font.subtype !== "Type3" || !mayBeTex(survey, ids)) return [];
    return propose(recogniseTex(survey, specimens), specimens, texTrust(specimens.length));
  });
  return { source: "legacy-map", proposals, readings: [], notes: [] };
}
