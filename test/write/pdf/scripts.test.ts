import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { mendPdf } from "../../../scripts/lib/mend/mend.ts";
import { hasRightToLeft } from "../../../scripts/lib/unicode/bidi.ts";
import { repairPdf } from "../../../scripts/lib/write/pdf/repair.ts";
import { scratch } from "../../support/programs.ts";
import { TEXT_READERS } from "../../support/readers.ts";
import { testFontPath, typeset } from "../../support/typeset.ts";
import { ALONE, assertLooksAlike, assertReads, PEERS, textOf, wordsOf } from "./support.ts";

const LINES = {
  Devanagari: "किताब की क्षितिज पर धर्म, स्त्री और कीर्ति",
  Bengali: "কোন বিদ্যালয়ে ধর্মের গল্প শোনা যায়".normalize(),
  Gurmukhi: "ਕਿਤਾਬ ਵਿੱਚ ਪ੍ਰੇਮ ਦੀ ਕਹਾਣੀ ਹੈ",
  Gujarati: "વિદ્યાર્થી પુસ્તક વાંચે છે",
  Oriya: "ଓଡିଆ ଭାଷାରେ କେତେ ପୁସ୍ତକ ଅଛି",
  Tamil: "கொடி மேலே பறக்கும் போது பார்",
  Telugu: "తెలుగు పుస్తకం చక్కగా ఉంది",
  Kannada: "ಕನ್ನಡ ಪುಸ್ತಕ ಓದುವ ಸೂರ್ಯ",
  Malayalam: "കേരളത്തിലെ പ്രധാന കൊച്ചു നഗരം",
  Sinhala: "පොත් කියවීම හොඳ පුරුද්දකි",
  Tibetan: "བོད་སྐད་ བསྒྲུབས་ དཔེ་ཆ།",
  Thai: "น้ำ ที่นี่ เย็น ผู้ใหญ่ ชอบ",
  Khmer: "ខ្ញុំ ចូលចិត្ត សៀវភៅ ប្រទេស",
  Myanmar: "မြန်မာ ကျောင်း စာအုပ် ကြီး",
  Arabic: "قرأ الولد كتابا، ثم قال لا شكراً لكم.",
  Hebrew: "הילד קרא ספר, ואמר שָׁלוֹם לכולם.",
  Greek: "το παιδί διαβάζει ένα βιβλίο",
  Cyrillic: "ребёнок читает новую книгу",
  Latin: "the office staff find fine waffles",
};

const helperFonts = [scratch()];
for (const script of Object.keys(LINES)) copyFileSync(testFontPath(script), join(helperFonts[0], `${script}.woff`));

const lines = Object.values(LINES);
// Poppler takes one direction for a whole page.
const pages = [lines.filter((line) => !hasRightToLeft(line)), lines.filter(hasRightToLeft)];
const expected = pages.flat().join("\n");

for (const [name, damage] of Object.entries({
  "with no ToUnicode": { toUnicode: "none" },
  "with a wrong ToUnicode and ActualText on clusters": { toUnicode: "wrong", actualText: true },
})) {
  test(`four readers copy 19 scripts from a PDF ${name}`, PEERS, async () => {
    const input = typeset({ pages, ...damage });
    const document = await mendPdf(input, { ...ALONE, helperFonts });
    assert.deepEqual(wordsOf(textOf(document)), wordsOf(expected));
    const { bytes, changed, notes } = await repairPdf(document);
    assert.deepEqual({ changed, notes }, { changed: true, notes: [] });
    await assertReads(bytes, expected);
    await assertLooksAlike(input, bytes);
    assert.equal(textOf(await mendPdf(bytes, ALONE)), textOf(document));

    const spanned = (await repairPdf(document, { textAs: "actual-text" })).bytes;
    assert.ok(spanned.length < bytes.length);
    for (const reader of ["poppler", "pdfium"]) {
      const missing = new Set(wordsOf(pages[0].join(" "))).difference(
        new Set(wordsOf(await TEXT_READERS[reader](spanned))),
      );
      assert.deepEqual([...missing], [], reader);
    }
    assert.ok(wordsOf(await TEXT_READERS.pdfium(spanned)).includes("الولد"));
  });
}
