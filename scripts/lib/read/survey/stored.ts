import type { FontProgram } from "../fonts/types.ts";
import type { Survey, SurveyFont, SurveyGlyph } from "./types.ts";
import { withWords } from "./word-table.ts";

/** A survey in the form that is quickest to read back: few large values, and no font programs. */
export interface StoredSurvey extends Omit<Survey, "words" | "glyphs" | "fonts"> {
  fonts: (Omit<SurveyFont, "program"> & { format: FontProgram["format"] | undefined })[];
  /** JSON, with each outline's length in its place. */
  glyphs: string;
  outlines: Float32Array;
}

export function toStored(survey: Survey): StoredSurvey {
  const { fonts, glyphs, packedWords, pages, encrypted, language, taggedText, storedMaps } = survey;
  const outlines = new Float32Array(glyphs.reduce((sum, { outline }) => sum + (outline?.length ?? 0), 0));
  let end = 0;
  for (const { outline } of glyphs) {
    if (outline) outlines.set(outline, end);
    end += outline?.length ?? 0;
  }
  return {
    packedWords,
    pages,
    encrypted,
    language,
    taggedText,
    storedMaps,
    fonts: fonts.map(({ program, ...font }) => ({ ...font, format: program?.format })),
    glyphs: JSON.stringify(glyphs.map((glyph) => ({ ...glyph, outline: glyph.outline?.length }))),
    outlines,
  };
}

/** `programs` gives the bytes of each font's program, and is called only if they are needed. */
export function fromStored(
  { fonts, glyphs: json, outlines, ...rest }: StoredSurvey,
  programs: () => Uint8Array[],
): Survey {
  const glyphs: SurveyGlyph[] = JSON.parse(json);
  let end = 0;
  for (const glyph of glyphs) {
    const length = glyph.outline as unknown as number | undefined;
    end += length ?? 0;
    if (length !== undefined) glyph.outline = outlines.subarray(end - length, end);
  }
  const withProgram = ({ format, ...font }: StoredSurvey["fonts"][number], index: number): SurveyFont => {
    const program = format && {
      format,
      get bytes(): Uint8Array {
        return programs()[index];
      },
    };
    return { ...font, program };
  };
  return withWords({ ...rest, fonts: fonts.map(withProgram), glyphs });
}
