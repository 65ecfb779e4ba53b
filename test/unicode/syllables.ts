// Random valid words in each script, spelt as people type them.
import * as fc from "fast-check";

type Part = fc.Arbitrary<string>;

const one = (choices: string): Part => fc.constantFrom(...(choices.includes(" ") ? choices.split(" ") : choices));
const all = (...parts: Part[]): Part => fc.tuple(...parts).map((texts) => texts.join(""));
const maybe = (part: Part, odds = 3): Part => fc.oneof({ arbitrary: fc.constant(""), weight: odds }, part);
const word = (syllable: Part): Part =>
  fc.array(syllable, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(""));

interface Abugida {
  consonants: string;
  vowels: string;
  signs: string;
  bindus: string;
  /** What may stand before the base consonant, and after it. */
  before: string;
  after: string;
}

function abugida({ consonants, vowels, signs, bindus, before, after }: Abugida): Part {
  const cluster = all(maybe(one(before)), one(consonants), maybe(one(after))).filter(
    (text) => !/(\p{M}[रরરରరರര])\1/u.test(text),
  );
  return all(maybe(one(vowels)), word(all(cluster, maybe(one(signs), 1), maybe(one(bindus), 4))));
}

export const WORDS: Record<string, Part> = {
  Devanagari: abugida({
    consonants: "क ख ग घ च छ ज झ ट ठ ड ढ ण त थ द ध न प फ ब भ म य ल व श ष स ह ज़ फ़",
    vowels: "अआइईउऊऋएऐओऔऑ",
    signs: "ािीुूृेैोौॉ",
    bindus: "ंँः",
    before: "र् क् त् न् स् ष् द् ट् र्त्",
    after: "्र ्य ्व",
  }),
  Bengali: abugida({
    consonants: "কখগঘচছজঝটঠডণতথদধনপফবভমলশষসহ",
    vowels: "অআইঈউঊএঐওঔ",
    signs: "ািীুূৃেৈোৌ",
    bindus: "ংঁঃ",
    before: "র্ ক্ ন্ স্ ম্",
    after: "্র ্য ্ব ্র্য",
  }),
  Gurmukhi: abugida({
    consonants: "ਕ ਖ ਗ ਘ ਚ ਜ ਟ ਡ ਣ ਤ ਦ ਨ ਪ ਬ ਮ ਰ ਲ ਵ ਸ ਹ ਜ਼ ਸ਼",
    vowels: "ਅਆਇਈਉਊਏਐਓਔ",
    signs: "ਾ ਿ ੀ ੁ ੂ ੇ ੈ ੋ ੌ ਾਂ ੀਂ ੇਂ ਿੰ ੁੰ ਿੱ",
    bindus: " ",
    before: " ",
    after: "੍ਰ ੍ਹ ੍ਵ",
  }),
  Gujarati: abugida({
    consonants: "કખગઘચછજટઠડણતથદધનપફબભમયલવશષસહળ",
    vowels: "અઆઇઈઉઊએઐઓઔ",
    signs: "ાિીુૂૃેૈોૌ",
    bindus: "ંઃ",
    before: "ર્ ક્ ત્ ન્ સ્",
    after: "્ર ્ય ્વ",
  }),
  Oriya: abugida({
    consonants: "କଖଗଘଚଜଟଡଣତଥଦଧନପବଭମଲଶଷସହ",
    vowels: "ଅଆଇଈଉଊଏଐଓଔ",
    signs: "ାିୀୁୂୃେୈୋୌ",
    bindus: "ଂଁଃ",
    before: "ର୍ କ୍ ନ୍ ସ୍",
    after: "୍ର ୍ୟ ୍ମ",
  }),
  Tamil: abugida({
    consonants: "க ங ச ஞ ட ண த ந ப ம ய ர ல வ ழ ற ன ஜ ஷ ஸ ஹ க்ஷ",
    vowels: "அஆஇஈஉஊஎஏஐஒஓ",
    signs: "ாிீுூெேைொோௌ",
    bindus: " ",
    before: "க் ன் ர் ள்",
    after: " ",
  }),
  Telugu: abugida({
    consonants: "కఖగఘచజటడణతథదధనపఫబభమయరలవశషసహ",
    vowels: "అఆఇఈఉఊఎఏఐఒఓఔ",
    signs: "ాిీుూృెేైొోౌ",
    bindus: "ంః",
    before: "ర్ క్ త్ స్",
    after: "్ర ్య ్వ ్ర్య",
  }),
  Kannada: abugida({
    consonants: "ಕಖಗಘಚಜಟಡಣತಥದಧನಪಬಭಮಯಲವಶಷಸಹಳ",
    vowels: "ಅಆಇಈಉಊಎಏಐಒಓಔ",
    signs: "ಾಿೀುೂೃೆೇೈೊೋೌ",
    bindus: "ಂಃ",
    before: "ರ್ ಕ್ ತ್ ಸ್",
    after: "್ರ ್ಯ ್ವ ್ರ್ಯ",
  }),
  Malayalam: all(
    abugida({
      consonants: "കഖഗഘചജടഡണതഥദധനപബഭമശഷസഹ",
      vowels: "അആഇഈഉഊഎഏഐഒഓ",
      signs: "ാിീുൂൃെേൈൊോൗ",
      bindus: "ംഃ",
      before: "ക് ത് ന് സ്",
      after: "്ര ്യ ്വ ്ല ്ര്യ",
    }),
    maybe(one("ൻ ർ ൽ ൾ ൺ ത്")),
  ),
  Sinhala: abugida({
    consonants: "කගචජටඩණතදධනපබමලවශසහ",
    vowels: "අආඇඈඉඊඋඌඑඒඔඕ",
    signs: "ාැෑිීුූෘෙේෛොෝෞ",
    bindus: "ංඃ",
    before: "ක් න් ම් ර්\u200D",
    after: "්\u200Dර ්\u200Dය",
  }),
  Tibetan: word(all(one("ཀ ག ད བ མ ས ཧ རྐ རྒྱ སྒྲ ལྟ སྤྱ ཕྱ བླ ཚྭ"), maybe(one("ི ུ ེ ོ ཱ ཱུ ོཾ"), 1), maybe(one("གངསན")), one("་"))),
  Thai: word(
    fc.oneof(
      all(maybe(one("เแโใไ")), one("กขคงจดตนบปฝฟมยญฐรลวสหอ"), maybe(one("ัิีึืุู"), 1), maybe(one("่้๊๋์"), 1)),
      all(one("กคตนปฟลส"), maybe(one("่้๊๋"), 1), one("าำะ")),
    ),
  ),
  Khmer: abugida({
    consonants: "កខគងចជញដណតទនបពមយលវសហអ",
    vowels: "ឥឧឯឱ",
    signs: "ា ិ ី ឹ ឺ ុ ូ ួ ើ ឿ ៀ េ ែ ៃ ោ ៅ ុំ ាំ េះ ោះ",
    bindus: " ",
    before: " ",
    after: "្រ ្ក ្ម ្យ ្ល ្វ ្ទ្រ",
  }),
  Myanmar: word(
    all(
      maybe(one("င်္ "), 6),
      one("ကခဂစဆတထဒနပဖဗဘမလသ"),
      maybe(one("ျ ြ ွ ှ ျွ ြွ ွှ ္တ"), 1),
      maybe(one("ာ ိ ီ ု ူ ေ ဲ ံ ော ော် ို ုံ ား ို့ ေး ေ့"), 1),
    ),
  ),
  Arabic: word(
    all(one("ابتثجحخدذرزسشصضطعغفقكلمنهوي"), maybe(one("\u064E\u064F\u0650\u0651\u0652"), 4), one("بتدرسعقمنو")),
  ),
  Hebrew: word(all(one("אבגדהוזחטיכלמנסעפצקרשת"), maybe(one("\u05B0\u05B4\u05B5\u05B6\u05B7\u05B8")))),
  Greek: word(all(one("βγδζθκλμνξπρστφχ"), one("αεηιουωάέήίόύώ"))),
  Cyrillic: word(all(one("бвгджзклмнпрстфхцчшщ"), one("аеёиоуыэюя"), maybe(one("й")))),
  Latin: word(all(one("b c d f ff fl g h l m n p r s t"), one("aeiouéüñ"))),
};

export async function randomWords(script: string, count: number, seed = 1): Promise<string[]> {
  const words = await fc.sample(WORDS[script], { numRuns: count, seed, unbiased: true });
  return words.map((text) => text.normalize("NFC"));
}
