// The fonts that the network and the prototypes are made from. docs/look-alikes.md says where they come from.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { covers } from "../../scripts/lib/infer/look-alike/pen.ts";
import { type Face, openFace } from "../../scripts/lib/read/opentype/face.ts";
import { listFontFiles } from "../../scripts/lib/read/opentype/font-files.ts";
import type { Alphabet } from "../../scripts/lib/unicode/alphabets.ts";

const WESTERN =
  "Noto(Serif|SerifDisplay|SansMono)-(Regular|Italic|CondensedBold) (Andika|Carlito)-(Regular|Italic) Liberation(Serif|Sans|Mono)-(Regular|Italic|Bold) " +
  "(C059|P052)-(Roman|Italic|Bold) URW(Bookman-Light|Bookman-DemiItalic|Gothic-Book|Gothic-Demi) NimbusMonoPS-(Regular|Italic) Z003-\\w+ " +
  "EBGaramond12-(Regular|Italic) OldStandard-\\w+ PT(F55F|F56F|S55F|N77F|M55F)";

/** File names without their endings, as patterns with spaces between. Each script also takes its Noto fonts and Google Sans. */
const FILES: Record<string, string> = {
  Common: `${WESTERN} NotoSans(Math|Symbols|Symbols2)-Regular (Kinnari|Umpush|Purisa|Sawasdee) STIXMath-Regular STIXGeneral-\\w+ (latinmodern|texgyre(bonum|pagella|schola|termes))-math`,
  Latin: WESTERN,
  Greek: WESTERN,
  Cyrillic: WESTERN,
  Georgian: "BPG_(Glaho|Chveulebrivi|Courier|Ingiri|Gorda|Nateli).*",
  Hebrew:
    "(Hadasim|Miriam|MiriamMono|Nachlieli|Simple)CLM-(Regular|Book|Light|Medium|Bold) KeterYG-(Medium|Bold) ShofarRegular SILEOT(SR)? Liberation(Serif|Sans|Mono)-Regular",
  Arabic:
    "Noto(Naskh|Kufi)Arabic-(Regular|Bold) Lateef-(Light|Bold) Kacst(One|Book|Office|Naskh|Letter|Farsi|Qurn|Pen|Art|Title|Screen) (vazirmatn|almarai|cairo|ibm-plex-sans-arabic)-arabic-[47]00-normal mry_KacstQurn homa nazlib? titr FreeFarsi(-Mono)? " +
    "ae_(AlArabiya|Arab|Furat|Tholoth|Nice|Cortoba|Hor|Mashq|Salem|Khalid)",
  Devanagari:
    "Gargi samanata (martel|mukta|karma|hind|halant|poppins|yantramanav|biryani|inknut-antiqua|baloo-2)-devanagari-[47]00-normal Aksharyogini2Normal",
  Bengali: "Ani JamrulNormal MitraMono fontkalpurush fontshimanto hind-siliguri-bengali-[47]00-normal",
  Gurmukhi: "Saab",
  Gujarati: "(hind-vadodara|baloo-bhai-2|farsan)-gujarati-[47]00-normal Kalapi aakar-medium padmaa(-Bold.1.1)?",
  Oriya: "utkal",
  Tamil: "MeeraInimai-Regular (catamaran|hind-madurai)-tamil-[47]00-normal",
  Telugu:
    "Gidugu Gurajada NATS NTR Peddana-Regular PottiSreeramulu Ramaraja-Regular SreeKrushnadevaraya Suravaram TenaliRamakrishna-Regular dhurjati ramabhadra",
  Kannada: "Navilu",
  Malayalam: "(AnjaliOldLipi|Chilanka|Dyuthi|Gayathri|Meera|RaghuMalayalamSans)-Regular Gayathri-Bold",
  Sinhala: "lklug abhaya-libre-sinhala-[47]00-normal",
  Thai: "(Kinnari|Loma|Purisa|Sawasdee|TlwgTypist|Umpush|Waree)(-Bold)? Kinnari-Italic",
  Lao: "Phetsarath_OT",
  Tibetan: "TibetanMachineUni Monlam.Uni.(OuChan[1345]|Sans.Serif) TibetanSambhotaYigchung",
  Myanmar: "Myanmar(Chatu|Sanpya|SansPro-Regular|Yinmar|Tagu|Sabae|Njaun|Pauklay) mm3-multi.* mmrCensus.*",
  Khmer: "hanuman-khmer-[47]00-normal Busra-[RBI]",
  Ethiopic: "AbyssinicaSIL.* (washrasb|jiret|zelan|hiwua|wookianos|yebse)",
  Han: "wqy-microhei gbsn00lp bsmi00lp ipaexm",
  Hangul: "wqy-microhei Nanum(Myeongjo|Gothic|BarunGothic)",
};

export interface TrainingFont {
  face: Face;
  /** The same for all the weights of one design. */
  family: string;
}

export function trainingFonts(folders: string[], { name, probe }: Alphabet): TrainingFont[] {
  const designs = name === "Devanagari" || name === "Bengali" ? "Serif" : "(Sans|Serif|Looped)";
  const noto = `Noto${designs}${name}-(Regular|Bold|ExtraLight|CondensedMedium)`;
  const google = `google-sans-${name.toLowerCase()}-[47]00-normal`;
  const pattern = new RegExp(`^(${[noto, google, ...(FILES[name]?.split(" ") ?? [])].join("|")})\\.([ot]t[fc]|woff)$`);
  return listFontFiles(folders)
    .filter((path) => pattern.test(basename(path)))
    .map((path) => ({ face: openFace(readFileSync(path)), family: basename(path).split(/[-.]/)[0] }))
    .filter(({ face }) => covers(face, probe));
}
