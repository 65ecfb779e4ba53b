// Evidence from the fonts that the PDF's subsets were cut from.

import type { Survey } from "../../read/survey/types.ts";
import type { Evidence, Inquiry, Proposal } from "../types.ts";
import { proposeTexts } from "./choose.ts";
import { discountEightBit, isDisowned, mayBeEightBit } from "./eight-bit.ts";
import { type Original, Search } from "./find.ts";
import { indexFolders } from "./font-index.ts";
import { matchedFaceOf } from "./proof.ts";

/** For a glyph so plain that another font may have it for another character. */
const UNSURE = 0.7;
const SQUARES = 0.25;

function propose(survey: Survey, original: Original): Proposal[] {
  const { matches, unsure } = original;
  using face = original.face;
  const matched = matchedFaceOf(face, matches, survey.language);
  let proposals = proposeTexts(survey, matched);
  if (mayBeEightBit(face))
    proposals = isDisowned(survey, matched, proposals) ? [] : discountEightBit(survey, proposals);
  return proposals.map((proposal) =>
    unsure.has(proposal.glyphs[0]) ? { ...proposal, confidence: proposal.confidence * UNSURE } : proposal,
  );
}

/** By its name, or because many of its glyphs fill an em, as ideographs, kana and Hangul do. */
function mayBeEastAsian({ fonts, glyphs }: Survey, font: number): boolean {
  const { name, glyphs: ids } = fonts[font];
  const squares = ids.filter((id) => glyphs[id].width > 0.9 && glyphs[id].width < 1.03);
  return /CJK|SourceHan|(JP|KR|SC|TC|HK)\b/.test(name) || squares.length > SQUARES * ids.length;
}

/** Helper fonts are tried for every font; FONT_PATH only for fonts with a glyph that is still open. */
export async function gather({ survey, settings, open }: Inquiry): Promise<Evidence> {
  const search = new Search(survey);
  const helpers = await indexFolders(settings.helperFonts);
  await search.look([...survey.fonts.keys()], helpers.faces);

  const isOpen = new Set(open);
  const doubted = [...new Set(open.map((id) => survey.glyphs[id].font))];
  const wanted = doubted.filter((font) => search.missing(font).some(({ id }) => isOpen.has(id)));
  if (wanted.length > 0) {
    const { faces } = await indexFolders(
      settings.fontPath,
      wanted.some((font) => mayBeEastAsian(survey, font)),
    );
    await search.look(wanted, faces);
    await search.fit(wanted, [...helpers.faces, ...faces]);
  }

  const fontsOf = ({ matches }: Original): number[] => [
    ...new Set([...matches.keys()].map((id) => survey.glyphs[id].font)),
  ];
  return {
    source: "original-font",
    proposals: search.found.flatMap((original) => propose(survey, original)),
    readings: [],
    notes: helpers.notes,
    originals: search.found.flatMap((original) => fontsOf(original).map((font) => ({ font, ...original.place }))),
  };
}
