import type { PageLayout } from "../layout/page-layout.ts";
import { sizeOf } from "../layout/placement.ts";
import type { SurveyWord } from "./types.ts";

/** A key that two words share only if they read alike under every map. */
export function wordKey({ glyphs, spans, joiners }: SurveyWord): string {
  return spans || joiners ? JSON.stringify([glyphs, spans, joiners]) : glyphs.join();
}

/** The distinct words of a document. A book has few, so each is decoded and judged once. */
export class Lexicon {
  readonly words: SurveyWord[] = [];
  /** Open addressing: a word's id plus one, and its hash. */
  private slots = new Int32Array(2 * 1024);
  private readonly annotated = new Map<string, number>();

  /** Counts the words of a page and returns their ids. */
  add(layout: PageLayout): Int32Array {
    const { order, starts, spans, joiners } = layout;
    const { glyph } = layout.placement.content;
    const ids = new Int32Array(starts.length - 1);
    const plain = spans.size === 0 && joiners.size === 0;
    for (let word = 0; word < ids.length; word++) {
      let id = plain ? -1 : this.findAnnotated(layout, word);
      if (id < 0) {
        const start = starts[word];
        const end = starts[word + 1];
        let hash = 0;
        for (let at = start; at < end; at++)
          hash = Math.imul(hash ^ (glyph[order[at]] + 1), 0x9e3779b1) ^ (hash >>> 15);
        id = this.find(layout, word, hash);
      }
      this.words[id].count++;
      ids[word] = id;
    }
    return ids;
  }

  private find(layout: PageLayout, word: number, hash: number): number {
    const { slots, words } = this;
    const { order, starts } = layout;
    const { glyph } = layout.placement.content;
    const start = starts[word];
    const length = starts[word + 1] - start;
    const mask = slots.length - 2;
    let slot = (hash >>> 7) & mask;
    for (; slots[slot] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot + 1] !== hash) continue;
      const known = words[slots[slot] - 1].glyphs;
      let same = known.length === length;
      for (let i = 0; same && i < length; i++) same = known[i] === glyph[order[start + i]];
      if (same) return slots[slot] - 1;
    }
    slots[slot] = words.push(describe(layout, word));
    slots[slot + 1] = hash;
    if (4 * words.length > slots.length) this.widen();
    return words.length - 1;
  }

  private widen(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 4);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = (old[from + 1] >>> 7) & mask;
      while (slots[slot] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }

  /** The id of a word with ActualText or joiners, or -1 for a plain one. */
  private findAnnotated(layout: PageLayout, word: number): number {
    const { starts, joiners } = layout;
    const spans = layout.spans.get(word);
    let found: SurveyWord["joiners"];
    for (let at = starts[word] + 1; joiners.size > 0 && at < starts[word + 1]; at++) {
      const blank = joiners.get(at);
      if (blank !== undefined)
        found = [...(found ?? []), { at: at - starts[word], glyph: layout.placement.content.glyph[blank] }];
    }
    if (!spans && !found) return -1;
    const described = { ...describe(layout, word), spans, joiners: found };
    const key = wordKey(described);
    const id = this.annotated.get(key) ?? this.words.push(described) - 1;
    this.annotated.set(key, id);
    return id;
  }
}

function describe({ placement, order, starts }: PageLayout, word: number): SurveyWord {
  const { content, u, v } = placement;
  const first = order[starts[word]];
  const scale = 1000 / (sizeOf(placement, first) || 1);
  const glyphs: number[] = [];
  const offsets: number[] = [];
  for (let at = starts[word]; at < starts[word + 1]; at++) {
    const index = order[at];
    glyphs.push(content.glyph[index]);
    offsets.push(Math.round((u[index] - u[first]) * scale) / 1000, Math.round((v[first] - v[index]) * scale) / 1000);
  }
  return { glyphs, spans: undefined, joiners: undefined, count: 0, page: content.page.index, offsets };
}
