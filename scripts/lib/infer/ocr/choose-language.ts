// Finds the languages that read some words best, by trying them on a few.
import type { Bitmap } from "../../base/raster/bitmap.ts";
import { languagesOf, OCR_SCRIPTS } from "../../read/tesseract/languages.ts";
import type { LineReader } from "./line-reader.ts";

const MOST_TRIED = 5;
/** A model that is less sure than this of clean print is reading the wrong script. */
const LEGIBLE = 0.5;
/** Against what the pictures say of the script, a model must be this sure. */
const CONVINCING = 0.8;
/** A language this little behind the best is a second witness. */
const NEARLY = 0.12;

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

/**
 * The installed languages that can read the pictures, the best first. `script` is what they seem to be in; where it is
 * not `certain` and reads badly, every other script is tried.
 */
export async function chooseLanguages(
  reader: LineReader,
  installed: readonly string[],
  pictures: readonly Bitmap[],
  { script, certain }: { script: string; certain: boolean },
): Promise<string[]> {
  const available = (name: string): string[] =>
    languagesOf(name)
      .filter((each) => installed.includes(each))
      .slice(0, MOST_TRIED);
  if (certain && available(script).length < 2) return available(script);
  const own = await rank(reader, pictures, available(script));
  if (certain || own[0]?.confidence > (LEGIBLE + CONVINCING) / 2) return leaders(own);
  const others = OCR_SCRIPTS.filter((name) => name !== script && available(name).length > 0);
  const [best] = await rank(
    reader,
    pictures,
    others.map((name) => available(name)[0]),
  );
  const found = best?.confidence > CONVINCING && others.find((name) => available(name)[0] === best.language);
  if (found) return leaders(await rank(reader, pictures, available(found)));
  return own[0]?.confidence > LEGIBLE ? leaders(own) : [];
}
