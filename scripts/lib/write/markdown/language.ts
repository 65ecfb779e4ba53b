// The language of each of a document's chunks, by its letters' trigrams.

/** Fewer different words than this tell too little. Names, labels and figures tell nothing, so words with a capital do not count. */
const LEAST_WORDS = 15;
const SAMPLES = 16;
const SAMPLE_LENGTH = 800;
/** franc reads no more. */
const POOLED_LENGTH = 2048;
const LATIN = 0;
/** English prose with technical words is often taken for Scots. */
const IGNORED = ["sco"];

const evenly = <T>(all: readonly T[], count: number): T[] =>
  all.filter((_, at) => Math.floor((at * count) / all.length) > Math.floor(((at - 1) * count) / all.length));

function scriptOf(tag: string): string | undefined {
  try {
    return new Intl.Locale(tag).maximize().script;
  } catch {
    return undefined;
  }
}

/** The block of Unicode that most of a text's letters come from, which is enough to part the scripts. */
function blockOf(words: string): number | undefined {
  const codes = evenly([...words.slice(0, 200).replaceAll(" ", "")], 15).map((letter) => letter.codePointAt(0) ?? 0);
  const middle = codes.sort((a, b) => a - b).at(codes.length >> 1);
  if (middle === undefined) return undefined;
  return middle < 0x370 || middle >> 8 === 0x1e ? LATIN : Math.min(middle, 0x3000) >> 7;
}

function tells(words: string): boolean {
  return new Set(words.match(/(?<!\S)[^\p{Lu}\s]\S+/gu)).size >= LEAST_WORDS;
}

/**
 * Trigrams often mistake one text for a close language, so the document votes first: for each script, a chunk is given
 * one of the languages that a fair share of samples have. `declared` stands in where Latin text does not tell.
 */
export async function languagesOf(texts: readonly string[], declared = ""): Promise<string[]> {
  const { franc } = await import("franc");
  const detect = (text: string, only?: string[]): string => franc(text, { only, ignore: IGNORED, minLength: 1 });
  const words = texts.map((text) =>
    text.slice(0, SAMPLE_LENGTH).replace(/<\/?su[bp]>|\$[^$]*\$|[^\p{L}\p{M}$<]+/gu, " "),
  );
  const languages = texts.map(() => "und");
  for (const [block, members] of Map.groupBy(words.keys(), (at) => blockOf(words[at]))) {
    if (block === undefined) continue;
    const telling = new Set(members.filter((at) => tells(words[at])));
    const samples = evenly(telling.size > 0 ? [...telling] : members, SAMPLES).map((at) => words[at]);
    const pooled = samples.map((sample) => sample.slice(0, POOLED_LENGTH / samples.length)).join(" ");
    const main = detect(pooled);
    const votes = Map.groupBy(telling.size > 0 ? samples : [], (sample) => detect(sample));
    const isCommon = (code: string): boolean => (votes.get(code)?.length ?? 0) >= Math.max(2, 0.2 * samples.length);
    const only = [...new Set([main, ...votes.keys().filter(isCommon)])];
    const fallback = block === LATIN && !tells(pooled) ? (scriptOf(declared) === "Latn" ? declared : "und") : undefined;
    for (const at of members)
      [languages[at]] = Intl.getCanonicalLocales(
        fallback ?? (only.length > 1 && telling.has(at) ? detect(words[at], only) : main),
      );
  }
  return languages;
}
