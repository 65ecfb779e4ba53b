// Typesets the demo in work/input/. Run it with: node --import tsx test/support/demo.ts
import { join } from "node:path";
import { writeAtomic } from "../../scripts/lib/base/files.ts";
import { ROOT } from "./programs.ts";
import { testFont, typeset } from "./typeset.ts";

const TITLE = "गाँव का पुस्तकालय";
const STORY = [
  "हमारे गाँव के विद्यालय में एक छोटा पुस्तकालय है।",
  "वहाँ धर्म, दर्शन, इतिहास और विज्ञान की किताबें मिलती हैं।",
  "प्रत्येक शनिवार को बच्चे श्रद्धा से कहानियाँ सुनते हैं।",
  "शिक्षिका पुराने पृष्ठों की मरम्मत स्वयं करती हैं।",
  "इस वर्ष सभी ग्रंथों की सूची पूर्ण हो जाएगी।",
];
const NOTICES = [
  "The library opens at nine.",
  "நூலகம் காலை ஒன்பது மணிக்குத் திறக்கும்.",
  "গ্রন্থাগার সকাল নটায় খোলে।",
  "تفتح المكتبة في الساعة 9 صباحا.",
];

const page = `<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" lang="hi">
<head><title>${TITLE}</title></head>
<body vocab="https://schema.org/" typeof="ShortStory">
<h1 property="name">${TITLE}</h1>
<p>${STORY.join("\n")}</p>
</body>
</html>
`;

const files = {
  "library.pdf": typeset({ lines: [TITLE, ...STORY], font: testFont("Devanagari", "serif"), toUnicode: "wrong" }),
  "library.xhtml": page,
  "notices.pdf": typeset({ lines: NOTICES, toUnicode: "none" }),
  // Its font has lost its tables too, so its glyphs must be guessed.
  "stripped.pdf": typeset({ lines: STORY.slice(1), font: testFont("Devanagari", "sans", 600), stripped: true }),
};
for (const [name, data] of Object.entries(files)) writeAtomic(join(ROOT, "work/input", name), data);
