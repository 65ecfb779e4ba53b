import { pack } from "../pdf/lexer.ts";

// The operators of ISO 32000-2 Annex A that matter here, as `Lexer.packed` gives them.

// Text (§9.3, §9.4)
export const BEGIN_TEXT = pack("BT");
export const CHARACTER_SPACING = pack("Tc");
export const WORD_SPACING = pack("Tw");
export const HORIZONTAL_SCALING = pack("Tz");
export const LEADING = pack("TL");
export const FONT = pack("Tf");
export const RENDER_MODE = pack("Tr");
export const RISE = pack("Ts");
export const MOVE_TEXT = pack("Td");
export const MOVE_TEXT_SET_LEADING = pack("TD");
export const TEXT_MATRIX = pack("Tm");
export const NEXT_LINE = pack("T*");
export const SHOW = pack("Tj");
export const SHOW_ADJUSTED = pack("TJ");
export const NEXT_LINE_SHOW = pack("'");
export const SPACED_NEXT_LINE_SHOW = pack('"');

// Graphics state and colour (§8.4.4, §8.6.8)
export const SAVE = pack("q");
export const RESTORE = pack("Q");
export const CONCATENATE = pack("cm");
export const GRAPHICS_STATE = pack("gs");
export const FILL_GREY = pack("g");
export const FILL_RGB = pack("rg");
export const FILL_CMYK = pack("k");
export const FILL_COLOUR = pack("sc");
export const FILL_COLOUR_NAMED = pack("scn");

// Objects and marked content (§8.8, §8.9.7, §14.6)
export const DRAW_OBJECT = pack("Do");
export const BEGIN_IMAGE = pack("BI");
export const BEGIN_MARK = pack("BMC");
export const BEGIN_MARK_WITH_PROPERTIES = pack("BDC");
export const END_MARK = pack("EMC");

// Paths (§8.5)
export const MOVE = pack("m");
export const LINE = pack("l");
export const RECTANGLE = pack("re");
export const CLOSE = pack("h");
export const DISCARD = pack("n");
export const CURVES = ["c", "v", "y"].map(pack);
export const FILLS = ["f", "F", "f*", "B", "B*", "b", "b*"].map(pack);
export const STROKES = ["S", "s", "B", "B*", "b", "b*"].map(pack);
export const CLOSING_STROKES = ["s", "b", "b*"].map(pack);
