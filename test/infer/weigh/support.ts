import { join } from "node:path";
import { Decoder } from "../../../scripts/lib/decode/decoder.ts";
import { plainText } from "../../../scripts/lib/decode/plain-text.ts";
import { entriesOf } from "../../../scripts/lib/infer/entries.ts";
import { gatherEvidence } from "../../../scripts/lib/infer/gather.ts";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { surveyPdf } from "../../../scripts/lib/read/survey/survey.ts";
import { scratch } from "../../support/programs.ts";
import { typeset } from "../../support/typeset.ts";

process.env.XDG_CACHE_HOME = join(scratch(), "cache");

export const TEXTS = {
  Devanagari: [
    "एक गाँव में एक किसान रहता था और उस किसान के पास एक छोटा खेत था।",
    "किसान हर सुबह खेत में जाता था और शाम तक खेत में काम करता था।",
    "उस गाँव के विद्यालय में बच्चे पर्वतों और नदियों की कहानियाँ पढ़ते थे।",
    "शिक्षक ने कहा कि प्रश्न पूछना ज्ञान का पहला कदम है और उत्तर खोजना दूसरा कदम है।",
    "सर्दी की सुबह बच्चे धूप में बैठते थे और शिक्षक की बातें सुनते थे।",
  ],
  Latin: [
    "the ferry left the harbour at night, and the children slept until the light of the tower came into view.",
    "the captain said that the wind would turn, and the wind did turn before the ferry reached the open sea.",
    "in the morning the children saw the island and the boats of the island, and the captain made tea.",
  ],
  Thai: [
    "เด็กไปห้องสมุดและอ่านนิทานเรื่องภูเขากับแม่น้ำทุกวัน",
    "ตอนเช้าชาวนาออกไปทำงานที่ทุ่งนาจนถึงเที่ยงวันแล้วกลับมานอนที่บ้าน",
    "ตอนเย็นชาวนากลับบ้านและกินข้าวกับลูกที่มาจากโรงเรียน",
  ],
  Arabic: [
    "ذهب الولد إلى المدرسة في الصباح وقرأ الولد في المدرسة قصة عن البحر",
    "قال المعلم إن السؤال أول العلم وإن الجواب آخر العلم ثم كتب المعلم الدرس",
    "في المساء عاد الولد إلى البيت وكتب قصة عن البحر وعن الجبل وعن النهر",
    "جلست البنت تحت الشجرة تسمع صوت الطيور وتنظر إلى السماء حتى غابت الشمس",
  ],
  Hebrew: [
    "הילד הלך אל בית הספר בבוקר, והילד קרא שם ספר על הים ועל ההר",
    "המורה אמר כי השאלה היא תחילת הדרך וכי התשובה היא סוף הדרך",
    "בערב חזר הילד אל הבית וכתב ספר על הים ועל ההר ועל הנהר",
  ],
  Tamil: ["மாலை வேளையில் மழை பெய்தது", "பெரிய மலை மேல் மேகம் தெரிந்தது", "கடலை செடி வேலை முடிந்தது"],
};

export const BARE = { toUnicode: "none", stripped: true };
export const NOTHING = { helperFonts: [], fontPath: [], ocr: false, sourceText: undefined };

export async function surveyOf(typesetting) {
  return surveyPdf(await openPdf(typeset(typesetting)), { jobs: 1 });
}

export function linesOf(survey, { maps }) {
  const { bytes } = plainText(survey, new Decoder(survey, maps));
  return Buffer.from(bytes).toString().trim().split("\n");
}

export async function gathered(survey, settings = {}) {
  const { evidence, verdict } = await gatherEvidence(survey, { ...NOTHING, ...settings });
  return { evidence, verdict, entries: entriesOf(survey, verdict), lines: linesOf(survey, verdict) };
}

export function claiming(survey, text) {
  return survey.glyphs.findIndex(({ claims }) => claims[0]?.text === text);
}

export function composed(lines) {
  return lines.map((line) => line.normalize());
}

export function says(source, proposals, more = {}) {
  const all = proposals.map(([glyph, text, confidence]) => ({ glyphs: [glyph].flat(), text, confidence }));
  return { source, proposals: all, readings: [], notes: [], ...more };
}
