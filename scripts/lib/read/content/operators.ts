import { pack } from "../pdf/lexer.ts";

// The operators of ISO 32000-2 Annex A that matter here, as `Lexer.packed` gives them.
// They are written out so that a switch on them compiles to a search among constants.

// Text (§9.3, §9.4)
export const BEGIN_TEXT = 0x4254; // BT
export const CHARACTER_SPACING = 0x5463; // Tc
export const WORD_SPACING = 0x5477; // Tw
export const HORIZONTAL_SCALING = 0x547a; // Tz
export const LEADING = 0x544c; // TL
export const FONT = 0x5466; // Tf
export const RENDER_MODE = 0x5472; // Tr
export const RISE = 0x5473; // Ts
export const MOVE_TEXT = 0x5464; // Td
export const MOVE_TEXT_SET_LEADING = 0x5444; // TD
export const TEXT_MATRIX = 0x546d; // Tm
export const NEXT_LINE = 0x542a; // T*
export const SHOW = 0x546a; // Tj
export const SHOW_ADJUSTED = 0x544a; // TJ
export const NEXT_LINE_SHOW = 0x27; // '
export const SPACED_NEXT_LINE_SHOW = 0x22; // "

// Graphics state and colour (§8.4.4, §8.6.8)
export const SAVE = 0x71; // q
export const RESTORE = 0x51; // Q
export const CONCATENATE = 0x636d; // cm
export const GRAPHICS_STATE = 0x6773; // gs
export const LINE_WIDTH = 0x77; // w
export const FILL_SPACE = 0x6373; // cs
export const FILL_GREY = 0x67; // g
export const FILL_RGB = 0x7267; // rg
export const FILL_CMYK = 0x6b; // k
export const FILL_COLOUR = 0x7363; // sc
export const FILL_COLOUR_NAMED = 0x73636e; // scn

// Objects and marked content (§8.8, §8.9.7, §14.6)
export const DRAW_OBJECT = 0x446f; // Do
export const BEGIN_IMAGE = 0x4249; // BI
export const BEGIN_MARK = 0x424d43; // BMC
export const BEGIN_MARK_WITH_PROPERTIES = 0x424443; // BDC
export const END_MARK = 0x454d43; // EMC

// Paths (§8.5)
export const MOVE = 0x6d; // m
export const LINE = 0x6c; // l
export const RECTANGLE = 0x7265; // re
export const CLOSE = 0x68; // h
export const DISCARD = 0x6e; // n
export const CLIP = 0x57; // W
export const CLIP_EVEN_ODD = 0x572a; // W*
export const SHADING = 0x7368; // sh
export const CURVES = ["c", "v", "y"].map(pack);
export const FILLS = ["f", "F", "f*", "B", "B*", "b", "b*"].map(pack);
export const EVEN_ODD_FILLS = ["f*", "B*", "b*"].map(pack);
export const STROKES = ["S", "s", "B", "B*", "b", "b*"].map(pack);
export const CLOSING_STROKES = ["s", "b", "b*"].map(pack);
