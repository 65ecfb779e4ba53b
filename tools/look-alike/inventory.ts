// What word lists cannot tell. The frequencies are estimates, right to a factor of ten or so.
import type { Label } from "../../scripts/lib/infer/look-alike/alphabets.ts";

/** The word lists of each script, and the weight of each. */
export const LANGUAGES: Record<string, Record<string, number>> = {
  Latin: { eng: 8, deu: 1, fra: 1, spa: 1, por: 1, pol: 0.4, ces: 0.4, tur: 0.4, vie: 0.4 },
  Greek: { ell: 5, grc: 1 },
  Cyrillic: { rus: 6, ukr: 1, bul: 1, srp: 1 },
  Armenian: { hye: 1 },
  Georgian: { kat: 1 },
  Hebrew: { heb: 8, yid: 1 },
  Arabic: { ara: 4, fas: 2, urd: 1 },
  Devanagari: { hin: 3, mar: 2, nep: 2, san: 2 },
  Bengali: { ben: 4, asm: 1 },
  Gurmukhi: { pan: 1 },
  Gujarati: { guj: 1 },
  Oriya: { ori: 1 },
  Tamil: { tam: 1 },
  Telugu: { tel: 1 },
  Kannada: { kan: 1 },
  Malayalam: { mal: 1 },
  Sinhala: { sin: 1 },
  Thai: { tha: 1 },
  Lao: { lao: 1 },
  Tibetan: { bod: 1 },
  Myanmar: { mya: 1 },
  Khmer: { khm: 1 },
  Ethiopic: { amh: 1 },
  Han: { chi_sim: 2, chi_tra: 1, jpn: 1 },
  Hangul: { kor: 1 },
};

/** Scripts without spaces, and what they put after each word. */
export const UNSPACED: Record<string, string | undefined> = {
  Thai: "",
  Lao: "",
  Khmer: "",
  Myanmar: "",
  Han: "",
  Tibetan: "་",
};

type Signs = [texts: string, frequency: number][];

const SHARED_SIGNS: Signs = [
  [". ,", 1e-2],
  ["0 1 2 3 4 5 6 7 8 9 - ( )", 1.5e-3],
  [": ; ’ “ ” ? /", 5e-4],
  ["! ' \" ‘ – — [ ] % = + * •", 1.5e-4],
  ["« » „ … & _ < > | × § ° # @ $ { }", 2e-5],
  ["− ± ÷ © ® ™ † ‡ ¶ · € £ ¥ ₹ № \\ ~ ^ ` ´ ¨ ¯ ˇ ¿ ¡ ½ ¼ ¾ ‰ ′", 4e-6],
  ["→ ← ↔ ⇒ ⇔ ↑ ↓ ≤ ≥ ≠ ≈ ≡ ∞ ∈ ∉ ⊂ ⊆ ∪ ∩ ∧ ∨ ∀ ∃ ∂ ∇ ∑ ∏ ∫ √ ∘ ⊕ ⊗ ⊥ ∅ ⟨ ⟩ ■ □ ▪ ○ ◆ ★ ► ✓", 2e-6],
];

/** The same in a font of mathematical symbols. Those that prose lacks are labels too. */
const IN_FORMULAS: Signs = [
  ["− + = ( )", 6e-2],
  ["0 1 2 3 4 5 6 7 8 9 . , × < > / | [ ] { } ′ · ± ≤ ≥ ≈ → ∞ ∈ ° ∗ ∼", 1e-2],
  ["α β γ δ ε θ λ μ ν π ρ σ τ φ ω Δ Ω", 5e-3],
  ["; : ! † ‡ • ≠ ≡ ≃ ≅ ∝ ≪ ≫ ⩽ ⩾ ∓ ÷ ∂ ∇ ∑ ∏ ∫ √ ∘ ⊂ ⊆ ∪ ∩ ∀ ∃ ⟨ ⟩ ← ↔ ⇒ ⇔ ⊕ ⊗ ⊥ ‖ ℓ ℏ", 2e-3],
  ["ϵ ζ η ϑ κ ξ ϕ χ ψ Γ Θ Λ Ξ Π Σ Φ Ψ", 2e-3],
  ["∉ ∋ ⊃ ⊇ ∧ ∨ ¬ ∅ ↑ ↓ ↦ ⇐ ⇌ ≲ ≳ ≺ ≻ ⊙ ⊢ ⊨ ⊤ ⌊ ⌋ ⌈ ⌉ ∮ ∠ ∴ ℝ ℕ ℤ ℂ ℚ ℵ △ ▲ ▽ ▼ ◇ ★ ■ □ ○ ◆ \\ ~ ^ ¯ * %", 4e-4],
];
const NOT_IN_PROSE = 1e-7;
const NOT_IN_FORMULAS = 2e-5;

function bySign(signs: Signs): Map<string, number> {
  return new Map(signs.flatMap(([texts, frequency]) => texts.split(" ").map((text) => [text, frequency] as const)));
}

/** The labels that all scripts share. */
export function commonLabels(): Label[] {
  const [prose, formulas] = [bySign(SHARED_SIGNS), bySign(IN_FORMULAS)];
  return [...new Set([...prose.keys(), ...formulas.keys()])].map((text) => ({
    text,
    joins: 0,
    frequency: prose.get(text) ?? NOT_IN_PROSE,
    inFormulas: formulas.get(text) ?? NOT_IN_FORMULAS,
    fused: 1,
  }));
}

/** The characters in common use, by the national standards: an encoding, and its first and last lead byte for them. */
const STANDARDS: Record<string, [encoding: string, first: number, last: number][] | undefined> = {
  Han: [
    ["gbk", 0xb0, 0xf7],
    ["big5", 0xa4, 0xc5],
    ["euc-jp", 0xb0, 0xcf],
  ],
  Hangul: [["euc-kr", 0xb0, 0xc8]],
};

/** Word lists lack many of these, and a glyph with no label of its own would be taken for its nearest neighbour. */
export function standardCharacters(script: string): string[] {
  return (STANDARDS[script] ?? []).flatMap(([encoding, first, last]) => {
    const decoder = new TextDecoder(encoding);
    const characters: string[] = [];
    for (let lead = first; lead <= last; lead++) {
      for (let trail = encoding === "big5" ? 0x40 : 0xa1; trail <= 0xfe; trail++)
        characters.push(decoder.decode(Uint8Array.of(lead, trail)));
    }
    return characters.filter((text) => /^[一-鿿가-힣]$/.test(text));
  });
}

const DANDAS: Signs = [
  ["।", 8e-3],
  ["॥", 5e-4],
];

export const EXTRAS: Record<string, Signs | undefined> = {
  Latin: [
    ["fi", 1e-3],
    ["ff fl ffi", 3e-4],
    ["ffl ft tt ti Th fj fb fh fk ct st Qu tti", 4e-5],
    ["ā ī ū ṛ ṝ ḷ ṅ ñ ṭ ḍ ṇ ś ṣ ṃ ṁ ḥ Ā Ī Ū Ṛ Ś Ṣ Ṭ Ḍ ș ț ə", 2e-5],
  ],
  Hebrew: [["ְ ֱ ֲ ֳ ִ ֵ ֶ ַ ָ ֹ ֻ ּ ׁ ׂ ־ ׳ ״ שׁ שׂ וּ וֹ בּ כּ פּ תּ", 2e-4]],
  Arabic: [
    ["لا ،", 6e-3],
    ["لأ لإ ً َ ُ ِ ّ ْ ـ", 1e-3],
    ["لآ لله الله ؛ ؟ ۔ ٌ ٍ ٰ ٔ ٕ َّ ُّ ِّ", 2e-4],
    ["ٮ ٯ ڡ ﮲ ﮳ ﮴ ﮵ ﮶ ﮹", 2e-5],
  ],
  Devanagari: [...DANDAS, ["ऽ ॐ ॑ ॒ ॰", 1e-4]],
  Bengali: DANDAS,
  Gurmukhi: [...DANDAS, ["ੴ ੳ ੲ", 1e-4]],
  Gujarati: [["। ॥ ૐ", 1e-4]],
  Oriya: DANDAS,
  Tamil: [["ஸ்ரீ க்ஷ க்ஷி க்ஷ்", 5e-5]],
  Thai: [["ๆ ฯ", 5e-4]],
  Tibetan: [
    ["།", 2e-2],
    ["༄ ༅ ༈ ༎ ༑ ༔ ༼ ༽", 2e-4],
  ],
  Myanmar: [["၊ ။ ၏ ၍ ၌ ၎", 3e-3]],
  Khmer: [["។ ៗ ៖", 2e-3]],
  Armenian: [["։ ՝ ՞ և", 3e-3]],
  Ethiopic: [["። ፣ ፤ ፡", 5e-3]],
  Han: [
    ["。 ， 、", 1.5e-2],
    ["： ； ？ ！ （ ） 「 」 《 》", 1e-3],
  ],
};

/** Letters that fonts made to go with Times draw as these Latin ones. No free font does. */
export const DRAWN_AS_LATIN: Record<string, string | undefined> = {
  հ: "h",
  ո: "n",
  ս: "u",
  օ: "o",
  ց: "g",
  զ: "q",
  Տ: "S",
};
