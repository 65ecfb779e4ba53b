// Which strips between two rules make one row.

import { median } from "../../base/statistics.ts";
import { Decision, type Features, ramp } from "../decision.ts";
import { BULLET, LOWER_START, UPPER_START } from "../page/patterns.ts";
import type { Look } from "../page/word.ts";
import { boundByPen, drawnAt } from "./drawn-rows.ts";
import { isRecord, isValue, type Phrase, type Strip } from "./phrases.ts";

export const ROW_CONTINUES = new Decision<[row: Strip[], strip: Strip]>("rowContinues");

export const UNFINISHED = /(?:\S[,/-]|&|\b(?:and|or|of|the|for|in|to|with))$/;
const CASELESS_START = /^\p{Lo}/u;

/** What the whole table tells of its rows. */
export interface RowClues {
  /** The usual distance between rows, and the least between lines. */
  pitch: number;
  leading: number;
  /** By column, that of its widest line. */
  widths: number[];
  /** It has so many level rules that they may part every row. */
  rulesRows: boolean;
  isGrid: boolean;
  /** Each cell was drawn to its end before the next, so the order of drawing shows the rows. */
  drawnByCell: boolean;
}

function shareColumn(a: Phrase, b: Phrase): boolean {
  return a.first <= b.last && b.first <= a.last;
}

function differ(a: Look, b: Look): boolean {
  return a.bold !== b.bold || a.italic !== b.italic;
}

/** Whether `below` reads as the next line of the cell that `above` is in. */
export function wraps(above: Phrase, below: Phrase): boolean {
  if (isValue(above.text) && isValue(below.text)) return false;
  if (UNFINISHED.test(above.text)) return true;
  if (LOWER_START.test(below.text) && above.words.length > 2) return true;
  return /^[\p{Ll}(&]/u.test(below.text) && !/^\p{Ll}|:$/u.test(above.text);
}

/** The first word of `below` would have fitted at the end of `above`. */
function hasRoom(above: Phrase, { words: [word], first }: Phrase, widths: readonly number[], size: number): boolean {
  return above.x1 - above.x0 + word.x1 - word.x0 + 0.5 * size < widths[first];
}

export function rowClues(strips: readonly Strip[], columnCount: number, rulesRows: boolean, isGrid: boolean): RowClues {
  const steps = strips.slice(1).map((strip, at) => strip.baseline - strips[at].baseline);
  const opensRow = ({ phrases }: Strip): boolean =>
    phrases.length > Math.max(1, columnCount / 2) && phrases[0].first === 0;
  const widths = new Array<number>(columnCount).fill(0);
  const drawn = strips.flatMap((strip) => strip.phrases).sort((a, b) => drawnAt(a) - drawnAt(b));
  for (const { x0, x1, first, last } of drawn) if (first === last) widths[first] = Math.max(widths[first], x1 - x0);
  const count = (test: (phrase: Phrase, before: Phrase) => boolean): number =>
    drawn.filter((phrase, at) => at > 0 && test(phrase, drawn[at - 1])).length;
  const returns = count((phrase, before) => phrase.first < before.first);
  const rises = count((phrase, before) => phrase.first > before.first && phrase.y1 < before.y1 - 0.4 * strips[0].size);
  return {
    pitch: median(steps.filter((_, at) => opensRow(strips[at + 1]))) ?? median(steps),
    leading: Math.min(...steps.filter((step) => step > 0.9 * strips[0].size)),
    widths,
    rulesRows,
    isGrid,
    drawnByCell: drawnAt(drawn[0]) >= 0 && returns > 0 && rises > 0,
  };
}

function featuresOf(row: Strip[], band: readonly Strip[], at: number, clues: RowClues): Features {
  const { pitch, leading, widths, rulesRows, isGrid, drawnByCell } = clues;
  const [above, strip, next] = [band[at - 1], band[at], band[at + 1]];
  const { phrases, size } = strip;
  const step = strip.baseline - above.baseline;
  const held = row.flatMap((each) => each.phrases);
  const pairs = phrases.flatMap((below) => {
    const over = held.findLast((phrase) => shareColumn(phrase, below));
    return over ? [{ over, below }] : [];
  });
  const share = (test: (over: Phrase, below: Phrase) => boolean): number =>
    pairs.filter(({ over, below }) => test(over, below)).length / Math.max(1, pairs.length);
  const wouldFit = share((over, below) => hasRoom(over, below, widths, size));
  const values = share((over, below) => below.first > 0 && isValue(over.text) && isValue(below.text));
  const heldColumns = new Set(held.map((phrase) => phrase.first)).size;
  const hasLabel = phrases[0].first === 0;
  const isFull = phrases.length >= Math.max(2, heldColumns);
  const latest = Math.max(...held.map(drawnAt));
  // Typists make rows within one row of cells by lining up blank lines.
  const restarts = hasLabel && isFull && strip.y0 - above.y1 > 0.75 * size;
  const inner = drawnByCell && !restarts ? phrases.filter((phrase) => phrase.last < widths.length - 1) : [];
  const drawnWithin = inner.filter((phrase) => drawnAt(phrase) < latest).length / Math.max(1, inner.length);
  const slack = 0.3 * size;
  const interleaved = values > 0 ? 0 : ramp(step / size, 0.95, 0.75);
  // The second line of a cell lies as far below its row's middle as the first lies above.
  const mirrors =
    row.length === 2 &&
    values === 0 &&
    Math.abs(2 * above.baseline - row[0].baseline - strip.baseline) < 0.3 * size &&
    phrases.length < above.phrases.length &&
    phrases.every((phrase) => !above.phrases.some((other) => shareColumn(phrase, other)));
  // A label with figures of its own, under those of the last, may just be spelt in lower case.
  const isLowerCaseName = values > 0 && isFull && LOWER_START.test(phrases[0].text);
  const boxed = rulesRows && isGrid;
  return {
    valueOverValue: values > 0,
    allValues: values,
    // Cells that are centred on their row put their lines between one another's.
    interleaved: mirrors ? 1 : interleaved,
    afterCentredLabel:
      row.length > 1 && above.phrases.length === 1 && phrases.length > 1 && above.phrases[0].first === 0
        ? interleaved
        : 0,
    otherColumns: pairs.length === 0,
    spaced: ramp(step / size, 1.25, 1.6),
    closerThanRows: ramp(step / pitch, 0.97, 0.8),
    widerThanLines: ramp(step / leading, 1.03, 1.25),
    blankLine: mirrors ? 0 : share((over, below) => below.y0 - over.y1 > 0.9 * size && !BULLET.test(below.text)),
    wraps: share(wraps),
    allWrap: share(wraps) === 1,
    startsUpper: share((_, below) => UPPER_START.test(below.text)),
    singleWords: share((over) => over.words.length === 1),
    wordWouldFit: wouldFit,
    bullet: share((_, below) => below.first > 0 && BULLET.test(below.text) && !isValue(below.text)) > 0,
    styleChanges: share((over, below) => differ(over.words[over.words.length - 1].look, below.words[0].look)),
    hasLabel,
    labelWraps: hasLabel && !isLowerCaseName && pairs[0]?.below === phrases[0] && wraps(pairs[0].over, phrases[0]),
    labelHangs:
      hasLabel &&
      phrases[0].x0 > held[0].x0 + slack &&
      held[0].first === 0 &&
      (!next || next.phrases[0].x0 < phrases[0].x0 - slack),
    alone: phrases.length === 1,
    full: isFull,
    fillsNewColumn: pairs.length > 0 && pairs.length < phrases.length,
    record: isRecord(strip),
    spans: phrases.some((phrase) => phrase.last > phrase.first),
    underTitle: held.length === 1 && (held[0].text.endsWith(":") || held[0].last > held[0].first),
    rulesRows,
    gridRulesRows: boxed,
    boxedText: boxed && !hasLabel && values === 0,
    ruledText: rulesRows && !hasLabel && values === 0,
    sparse: !hasLabel && values === 0 && phrases.length <= heldColumns / 2,
    underLoneLabel:
      held.length === 1 && held[0].first === 0 && hasLabel && phrases.length > 1 && !wraps(held[0], phrases[0]),
    drawnWithin,
    innerCellDrawnWithin: inner.some((phrase) => phrase.first > 0) && drawnWithin === 1 && values === 0,
    drawnAfter: inner.length > 0 && drawnWithin === 0,
  };
}

/** Where rules part the rows, what lies between two with one label and no column of figures is one row, whatever its spacing. */
function isOneRow(band: readonly Strip[], { rulesRows, widths }: RowClues): boolean {
  const phrases = band.flatMap((strip) => strip.phrases);
  const labels = phrases.filter((phrase) => phrase.first === 0);
  const figures = phrases.filter((phrase) => phrase.first > 0 && isValue(phrase.text)).map((phrase) => phrase.first);
  const full = band.filter((strip) => strip.phrases.length >= Math.max(2, widths.length - 1));
  // In a script with no capitals, only a full line shows that a label goes on.
  const goesOn = (above: Phrase, below: Phrase): boolean =>
    wraps(above, below) || (CASELESS_START.test(below.text) && !hasRoom(above, below, widths, band[0].size));
  return (
    rulesRows &&
    full.length <= 1 &&
    new Set(figures).size === figures.length &&
    labels.length > 0 &&
    labels.every((label, at) => label.last === 0 && (at === 0 || goesOn(labels[at - 1], label)))
  );
}

export function splitIntoRows(band: readonly Strip[], clues: RowClues): Strip[][] {
  const rows: Strip[][] = [];
  const bound = clues.drawnByCell && band.length > 1 ? boundByPen(band) : undefined;
  for (const [at, strip] of band.entries()) {
    const row = rows.at(-1);
    if (row && (ROW_CONTINUES.holds([row, strip], featuresOf(row, band, at, clues)) || bound?.has(strip)))
      row.push(strip);
    else rows.push([strip]);
  }
  // Asked last, so that the weights are fitted to the lines of these cells too.
  return rows.length > 1 && isOneRow(band, clues) ? [band.slice()] : rows;
}
