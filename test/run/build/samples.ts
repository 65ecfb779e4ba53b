import { typeset } from "../../support/typeset.ts";

export const HINDI = "किताब में धर्म और विज्ञान";

/** Its ToUnicode lacks the conjuncts, which its font's own tables name. */
export const BROKEN = typeset({ lines: [HINDI] });
export const ENGLISH = typeset({ lines: ["plain words"] });

/** Nothing in these says what a glyph is. They are subsets of one font, with the glyph of क in common. */
export const MUTE = typeset({ lines: ["कम कमल"], toUnicode: "none", stripped: true });
export const MUTE_TOO = typeset({ lines: ["कर"], toUnicode: "none", stripped: true });

/** The FONT of a document's first font, and the key of its most drawn glyph that is not a space. */
export function firstGlyph(work, name) {
  const font = work.report(name).fonts[0].id;
  return { font, key: /\[(\w+)\].*\nreplacement_text = "[^ ]/.exec(work.read(`maps/look/${font}.toml`))[1] };
}
