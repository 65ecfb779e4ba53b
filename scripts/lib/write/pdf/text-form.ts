/** How words that ToUnicode cannot express are written: as invisible text, or as ActualText round their glyphs. */
export const TEXT_FORMS = ["invisible", "actual-text"] as const;
export type TextForm = (typeof TEXT_FORMS)[number];
