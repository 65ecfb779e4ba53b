import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as mupdf from "mupdf";
import { packagePath } from "../../../scripts/lib/base/paths.ts";
import { rasterise } from "../../../scripts/lib/base/raster/bitmap.ts";
import { Decoder } from "../../../scripts/lib/decode/decoder.ts";
import { DEDRIS, ENCODINGS, TEX, textsOf } from "../../../scripts/lib/infer/legacy-map/encodings.ts";
import { gather } from "../../../scripts/lib/infer/legacy-map/gather.ts";
import { readMapFile } from "../../../scripts/lib/maps/read.ts";
import { keyOf, SURE } from "../../../scripts/lib/maps/types.ts";
import { openFace } from "../../../scripts/lib/read/opentype/face.ts";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { surveyPdf } from "../../../scripts/lib/read/survey/survey.ts";
import { testFont, typeset } from "../../support/typeset.ts";
import { randomWords } from "../../unicode/syllables.ts";
import { legacyFont } from "./fonts.ts";

/** The PDF's distinct words, by the best proposals and otherwise by its own claims. */
async function read(pdf: Uint8Array) {
  const survey = await surveyPdf(await openPdf(pdf), { jobs: 1 });
  const { proposals } = await gather({ survey });
  const maps = survey.fonts.map(() => new Map());
  for (const { font, code, claims } of survey.glyphs) maps[font].set(keyOf(code), { text: claims[0]?.text ?? "?" });
  for (const proposal of proposals.toSorted((a, b) => a.confidence - b.confidence)) {
    const glyphs = proposal.glyphs.map((id) => survey.glyphs[id]);
    maps[glyphs[0].font].set(keyOf(...glyphs.map(({ code }) => code)), proposal);
  }
  const decoder = new Decoder(survey, maps);
  return { text: survey.words.map((word) => decoder.decode(word).text).join(" "), proposals };
}

const TYPED = [
  [
    "kruti-dev",
    "Devanagari",
    "Hkkjr ljdkj fganh Hkk\"kk esa fo|ky; dk;kZy; vkSj f'k{kk ds fy, izFke /keZ lwpuk bZ'oj",
    "भारत सरकार हिंदी भाषा में विद्यालय कार्यालय और शिक्षा के लिए प्रथम धर्म सूचना ईश्वर",
  ],
  [
    "walkman-chanakya",
    "Devanagari",
    "Hkkjr osQ oqQN yksx iwQy vkSj iQy dks ns[kdj [kq'k gksrs gSa fe=k ;gk¡ fdrkc i<+rk",
    "भारत के कुछ लोग फूल और फल को देखकर खुश होते हैं मित्र यहाँ किताब पढ़ता",
  ],
  [
    "chanakya",
    "Devanagari",
    "ÖæÚÌ âÚ·æÚ Ùð ¥æÁ çÎËÜè ×ð´ ÕñÆ· ·è ¥æñÚ Üæð»æð´ âð ÕæÌ ·æØü ÂêÚæ ãé¥æ",
    "भारत सरकार ने आज दिल्ली में बैठक की और लोगों से बात कार्य पूरा हुआ",
  ],
  [
    "preeti",
    "Devanagari",
    'g]kfnL efiff xfd|f] ufpF wd{ k"mn zlQm ljBfno pmhf{ cf}iflw lxdfn /fd|f] 5f]/L ls;fg',
    "नेपाली भाषा हाम्रो गाउँ धर्म फूल शक्ति विद्यालय ऊर्जा औषधि हिमाल राम्रो छोरी किसान",
  ],
  [
    "dv-tt",
    "Devanagari",
    "¦ÉÉ®iÉ ºÉ®EÉ® Ê½ÆnÒ ¦ÉÉ¹ÉÉ ¨Éå EÉªÉÇ +Éè® Ê¶ÉIÉÉ Eä Ê±ÉB ºÉÚSÉxÉÉ {ÉÖºiÉE ±ÉÉäMÉ",
    "भारत सरकार हिंदी भाषा में कार्य और शिक्षा के लिए सूचना पुस्तक लोग",
  ],
  [
    "shree-dev",
    "Devanagari",
    "_amR>r ^mfm Amho Am{U emim nwñVH$ Jmd H$m`© {dÚmWu _moR>m nmUr eoVH$ar XyY",
    "मराठी भाषा आहे आणि शाळा पुस्तक गाव कार्य विद्यार्थी मोठा पाणी शेतकरी दूध",
  ],
  [
    "bijoy",
    "Bengali",
    "Avgvi ‡mvbvi evsjv Avwg ‡Zvgvq fv‡jvevwm ag© we`¨vjq ¯^vaxb ‡bŠKv kvwšÍ cÖ_g b`x",
    "আমার সোনার বাংলা আমি তোমায় ভালোবাসি ধর্ম বিদ্যালয় স্বাধীন নৌকা শান্তি প্রথম নদী",
  ],
  [
    "bamini",
    "Tamil",
    "jkpo; nkhop tzf;fk; ghlrhiy khztu; Mrpupah; Gj;jfk; Nfhapy; ePu; gs;sp fy;tp kiy ehL",
    "தமிழ் மொழி வணக்கம் பாடசாலை மாணவர் ஆசிரியர் புத்தகம் கோயில் நீர் பள்ளி கல்வி மலை நாடு",
  ],
  [
    "ml-tt",
    "Malayalam",
    "aebmfw tIcfw `mj ]pkvXIw Ip«n kÀ¡mÀ {]Xn sNdnb tIm«bw ssI hnZy ]qhv ao³",
    "മലയാളം കേരളം ഭാഷ പുസ്തകം കുട്ടി സർക്കാർ പ്രതി ചെറിയ കോട്ടയം കൈ വിദ്യ പൂവ് മീൻ",
  ],
  [
    "fm-abhaya",
    "Sinhala",
    "isxy, NdIdj ,xldj mdi, fmd; wïud f.or f,dalh ñksid l=Uqr foaYh mqj;a is;=ú,s",
    "සිංහල භාෂාව ලංකාව පාසල පොත අම්මා ගෙදර ලෝකය මිනිසා කුඹුර දේශය පුවත් සිතුවිලි",
  ],
];

for (const [file, script, typed, meant] of TYPED) {
  test(`knows ${file} without its name`, async () => {
    const { text } = await read(typeset({ font: legacyFont(file, script, typed), lines: typed.split(" ") }));
    assert.equal(text, meant.normalize());
  });
}

test("a name is enough for a few words, and Latin on the same line stays Latin", async () => {
  const line = (name: string) => [
    { text: "Hkkjr ", font: legacyFont("kruti-dev", "Devanagari", "Hkjr", name) },
    { text: "India" },
  ];
  assert.equal((await read(typeset({ lines: [line("KrutiDev010")] }))).text, "भारत India");
  assert.deepEqual((await read(typeset({ lines: [line("F1")] }))).proposals, []);
});

test("a glyph on which two versions of a font differ stays in doubt", async () => {
  const font = legacyFont("kruti-dev", "Devanagari", "Hk’", "KrutiDev010");
  const { proposals } = await read(typeset({ font, lines: ["Hkk’kk"] }));
  const doubtful = proposals.filter(({ confidence }) => confidence < SURE).map(({ text }) => text);
  assert.deepEqual(doubtful, ["ष्", "श्"]);
});

test("the words overrule a wrong name", async () => {
  const [file, script, typed, meant] = TYPED[3];
  const pdf = typeset({ font: legacyFont(file, script, typed, "KrutiDev010"), lines: typed.split(" ") });
  assert.equal((await read(pdf)).text, meant);
});

test("leaves Unicode fonts alone, with or without their claims", async () => {
  for (const script of ["Latin", "Cyrillic", "Devanagari", "Tamil", "Sinhala"]) {
    for (const toUnicode of ["cmap", "none", "wrong"] as const) {
      const pdf = typeset({ lines: await randomWords(script, 60), toUnicode, stripped: true });
      assert.deepEqual((await read(pdf)).proposals, [], `${script}, ${toUnicode}`);
    }
  }
});

/** A Type 3 font of image masks with no names, as dvips makes. `glyphs` gives each code's text; 32 stands for a gap. */
function bitmapPdf(script: string, glyphs: Record<number, string>, codes: number[]): Uint8Array {
  const pixels = 80;
  const face = openFace(testFont(script));
  const pdf = new mupdf.PDFDocument();
  const widths = new Array(256).fill(0);
  const procedures = Object.entries(glyphs).map(([code, text]) => {
    const [{ glyph, advance }] = face.shape(text);
    const frame = { x0: 0, y0: -0.3, x1: 1, y1: 0.9 };
    const bitmap = rasterise([{ outline: face.outline(glyph), x: 0, y: 0 }], pixels, 0, frame);
    const bits = Array.from(bitmap.pixels, (pixel) => Number(pixel > 127)).join("");
    const hex = bits.replace(/.{4}/g, (nibble) => Number.parseInt(nibble, 2).toString(16));
    widths[code] = Math.round(advance * pixels);
    const { width, height } = bitmap;
    const image = `BI /IM true /W ${width} /H ${height} /BPC 1 /F /AHx ID ${hex}> EI`;
    return [`a${code}`, pdf.addStream(`${widths[code]} 0 0 -24 80 72 d1 ${width} 0 0 ${height} 0 -24 cm ${image}`, {})];
  });
  const font = pdf.addObject({
    ...{ Type: "Font", Subtype: "Type3", FirstChar: 0, LastChar: 255, Widths: widths, FontBBox: [0, -24, 80, 72] },
    FontMatrix: [1 / pixels, 0, 0, 1 / pixels, 0, 0],
    CharProcs: Object.fromEntries(procedures),
    Encoding: { Differences: Object.keys(glyphs).flatMap((code) => [Number(code), `a${code}`]) },
  });
  const shown = codes.map((code) => (code === 32 ? "-400" : `<${code.toString(16).padStart(2, "0")}>`)).join(" ");
  pdf.insertPage(
    -1,
    pdf.addPage([0, 0, 595, 842], 0, { Font: { F1: font } }, `BT /F1 10 Tf 50 700 Td [${shown}] TJ ET`),
  );
  return pdf.saveToBuffer("").asUint8Array().slice();
}

test("tells TeX's encodings apart by the ink of a bitmap font", async () => {
  const spell = async (script: string, texts: string[], codeOf: (text: string) => number) => {
    const glyphs = Object.fromEntries(texts.filter((text) => text !== " ").map((text) => [codeOf(text), text]));
    const { text, proposals } = await read(bitmapPdf(script, glyphs, texts.map(codeOf)));
    assert.equal(text, texts.join(""));
    assert.ok(proposals.some(({ confidence }) => confidence >= SURE));
  };
  const ascii = (own: Record<string, number>) => (text: string) => own[text] ?? text.charCodeAt(0);
  await spell("Latin", ["“", "fi", ..."rst page", "”"], ascii({ fi: 12, "“": 0x5c, "”": 0x22 }));
  await spell("Latin", ["fi", ..."ère façade größer"], ascii({ fi: 0x1c, ß: 0xff }));
  await spell("Cyrillic", [..."Решение задачи будет"], (text) => (text === " " ? 32 : text.charCodeAt(0) - 0x350));
});

test("every shipped map is valid and in use", () => {
  const used = new Set([...ENCODINGS, ...DEDRIS, ...TEX].flatMap(({ files }) => files.map((file) => `${file}.toml`)));
  assert.deepEqual(readdirSync(packagePath("maps")).sort(), [...used].sort());
  for (const file of used)
    assert.deepEqual(readMapFile(readFileSync(packagePath("maps", file), "utf8"), file).problems, []);
});

test("more pages, with ever rarer codes that the table lacks, do not lose the encoding", async () => {
  const [file, script, typed, meant] = TYPED[3];
  const table = textsOf(ENCODINGS.find(({ files }) => files.at(-1) === file));
  const rare = [..."ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞàáâãäåæçèéêëìíîï"].filter(
    (code) => !table.has(keyOf(code.charCodeAt(0))),
  );
  const lines = [...new Array(30).fill(typed), rare.slice(0, 9).join(" ")];
  const { text } = await read(typeset({ font: legacyFont(file, script, lines.join("")), lines }));
  assert.ok(rare.length >= 9 && text.startsWith(meant), text);
});
