import { InputError } from "../../base/errors.ts";
import type { Outline } from "../../base/geometry/outline.ts";
import { BLANK } from "../../base/geometry/outline.ts";
import { type CharacterMap, readUnicodeCmap } from "./cmap.ts";
import { allocate, drawGlyph, harfBuzz, withBytes } from "./harfbuzz.ts";
import { readTables, type Tables, u16, writeSfnt } from "./sfnt.ts";

/** Axis values by tag, such as `{ wght: 700 }`. */
export type Variations = Record<string, number>;

/** A glyph of shaped text. Lengths are in ems, and `x` and `y` (up) are its origin from the left end of the text. */
export interface ShapedGlyph {
  glyph: number;
  /** The UTF-16 index in the text at which its cluster starts. */
  cluster: number;
  x: number;
  y: number;
  advance: number;
}

/** What is left out is guessed from the text. */
export interface ShapeOptions {
  direction?: "ltr" | "rtl";
  /** An ISO 15924 code, such as `Deva`. */
  script?: string;
  /** A BCP 47 tag. */
  language?: string;
  /** In HarfBuzz's syntax, such as `smcp` and `-liga`. */
  features?: readonly string[];
}

const DIRECTIONS = { ltr: 4, rtl: 5 };
const MEMORY_MODE_WRITABLE = 2;
/** 32-bit fields in hb_glyph_info_t, and in hb_glyph_position_t. */
const GLYPH_FIELDS = 5;
const FEATURE_BYTES = 16;
const NAME_BYTES = 128;

/** Past this many bytes of fonts in HarfBuzz's memory, those that came first are taken out until they are next used. */
const MOST_BYTES_HELD = 64 * 2 ** 20;

const held = new Map<Face, number>();
let heldBytes = 0;
let sharedBuffer = 0;

function withString<T>(text: string, job: (pointer: number, length: number) => T): T {
  return withBytes(Buffer.from(text, "latin1"), (pointer) => job(pointer, text.length));
}

/** One font of a file. HarfBuzz gets it only when a glyph is first drawn, measured, named or shaped. */
export class Face {
  readonly tables: Tables;
  readonly glyphCount: number;
  readonly unitsPerEm: number;
  private readonly variations: Variations;
  private characters: CharacterMap | undefined;
  private data = 0;
  private handle = 0;

  constructor(tables: Tables, variations: Variations = {}) {
    const head = tables.get("head");
    const maxp = tables.get("maxp");
    if (!head || !maxp) throw new InputError("it lacks a head or maxp table");
    this.tables = tables;
    this.variations = variations;
    this.glyphCount = u16(maxp, 4);
    this.unitsPerEm = u16(head, 18) >= 16 && u16(head, 18) <= 16384 ? u16(head, 18) : 1000;
  }

  /** This font alone as a plain TrueType or OpenType file. */
  get sfnt(): Uint8Array {
    return writeSfnt(this.tables);
  }

  table(tag: string): Uint8Array | undefined {
    return this.tables.get(tag);
  }

  /** From code point to glyph. */
  get cmap(): CharacterMap {
    this.characters ??= readUnicodeCmap(this.table("cmap"));
    return this.characters;
  }

  unicodes(): number[] {
    return [...this.cmap.keys()];
  }

  glyphOf(codePoint: number): number | undefined {
    return this.cmap.get(codePoint);
  }

  /** Undefined where the font has no such glyph, or a damaged one. */
  readOutline(glyph: number): Outline | undefined {
    return glyph < this.glyphCount ? drawGlyph(this.font, glyph)?.finish(1 / this.unitsPerEm) : undefined;
  }

  outline(glyph: number): Outline {
    return this.readOutline(glyph) ?? BLANK;
  }

  advance(glyph: number): number {
    return harfBuzz().hb_font_get_glyph_h_advance(this.font, glyph) / this.unitsPerEm;
  }

  /** Left, bottom, right and top of every glyph in turn, in 1/`scale` em, as the font records them; 0 for a blank one. */
  boxes(scale: number): Int16Array {
    const hb = harfBuzz();
    const { font } = this;
    const boxes = new Int16Array(4 * this.glyphCount);
    const factor = scale / this.unitsPerEm;
    withBytes(new Uint8Array(16), (pointer) => {
      let extents = new Int32Array(0);
      for (let glyph = 0; glyph < this.glyphCount; glyph++) {
        if (!hb.hb_font_get_glyph_extents(font, glyph, pointer)) continue;
        // A view is emptied when the memory grows.
        if (extents.length === 0) extents = new Int32Array(hb.memory.buffer, pointer, 4);
        boxes[4 * glyph] = Math.round(extents[0] * factor);
        boxes[4 * glyph + 1] = Math.round((extents[1] + extents[3]) * factor);
        boxes[4 * glyph + 2] = Math.round((extents[0] + extents[2]) * factor);
        boxes[4 * glyph + 3] = Math.round(extents[1] * factor);
      }
    });
    return boxes;
  }

  glyphName(glyph: number): string | undefined {
    const hb = harfBuzz();
    const name = withBytes(new Uint8Array(NAME_BYTES), (pointer) => {
      hb.hb_font_glyph_to_string(this.font, glyph, pointer, NAME_BYTES);
      const bytes = Buffer.from(hb.memory.buffer, pointer, NAME_BYTES);
      return bytes.toString("latin1", 0, bytes.indexOf(0));
    });
    // HarfBuzz makes up this name for a glyph that has none.
    return name === `gid${glyph}` || !name ? undefined : name;
  }

  /** Shapes text of one script and direction. The glyphs come from left to right. */
  shape(text: string, { direction, script, language, features = [] }: ShapeOptions = {}): ShapedGlyph[] {
    const hb = harfBuzz();
    sharedBuffer ||= hb.hb_buffer_create();
    const buffer = sharedBuffer;
    hb.hb_buffer_reset(buffer);
    withBytes(Buffer.from(text, "utf16le"), (pointer) => hb.hb_buffer_add_utf16(buffer, pointer, text.length, 0, -1));
    if (direction) hb.hb_buffer_set_direction(buffer, DIRECTIONS[direction]);
    if (script) hb.hb_buffer_set_script(buffer, withString(script, hb.hb_script_from_string));
    if (language) hb.hb_buffer_set_language(buffer, withString(language, hb.hb_language_from_string));
    hb.hb_buffer_guess_segment_properties(buffer);
    withBytes(new Uint8Array(FEATURE_BYTES * (features.length + 1)), (list) => {
      for (const [i, feature] of features.entries()) {
        withString(feature, (pointer, length) => hb.hb_feature_from_string(pointer, length, list + FEATURE_BYTES * i));
      }
      hb.hb_shape(this.font, buffer, list, features.length);
    });
    return this.readBuffer(buffer);
  }

  [Symbol.dispose](): void {
    this.destroy();
  }

  /** Gives back HarfBuzz's memory. The face can still be used. */
  destroy(): void {
    if (!this.handle) return;
    harfBuzz().hb_font_destroy(this.handle);
    harfBuzz().free(this.data);
    this.handle = 0;
    heldBytes -= held.get(this) ?? 0;
    held.delete(this);
  }

  private readBuffer(buffer: number): ShapedGlyph[] {
    const hb = harfBuzz();
    const infos = hb.hb_buffer_get_glyph_infos(buffer, 0) / 4;
    const positions = hb.hb_buffer_get_glyph_positions(buffer, 0) / 4;
    const heap = new Int32Array(hb.memory.buffer);
    const glyphs: ShapedGlyph[] = [];
    const em = this.unitsPerEm;
    for (let at = 0, pen = 0, end = hb.hb_buffer_get_length(buffer) * GLYPH_FIELDS; at < end; at += GLYPH_FIELDS) {
      glyphs.push({
        glyph: heap[infos + at],
        cluster: heap[infos + at + 2],
        x: (pen + heap[positions + at + 2]) / em,
        y: heap[positions + at + 3] / em,
        advance: heap[positions + at] / em,
      });
      pen += heap[positions + at];
    }
    return glyphs;
  }

  private get font(): number {
    if (this.handle) return this.handle;
    const hb = harfBuzz();
    const { sfnt } = this;
    for (const face of held.keys()) {
      if (heldBytes + sfnt.length <= MOST_BYTES_HELD) break;
      face.destroy();
    }
    this.data = allocate(sfnt);
    held.set(this, sfnt.length);
    heldBytes += sfnt.length;
    const blob = hb.hb_blob_create(this.data, sfnt.length, MEMORY_MODE_WRITABLE, 0, 0);
    const face = hb.hb_face_create(blob, 0);
    this.handle = hb.hb_font_create(face);
    hb.hb_face_destroy(face);
    hb.hb_blob_destroy(blob);
    const axes = Object.entries(this.variations);
    if (axes.length === 0) return this.handle;
    const settings = Buffer.alloc(8 * axes.length);
    for (const [i, [tag, value]] of axes.entries()) {
      settings.writeUInt32LE(Buffer.from(tag.padEnd(4), "latin1").readUInt32BE(), 8 * i);
      settings.writeFloatLE(value, 8 * i + 4);
    }
    withBytes(settings, (pointer) => hb.hb_font_set_variations(this.handle, pointer, axes.length));
    return this.handle;
  }
}

/** Opens font `index` of a TTF, OTF, TTC or WOFF file. It throws for anything else. */
export function openFace(bytes: Uint8Array, index = 0, variations?: Variations): Face {
  return new Face(readTables(bytes, index), variations);
}
