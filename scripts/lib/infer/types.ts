import type { Entry, FontMap, Source } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";

/** One possible text for a glyph, or for several in a row that together build a letter. */
export interface Proposal {
  glyphs: number[];
  text: string;
  /** The probability that `text` is right, going by this source alone. */
  confidence: number;
  /** It holds only where the glyphs are a whole drawn word, and its text is final. */
  wholeWord?: boolean;
}

/** What some glyphs in a row, as a rule one syllable, are said to read, in logical order. */
export interface Reading {
  glyphs: number[];
  text: string;
  /** How many independent sightings it is worth. */
  weight: number;
}

/** What OCR made of a printed word, or of a stretch of a long one. */
export interface RecognisedWord {
  glyphs: number[];
  text: string;
  /** Tesseract's own, from 0 to 1. */
  confidence: number;
}

/** A text that a claim or an exact source gives a glyph, and that the audit has found against. */
export interface Dispute {
  glyph: number;
  text: string;
  test: "spelling" | "ink" | "ocr";
}

/** How well a text suits a glyph by some test, from 0 to 1. */
export interface Rating {
  glyph: number;
  text: string;
  value: number;
}

/** What one source found out about one document. Plain data: it is cached. */
export interface Evidence {
  source: Source;
  /** Where there are readings, these only name the candidates, and the readings judge them. */
  proposals: Proposal[];
  readings: Reading[];
  /** By the glyph's picture, and by the words that the text would make. */
  likenesses?: Rating[];
  spellings?: Rating[];
  /** The words that the readings were cut from. */
  words?: RecognisedWord[];
  /** From the audit, whose source is `none`. */
  disputes?: Dispute[];
  /** For the report: a damaged helper font, a Tesseract that crashed. */
  notes: string[];
  /** The source was cut short, as by a crash, and should be asked again on the next run. */
  incomplete?: boolean;
  /** Its proposals are posteriors that hold all earlier evidence, and are taken as they are. */
  joint?: boolean;
  /** Glyphs that no later source can read, and that none is asked about. */
  closed?: number[];
  /** Its proposals are what other documents are sure of for the same outlines. */
  pooled?: boolean;
  /** Font files found to be the originals, by index into the survey's fonts. */
  originals?: { font: number; path: string; index: number; variations?: Record<string, number> }[];
}

export interface EvidenceSettings {
  /** Searched in order: `helper_fonts/`, then FONT_PATH. */
  helperFonts: string[];
  fontPath: string[];
  ocr: boolean;
  /** The text of NAME.xml, .xhtml or .html, with a line feed between blocks. */
  sourceText: string | undefined;
}

/** The outcome of weighing. */
export interface Verdict {
  /** One map for each of the survey's fonts, with an entry for every glyph drawn. */
  maps: FontMap[];
  /** By glyph id, the runners-up of each doubtful glyph, best first. */
  alternatives: Map<number, Entry[]>;
}

/** What a source is asked. */
export interface Inquiry {
  survey: Survey;
  settings: EvidenceSettings;
  /** What the sources before it found, and what that comes to. */
  earlier: Evidence[];
  verdict: Verdict;
  /** Ids of the glyphs that are not yet sure. A slow source spends time on these only. */
  open: number[];
  /** By font, the entries that stand whatever is found. */
  given?: readonly FontMap[];
}

/** Each source's folder exports one of these as `gather`. */
export type Gather = (inquiry: Inquiry) => Promise<Evidence>;
