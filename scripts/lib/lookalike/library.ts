// The templates that glyphs are compared with: the shipped prototypes, and what the machine's fonts draw.
import { memoize, once } from "../fonts/data.ts";
import { ALPHABETS, type Alphabet, type Label } from "./alphabets.ts";
import { cached, digest } from "./cache.ts";
import { drawLabels, Pen } from "./drawing.ts";
import { cosine, networkBytes } from "./embedding.ts";
import { chooseFonts, openFont, type ShelfFont, shelfOf } from "./shelf.ts";
import { inventoryBytes, labelsOf, prototypeBytes } from "./shipped.ts";
import { median } from "./statistics.ts";
import { type Look, lookOf, packTemplates, type Template, unpackTemplates } from "./templates.ts";

const FONTS_FROM_PATH = 3;
const HELPER_FONTS = 3;
/** How many of an alphabet's most frequent labels serve to recognise it. */
const CORE_LABELS = 120;
const SMALL_CAPITAL = 0.77;

export const coreTemplates: (alphabet: string) => Template[] = memoize((alphabet) =>
  unpackTemplates(prototypeBytes(alphabet), /^Han/.test(alphabet) ? Infinity : CORE_LABELS),
);

export const prototypesOf: (alphabet: string) => Template[] = memoize((alphabet) =>
  unpackTemplates(prototypeBytes(alphabet)),
);

const networkDigest = once(() => digest(networkBytes()));

/** A legacy font has glyphs for Latin codes too, but they are not Latin. */
function drawsItsAlphabet(templates: readonly Template[], alphabet: string): boolean {
  const core = coreTemplates(alphabet);
  const likenesses = templates.slice(0, 40).map(({ label, vector }) => {
    return Math.max(0, ...core.filter((other) => other.label === label).map((other) => cosine(vector, other.vector)));
  });
  return median(likenesses) > 0.6;
}

function fontTemplates({ path, stamp }: ShelfFont, alphabet: Alphabet): Template[] {
  const draw = (): Buffer => {
    const face = openFont(path);
    const drawings = drawLabels(face, alphabet, labelsOf(alphabet.name));
    face.destroy();
    const templates = drawings.map(({ label, picture, advance }) => ({ ...lookOf(picture, advance), label }));
    return packTemplates(drawsItsAlphabet(templates, alphabet.name) ? templates : []);
  };
  return unpackTemplates(cached([stamp, networkDigest(), digest(inventoryBytes(alphabet.name))], draw));
}

/** A template, and the logarithm of the chance that its label is drawn in that way. */
export type WeightedTemplate = Template & { rarity?: number };

/** Each capital at the size of a small one, standing for its lower-case letter. */
function smallCapitals(templates: readonly Template[], labels: readonly Label[]): WeightedTemplate[] {
  const indexes = new Map(labels.map(({ text }, label) => [text, label]));
  return templates.flatMap(({ label: capital, vector, bottom, top, width, advance }) => {
    const label = indexes.get(labels[capital].text.toLowerCase()) ?? capital;
    if (label === capital) return [];
    const [x, y] = [SMALL_CAPITAL + 0.05, SMALL_CAPITAL];
    return { label, vector, bottom: bottom * y, top: top * y, width: width * x, advance: advance * x, rarity: -3 };
  });
}

export class Library {
  private readonly helpers: ShelfFont[];
  private readonly installed: ShelfFont[];

  constructor(helperFonts: readonly string[], fontPath: readonly string[]) {
    this.helpers = shelfOf(helperFonts);
    this.installed = shelfOf(fontPath);
  }

  readonly fonts: (alphabet: string) => ShelfFont[] = memoize((alphabet) => [
    ...chooseFonts(this.helpers, alphabet, HELPER_FONTS),
    ...chooseFonts(this.installed, alphabet, /^Han/.test(alphabet) ? 2 : FONTS_FROM_PATH),
  ]);

  readonly templates: (alphabet: string) => WeightedTemplate[] = memoize((name) => {
    const drawn = this.fonts(name).flatMap((font) => fontTemplates(font, alphabetNamed(name)));
    const prototypes = prototypesOf(name);
    return [...prototypes, ...drawn, ...smallCapitals(prototypes, labelsOf(name))];
  });

  /** How the fonts draw any text, whether it is a label or not. */
  draw(alphabet: string, text: string): Look[] {
    return this.pens(alphabet).flatMap((pen) =>
      pen.ways({ text, joins: 0 }).map((glyphs) => {
        const { picture, advance } = pen.draw(glyphs, 0);
        return lookOf(picture, advance);
      }),
    );
  }

  private readonly pens: (alphabet: string) => Pen[] = memoize((name) =>
    this.fonts(name).map(({ path }) => new Pen(openFont(path), alphabetNamed(name))),
  );
}

function alphabetNamed(wanted: string): Alphabet {
  return ALPHABETS.find(({ name }) => name === wanted) ?? ALPHABETS[0];
}
