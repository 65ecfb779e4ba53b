import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { surveyPdf } from "../../../scripts/lib/read/survey/survey.ts";
import { typeset } from "../../support/typeset.ts";

export const scratch = mkdtempSync(join(tmpdir(), "glyphmend-look-alike-"));
process.env.XDG_CACHE_HOME = join(scratch, "cache");
after(() => rmSync(scratch, { recursive: true }));

export const TEXTS = {
  Devanagari: [
    "विद्यालय के पुस्तकालय में बच्चों ने पर्वतों और नदियों की कहानियाँ पढ़ीं।",
    "शिक्षक ने कहा कि प्रश्न पूछना ज्ञान का पहला कदम है, और उत्तर खोजना दूसरा।",
    "सर्दी की सुबह किसान खेत में गया और धूप निकलने तक काम करता रहा।",
  ],
  Latin: [
    "The ferry left Oslo at 10, and I slept until the lighthouse came into view.",
    "Jackdaws quarrel over five boxes of prize onions (all sold in 1907).",
  ],
  Cyrillic: ["Рано утром рыбаки вышли в море, хотя ветер ещё не утих.", "Сосед привёз сахар, орехи и свежий хлеб."],
  Greek: [
    "Το πρωί οι ψαράδες βγήκαν στη θάλασσα με τις μικρές βάρκες τους.",
    "Η ζωή στο χωριό ξεκινά νωρίς κάθε μέρα.",
  ],
  Hebrew: ["הילדים הלכו לספרייה וקראו סיפורים על הרים ונהרות", "בבוקר יצא האיכר לשדה ועבד עד הצהריים"],
  Thai: ["เด็กๆ ไปห้องสมุดและอ่านนิทานเรื่องภูเขากับแม่น้ำ", "ตอนเช้าชาวนาออกไปทำงานที่ทุ่งนาจนถึงเที่ยง"],
};

export async function surveyOf(typesetting) {
  return surveyPdf(await openPdf(typeset(typesetting)), { jobs: 1 });
}

export function claimOf(survey) {
  return (glyph) => survey.glyphs[glyph].claims[0]?.text;
}

export function glyphClaiming(survey, text) {
  return survey.glyphs.findIndex(({ claims }) => claims[0]?.text === text);
}
