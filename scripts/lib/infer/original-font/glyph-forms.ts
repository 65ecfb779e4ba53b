// Runs GSUB backwards: from a glyph to the characters that can have led to it.

import { memoize } from "../../base/memo.ts";
import { textOfGlyphName } from "../../read/fonts/glyph-names.ts";
import type { Face } from "../../read/opentype/face.ts";
import { readSubstitutions, type Substitution } from "../../read/opentype/gsub.ts";
import { expandForms } from "../../unicode/atoms.ts";
import { cheaperFirst, type Form, formsOf } from "./forms.ts";
import { shareOut } from "./parts.ts";

/** The features that shapers apply unasked. */
const USUAL_FEATURE =
  /^(ccmp|locl|rlig|liga|clig|calt|rclt|rvrn|rtl[am]|isol|init|med[i2]|fin[a23]|mset|stch|nukt|akhn|rphf|rkrf|pref|blwf|abvf|half|pstf|vatu|cjct|cfar|pres|abvs|blws|psts|haln|vert|vrt2|[ltv]jmo)$/;

// Costs, as in `Form`.
const STEP = 0.1;
const UNUSUAL_STEP = 2;
/** A small capital mostly stands for a small letter, and `aalt` only lists what other features do. */
const LAST_RESORT_STEP = 7;
/** A glyph that a character of its own leads to is mostly that character. */
const BESIDE_CMAP = 6;
/** Fonts also use contextual rules to exchange two glyphs, writing each over the other. */
const CONTEXTUAL_STEP = 1;
const BESIDE_PLAIN_RULE = 4;
const BY_NAME = 7;

const FURTHEST_BEHIND = 9;
const MOST_READINGS = 12;
const MOST_COMBINATIONS = 6;
const MOST_PASSES = 6;
const LONGEST_TEXT = 48;

/** Windows's places for Thai signs that are moved aside or lowered, from U+F700 on. */
const THAI_VARIANTS = "ฐิีึื่้๊๋์่้๊๋์ญัํ็่้๊๋์ฺุู";

function featureCost(features: Substitution["features"]): number {
  const tags = [...features];
  if (tags.some((tag) => USUAL_FEATURE.test(tag))) return STEP;
  return tags.every((tag) => /^(aalt|c2sc|c2pc)$/.test(tag)) ? LAST_RESORT_STEP : UNUSUAL_STEP;
}

/** A contextual rule says less of its result the more glyphs its lookup writes that result over. */
function stepCosts(rules: readonly Substitution[]): Map<Substitution, number> {
  const byFeatures = memoize(featureCost);
  const sourcesIn = memoize((_: Substitution["features"]) => new Map<number, number>());
  const plainResults = new Set<number>();
  for (const { to, features, contextual } of rules) {
    if (contextual) sourcesIn(features).set(to[0], (sourcesIn(features).get(to[0]) ?? 0) + 1);
    else if (to.length === 1 && byFeatures(features) === STEP) plainResults.add(to[0]);
  }
  const contextCost = ({ from, to, features, contextual }: Substitution): number =>
    contextual && from.length === 1 && to.length === 1
      ? CONTEXTUAL_STEP +
        Math.log(sourcesIn(features).get(to[0]) ?? 1) +
        (plainResults.has(to[0]) ? BESIDE_PLAIN_RULE : 0)
      : 0;
  return new Map(rules.map((rule) => [rule, byFeatures(rule.features) + contextCost(rule)]));
}

function textOfCodePoint(codePoint: number, face: Face): string | undefined {
  if (codePoint >= 0xf700 && codePoint <= 0xf71a && face.cmap.has(0xe01)) return THAI_VARIANTS[codePoint - 0xf700];
  const text = String.fromCodePoint(codePoint);
  return /[\p{Co}\p{Cc}\p{Cs}\p{Cn}\uFFF9-\uFFFD]/u.test(text) ? undefined : expandForms(text);
}

/** The substitutions that lead, in any number of steps, to one of the glyphs. */
function leadingTo(glyphs: Set<number>, all: readonly Substitution[]): Substitution[] {
  const byResult = new Map<number, Substitution[]>();
  for (const rule of all) for (const glyph of rule.to) byResult.getOrInsert(glyph, []).push(rule);
  const needed = new Set<Substitution>();
  for (const glyph of glyphs) {
    for (const rule of byResult.get(glyph) ?? []) {
      needed.add(rule);
      for (const source of rule.from) glyphs.add(source);
      for (const sibling of rule.to) glyphs.add(sibling);
    }
  }
  return all.filter((rule) => needed.has(rule));
}

export class GlyphForms {
  /** Glyphs that a contextual rule leads to. One of them may draw more, or less, than the glyph that it replaces. */
  readonly contextual = new Set<number>();
  /** The texts that a contextual rule takes away, to have them drawn by a neighbour. */
  readonly vanishing: string[];
  private readonly lists = new Map<number, Form[]>();
  private readonly encoded = new Map<number, string>();
  /** When each glyph's readings last changed. */
  private readonly changed = new Map<number, number>();
  private clock = 0;

  /** Works out the readings of the `wanted` glyphs. */
  constructor(face: Face, wanted: Iterable<number>, isBlank: (glyph: number) => boolean) {
    const all = readSubstitutions(face.table("GSUB"));
    const erasing = all.filter(
      ({ to, contextual }) => contextual && (to.length === 0 || (to.length === 1 && isBlank(to[0]))),
    );
    const glyphs = new Set([...wanted, ...erasing.flatMap(({ from }) => from)]);
    const rules = leadingTo(glyphs, all);
    for (const [codePoint, glyph] of face.cmap) {
      const text = glyphs.has(glyph) ? textOfCodePoint(codePoint, face) : undefined;
      if (text === undefined) continue;
      this.offer(glyph, text, 0);
      // Fonts map a presentation form to a glyph that they use for several letters.
      if (codePoint < 0xf700 || codePoint > 0xfeff) this.encoded.set(glyph, this.encoded.get(glyph) ?? text);
    }
    const steps = stepCosts(rules);
    this.propagate(steps);
    for (const glyph of glyphs) if (!this.lists.has(glyph)) this.readName(glyph, face.glyphName(glyph));
    this.propagate(steps);
    const erased = erasing.map(({ from }) => from.map((glyph) => this.of(glyph)[0]?.text ?? "").join(""));
    this.vanishing = [...new Set(erased)].filter((text) => text.trim()).slice(0, MOST_READINGS);
  }

  /** Likeliest first. */
  of(glyph: number): readonly Form[] {
    return this.lists.get(glyph) ?? [];
  }

  private readName(glyph: number, name: string | undefined): void {
    const text = textOfGlyphName(name ?? "");
    if (!text || /\p{Co}/u.test(text)) return;
    for (const form of formsOf(expandForms(text), new Set(name?.split("."))))
      this.offer(glyph, form.text, form.cost + BY_NAME);
  }

  private offer(glyph: number, text: string, cost: number): void {
    const list = this.lists.get(glyph) ?? [];
    const known = list.find((each) => each.text === text);
    const hopeless = cost > (list[0]?.cost ?? cost) + FURTHEST_BEHIND || text.length > LONGEST_TEXT;
    if (hopeless || (known ?? list[MOST_READINGS - 1])?.cost <= cost) return;
    const longer = [...list.filter((each) => each !== known && each.cost <= cost + FURTHEST_BEHIND), { text, cost }];
    this.lists.set(glyph, longer.sort(cheaperFirst).slice(0, MOST_READINGS));
    this.changed.set(glyph, ++this.clock);
  }

  /** Lookups mostly feed later ones, but a shaper applies them feature by feature, so one pass is not enough. */
  private propagate(steps: ReadonlyMap<Substitution, number>): void {
    const applied = new Map<Substitution, number>();
    for (let pass = 0, before = -1; pass < MOST_PASSES && before !== this.clock; pass++) {
      before = this.clock;
      for (const [rule, step] of steps) {
        if (!rule.from.some((glyph) => (this.changed.get(glyph) ?? 0) > (applied.get(rule) ?? 0))) continue;
        applied.set(rule, this.clock);
        this.apply(rule, step);
      }
    }
  }

  private apply({ from, to, features, contextual }: Substitution, step: number): void {
    const give = (glyph: number, text: string, cost: number): void =>
      this.offer(glyph, text, cost + step + (this.encoded.has(glyph) ? BESIDE_CMAP : 0));
    if (contextual || from.some((glyph) => this.contextual.has(glyph)))
      for (const glyph of to) this.contextual.add(glyph);
    if (from.length > 1) {
      for (const { text, cost } of this.combine(from)) {
        for (const form of formsOf(text, features)) give(to[0], form.text, cost + form.cost);
      }
      return;
    }
    for (const { text, cost } of this.of(from[0])) {
      if (to.length === 1) give(to[0], text, cost);
      else {
        const known = to.map((glyph) => (glyph === from[0] ? text : this.encoded.get(glyph)));
        for (const [i, parts] of shareOut(text, known).entries())
          for (const part of parts) give(to[i], part.text, cost + part.cost);
      }
    }
  }

  private combine(components: readonly number[]): Form[] {
    let joined: Form[] = [{ text: "", cost: 0 }];
    for (const glyph of components) {
      const next = this.of(glyph).slice(0, MOST_COMBINATIONS);
      joined = joined.flatMap((head) =>
        next.map(({ text, cost }) => ({ text: head.text + text, cost: head.cost + cost })),
      );
      joined = joined.sort(cheaperFirst).slice(0, MOST_COMBINATIONS);
    }
    return joined;
  }
}
