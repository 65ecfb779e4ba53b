import { decodeHTMLStrict } from "entities/decode";

// HTML's named references take in MathML's and most of ISO 8879's. JATS and DocBook add the sets below.

/** ISO 8879's names for U+03B1 to U+03C9, each followed by `gr` (isogrk1). */
const GREEK = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh".split(" ");
/** Acute accent, diaeresis or both (isogrk2). */
const GREEK_ACCENTS: Record<string, string> = { ac: "\u0301", di: "\u0308", dia: "\u0308\u0301" };
const JATS_CUSTOM = new Map([
  ["gcaron", "ǧ"],
  ["Hmacr", "H\u0304"],
  ["franc", "₣"],
]);

function greekLetter(name: string): string | undefined {
  const [, letter, accent] = /^([a-z]{1,2}|[A-Z]{1,2})(ac|dia?)?gr$/.exec(name) ?? [];
  const index = GREEK.indexOf(letter?.toLowerCase());
  if (index < 0) return undefined;
  const first = letter === letter.toLowerCase() ? 0x3b1 : 0x391;
  return (String.fromCharCode(first + index) + (GREEK_ACCENTS[accent] ?? "")).normalize("NFC");
}

/** The Greek letters in the order of Unicode's mathematical alphabets, whose bold one starts at U+1D6A8. */
const MATHEMATICAL_GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";

/** `b.alpha` is a bold `alpha` (isogrk4). */
function boldGreekLetter(name: string): string | undefined {
  const plain = name.startsWith("b.") ? namedEntity(name.slice(2))?.replace("ϒ", "Υ") : undefined;
  const index = plain ? `${MATHEMATICAL_GREEK}Ϝϝ`.indexOf(plain) : -1;
  if (index < 0) return undefined;
  return String.fromCodePoint(
    index < MATHEMATICAL_GREEK.length ? 0x1d6a8 + index : 0x1d7ca + "Ϝϝ".indexOf(plain ?? ""),
  );
}

/** The text of an entity that the DTDs of HTML, MathML, JATS or DocBook declare. */
export function namedEntity(name: string): string | undefined {
  const reference = `&${name};`;
  const text = decodeHTMLStrict(reference);
  return text !== reference ? text : (JATS_CUSTOM.get(name) ?? greekLetter(name) ?? boldGreekLetter(name));
}
