// Settles which font files are the originals of a PDF's fonts.
import { outlineBounds } from "../../base/geometry/outline.ts";
import type { Face } from "../../read/opentype/face.ts";
import type { Survey } from "../../read/survey/types.ts";
import { fitInstance } from "./fit-instance.ts";
import { type FacePlace, type IndexedFace, openPlace } from "./font-index.ts";
import { type GlyphMatches, type Inked, Matcher } from "./match.ts";
import { type Lead, shortlist } from "./shortlist.ts";

/** A face, and the glyphs of a document that come from it. They may belong to several of the PDF's fonts. */
export interface Original {
  place: FacePlace;
  face: Face;
  matches: GlyphMatches;
  /** Glyphs of fonts so small and plain, such as one dash, that another font could have given them. */
  unsure: Set<number>;
}

const MOST_FACES_TRIED = 4;
const MOST_FITS = 4;
/** So many equal outlines are no accident. */
const ENOUGH_GLYPHS = 6;
/** Nor is one outline of this many numbers. */
const ENOUGH_DETAIL = 120;

function inkedGlyphs({ fonts, glyphs }: Survey, font: number): Inked[] {
  return fonts[font].glyphs.flatMap((id) => {
    const { outline } = glyphs[id];
    return outline?.length ? [{ id, glyph: glyphs[id], outline, box: outlineBounds(outline) }] : [];
  });
}

function sameFamily(one: string, other: string): boolean {
  const [a, b] = [one, other].map((name) => name.toLowerCase().replace(/[^a-z\d]|regular/g, ""));
  return a.length > 2 && b.length > 2 && (a.startsWith(b) || b.startsWith(a));
}

export class Search {
  private readonly survey: Survey;
  private readonly originals = new Map<IndexedFace, Original>();
  private readonly matchers = new Map<IndexedFace, Matcher | undefined>();
  /** By font, the glyphs that no face has given yet. */
  private readonly unmatched = new Map<number, Inked[]>();

  constructor(survey: Survey) {
    this.survey = survey;
  }

  get found(): Original[] {
    return [...this.originals.values()];
  }

  missing(font: number): Inked[] {
    if (!this.unmatched.has(font)) this.unmatched.set(font, inkedGlyphs(this.survey, font));
    return this.unmatched.get(font) ?? [];
  }

  /** Looks among `faces` for what is still missing of these fonts. Large fonts go first, and vouch for small ones. */
  async look(fonts: readonly number[], faces: readonly IndexedFace[]): Promise<void> {
    if (faces.length === 0) return;
    const wanted = fonts.filter((font) => this.missing(font).length > 0);
    wanted.sort((a, b) => this.missing(b).length - this.missing(a).length);
    const leads = shortlist(
      wanted.map((font) => this.missing(font).map(({ box }) => box)),
      faces,
    );
    for (const [i, font] of wanted.entries()) await this.follow(font, leads[i]);
  }

  /** Tries variable fonts between their named instances, which is slow, for fonts of which little has been found. */
  async fit(fonts: readonly number[], faces: readonly IndexedFace[]): Promise<void> {
    const lost = (font: number): boolean => this.missing(font).length > this.survey.fonts[font].glyphs.length / 2;
    const largest = fonts.filter(lost).sort((a, b) => this.missing(b).length - this.missing(a).length);
    for (const font of largest.slice(0, MOST_FITS)) {
      const face =
        lost(font) &&
        (await fitInstance(
          this.missing(font).map(({ box }) => box),
          faces,
        ));
      if (face) await this.look([...this.survey.fonts.keys()], [face]);
    }
  }

  private async matcherOf(indexed: IndexedFace): Promise<Matcher | undefined> {
    if (!this.matchers.has(indexed)) {
      // The file may have gone since it was indexed.
      const face = await openPlace(indexed).catch(() => undefined);
      this.matchers.set(indexed, face && new Matcher(face, indexed.boxes));
    }
    return this.matchers.get(indexed);
  }

  private async follow(font: number, leads: Lead[]): Promise<void> {
    const glyphs = this.missing(font);
    const vouched = ({ face }: Lead): boolean =>
      this.originals.has(face) || sameFamily(face.name, this.survey.fonts[font].name);
    const promise = (lead: Lead): number => lead.share + (vouched(lead) ? 0.15 : 0);
    const trials = [];
    leads.sort((a, b) => promise(b) - promise(a));
    // Fonts of a collection that share their outlines would all match alike.
    const distinct = leads.filter(({ face }, i) => leads.findIndex((each) => each.face.boxes === face.boxes) === i);
    for (const lead of distinct.slice(0, MOST_FACES_TRIED)) {
      const matcher = await this.matcherOf(lead.face);
      if (!matcher) continue;
      const { matches, exact } = matcher.match(glyphs, lead.scale);
      trials.push({ lead, face: matcher.face, matches, merit: matches.size + exact / (glyphs.length + 1) });
      if (exact === glyphs.length) break;
    }
    for (const { lead, face, matches } of trials.sort((a, b) => b.merit - a.merit)) {
      const given = this.missing(font).filter(({ id }) => matches.has(id));
      const detailed = glyphs.filter(({ id, outline }) => matches.has(id) && outline.length >= ENOUGH_DETAIL).length;
      const sure = (matches.size >= ENOUGH_GLYPHS && detailed > 0) || detailed >= glyphs.length / 2;
      if (given.length === 0 || !(sure || matches.size === glyphs.length)) continue;
      const { path, index, variations } = lead.face;
      const place = { path, index, ...(variations && { variations }) };
      const original = this.originals.get(lead.face) ?? { place, face, matches: new Map(), unsure: new Set() };
      for (const { id } of given) {
        original.matches.set(id, matches.get(id) ?? []);
        if (!sure && !vouched(lead)) original.unsure.add(id);
      }
      this.originals.set(lead.face, original);
      this.unmatched.set(
        font,
        this.missing(font).filter(({ id }) => !matches.has(id)),
      );
    }
  }
}
