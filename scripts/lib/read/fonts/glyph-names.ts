// From a glyph's name to its text (Adobe Glyph List Specification 2.9, section 2).
import { memoize, memoizeShort } from "../../base/memo.ts";
import { shippedTable } from "./shipped-table.ts";

const glyphList = shippedTable<string>("glyph-list.json");
const dingbatsList = shippedTable<string>("dingbats-list.json");
const nameLists = shippedTable<string>("names.json");

/** The expert sets and TeX's extension fonts name a variant by what it is a variant of. */
const VARIANT = /^(.+?)(small|oldstyle|superior|inferior|[bB]igg?\d?|low|text|display|wide|wider|widest)$/;
/** Names in TeX's maths fonts that the list lacks. A piece of an arrow is read as the arrow. */
const TEX_NAMES = new Map(
  Object.entries({
    nequal: "≠",
    nelement: "∉",
    simequal: "≅",
    mapstochar: "↦",
    arrowhookleft: "↪",
    arrowhookright: "↩",
    bracehtipupleft: "⏟",
    bracehtipupright: "⏟",
    bracehtipdownleft: "⏞",
    bracehtipdownright: "⏞",
    bracehext: "⏟",
    iinteg: "∬",
    iiinteg: "∭",
    radicalbt: "⎷",
    radicalvertex: "⏐",
    radicaltp: "⏐",
    contintegral: "∮",
    coproduct: "∐",
  }),
);
/** Such as `Rbbb` and `Acal`: a letter of the double-struck or the calligraphic alphabet. */
const MATHS_LETTER = /^([A-Z])(bbb|cal)$/;
/** Where each alphabet starts, and its letters that lie elsewhere (Unicode §22.2). */
const MATHS_ALPHABETS: Record<string, [start: number, elsewhere: string]> = {
  bbb: [0x1d538, "ℂℍℕℙℚℝℤ"],
  cal: [0x1d49c, "ℬℰℱℋℐℒℳℛ"],
};

/** The glyph names of an encoding by code, or of one of CFF's predefined lists; empty where there is none. */
export const namesOf = memoize((list: string): readonly string[] | undefined => nameLists()[list]?.split(" "));

function fromHex(groups: string[]): string | undefined {
  const codePoints = groups.map((hex) => Number.parseInt(hex, 16));
  const valid = codePoints.every((value) => value < 0xd800 || (value > 0xdfff && value <= 0x10ffff));
  return valid ? String.fromCodePoint(...codePoints) : undefined;
}

function textOfComponent(name: string): string | undefined {
  const listed = /^[A-Za-z]$/.test(name) ? name : (glyphList()[name] ?? TEX_NAMES.get(name));
  if (listed) return listed;
  const [, letter, alphabet] = MATHS_LETTER.exec(name) ?? [];
  if (letter) {
    const [start, elsewhere] = MATHS_ALPHABETS[alphabet];
    return (
      [...elsewhere].find((each) => each.normalize("NFKC") === letter) ??
      String.fromCodePoint(start + letter.charCodeAt(0) - 65)
    );
  }
  if (/^uni([\dA-Fa-f]{4}){1,32}$/.test(name)) return fromHex(name.slice(3).match(/..../g) ?? []);
  if (/^u[\dA-F]{4,6}$/.test(name)) return fromHex([name.slice(1)]);
  const variant = VARIANT.exec(name);
  const text = variant ? (glyphList()[variant[1]] ?? TEX_NAMES.get(variant[1])) : undefined;
  return variant?.[2] === "small" ? text?.toLowerCase() : text;
}

const textOfName = memoizeShort((name) => {
  // dvips names a bitmap glyph by its very character.
  if (name.length === 1) return name > " " && name <= "~" ? name : undefined;
  if (!/[._]/.test(name)) return textOfComponent(name);
  const parts = name.split(".", 1)[0].split("_").map(textOfComponent);
  return parts.includes(undefined) ? undefined : parts.join("");
});

/** Undefined unless every part of the name is understood: half of a ligature would pass for the whole. */
export function textOfGlyphName(name: string, dingbats = false): string | undefined {
  return (dingbats ? dingbatsList()[name] : undefined) ?? textOfName(name);
}
