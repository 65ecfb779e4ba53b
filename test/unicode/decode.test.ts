import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { decodeWord, readWord } from "../../scripts/lib/unicode/decode.ts";
import { faults } from "../../scripts/lib/unicode/grammar.ts";
import { drawingOrder, joinPieces } from "../../scripts/lib/unicode/visual.ts";
import { randomWords, WORDS } from "./syllables.ts";

/** The glyphs' texts from left to right, and the word. */
const CASES: Record<string, [string, string][]> = {
  "pre-base signs": [
    ["ि क त ा ब", "किताब"],
    ["ि<CCsucc>ं ह द ी", "हिंदी"],
    ["ि स् थ ि त", "स्थिति"],
    ["ि ट ् ठ", "ट्ठि"],
    ["ट ् ि ठ", "ट्ठि"],
    ["ਿ ਼ ਜ ੰ", "ਜ਼ਿੰ"],
    ["િ ં લ ગ", "લિંગ"],
    ["േ ്ര പ മ ം", "പ്രേമം"],
    ["്ര ത ്യ", "ത്ര്യ"],
    ["్ర<CCsucc> స ీ ్త", "స్త్రీ"],
    ["េ ្រ ន ្ត", "ន្ត្រេ"],
    ["ေ ြ က ာ င ် း", "ကြောင်း"],
  ],
  "scripts of South-East Asia": [
    ["ꦺ ꦏ ꦴ", "ꦏꦺꦴ"],
    ["ꦺ ꦤ ꧀ꦠ ꦁ", "ꦤ꧀ꦠꦺꦁ"],
    ["ᬾ ᬤ ᬯ", "ᬤᬾᬯ"],
    ["ꨯ ꨴ ꨆ", "ꨆꨴꨯ"],
  ],
  "letters where other scripts have signs": [
    ["ভ ৎ র্ স ন া", "ভর্ৎসনা"],
    ["ও ঁ ৎ", "ওঁৎ"],
    ["അ ം ൕ", "അംൕ"],
  ],
  "right to left beyond U+FFFF": [["𞤢 𞤥 𞥄 𞤢 𞤋", "𞤋𞤢𞥄𞤥𞤢"]],
  reph: [
    ["ध म र्", "धर्म"],
    ["क ी ि त र्<CCprec>", "कीर्ति"],
    ["आ र्<CCprec>ि<CCsucc> थ क", "आर्थिक"],
    ["व ष ोंर्", "वर्षों"],
    ["व त् म र्", "वर्त्म"],
    ["प ु न र्\u200C", "पुनर्"],
    ["ಕ ಾ ಯ ರ್<CCprec>", "ಕಾರ್ಯ"],
    ["ಕ ಾ ರ್", "ಕಾರ್"],
    ["အ ဂ င်္", "အင်္ဂ"],
    ["র ্য া ব", "র\u200D্যাব"],
  ],
  "letters and signs in parts": [
    ["ে ক া ন", "কোন"],
    ["ে ক ো", "কো"],
    ["ெ க ா டு", "கொடு"],
    ["அ வ ா ்", "அவர்"],
    ["ಕೆ ್ಕ ೂ ೕ", "ಕ್ಕೋ"],
    ["ಷಿ ್ ್ಟ ರ ೕ", "ಷ್ಟ್ರೀ"],
    ["ෙ ක ා ්", "කෝ"],
    ["ෙ ම් ස", "මේස"],
    ["េ ក ី ត", "កើត"],
    ["ហ ៊ ្ស ា", "ហ៊្សា"],
    ["្រ ប ៊ ុ យ", "ប្រ៊ុយ"],
    ["బో ట ్\u200C ్స వా", "బోట్స్\u200Cవా"],
    ["စ ဥ ်", "စဉ်"],
    ["ब ॅ ं क", "बॅंक"],
    ["ស ុ ី", "ស៊ី"],
    ["น ํ ้ า", "น้ำ"],
    ["ท ่ ี", "ที่"],
    ["अ ा े र", "ओर"],
    ["ि श् ा क्ष् ा ा", "शिक्षा"],
    ["फ ्र ़ े", "फ़्रे"],
    ["হু ্ য", "হ্যু"],
    ["སྒུ ྲ བ", "སྒྲུབ"],
    ["१ ० ः ३ ०", "१०:३०"],
  ],
  "right to left": [
    ["ﻡ ﻼ ﺳ", "سلام"],
    ["َ ب َ ت َ ك", "كَتَبَ"],
    ["ب َ ت َ ك َ", "كَتَبَ"],
    ["م ا ٔ ل ا", "الأم"],
    ["ﷲ ا", "الله"],
    ["\uFBB4 ٮ \uFBB5 ٮ \uFBB3 ٮ", "بيت"],
    ["م ن ا د ی\u200C م", "می\u200Cدانم"],
    ["ی\u200C م", "می"],
    [". ( ם ל ו ע )", "(עולם)."],
    ["1 9 4 8 - ב", "ב-1948"],
  ],
  Latin: [
    ["o ﬃ c e", "office"],
    ["x ² ½ ™", "x²½™"],
    ["G ¨ o d e l", "Gödel"],
    ["d ´ e j ` a", "déjà"],
    ["n a ¨ ı v e", "naïve"],
    ["i t ´ s", "it´s"],
    ["` a r g '", "`arg'"],
    ["/ ˜ a n n", "/˜ann"],
    ["漢 字 か な", "漢字かな"],
  ],
};

for (const [name, cases] of Object.entries(CASES)) {
  test(name, () => {
    for (const [pieces, word] of cases) assert.equal(readWord(pieces.split(" ")), word.normalize(), pieces);
  });
}

test("clusters are as small as reordering allows", () => {
  const clusters = decodeWord(["स्", "व", "ा", "ि", "म", "", "न"]).map(({ text, start, end }) => [text, start, end]);
  assert.deepEqual(clusters, [
    ["स्", 0, 1],
    ["वा", 1, 3],
    ["मि", 3, 6],
    ["न", 6, 7],
  ]);
});

test("text that is already logical keeps its order and its spelling", () => {
  assert.equal(readWord(["क", "ि", "त", "अ", "ा"], [true, true, true, true, true]), "कितअा");
  assert.equal(readWord(["र्मि", "", "ि", "क"], [true, true, false, false]), "र्मिकि");
});

test("drawingOrder is the decoder's inverse, and valid words have no faults", async () => {
  for (const script of Object.keys(WORDS)) {
    for (const word of await randomWords(script, 200)) {
      assert.equal(readWord(drawingOrder(word)), word);
      assert.equal(faults(word), 0, word);
    }
  }
});

test("neighbouring pieces of a syllable may be one glyph", () => {
  for (const word of ["क्षि", "र्कीं", "স্ত্রো", "స్త్రీ", "ಕ್ಕೋ", "പ്രോ", "ස්\u200Dරෝ", "ស្ត្រី", "ကြော်", "น้ำ", "لا"]) {
    const pieces = drawingOrder(word);
    for (let start = 0; start < pieces.length; start++) {
      for (let end = start + 2; end <= pieces.length; end++) {
        const joined = pieces.toSpliced(start, end - start, joinPieces(pieces.slice(start, end)));
        assert.equal(readWord(joined), word.normalize(), joined.join(" "));
      }
    }
  }
});

test("impossible sequences are faults", () => {
  for (const word of [
    "िक",
    "काी",
    "क््त",
    "कंं",
    "త్ర్ర",
    "தமிழ্",
    "เา",
    "ក្",
    "ဥ်",
    "ਕਾੰ",
    "שלוםם",
    "Рoссия",
    "a\uE000",
    "a\u0001",
  ]) {
    assert.ok(faults(word) > 0, word);
  }
  for (const word of ["μm", "గుర్రం", "APIها", "অ্যা", "അതു്", "ZUC算法", "naïve"]) assert.equal(faults(word), 0, word);
});

test("any pieces at all come out as a partition of the glyphs, in NFC", async () => {
  const samples = Object.values(CASES).flatMap((cases) => cases.flatMap(([pieces]) => pieces.split(" ")));
  const piece = fc.constantFrom(...samples, "", "\uFFFD", "<CCsucc>", "<CCprec>", "\u200D", "\u0301", "𝒜", "ᄀ", "ᅡ");
  const glyphs = fc.array(fc.tuple(piece, fc.boolean()), { minLength: 1, maxLength: 8 });
  const property = fc.property(glyphs, fc.boolean(), (pairs, someFixed) => {
    const fixed = pairs.map(([text, isFixed]) => someFixed && isFixed && !text.includes("<"));
    const clusters = decodeWord(
      pairs.map(([text]) => text),
      fixed,
    );
    assert.deepEqual([0, ...clusters.map(({ end }) => end)], [...clusters.map(({ start }) => start), pairs.length]);
    assert.ok(
      clusters.every(({ text, start, end }) => start < end && text === text.normalize() && !text.includes("<CC")),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 5000 });
});
