// What word lists cannot tell. The frequencies are estimates, right to a factor of ten or so.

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

export const SHARED_SIGNS: Signs = [
  [". ,", 1e-2],
  ["0 1 2 3 4 5 6 7 8 9 - ( )", 1.5e-3],
  [": ; ’ “ ” ? /", 5e-4],
  ["! ' \" ‘ – — [ ] % = + * •", 1.5e-4],
  ["« » „ … & _ < > | × § ° # @ $ { }", 2e-5],
  ["− ± ÷ © ® ™ † ‡ ¶ · € £ ¥ ₹ № \\ ~ ^ ` ´ ¨ ¯ ˇ ¿ ¡ ½ ¼ ¾ ‰ ′", 4e-6],
  ["→ ← ↔ ⇒ ⇔ ↑ ↓ ≤ ≥ ≠ ≈ ≡ ∞ ∈ ∉ ⊂ ⊆ ∪ ∩ ∧ ∨ ∀ ∃ ∂ ∇ ∑ ∏ ∫ √ ∘ ⊕ ⊗ ⊥ ∅ ⟨ ⟩ ■ □ ▪ ○ ◆ ★ ► ✓", 2e-6],
];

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
  Armenian: [["։ ՝ ՞", 3e-3]],
  Ethiopic: [["። ፣ ፤ ፡", 5e-3]],
  Han: [
    ["。 ， 、", 1.5e-2],
    ["： ； ？ ！ （ ） 「 」 《 》", 1e-3],
  ],
};
