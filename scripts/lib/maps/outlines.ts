// maps/outlines/FONT.toml: the outline that each code of a corrected font draws. With it a manual map holds when the font is gone.
import { parse } from "smol-toml";
import { machine } from "#machine";
import { readText } from "../base/files.ts";
import type { MappedFont } from "./manual.ts";
import { keyOf } from "./types.ts";

export function outlinesPath(manualFolder: string, font: string): string {
  return machine.path.join(manualFolder, "..", "outlines", `${font}.toml`);
}

export function writeOutlines({ id, codes, shapes }: MappedFont): string {
  const heading = `# The outline that each code of ${id} draws, by its hash. Keep and share this with the manual map.\n`;
  return heading + Array.from(codes, (code, at) => `${keyOf(code)} = ${shapes[at]}\n`).join("");
}

/** The font as it was when its manual map was last checked, if there is a record of it that can be read. */
export function recordedFont(manualFolder: string, id: string): MappedFont | undefined {
  try {
    const rows = Object.entries(parse(readText(outlinesPath(manualFolder, id))));
    const codes = Uint32Array.from(rows, ([key]) => Number.parseInt(key, 16));
    return { id, baseFont: "", keys: [], codes, shapes: Float64Array.from(rows, ([, shape]) => Number(shape)) };
  } catch {
    return undefined;
  }
}
