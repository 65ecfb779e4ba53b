import { scribbled, scribbledAs } from "../../support/scribbles.ts";
import { typeset } from "../../support/typeset.ts";

export const HINDI = "किताब में धर्म और विज्ञान";

/** Its ToUnicode lacks the conjuncts, which its font's own tables name. */
export const BROKEN = typeset({ lines: [HINDI] });
export const ENGLISH = typeset({ lines: ["plain words"] });

/** Nothing says what the glyphs of these are. They are subsets of one font, with one glyph in common. */
export const MUTE = scribbled("12", "123");
export const MUTE_TOO = scribbled("14");
/** It has the outlines of MUTE_TOO, and says that they read कर. */
export const TEACHER = scribbledAs("कमलर", "14");

/** The FONT of a document's first font, and the key of its most drawn glyph that is not a space. */
export function firstGlyph(work, name) {
  const font = work.report(name).fonts[0].id;
  return { font, key: /\[(\w+)\].*\nreplacement_text = "[^ ]/.exec(work.read(`maps/look/${font}.toml`))[1] };
}
