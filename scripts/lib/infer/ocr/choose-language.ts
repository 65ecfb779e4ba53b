// Finds the languages to read a document in: by their word lists where its words are known, and else by trying them.
import type { Bitmap } from "../../base/raster/bitmap.ts";
import { languagesOf } from "../../read/tesseract/languages.ts";
import type { LineReader } from "./line-reader.ts";
import { composed } from "./spelling-check.ts";
import type { WordList } from "./word-list.ts";

export interface ScriptHint {
  script: string;
  /** It comes from glyphs that are known, not from the look of the font. */
  certain: boolean;
  /** The other scripts that the font seems to draw. */
  rivals?: readonly string[];
}

const MOST_TRIED = 3;
/** A model that is less sure than this of clean print is reading the wrong script. */
const LEGIBLE = 0.5;
/** Against what the pictures say of the script, a model must be this sure. */
const CONVINCING = 0.8;
/** A language this little behind the best is a second witness. */
const NEARLY = 0.12;
const FEWEST_WORDS = 8;
/** Shares of the words that a list has: the least that tells the language, and so many that no other need be opened. */
const TELLING = 0.25;
const CONCLUSIVE = 0.85;

interface Trial {
  language: string;
  confidence: number;
}

async function rank(reader: LineReader, pictures: readonly Bitmap[], languages: readonly string[]): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const language of languages) {
    const lines = await reader.read(pictures, language);
    trials.push({ language, confidence: lines.reduce((sum, line) => sum + line.confidence, 0) / lines.length });
  }
  return trials.sort((a, b) => b.confidence - a.confidence);
}

function leaders(trials: readonly Trial[]): string[] {
  return trials.filter(({ confidence }) => confidence > trials[0].confidence - NEARLY).map(({ language }) => language);
}

function isListed(list: WordList, word: string): boolean {
  const stored = composed(word.toLowerCase());
  const { place, length } = list.follow(stored);
  return length === stored.length && place.endsWord;
}

/** The languages whose lists have the most of the words, the best first; none if the words do not tell. */
export function languagesByWords(
  languages: readonly string[],
  words: readonly string[],
  listOf: (language: string) => WordList | undefined,
): string[] {
  const trials: Trial[] = [];
  // The model of a whole script has a capital, and a list of all its languages.
  for (const language of words.length < FEWEST_WORDS ? [] : languages.filter((name) => !/[A-Z]/.test(name))) {
    const list = listOf(language);
    const confidence = list ? words.filter((word) => isListed(list, word)).length / words.length : 0;
    if (confidence >= TELLING) trials.push({ language, confidence });
    if (confidence >= CONCLUSIVE) break;
  }
  return leaders(trials.sort((a, b) => b.confidence - a.confidence));
}

/** The installed languages that read the pictures best. Where the script is not certain and reads badly, its rivals are tried. */
export async function chooseLanguages(
  reader: LineReader,
  installed: readonly string[],
  pictures: readonly Bitmap[],
  { script, certain, rivals = [] }: ScriptHint,
): Promise<string[]> {
  const available = (name: string): string[] => {
    const all = languagesOf(name).filter((each) => installed.includes(each));
    // The model of a whole script is slow to start, so it serves only where no language is installed.
    return all.filter((each, at) => at === 0 || !/[A-Z]/.test(each)).slice(0, MOST_TRIED);
  };
  if (certain && available(script).length < 2) return available(script);
  const own = await rank(reader, pictures, available(script));
  if (certain || own[0]?.confidence > (LEGIBLE + CONVINCING) / 2) return leaders(own);
  const others = rivals.filter((name) => name !== script && available(name).length > 0);
  const [best] = await rank(
    reader,
    pictures,
    others.map((name) => available(name)[0]),
  );
  const found = best?.confidence > CONVINCING && others.find((name) => available(name)[0] === best.language);
  if (found) return leaders(await rank(reader, pictures, available(found)));
  return own[0]?.confidence > LEGIBLE ? leaders(own) : [];
}
