import type { GlyphTable } from "../content/glyph-table.ts";
import type { Evidence } from "../evidence/types.ts";
import type { FontMap } from "../maps/types.ts";
import type { Pdf } from "../pdf/open.ts";
import type { PageSource } from "../survey/page-source.ts";
import type { Survey } from "../survey/types.ts";
import { Decoder } from "../text/decoder.ts";
import { PageReader } from "../text/page-reader.ts";
import type { PageText } from "../text/types.ts";

/** A PDF with a map for each of its fonts: what every output is made from. */
export class MendedDocument {
  readonly pdf: Pdf;
  readonly survey: Survey;
  /** One for each of the survey's fonts. */
  readonly maps: FontMap[];
  readonly evidence: Evidence[];
  readonly decoder: Decoder;
  readonly reader: PageReader;

  constructor(pdf: Pdf, survey: Survey, maps: FontMap[], evidence: Evidence[], pages?: PageSource) {
    this.pdf = pdf;
    this.survey = survey;
    this.maps = maps;
    this.evidence = evidence;
    this.decoder = new Decoder(survey, maps);
    this.reader = new PageReader(pdf, survey, this.decoder, pages);
  }

  get glyphs(): GlyphTable {
    return this.reader.glyphs;
  }

  readPage(index: number, options: { drawings?: boolean } = {}): PageText {
    return this.reader.readPage(index, options);
  }
}
