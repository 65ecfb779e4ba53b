// The glyphs of a formula as TeX's atoms: symbols with a class, an alphabet, a size and a baseline.

import { type Box, emptyBox, union } from "../../base/geometry/box.ts";
import { remember } from "../../base/memo.ts";
import type { PageReader } from "../../decode/page-reader.ts";
import { textOfGlyphName } from "../../read/fonts/glyph-names.ts";
import type { PdfFont } from "../../read/fonts/types.ts";
import type { Placement } from "../../read/words/placement.ts";
import { type Alphabet, classOf, isGreek, plainSymbol, type SymbolClass } from "./symbols.ts";

/** In ems above the baseline: the line on which fraction bars, fences and large operators are centred. */
export const AXIS = 0.25;

/** Its box is that of its advance from left to right, and of its ink from top to bottom. */
export interface Atom extends Box {
  /** Empty for a compound, such as a fraction, which has `latex` instead. */
  text: string;
  latex: string | undefined;
  kind: SymbolClass;
  alphabet: Alphabet;
  /** Its font or its character is used only in mathematics. */
  mathematical: boolean;
  baseline: number;
  size: number;
  /** By index on the page. */
  glyphs: number[];
}

export type Face = Pick<Atom, "text" | "kind" | "alphabet" | "mathematical"> & {
  /** It may well be part of a formula, so the text around it is worth parsing. */
  isSeed: boolean;
};

const MATHS_FONT =
  /math|^(katex|mjx|cm(mi|b?sy|ex)|ms[abxy]m|eu([rsf][mb]|ex)|rsfs|bb(m|old)|ds(rom|ss)|stmary|esint|lasy|mt(mi|sy|ex|2)|rmtmi|mnsymbol|mt-?extra|euclid|opensymbol)|^[rnz]?[tp]xb?(mi|sy|ex)|^kp-.*-m-|^pazo/i;
/** The first that matches a font's name gives the alphabet of its Latin letters. */
const FONT_ALPHABETS: [RegExp, Alphabet][] = [
  [/^(ms[by]m|bb(m|old)|ds(rom|ss)|[tp]xb?syb)|blackboard|-syb|_ams|^mjxtex-a$/i, "double-struck"],
  [/^(euf[mb]|[tp]xb?mia)|fraktur/i, "fraktur"],
  [/^(cmb?sy|eus[mb]|rsfs|mtsy|n?[tp]xb?sy)|symbols?-?\d|call?igra|script|-sy-|^mjxtex-s?c$/i, "script"],
  [/^(cmmib|eurb|[rn]?[tp]xbmi)|mediumitalic/i, "bold-italic"],
  [/^(cmmi|eurm|r?mtmi|[rn]?[tp]xmi)|mathitalic|mathmi/i, "italic"],
  [/^(cmss|sfss|lmsans|rtxss)/i, "sans"],
];
const ONLY_IN_MATHS = /^[←-⋿⌈-⌋⎛-⎷⟀-⟿⨀-⫿]/;
/** Glyph names tell these apart where ToUnicode often does not. */
const BY_NAME: Record<string, string> = { phi: "ϕ", phi1: "φ" };
const LARGE_FORMS: Record<string, string> = {
  "∩": "⋂",
  "∪": "⋃",
  "∧": "⋀",
  "∨": "⋁",
  "⊕": "⨁",
  "⊗": "⨂",
  "⊙": "⨀",
  "⊎": "⨄",
  "⊔": "⨆",
};

function alphabetOf(font: PdfFont, name: string, text: string, isMathsFont: boolean): Alphabet {
  const named =
    isMathsFont || /ss|sans/i.test(name) ? FONT_ALPHABETS.find(([test]) => test.test(name))?.[1] : undefined;
  if (named && (/^[A-Za-z]/.test(text) || named.includes("italic")))
    return named === "italic" && font.bold ? "bold-italic" : named;
  if (font.bold) return font.italic ? "bold-italic" : "bold";
  if (font.italic) return "italic";
  return font.monospaced && !isMathsFont ? "mono" : "upright";
}

function faceOf(reader: PageReader, id: number): Face {
  const { glyphs } = reader;
  const [font, code] = [glyphs.fonts[glyphs.font[id]], glyphs.code[id]];
  const name = font.baseFont.replace(/^[A-Z]{6}\+/, "");
  const isMathsFont = MATHS_FONT.test(name);
  // Word gives each letter of its maths font twice.
  let mapped = reader.entryOf(id).text.replace(/^([\u{1D400}-\u{1D7FF}])\1$/u, "$1");
  if (isMathsFont) {
    const glyphName = font.glyphName(code) ?? "";
    // TeX finds a letter of any alphabet at its ASCII code, whatever the font calls it.
    if (/^[\p{Co}\uFFFD]$/u.test(mapped) && /calligra|script/i.test(name) && code >= 65 && code <= 122)
      mapped = String.fromCharCode(code);
    else if (mapped === "\uFFFD") mapped = textOfGlyphName(glyphName) ?? mapped;
    else if (Object.hasOwn(BY_NAME, glyphName)) mapped = BY_NAME[glyphName];
    // KaTeX's slash for negations.
    else if (mapped === "\uE020") mapped = "\u0338";
    else if (Object.hasOwn(LARGE_FORMS, mapped[0]) && heightOf(glyphs.ink(id) ?? emptyBox()) > 0.85)
      mapped = LARGE_FORMS[mapped[0]];
  }
  const { text, alphabet: own } = plainSymbol(mapped);
  const alphabet = own ?? alphabetOf(font, name, text, isMathsFont);
  const kind = classOf(text);
  // A Unicode maths font has upright letters too, which are only text: its variables are characters of their own.
  const isText = alphabet === "upright" && /^[A-Za-z]/.test(text);
  const mathematical = (isMathsFont && !isText) || own !== undefined || (ONLY_IN_MATHS.test(mapped) && mapped !== "−");
  const isTall = (): boolean => heightOf(glyphs.ink(id) ?? emptyBox()) > 1.05 || /^[⎛-⏟]$/.test(text);
  // Prose borrows its bullets, daggers and braces from maths fonts.
  const isSign = mathematical
    ? isTall() || (kind !== "text" && !/^[†‡∙*\\{}]$/.test(text))
    : /^[=<>]$/.test(text) || isGreek(text);
  const isSeed = !glyphs.invisible[id] && alphabet !== "mono" && isSign;
  return { text, kind, alphabet, mathematical, isSeed };
}

const knownFaces = remember((_reader: PageReader): Face[] => []);

/** What each glyph of the pages read so far means in a formula, by its id in the glyph table. */
export function facesOf(reader: PageReader): readonly Face[] {
  const faces = knownFaces(reader);
  while (faces.length < reader.surveyIds.length) faces.push(faceOf(reader, faces.length));
  return faces;
}

export function atomOf(reader: PageReader, placement: Placement, glyph: number, faces: readonly Face[]): Atom {
  const { content, u, v, advance } = placement;
  const id = content.glyph[glyph];
  const { size } = content.styles[content.style[glyph]];
  const { text, kind, alphabet, mathematical } = faces[id];
  const ink = reader.glyphs.ink(id) ?? { x0: 0, x1: advance[glyph] / size, y0: 0, y1: 0.68 };
  const [y0, y1] = [v[glyph] - ink.y1 * size, v[glyph] - ink.y0 * size];
  // An accent is placed by its ink, which a combining one has to the left of its origin.
  // A virtual font may set a letter back by the room that its glyph has to the left.
  const bearing = kind === "letter" && mathematical ? Math.max(0, ink.x0 - 0.04) * size : 0;
  const [x0, x1] = kind === "accent" ? [ink.x0 * size, ink.x1 * size] : [bearing, advance[glyph]];
  const isCentred = kind === "large" || y1 - y0 > 1.1 * size || (mathematical && ink.y0 < -0.5);
  const baseline = isCentred ? (y0 + y1) / 2 + AXIS * size : v[glyph];
  return {
    x0: u[glyph] + x0,
    x1: u[glyph] + x1,
    y0,
    y1,
    text,
    latex: undefined,
    kind,
    alphabet,
    mathematical,
    baseline,
    size,
    glyphs: [glyph],
  };
}

/** One atom in place of several. It stands on the line of the first, unless `own` says otherwise. */
export function compound(parts: readonly Atom[], own: Partial<Atom>): Atom {
  const box = union(parts);
  const first = parts[0];
  // Field by field, so that it has the hidden class of any other atom.
  return {
    x0: own.x0 ?? box.x0,
    x1: own.x1 ?? box.x1,
    y0: own.y0 ?? box.y0,
    y1: own.y1 ?? box.y1,
    text: own.text ?? "",
    latex: own.latex,
    kind: own.kind ?? "ordinary",
    alphabet: own.alphabet ?? first.alphabet,
    mathematical: own.mathematical ?? true,
    baseline: own.baseline ?? first.baseline,
    size: own.size ?? first.size,
    glyphs: own.glyphs ?? parts.flatMap((part) => part.glyphs),
  };
}

export const centreX = ({ x0, x1 }: Box): number => (x0 + x1) / 2;
export const centreY = ({ y0, y1 }: Box): number => (y0 + y1) / 2;
export const heightOf = ({ y0, y1 }: Box): number => y1 - y0;
export const widthOf = ({ x0, x1 }: Box): number => x1 - x0;
export const byLeft = (a: Box, b: Box): number => a.x0 - b.x0;
/** How far apart two boxes are from side to side; negative where they overlap. */
export const gapX = (a: Box, b: Box): number => Math.max(a.x0 - b.x1, b.x0 - a.x1);

export const isFence = ({ kind }: Atom): boolean => kind === "open" || kind === "close" || kind === "bar";

export function isSmaller(atom: Pick<Atom, "size">, other: Pick<Atom, "size">): boolean {
  return atom.size < 0.9 * other.size;
}

export function onOneLine(a: Pick<Atom, "baseline" | "size">, b: Pick<Atom, "baseline" | "size">): boolean {
  return (
    Math.abs(a.baseline - b.baseline) < (isSmaller(a, b) || isSmaller(b, a) ? 0.06 : 0.14) * Math.max(a.size, b.size)
  );
}

/** The atoms of a page, as compounds take the place of their parts. */
export class Pool {
  private readonly atoms: Set<Atom>;

  constructor(atoms: Iterable<Atom>) {
    this.atoms = new Set(atoms);
  }

  has(atom: Atom): boolean {
    return this.atoms.has(atom);
  }

  /** From left to right. */
  where(test: (atom: Atom) => boolean): Atom[] {
    const found: Atom[] = [];
    for (const atom of this.atoms) if (test(atom)) found.push(atom);
    return found.sort(byLeft);
  }

  /** The largest atom of a size between the two that stands within `reach` ems of a box, and has its axis at the box's middle. */
  besideAxis(box: Box, least: number, most: number, reach = 1.3): Atom | undefined {
    const isBeside = (atom: Atom): boolean => gapX(atom, box) > -0.1 * atom.size && gapX(atom, box) < reach * atom.size;
    const isLevel = (atom: Atom): boolean =>
      Math.abs(atom.baseline - AXIS * atom.size - centreY(box)) < 0.11 * atom.size;
    return this.where((atom) => atom.size > least && atom.size < most && isLevel(atom) && isBeside(atom)).sort(
      (a, b) => b.size - a.size,
    )[0];
  }

  join(parts: readonly Atom[], own: Partial<Atom>): Atom {
    const whole = compound(parts, own);
    for (const part of parts) this.atoms.delete(part);
    this.atoms.add(whole);
    return whole;
  }
}
