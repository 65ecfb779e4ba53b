// The fonts of the generated documents: Debian's, and none that the look-alike network was trained on.

export interface Sample {
  language: string;
  file: string;
  /** Its documents only measure the fit. No family is on both sides. */
  held: boolean;
}

/** By language, file names with bars between. A star marks a font that is held out. */
const FILES: Record<string, string> = {
  hi: "nakula.ttf|Samyak-Devanagari.ttf|AnnapurnaSIL-Regular.ttf|*Sarai.ttf",
  mr: "sahadeva.ttf|AnnapurnaSIL-Bold.ttf|*Lohit-Devanagari.ttf",
  bn: "Mukti.ttf|Muktibold.ttf|*LikhanNormal.ttf|*Lohit-Bengali.ttf",
  gu: "Samyak-Gujarati.ttf|Rasa-Regular.ttf|*Rekha.ttf",
  pa: "*Lohit-Gurmukhi.ttf",
  or: "*Lohit-Odia.ttf",
  ta: "Samyak-Tamil.ttf|TSCu_Comic.ttf|TSCu_Paranar.ttf|*Lohit-Tamil.ttf",
  te: "Mandali-Regular.ttf|TimmanaRegular.ttf|*suranna.ttf",
  kn: "Gubbi.ttf|*Lohit-Kannada.ttf",
  ml: "Rachana-Regular.ttf|Manjari-Regular.otf|Samyak-Malayalam.ttf|Karumbi-Regular.ttf|*Suruma.ttf",
  th: "Garuda.ttf|Laksaman-Italic.ttf|*Norasi.ttf",
  km: "KhmerOSbattambang.ttf|KhmerOSfreehand.ttf|KhmerOSmuollight.ttf",
  my: "Padauk-Regular.ttf|PadaukBook-Bold.ttf|*Pyidaungsu-2.3_Regular.ttf",
  dz: "DDC_Uchen.ttf",
  ar: "Scheherazade-Regular.ttf|Amiri-Regular.ttf|PakType Tehreer.ttf|*Harmattan-Regular.ttf",
  fa: "PakType Naskh Basic Farsi.ttf|Scheherazade-Bold.ttf|*Harmattan-Bold.ttf",
  he: "DavidCLM-Medium.otf|*FrankRuehlCLM-Medium.ttf",
  ru: "LinLibertine_RI.otf|CharisSIL-Regular.ttf|*cmunrm.ttf",
  el: "GFSDidot.otf|*cmunss.ttf",
  fr: "LinBiolinum_R.otf|*cmunti.ttf",
  pl: "Yrsa-Regular.ttf",
  vi: "GentiumPlus-Regular.ttf",
};

export const SAMPLES: Sample[] = Object.entries(FILES).flatMap(([language, files]) =>
  files.split("|").map((file) => ({ language, file: file.replace("*", ""), held: file.startsWith("*") })),
);
