/** The names of the font files that can be read. */
export const FONT_FILE = /\.(ttf|otf|ttc|otc|woff2?|ttx)$/i;
