// Which fonts on this machine draw which alphabets.
import { machine } from "#machine";
import { Cache } from "../../base/cache.ts";
import { statOf } from "../../base/files.ts";
import { type Face, openFace } from "../../read/opentype/face.ts";
import { listFontFiles } from "../../read/opentype/font-files.ts";
import { u16 } from "../../read/opentype/sfnt.ts";
import { ALPHABETS } from "../../unicode/alphabets.ts";
import { covers } from "./pen.ts";

export interface InstalledFont {
  path: string;
  /** Changes when the file does. */
  stamp: string;
  alphabets: string[];
  italic: boolean;
  /** How far it is from a regular text face; among equals, the fuller font has less. */
  oddness: number;
}

const CACHE = new Cache<InstalledFont[]>("look-alike");

export function openFont(path: string): Face {
  return openFace(machine.files.read(path));
}

function describe(path: string, stamp: string): InstalledFont[] {
  try {
    const face = openFont(path);
    const alphabets = ALPHABETS.filter(({ probe }) => covers(face, probe)).map(({ name }) => name);
    // OpenType 1.9, "OS/2": usWeightClass, usWidthClass and bit 0 of fsSelection.
    const os2 = face.table("OS/2") ?? new Uint8Array(0);
    const oddness = Math.abs(u16(os2, 4) - 400) / 100 + Math.abs(u16(os2, 6) - 5) + 1 / Math.log(2 + face.glyphCount);
    return [{ path, stamp, alphabets, italic: (u16(os2, 62) & 1) === 1, oddness }];
  } catch {
    // Not a font that we can read. Looking for the original font reports a damaged helper font.
    return [];
  }
}

/** The readable fonts in these folders, the plainest first. */
export function installedFonts(folders: readonly string[]): InstalledFont[] {
  const files = listFontFiles(folders).map((path) => {
    const stats = statOf(path);
    return { path, stamp: `${path} ${stats?.size} ${stats?.mtimeMs}` };
  });
  if (files.length === 0) return [];
  const stamps = files.map(({ stamp }) => stamp);
  const fonts = CACHE.getOrCompute(stamps, () => files.flatMap(({ path, stamp }) => describe(path, stamp)));
  return fonts.sort((a, b) => a.oddness - b.oddness);
}

/** Up to `most` of the fonts that have an alphabet: one of each family before a second of any, and then an italic. */
export function chooseFonts(fonts: readonly InstalledFont[], alphabet: string, most: number): InstalledFont[] {
  const able = fonts.filter(({ alphabets }) => alphabets.includes(alphabet));
  const family = ({ path }: InstalledFont): string => machine.path.basename(path).replace(/(Display|UI)?[-.].*/, "");
  const upright = able.filter(({ italic }) => !italic);
  const firsts = new Map(upright.toReversed().map((font) => [family(font), font]));
  const varied = new Set([...upright.filter((font) => firsts.get(family(font)) === font), ...upright]);
  return [...[...varied].slice(0, most), ...able.filter(({ italic }) => italic).slice(0, 1)];
}

/** Unicode's names of the scripts for which neither the package nor these folders hold a font. */
export function scriptsWithoutFonts(folders: readonly string[]): string[] {
  const present = new Set(installedFonts(folders).flatMap(({ alphabets }) => alphabets));
  return ALPHABETS.filter(({ name, font }) => !font && !present.has(name)).map(({ name }) => name);
}
