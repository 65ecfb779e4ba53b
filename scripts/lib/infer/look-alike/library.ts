// The templates that glyphs are compared with: the shipped prototypes, and what the machine's fonts draw.
import { Cache } from "../../base/cache.ts";
import { sha256 } from "../../base/hash.ts";
import { memoize, once } from "../../base/memo.ts";
import type { Face } from "../../read/opentype/face.ts";
import { shippedFace } from "../../read/opentype/shipped-fonts.ts";
import { ALPHABETS, type Alphabet, COMMON } from "../../unicode/alphabets.ts";
import { drawLabels } from "./drawing.ts";
import { cosine, networkBytes } from "./embedding.ts";
import { chooseFonts, type InstalledFont, installedFonts, openFont } from "./installed-fonts.ts";
import { Pen } from "./pen.ts";
import { coreTemplates, inventoryBytes, labelsOf, prototypesOf } from "./shipped.ts";
import { median } from "./statistics.ts";
import { type Look, lookOf, packTemplates, type Template, unpackTemplates } from "./templates.ts";
import { type WeightedTemplate, withVariants } from "./variants.ts";

export interface FontFolders {
  helperFonts: readonly string[];
  fontPath: readonly string[];
}

const FONTS_FROM_PATH = 3;
const HELPER_FONTS = 3;
/** Their prototypes come from dozens of designs. Three more add nothing, and a stray symbol need not wait for them. */
const WELL_SAMPLED = new Set([COMMON, "Latin", "Greek", "Cyrillic"]);

const CACHE = new Cache<Buffer>("look-alike");
const networkDigest = once(() => sha256(networkBytes()));

/** A legacy font has glyphs for Latin codes too, but they are not Latin. */
function drawsItsAlphabet(templates: readonly Template[], alphabet: string): boolean {
  const core = coreTemplates(alphabet);
  const likenesses = templates.slice(0, 40).map(({ label, vector }) => {
    return Math.max(0, ...core.filter((other) => other.label === label).map((other) => cosine(vector, other.vector)));
  });
  return median(likenesses) > 0.6;
}

function fontTemplates({ path, stamp }: InstalledFont, alphabet: Alphabet): Template[] {
  const draw = (): Buffer => {
    using face = openFont(path);
    const drawings = drawLabels(face, alphabet, labelsOf(alphabet.name));
    const templates = drawings.map(({ label, picture, advance }) => ({ ...lookOf(picture, advance), label }));
    return packTemplates(drawsItsAlphabet(templates, alphabet.name) ? templates : []);
  };
  return unpackTemplates(CACHE.getOrCompute([stamp, networkDigest(), inventoryBytes(alphabet.name)], draw));
}

export class Library {
  private readonly helpers: () => InstalledFont[];
  private readonly installed: () => InstalledFont[];

  constructor(helperFonts: readonly string[], fontPath: readonly string[]) {
    this.helpers = once(() => installedFonts(helperFonts));
    this.installed = once(() => installedFonts(fontPath));
  }

  private readonly fonts: (alphabet: string) => InstalledFont[] = memoize((alphabet) => [
    ...chooseFonts(this.helpers(), alphabet, HELPER_FONTS),
    ...(WELL_SAMPLED.has(alphabet)
      ? []
      : chooseFonts(this.installed(), alphabet, /^Han/.test(alphabet) ? 2 : FONTS_FROM_PATH)),
  ]);

  readonly templates: (alphabet: string) => WeightedTemplate[] = memoize((name) => {
    const drawn = this.fonts(name).flatMap((font) => fontTemplates(font, alphabetNamed(name)));
    return withVariants([...prototypesOf(name), ...drawn], name);
  });

  /** Only the shipped ones, for which no font need be drawn. */
  readonly prototypes: (alphabet: string) => WeightedTemplate[] = memoize((name) =>
    withVariants(prototypesOf(name), name),
  );

  /** How the fonts draw any text, whether it is a label or not. */
  draw(alphabet: string, text: string): Look[] {
    return this.pens(alphabet).flatMap((pen) =>
      pen.ways({ text, joins: 0 }).map((glyphs) => {
        const { picture, advance } = pen.draw(glyphs, 0);
        return lookOf(picture, advance);
      }),
    );
  }

  /** The fonts to shape a script's text in: the shipped one, then the helper fonts, then those on FONT_PATH. */
  readonly faces: (alphabet: string) => Face[] = memoize((name) =>
    [shippedFace(name) ?? [], this.fonts(name).map(({ path }) => openFont(path))].flat(),
  );

  private readonly pens: (alphabet: string) => Pen[] = memoize((name) =>
    this.faces(name).map((face) => new Pen(face, alphabetNamed(name))),
  );
}

const libraries = memoize((folders: string) => new Library(...(JSON.parse(folders) as [string[], string[]])));

/** One library serves every document that has these folders. */
export function libraryOf({ helperFonts, fontPath }: FontFolders): Library {
  return libraries(JSON.stringify([helperFonts, fontPath]));
}

function alphabetNamed(wanted: string): Alphabet {
  return ALPHABETS.find(({ name }) => name === wanted) ?? ALPHABETS[0];
}
