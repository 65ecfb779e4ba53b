import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as mupdf from "mupdf";
import { tesseractPaths } from "../../scripts/lib/read/tesseract/installation.ts";
import { deflated } from "../support/pdf.ts";
import { scratch } from "../support/programs.ts";
import { typeset } from "../support/typeset.ts";
import { pdfOf } from "../write/records/support.ts";

export const TEXTS = {
  Latin: [
    "The river rises in the northern hills and runs",
    "through a wide plain where farmers grow barley",
    "before it meets the sea at a quiet harbour.",
  ],
  Devanagari: [
    "गाँव के पास एक छोटी नदी बहती है और उसके",
    "किनारे पर किसान हर साल धान की खेती करते हैं",
    "शाम को बच्चे वहाँ खेलने के लिए जाते हैं",
  ],
  Bengali: ["গ্রামের পাশে একটি ছোট নদী আছে এবং তার", "ধারে কৃষকেরা প্রতি বছর ধান চাষ করে", "বিকেলে শিশুরা সেখানে খেলতে যায়"],
  Tamil: [
    "ஊருக்கு அருகில் ஒரு சிறிய ஆறு ஓடுகிறது",
    "அதன் கரையில் உழவர்கள் நெல் பயிரிடுவார்கள்",
    "மாலையில் குழந்தைகள் அங்கே விளையாடுவார்கள்",
  ],
  Oriya: ["ଗାଁ ପାଖରେ ଗୋଟିଏ ଛୋଟ ନଦୀ ବହୁଛି ଏବଂ ତାର", "କୂଳରେ ଚାଷୀମାନେ ପ୍ରତି ବର୍ଷ ଧାନ ଚାଷ କରନ୍ତି", "ସନ୍ଧ୍ୟାରେ ପିଲାମାନେ ସେଠାରେ ଖେଳନ୍ତି"],
  Hebrew: [
    "ליד הכפר זורם נהר קטן, ועל גדותיו מגדלים",
    "האיכרים חיטה בכל שנה מאז ועד היום",
    "בערב הילדים הולכים לשחק שם עם חברים.",
  ],
  Cyrillic: [
    "Возле деревни течёт небольшая река, и на её",
    "берегах крестьяне каждый год сеют пшеницу.",
    "Вечером дети ходят туда играть с друзьями.",
  ],
};
export const MARATHI = [
  "गावाजवळ एक लहान नदी वाहते आणि तिच्या काठावर",
  "शेतकरी दरवर्षी भाताची शेती करतात असे म्हणतात",
  "संध्याकाळी मुले तिथे खेळायला जातात आणि परत येतात",
];

export const DPI = 216;

/** The top of a PDF's first page, 600 by 250 points, as a grey picture. `turn` is in degrees. */
export function pictureOf(pdf, turn = 0) {
  const scale = DPI / 72;
  const pixmap = new mupdf.Pixmap(mupdf.ColorSpace.DeviceGray, [0, 0, 600 * scale, 250 * scale], false);
  pixmap.clear(255);
  const device = new mupdf.DrawDevice(mupdf.Matrix.scale(scale, scale), pixmap);
  new mupdf.PDFDocument(pdf).loadPage(0).run(device, mupdf.Matrix.rotate(turn));
  device.close();
  return { width: 600 * scale, height: 250 * scale, pixels: Uint8Array.from(pixmap.getPixels()) };
}

export const printed = (lines, turn = 0) => pictureOf(typeset({ lines }), turn);

/** A page of 600 by 250 points for each picture, with `under` and `over` drawn before and after it. */
export function scanOf(pictures, { under = "", over = "", page = "", catalog = "" } = {}) {
  const objects = pictures.map(({ width, height, pixels }) =>
    deflated(pixels, `/Subtype/Image/Width ${width}/Height ${height}/ColorSpace/DeviceGray/BitsPerComponent 8`),
  );
  return pdfOf(
    pictures.map((_, at) => `q ${under} Q q 600 0 0 250 0 0 cm /I${at} Do Q ${over}`),
    {
      objects,
      resources: `/XObject<<${pictures.map((_, at) => `/I${at} ${3 + at} 0 R`).join("")}>>`,
      page: `/MediaBox[0 0 600 250]${page}`,
      catalog,
    },
  );
}

/** A Tesseract that has only these languages, and adds each call's arguments to `PATH.log`. */
export function tesseractWith(...languages) {
  const [program, installed] = tesseractPaths();
  const [data, path] = ["data", "tesseract"].map((name) => join(scratch(), name));
  mkdirSync(data);
  for (const name of languages) symlinkSync(join(installed, `${name}.traineddata`), join(data, `${name}.traineddata`));
  writeFileSync(path, `#!/bin/sh\necho "$@" >> "$0.log"\nTESSDATA_PREFIX="${data}" exec "${program}" "$@"\n`, {
    mode: 0o755,
  });
  return path;
}
