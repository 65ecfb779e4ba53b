// The free fonts that come with the package, so that text can be shaped on a machine that has none.
import { machine } from "#machine";
import { memoize } from "../../base/memo.ts";
import { ALPHABETS } from "../../unicode/alphabets.ts";
import { type Face, openFace } from "./face.ts";

export const NASTALIQ_FONT = "@fontsource/noto-nastaliq-urdu/files/noto-nastaliq-urdu-arabic-400-normal.woff";

const openDependency = memoize((file: string) => openFace(machine.readDependency(file)));

/** The font of a script, by Unicode's name for it, or `Common` for digits and punctuation. Han and Hangul have none. */
export function shippedFace(script: string): Face | undefined {
  const font = ALPHABETS.find(({ name }) => name === script)?.font;
  return font ? openDependency(font) : undefined;
}
