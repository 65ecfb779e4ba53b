// The rows of a table that is drawn cell by cell, as the order of drawing shows them.
import { union } from "../../base/geometry/box.ts";
import { isValue, type Phrase, type Strip } from "./phrases.ts";

export const drawnAt = (phrase: Phrase): number => phrase.words[0].glyph;

/** Runs of phrases in the order of drawing, each up to where the pen returns to an earlier column. */
function passesOf(band: readonly Strip[]): Phrase[][] {
  const passes: Phrase[][] = [];
  for (const phrase of band.flatMap((strip) => strip.phrases).sort((a, b) => drawnAt(a) - drawnAt(b))) {
    const pass = passes.at(-1);
    if (pass && phrase.first >= pass[pass.length - 1].first) pass.push(phrase);
    else passes.push([phrase]);
  }
  return passes;
}

/** Typists make several rows within one row of cells: figures stand on figures, or blank lines part the texts. */
function holdsRows(cell: readonly Phrase[]): boolean {
  return cell.some(({ text, y0, words }, at) => {
    const above = cell[at - 1];
    return above && ((isValue(above.text) && isValue(text)) || y0 - above.y1 > 0.9 * words[0].size);
  });
}

/** Its first line ends with a colon, has a style of its own, or had room for the next word. */
function opensWithTitle(cell: readonly Phrase[]): boolean {
  const [first, second] = cell;
  if (!second) return false;
  const [{ x0, x1, look }] = second.words;
  const [all, needed] = [union(cell), first.x1 - first.x0 + x1 - x0];
  return first.text.endsWith(":") || first.words[0].look !== look || needed < all.x1 - all.x0;
}

/**
 * The strips that go on with the row above: within one pass, the pen rose from them to a later cell. What precedes the
 * other cells in the first may be the title of a group, and counts only if that cell is centred on them.
 */
export function boundByPen(band: readonly Strip[]): Set<Strip> {
  const bound = new Set<Strip>();
  const places = new Map(band.flatMap(({ phrases }, at) => phrases.map((phrase) => [phrase, at] as const)));
  const placeOf = (phrase: Phrase): number => places.get(phrase) as number;
  for (const pass of passesOf(band)) {
    const cells = [...Map.groupBy(pass, (phrase) => phrase.first).values()];
    const own = band.slice(Math.min(...pass.map(placeOf)), Math.max(...pass.map(placeOf)) + 1);
    // A label that spans rows shares its strips with other passes.
    if (cells.length < 2 || own.flatMap((strip) => strip.phrases).length > pass.length || cells.some(holdsRows))
      continue;
    const rest = cells.slice(1).flat();
    const [opening, others] = [union(cells[0]), union(rest)];
    const isCentred = Math.abs(opening.y0 + opening.y1 - others.y0 - others.y1) < 0.3 * own[0].size;
    const top = Math.min(...(isCentred && !opensWithTitle(cells[0]) ? pass : rest).map(placeOf));
    const bottom = Math.max(...cells.slice(0, -1).flat().map(placeOf));
    for (const strip of band.slice(top + 1, bottom + 1)) bound.add(strip);
  }
  return bound;
}
