// From rows and columns to cells, some of which span several.
import { union } from "../../base/geometry/box.ts";
import { UPPER_START } from "../page/patterns.ts";
import type { Columns } from "./columns.ts";
import { isValue, type Phrase } from "./phrases.ts";
import { UNFINISHED, wraps } from "./row-breaks.ts";
import type { Row } from "./rows.ts";
import { NEAR, type Rules, ruleBetween } from "./rules.ts";

/** A rectangle of the grid, with both ends included. */
export interface Patch {
  top: number;
  bottom: number;
  first: number;
  last: number;
  phrases: Phrase[];
}

function isCentredOn({ phrases }: Patch, rows: readonly Row[]): boolean {
  const [text, all] = [union(phrases), union(rows.flatMap((row) => row.phrases))];
  return Math.abs(text.y0 + text.y1 - all.y0 - all.y1) < phrases[0].words[0].size;
}

export class Grid {
  private readonly places: Patch[][];
  private readonly rows: readonly Row[];
  private readonly columns: Columns;
  private readonly rules: Rules;

  constructor(rows: readonly Row[], columns: Columns, rules: Rules) {
    this.rows = rows;
    this.columns = columns;
    this.rules = rules;
    this.places = rows.map((_, row) =>
      columns.edges.slice(1).map((_, column) => ({ top: row, bottom: row, first: column, last: column, phrases: [] })),
    );
    for (const [row, { phrases }] of rows.entries()) {
      for (const phrase of phrases) {
        for (let column = phrase.first + 1; column <= phrase.last; column++)
          this.join(this.places[row][column - 1], this.places[row][column]);
        this.places[row][phrase.first].phrases.push(phrase);
      }
    }
  }

  patches(): Patch[] {
    return [...new Set(this.places.flat())];
  }

  /** `b` lies just right of `a` or just below it, and together they make a rectangle. */
  private join(a: Patch, b: Patch): void {
    if (a === b) return;
    Object.assign(a, { bottom: b.bottom, last: b.last, phrases: [...a.phrases, ...b.phrases] });
    for (let row = b.top; row <= b.bottom; row++) this.places[row].fill(a, b.first, b.last + 1);
  }

  private isRuledAt(row: number, edge: number): boolean {
    const { y0, y1 } = this.rows[row];
    const x = this.columns.edges[edge];
    return ruleBetween(this.rules.upright, x - 4 * NEAR, x + 4 * NEAR, (y0 + y1) / 2);
  }

  private isRuledAbove(row: number, { first, last }: Patch): boolean {
    const { edges } = this.columns;
    const [low, high] = [this.rows[row - 1].y1 - NEAR, this.rows[row].y0 + 2 * NEAR];
    return this.rows[row].ruled && ruleBetween(this.rules.level, low, high, (edges[first] + edges[last + 1]) / 2);
  }

  /** Where an upright rule is left out, and there is text on one side at most. */
  joinAcross(head: number): void {
    const { ruled } = this.columns;
    for (const [row, places] of this.places.entries()) {
      const drawn = ruled.map((_, edge) => edge > 0 && edge < places.length && this.isRuledAt(row, edge));
      const texts = new Set(places.filter((patch) => patch.phrases.length > 0));
      if (row >= head && texts.size > 1 && !drawn.includes(true)) continue;
      for (let edge = 1; edge < places.length; edge++) {
        const [a, b] = [places[edge - 1], places[edge]];
        const isOpen = ruled[edge]
          ? !drawn[edge] && (drawn.includes(true) || texts.size === 1)
          : row < head && drawn.includes(true);
        if (
          isOpen &&
          (a.phrases.length === 0 || b.phrases.length === 0) &&
          (row < head || ruled[edge]) &&
          (ruled[edge] || this.isAlone(row, edge, drawn, head))
        )
          this.join(a, b);
      }
    }
  }

  /** The last row of the head apart, a ruled box with one text in it is one cell. */
  private isAlone(row: number, edge: number, drawn: boolean[], head: number): boolean {
    const from = Math.max(0, drawn.lastIndexOf(true, edge));
    const to = drawn.indexOf(true, edge);
    const box = new Set(
      this.places[row].slice(from, to < 0 ? undefined : to).filter((patch) => patch.phrases.length > 0),
    );
    const below = this.places[row + 1]?.slice(from, to < 0 ? undefined : to) ?? [];
    const isOverTitles = below.length > 0 && below.every((patch) => patch.phrases.length > 0) && row + 1 < head;
    // The second line of one title may stand under several.
    const above = this.rows[row].ruled ? [] : this.places[row - 1].slice(from, to < 0 ? undefined : to);
    if (new Set(above.filter((patch) => patch.phrases.length > 0)).size > 1) return false;
    return box.size === 1 && from > 0 && (this.rows[row + 1]?.ruled === true || isOverTitles);
  }

  /** A heading over several columns reaches as far as the rule under it, or as far as keeps it centred. */
  widenSpanners(head: number): void {
    const { edges, ruled } = this.columns;
    for (let row = 0; row < head - 1; row++) {
      const places = this.places[row];
      for (const patch of new Set(places)) {
        if (
          patch.phrases.length === 0 ||
          patch.first === 0 ||
          (ruled[patch.first] && ruled[patch.last + 1] && ruled.slice(1, -1).includes(true))
        )
          continue;
        const text = union(patch.phrases);
        const middle = (text.x0 + text.x1) / 2;
        const rule = this.rules.level.find(
          ({ at, from, to }) => Math.abs(at - this.rows[row].y1) < 2 * NEAR && from < middle && middle < to,
        );
        const isFree = (column: number): boolean =>
          column > 0 && places[column]?.phrases.length === 0 && places[column].first === places[column].last;
        let [low, high] = [patch.first, patch.last];
        const isUnder = (column: number): boolean =>
          !rule ||
          ((edges[column] + edges[column + 1]) / 2 > rule.from && (edges[column] + edges[column + 1]) / 2 < rule.to);
        while (isFree(low - 1) && isUnder(low - 1)) low--;
        while (isFree(high + 1) && isUnder(high + 1)) high++;
        const shared =
          rule &&
          new Set(
            places.filter(
              (other) => other.phrases.length > 0 && other.phrases[0].x1 > rule.from && other.phrases[0].x0 < rule.to,
            ),
          ).size > 1;
        const isSole =
          new Set(places.slice(1).filter((other) => other.phrases.length > 0 && !this.isOverBlank(row, other))).size ===
          1;
        if (!rule && patch.first === patch.last) continue;
        if (!rule || shared) [low, high] = this.centred(patch, middle, low, high, Boolean(rule) || isSole);
        for (let column = low + 1; column <= high; column++) this.join(places[column - 1], places[column]);
      }
    }
  }

  private isOverBlank(row: number, { first }: Patch): boolean {
    return this.places[row + 1][first].phrases.length === 0;
  }

  private centred(
    { first, last, phrases }: Patch,
    middle: number,
    low: number,
    high: number,
    widest: boolean,
  ): [number, number] {
    const { edges } = this.columns;
    const tolerance = 1.2 * phrases[0].words[0].size;
    let best: [number, number] | undefined;
    for (let from = first; from >= low; from--) {
      for (let to = last; to <= high; to++) {
        const isBetter = !best || (widest ? to - from > best[1] - best[0] : to - from < best[1] - best[0]);
        if (isBetter && Math.abs((edges[from] + edges[to + 1]) / 2 - middle) < tolerance) best = [from, to];
      }
    }
    return best ?? [first, last];
  }

  /** Whether `lower`, which is in `row`, is the next line of the text that `upper` is in. */
  private isOneText(row: number, upper: Phrase, lower: Phrase, inHead: boolean): boolean {
    const gap = (lower.y0 - upper.y1) / lower.words[0].size;
    // The lines of a title are set close, unless a box of its own holds them together.
    if (inHead) return gap < 0.7 || !this.columns.ruled.includes(false) || UNFINISHED.test(upper.text);
    if (gap > 0.6 || isValue(upper.text)) return false;
    // Labels that each stand level with their own row's figures are two cells.
    const isLevel = this.rows[row].phrases.some((other) => other !== lower && Math.abs(other.y1 - lower.y1) < 0.5);
    return !isLevel || !UPPER_START.test(lower.text) || wraps(upper, lower);
  }

  /** Where no rule parts two cells that lie one above the other: in the head, or where the other columns have one. */
  joinDown(head: number): void {
    const isGrid = this.columns.ruled.slice(1, -1).includes(true);
    for (let row = 1; row < this.rows.length; row++) {
      if (row === head || (row > head && !(isGrid && this.rows[row].ruled))) continue;
      for (const below of new Set(this.places[row])) {
        const above = this.places[row - 1][below.first];
        if (this.isRuledAbove(row, below)) continue;
        if (above.first !== below.first || above.last !== below.last) continue;
        const [upper, lower] = [above.phrases.at(-1), below.phrases.at(0)];
        if (upper && lower && !this.isOneText(row, upper, lower, row < head)) continue;
        this.join(above, below);
      }
    }
  }

  /** Under a rule, a title is centred on the table, or is in italics over indented labels. */
  private opensGroup(row: number, title: Patch): boolean {
    const next = this.rows[row + 1]?.phrases[0];
    if (row === 0 || !next || !this.isRuledAbove(row, title)) return false;
    const { edges } = this.columns;
    const { x0, x1 } = union(title.phrases);
    const { size, look } = title.phrases[0].words[0];
    const isCentred = Math.abs(x0 + x1 - edges[0] - edges[edges.length - 1]) < size;
    return (isCentred && title.first === 0) || (look.italic && next.first === 0 && next.x0 > x0 + 0.5 * size);
  }

  /** A row's only text, if it reaches over several columns or stands off the first between two rules, is the title of the rows that follow and takes the whole width. */
  widenGroupTitles(head: number): void {
    for (const [row, places] of this.places.entries()) {
      const texts = [...new Set(places)].filter((patch) => patch.phrases.length > 0);
      const isLevel = places.every((patch) => patch.top === row && patch.bottom === row);
      if (row < head || texts.length === 0 || !isLevel) continue;
      const phrases = texts.flatMap((patch) => patch.phrases);
      const isBanded =
        texts[0].last > 0 &&
        row + 1 < this.rows.length &&
        places.every((patch) => this.isRuledAbove(row + 1, patch) && (row === 0 || this.isRuledAbove(row, patch))) &&
        phrases.every(({ x0, words }, at) => at === 0 || x0 - phrases[at - 1].x1 < 0.4 * words[0].size);
      const opensGroup = texts.length === 1 && this.opensGroup(row, texts[0]);
      if (!isBanded && !opensGroup && (texts.length > 1 || texts[0].first === texts[0].last)) continue;
      if (this.columns.edges.some((_, edge) => edge > 0 && edge < places.length && this.isRuledAt(row, edge))) continue;
      for (let edge = 1; edge < places.length; edge++) this.join(places[edge - 1], places[edge]);
    }
  }

  /** Where rules part groups of rows, a group's only label spans its rows. In a later column or a lone group it must be centred on them. */
  spanLabels(head: number): void {
    const starts = [...this.rows.keys()].filter(
      (row) => row === head || (row > head && this.isRuledAbove(row, this.places[row][0])),
    );
    for (const column of this.places[0].keys()) {
      const groups = starts.map((start, at) => {
        const patches = [...new Set(this.places.slice(start, starts[at + 1]).map((places) => places[column]))];
        const labels = patches.filter((patch) => patch.phrases.length > 0);
        const isPlain = patches.every(({ first, last, top }) => first === last && top >= start);
        const isSole = isPlain && labels.length === 1 && this.rows[labels[0].top].phrases.length > 1;
        const rows = this.rows.slice(start, starts[at + 1]);
        // One tick in a column may fall in the middle row by chance.
        const isChance = isSole && starts.length === 1 && isValue(labels[0].phrases[0].text);
        return { patches, isSole, isCentred: isSole && !isChance && isCentredOn(labels[0], rows) };
      });
      if (!(column === 0 && groups.length > 1) && !groups.every((group) => group.isCentred)) continue;
      for (const { patches, isSole } of groups)
        for (const below of isSole ? patches.slice(1) : []) this.join(patches[0], below);
    }
  }
}
