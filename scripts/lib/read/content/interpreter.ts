import { InputError, LimitError, tooMany } from "../../base/errors.ts";
import { type Box, transformBox } from "../../base/geometry/box.ts";
import { IDENTITY, multiply } from "../../base/geometry/matrix.ts";
import { LIMITS } from "../../base/limits.ts";
import { readInlineImage } from "../pdf/inline-image.ts";
import { Lexer } from "../pdf/lexer.ts";
import { asDict, PdfDict, PdfStream } from "../pdf/objects.ts";
import { type PdfPage, readBox } from "../pdf/pages.ts";
import { placeholderProblem } from "../pdf/placeholders.ts";
import { appearances, blankSquares, formMatrix, shownAnnotations } from "./annotations.ts";
import { GlyphTable } from "./glyph-table.ts";
import { GraphicsState } from "./graphics-state.ts";
import { Operands } from "./operands.ts";
import * as op from "./operators.ts";
import { hiddenLayers } from "./optional-content.ts";
import { Painter } from "./painter.ts";
import { PathCollector } from "./paths.ts";
import { isLayerFont, producersText, REPLAY_KEY } from "./repair-marks.ts";
import { clipped, PathBuilder, unknownShape } from "./shapes.ts";
import { CLIPPING, GlyphBuffer, INVISIBLE, TextObject } from "./text-object.ts";
import type { ContentSource, Mark, PageContent, PlacedImage, RemovedGlyph } from "./types.ts";
import { Visibility } from "./visibility.ts";

/** Stands for the font of the invisible text that a repair adds, which only repeats the page. */
const OWN_LAYER = -2;

/** More of them tell a reader of the report nothing new. */
const MOST_PROBLEMS = 10;

const ICONS = ["Text", "FileAttachment", "Sound"];

/** What readers use where a page names a font that it lacks. */
const FALLBACK_FONT = new PdfDict(
  new Map([
    ["Subtype", "Type1"],
    ["BaseFont", "Helvetica"],
    ["Encoding", "WinAnsiEncoding"],
  ]),
);

/** Runs the content streams of one document's pages (ISO 32000-2 §8, §9). */
export class Interpreter {
  readonly glyphs = new GlyphTable();
  readonly buffer = new GlyphBuffer();
  readonly path = new PathBuilder();
  readonly isHidden: (layer: PdfDict | undefined) => boolean;
  readonly placeholderProblem: string | undefined;

  constructor(catalog: PdfDict) {
    this.isHidden = hiddenLayers(catalog);
    this.placeholderProblem = placeholderProblem(catalog);
  }

  /** `borrowed` content costs no copy, and holds only until the next page is read. */
  readPage(page: PdfPage, options: { drawings?: boolean; borrowed?: boolean } = {}): PageContent {
    const { buffer } = this;
    buffer.count = 0;
    buffer.styles = [];
    const run = new PageRun(this, page, options.drawings ? new PathCollector() : undefined);
    try {
      run.all();
    } catch (error) {
      if (error instanceof LimitError) error.message = `page ${page.index + 1}: ${error.message}`;
      throw error;
    }
    const removed = buffer.remove(run.visibility.removed(page.withoutOcrLayer === true));
    if (removed.length > 0) renumber(run.marks, removed, buffer.count);
    const take = options.borrowed ? "subarray" : "slice";
    return {
      page,
      glyph: buffer.glyph[take](0, buffer.count),
      x: buffer.x[take](0, buffer.count),
      y: buffer.y[take](0, buffer.count),
      style: buffer.style[take](0, buffer.count),
      showStart: buffer.showStart[take](0, buffer.count),
      showEnd: buffer.showEnd[take](0, buffer.count),
      removed,
      styles: buffer.styles,
      sources: run.sources,
      marks: run.marks,
      images: run.images,
      drawings: run.paths?.drawings ?? [],
      problems: [...run.problems],
    };
  }
}

/** Makes the marks count only the `count` glyphs that stay. */
function renumber(marks: Mark[], removed: readonly RemovedGlyph[], count: number): void {
  const staying = new Int32Array(count + removed.length + 1).fill(1, 1);
  for (const [earlier, { before }] of removed.entries()) staying[before + earlier + 1] = 0;
  for (let at = 1; at < staying.length; at++) staying[at] += staying[at - 1];
  for (const mark of marks) [mark.firstGlyph, mark.endGlyph] = [staying[mark.firstGlyph], staying[mark.endGlyph]];
}

/** The state of reading one page. */
class PageRun {
  readonly sources: ContentSource[] = [];
  readonly marks: Mark[] = [];
  readonly images: PlacedImage[] = [];
  readonly problems = new Set<string>();
  readonly paths: PathCollector | undefined;
  readonly visibility: Visibility;
  private readonly painter: Painter;
  private readonly sheet: Box;
  private readonly reader: Interpreter;
  private readonly page: PdfPage;
  private readonly decoded = new Map<PdfStream, Uint8Array>();
  private readonly openForms: PdfStream[] = [];
  private mark: Mark | undefined;
  /** The open mark that put us in a hidden layer, or in a repair's replay. */
  private hiddenBy: Mark | undefined;
  private bytesRun = 0;

  constructor(reader: Interpreter, page: PdfPage, paths: PathCollector | undefined) {
    this.reader = reader;
    this.page = page;
    this.paths = paths;
    this.sheet = { x0: 0, y0: 0, x1: page.width, y1: page.height };
    this.visibility = new Visibility(reader.buffer, reader.glyphs, this.sheet);
    this.painter = new Painter(reader.path, this.visibility);
  }

  all(): void {
    const { page } = this;
    if (page.index === 0 && this.reader.placeholderProblem) this.problems.add(this.reader.placeholderProblem);
    const parts = page.dict.list("Contents");
    const streams = parts.filter((part) => part instanceof PdfStream);
    if (streams.length < parts.length || (page.dict.entries.get("Contents") && !page.dict.get("Contents"))) {
      this.problems.add("a content stream is missing");
    }
    const clip = { box: this.sheet, shapes: [] };
    this.run("page", streams, page.resources, new GraphicsState(page.toDisplay, clip));
    const annotations = shownAnnotations(page);
    for (const { annotation, form, placement } of appearances(annotations)) {
      if (this.reader.isHidden(annotation.dict("OC"))) continue;
      const state = new GraphicsState(multiply(placement, page.toDisplay), clip);
      const subtype = annotation.name("Subtype") ?? "";
      // Readers multiply a highlight whatever its appearance says, and an icon lies on text by accident.
      if (subtype === "Highlight") state.blendMode = "Multiply";
      state.veiled = ICONS.includes(subtype) || (annotation.number("CA") ?? 1) < 1;
      this.runForm("annotation", form, page.resources, state);
    }
    for (const box of blankSquares(annotations)) this.painter.fillBox(box, new GraphicsState(page.toDisplay, clip));
  }

  private decode(stream: PdfStream): Uint8Array {
    let bytes = this.decoded.get(stream);
    try {
      bytes ??= stream.decode((problem) => this.problems.add(problem));
    } catch (error) {
      if (error instanceof LimitError || !(error instanceof InputError)) throw error;
      this.problems.add(error.message);
      bytes = new Uint8Array(0);
    }
    this.decoded.set(stream, bytes);
    this.bytesRun += bytes.length;
    if (this.bytesRun > LIMITS.pageContentBytes || this.sources.length > LIMITS.formsDrawnOnPage) {
      throw new LimitError(
        `its content is past the limit of ${LIMITS.pageContentBytes} bytes or ${LIMITS.formsDrawnOnPage} forms. Export the PDF again.`,
      );
    }
    return bytes;
  }

  /** A page's streams are one, and may be divided between any two tokens (§7.8.2). */
  private join(streams: PdfStream[]): Uint8Array {
    const parts = streams.map((stream) => this.decode(stream));
    if (parts.length === 1) return parts[0];
    const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length + 1, 0)).fill(10);
    let at = 0;
    for (const part of parts) {
      bytes.set(part, at);
      at += part.length + 1;
    }
    return bytes;
  }

  /** §8.10.1. A form that draws itself is drawn once, as other readers do. */
  private runForm(
    kind: ContentSource["kind"],
    form: PdfStream,
    outer: PdfDict | undefined,
    state: GraphicsState,
  ): void {
    if (this.openForms.includes(form)) return;
    if (this.openForms.push(form) > LIMITS.formNesting) {
      throw new LimitError(`its forms nest deeper than the limit of ${LIMITS.formNesting}. Export the PDF again.`);
    }
    state.ctm = multiply(formMatrix(form), state.ctm);
    const bounds = readBox(form, "BBox");
    if (bounds) this.painter.clipTo(bounds, state);
    if (form.entries.has("Group")) state.veiled ||= state.fillAlpha < 1 || !state.isNormal;
    this.run(kind, [form], form.dict("Resources") ?? outer, state);
    this.openForms.pop();
  }

  private resource(resources: PdfDict | undefined, category: string, name: string): PdfDict | undefined {
    return resources?.dict(category)?.dict(name) ?? this.page.resources?.dict(category)?.dict(name);
  }

  private run(
    kind: ContentSource["kind"],
    streams: PdfStream[],
    resources: PdfDict | undefined,
    initial: GraphicsState,
  ): void {
    const bytes = this.join(streams);
    const source = this.sources.push({ kind, streams, bytes, resources }) - 1;
    const { glyphs, buffer } = this.reader;
    const lexer = new Lexer(bytes);
    const operands = new Operands(lexer);
    const text = new TextObject(glyphs, buffer, source);
    const fonts = new Map<string, number>();
    const saved: GraphicsState[] = [];
    const outerMark = this.mark;
    let state = initial;
    while (operands.next()) {
      const operator = lexer.packed;
      switch (operator) {
        case op.SHOW:
        case op.SHOW_ADJUSTED:
          this.show(text, operands, 0, state);
          break;
        case op.MOVE_TEXT:
          text.move(operands.number(0), operands.number(1));
          break;
        case op.FONT: {
          const { name } = operands;
          state.font = fonts.get(name) ?? this.fontNamed(name, resources, fonts);
          state.fontName = name;
          state.fontSize = operands.number(0);
          break;
        }
        case op.TEXT_MATRIX:
          text.setMatrix(operands.matrix());
          break;
        case op.BEGIN_TEXT:
          text.setMatrix(IDENTITY);
          break;
        case op.MOVE_TEXT_SET_LEADING:
          state.leading = -operands.number(1);
          text.move(operands.number(0), operands.number(1));
          break;
        case op.NEXT_LINE:
        case op.NEXT_LINE_SHOW:
          text.move(0, -state.leading);
          if (operator === op.NEXT_LINE_SHOW) this.show(text, operands, 0, state);
          break;
        case op.SPACED_NEXT_LINE_SHOW:
          state.wordSpacing = operands.number(0);
          state.characterSpacing = operands.number(1);
          text.move(0, -state.leading);
          this.show(text, operands, 2, state);
          break;
        case op.SAVE:
          if (saved.push(state.copy()) > LIMITS.savedStates) throw tooMany("saved graphics states", LIMITS.savedStates);
          break;
        case op.RESTORE:
          state = saved.pop() ?? state;
          break;
        case op.BEGIN_MARK:
        case op.BEGIN_MARK_WITH_PROPERTIES:
          this.beginMark(
            operands,
            operator === op.BEGIN_MARK
              ? undefined
              : (operands.dict ?? this.resource(resources, "Properties", operands.lastName)),
            source,
          );
          break;
        case op.END_MARK:
          if (this.mark !== outerMark) this.endMark();
          break;
        case op.GRAPHICS_STATE:
          this.setParameters(this.resource(resources, "ExtGState", operands.name), state);
          break;
        case op.DRAW_OBJECT:
          this.draw(this.resource(resources, "XObject", operands.name), resources, state);
          break;
        case op.BEGIN_IMAGE:
          this.placeImage(readInlineImage(lexer), state);
          if (lexer.position > bytes.length) this.problems.add("a content stream ends inside an image");
          break;
        default:
          if (state.set(operator, operands)) break;
          this.painter.run(operator, operands, state, !this.hiddenBy);
          if (!this.hiddenBy) this.paths?.run(operator, operands, state);
      }
    }
    if (lexer.stringEnd > 0) this.problems.add("a content stream ends inside a string");
    while (this.mark !== outerMark) this.endMark();
  }

  private fontNamed(name: string, resources: PdfDict | undefined, known: Map<string, number>): number {
    const font = this.resource(resources, "Font", name);
    const index = isLayerFont(font) ? OWN_LAYER : this.reader.glyphs.fontIndex(font ?? FALLBACK_FONT);
    if (font) known.set(name, index);
    else if (this.problems.size < MOST_PROBLEMS)
      this.problems.add(`the font ${name} is missing, so its text is read as Latin`);
    return index;
  }

  private show(text: TextObject, operands: Operands, first: number, state: GraphicsState): void {
    const { glyphs, buffer } = this.reader;
    if (state.font === OWN_LAYER) return;
    const before = buffer.count;
    if (state.font < 0) state.font = glyphs.fontIndex(FALLBACK_FONT);
    const inRange = text.show(operands, first, state);
    if (!inRange) this.problems.add("some text has a size or position that cannot be drawn");
    // Hidden text still moves the pen (§8.11.3.1).
    if (this.hiddenBy || !inRange) buffer.count = before;
    const { renderMode } = state;
    this.visibility.shown(before, state, renderMode === INVISIBLE || (renderMode === 0 && state.fillAlpha === 0));
    if (renderMode >= CLIPPING) state.clip = clipped(state.clip, unknownShape(state.clip.box));
  }

  /** §8.4.5, table 57. A font that is set this way has no resource name. */
  private setParameters(parameters: PdfDict | undefined, state: GraphicsState): void {
    if (parameters) state.setParameters(parameters);
    const [font, size] = parameters?.array("Font") ?? [];
    const dict = asDict(font);
    if (!dict || typeof size !== "number") return;
    state.font = this.reader.glyphs.fontIndex(dict);
    state.fontName = "";
    state.fontSize = size;
  }

  private draw(object: PdfDict | undefined, resources: PdfDict | undefined, state: GraphicsState): void {
    if (!object) this.problems.add("a form or an image is missing");
    if (!(object instanceof PdfStream) || this.hiddenBy || this.reader.isHidden(object.dict("OC"))) return;
    if (object.name("Subtype") === "Image") this.placeImage(object, state);
    else if (object.name("Subtype") !== "PS") this.runForm("form", object, resources, state.copy());
  }

  private placeImage(image: PdfStream, state: GraphicsState): void {
    if (this.hiddenBy) return;
    const { ctm } = state;
    this.painter.image(image, state);
    const box = transformBox(ctm, { x0: 0, y0: 0, x1: 1, y1: 1 });
    const placed = { image, box, matrix: ctm, width: image.number("Width") ?? 0, height: image.number("Height") ?? 0 };
    if (this.images.push(placed) > LIMITS.glyphsOnPage) throw tooMany("images", LIMITS.glyphsOnPage);
  }

  private beginMark(operands: Operands, properties: PdfDict | undefined, source: number): void {
    const { count } = this.reader.buffer;
    this.mark = {
      tag: operands.name,
      properties,
      mcid: properties?.number("MCID"),
      actualText: producersText(properties),
      parent: this.mark,
      source,
      start: operands.start,
      end: operands.lexer.position,
      firstGlyph: count,
      endGlyph: count,
    };
    if (this.marks.push(this.mark) > LIMITS.glyphsOnPage) throw tooMany("marked sequences", LIMITS.glyphsOnPage);
    const isSwitchedOff = operands.name === "OC" && this.reader.isHidden(properties);
    if (isSwitchedOff || properties?.entries.has(REPLAY_KEY)) this.hiddenBy ??= this.mark;
  }

  private endMark(): void {
    if (!this.mark) return;
    if (this.hiddenBy === this.mark) this.hiddenBy = undefined;
    this.mark.endGlyph = this.reader.buffer.count;
    this.mark = this.mark.parent;
  }
}
