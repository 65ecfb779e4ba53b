import { Decoder } from "../decode/decoder.ts";
import { PageReader } from "../decode/page-reader.ts";
import type { PageText } from "../decode/types.ts";
import type { Evidence } from "../infer/types.ts";
import type { FontMap } from "../maps/types.ts";
import type { GlyphTable } from "../read/content/glyph-table.ts";
import type { Pdf } from "../read/pdf/open.ts";
import type { PageSource } from "../read/survey/page-source.ts";
import type { Survey } from "../read/survey/types.ts";

/** A PDF with a map for each of its fonts: what every output is made from. */
export class MendedDocument {
  readonly pdf: Pdf;
  readonly survey: Survey;
  /** One for each of the survey's fonts. */
  readonly maps: FontMap[];
  readonly evidence: Evidence[];
  readonly decoder: Decoder;
  readonly reader: PageReader;
  /** What a person has typed for words on its scans. */
  scanCorrections: FontMap | undefined;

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
