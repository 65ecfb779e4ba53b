import assert from "node:assert/strict";
import { test } from "node:test";
import { gather as embedded } from "../../../scripts/lib/infer/embedded-font/gather.ts";
import { gather as original } from "../../../scripts/lib/infer/original-font/gather.ts";
import { proveWords } from "../../../scripts/lib/infer/original-font/prove.ts";
import { testFont, typeset } from "../../support/typeset.ts";
import { ask, folderOf } from "./support.ts";

const LINES = {
  Devanagari: "विद्यार्थी आर्थिक कार्यक्रमों में हिंदी श्रृंखला ट्रक क्षेत्र ज़्यादा वर्षों",
  Bengali: "বিদ্যালয়ের ছাত্ররা কোনো কর্মে সৌন্দর্য জন্য গ্রাম রাস্তা বিশ্ব",
  Gurmukhi: "ਪੰਜਾਬੀ ਵਿੱਚ ਪ੍ਰੇਮ ਪੜ੍ਹਨਾ ਨਹੀਂ ਸਿੰਘ",
  Gujarati: "વિદ્યાર્થી ધાર્મિક કૃષ્ણ પ્રેમ ચિંતા શબ્દો",
  Oriya: "ଓଡ଼ିଆ ଭାଷାର ପ୍ରେମ କର୍ମ କୌଣସି ବିଦ୍ୟା",
  Tamil: "தமிழ் மொழி கோயில் பௌர்ணமி கேட்டுக் பூக்கள்",
  Telugu: "తెలుగు స్త్రీ విద్యార్థులు కొన్ని ప్రేమ వైద్యం",
  Kannada: "ಕನ್ನಡ ಸ್ತ್ರೀ ಕಾರ್ಯ ಹಕ್ಕು ಕೋಟೆ ರಾಷ್ಟ್ರೀಯ ದೇವರು",
  Malayalam: "മലയാളം പ്രേമം കൊണ്ട് അവൻ വിദ്യ സ്വന്തം",
  Sinhala: "සිංහල ශ්‍රී විද්‍යාව කෝපය ගුරු පොත",
  Tibetan: "བོད་ཀྱི་སྐད་ཡིག་སྒྲུབ་བརྒྱད།",
  Thai: "น้ำที่ป่าใหญ่กตัญญูทำฝั่ง",
  Khmer: "ភាសាខ្មែរស្រីកើតកោះជ្រៅរឿង",
  Myanmar: "မြန်မာကျောင်းအင်္ဂလိပ်သူကမ္ဘာရွှေ",
  Arabic: "السلام في شرق المدينة لا تزال بيتٌ خضراء",
  Hebrew: "שלום לכל בָּתֵּי הספר",
  Greek: "καλημέρα στον όμορφο κόσμο",
  Cyrillic: "съешь ещё этих мягких булок",
  Latin: "five office fjords flow quickly",
};

for (const [script, line] of Object.entries(LINES)) {
  test(`${script} is read from the original font, and from the embedded one`, async () => {
    const font = testFont(script);
    const helperFonts = [folderOf({ "a.woff": testFont("Latin", "sans", 700), "b.woff": font })];
    const found = await ask(original, typeset({ lines: [line], font, toUnicode: "none", stripped: true }), {
      helperFonts,
    });
    assert.equal(found.text, line.normalize());
    const words = found.survey.words.map((word) => found.decoder.read(word));
    const count = words.length;
    assert.deepEqual(await proveWords(found.survey, found.evidence.originals, words), { proved: count, tried: count });
    const spoilt = words.with(0, words[0] + words[0]);
    assert.equal((await proveWords(found.survey, found.evidence.originals, spoilt)).proved, count - 1);
    assert.equal((await ask(embedded, typeset({ lines: [line], font, toUnicode: "wrong" }))).text, line.normalize());
  });
}

test("a joiner that changes the print is kept", async () => {
  const line = "कक्षा वक्ष रक्षा वाक्\u200Cषट् जगत् यक्ष क्या";
  const helperFonts = [folderOf({ "font.woff": testFont("Devanagari") })];
  assert.equal(
    (await ask(original, typeset({ lines: [line], toUnicode: "none", stripped: true }), { helperFonts })).text,
    line,
  );
});

test("Persian gets its own yeh and kaf where Arabic shares the glyph", async () => {
  const line = "گربه کوچک پیش میز بزرگ نشسته بود یکی";
  const helperFonts = [folderOf({ "font.woff": testFont("Arabic") })];
  assert.equal(
    (await ask(original, typeset({ lines: [line], toUnicode: "none", stripped: true }), { helperFonts })).text,
    line,
  );
});
