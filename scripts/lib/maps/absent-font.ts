// What a manual map still says when no document here draws its font: the PDF was replaced, or the map is a colleague's.
import { fontNameOf } from "../read/survey/font-id.ts";
import type { MappedFont } from "./manual.ts";

/**
 * Other subsets of the same name, as one font under the absent one's id. Their codes may have been numbered anew, so what
 * comes of this is a guess. Where they differ on a code they certainly were, and nothing does.
 */
export function namesakeOf(id: string, fonts: Iterable<MappedFont>): MappedFont | undefined {
  const byCode = new Map<number, number>();
  const name = fontNameOf(id).toLowerCase();
  for (const font of fonts) {
    if (fontNameOf(font.id).toLowerCase() !== name) continue;
    if (font.codes.some((code, at) => byCode.getOrInsert(code, font.shapes[at]) !== font.shapes[at])) return undefined;
  }
  if (byCode.size === 0) return undefined;
  return {
    id,
    baseFont: "",
    keys: [],
    codes: Uint32Array.from(byCode.keys()),
    shapes: Float64Array.from(byCode.values()),
  };
}
