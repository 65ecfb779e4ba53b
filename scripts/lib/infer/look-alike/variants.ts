// Templates that one label borrows from another.
import { JOINS_LEFT, type Label } from "./alphabets.ts";
import { labelsOf } from "./shipped.ts";
import { needsCarrier } from "./spelling.ts";
import type { Template } from "./templates.ts";

export interface WeightedTemplate extends Template {
  alphabet: string;
  /** The log probability that its label is drawn in this way. */
  rarity: number;
}

// Pairs with one picture, which only language and neighbours can part. They share their templates, lest the quirks
// of the fonts decide. Some Arabic letters are twins only where they join the next, or only where they do not.
const TWINS = "٠۰ ١۱ ٢۲ ٣۳ ٧۷ ٨۸ ٩۹";
const JOINED_TWINS = "يی كک";
const UNJOINED_TWINS = "ىی";
const SMALL_CAPITAL = 0.77;

function loansOf({ text, joins }: Label): { text: string; scale: number; rarity: number }[] {
  const pairs = `${TWINS} ${joins & JOINS_LEFT ? JOINED_TWINS : UNJOINED_TWINS}`.split(" ");
  const twin = text.length === 1 && pairs.find((pair) => pair.includes(text))?.replace(text, "");
  if (twin) return [{ text: twin, scale: 1, rarity: 0 }];
  // Many Indic fonts have a hyphen as long as a dash.
  if (text === "–") return [{ text: "-", scale: 1, rarity: -1.5 }];
  return text === text.toLowerCase() ? [] : [{ text: text.toLowerCase(), scale: SMALL_CAPITAL, rarity: -3 }];
}

/** The templates and their loans, without unjoined letters that take no room: those are a font's mistakes. */
export function withVariants(templates: readonly Template[], alphabet: string): WeightedTemplate[] {
  const labels = labelsOf(alphabet);
  const indexes = new Map(labels.map(({ text, joins }, label) => [text + joins, label]));
  const uses = labels.map((own, label) => [
    { label, scale: 1, rarity: 0 },
    ...loansOf(own).map(({ text, scale, rarity }) => ({ label: indexes.get(text + own.joins) ?? -1, scale, rarity })),
  ]);
  const variants: WeightedTemplate[] = [];
  for (const { label: lender, vector, bottom, top, width, advance } of templates) {
    const { text, joins } = labels[lender];
    if (advance === 0 && !joins && /^\p{Lo}/u.test(text) && !needsCarrier(text)) continue;
    for (const { label, scale, rarity } of uses[lender]) {
      if (label < 0) continue;
      variants.push({
        label,
        vector,
        bottom: bottom * scale,
        top: top * scale,
        width: width * scale,
        advance: advance * scale,
        alphabet,
        rarity,
      });
    }
  }
  return variants;
}
