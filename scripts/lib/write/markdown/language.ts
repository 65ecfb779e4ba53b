// The language of each of a document's chunks, by its letters' trigrams.

/** A shorter text tells too little by itself. */
const LEAST_LETTERS = 120;
const SAMPLES = 16;
const SAMPLE_LENGTH = 800;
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

/**
 * Trigrams often mistake one text for a close language, so the document votes first: for each script, a chunk is given
 * one of the languages that a fair share of samples have. `declared` stands in where nothing tells.
 */
export async function languagesOf(texts: readonly string[], declared = ""): Promise<string[]> {
  const { franc } = await import("franc");
  const words = texts.map((text) =>
    text.slice(0, SAMPLE_LENGTH).replace(/<\/?su[bp]>|\$[^$]*\$|[^\p{L}\p{M}$<]+/gu, " "),
  );
  const languages = texts.map(() => "und");
  // The block of Unicode that most letters come from is enough to part the scripts.
  const blockOf = (text: string): number => {
    const codes = Array.from(
      evenly([...text.slice(0, 200).replaceAll(" ", "")], 15),
      (letter) => letter.codePointAt(0) ?? 0,
    ).sort((a, b) => a - b);
    const middle = codes[codes.length >> 1] ?? -1;
    return middle < 0 ? -1 : middle < 0x370 || middle >> 8 === 0x1e ? 0 : middle >= 0x3000 ? 0x3000 : middle >> 7;
  };
  for (const [block, members] of Map.groupBy(words.keys(), (at) => blockOf(words[at]))) {
    if (block < 0) continue;
    const samples = evenly(
      members.filter((at) => words[at].length >= LEAST_LETTERS),
      SAMPLES,
    ).map((at) => words[at]);
    const pooled = evenly(members, SAMPLES)
      .map((at) => words[at].slice(0, Math.max(128, 2048 / members.length)))
      .join(" ");
    const main = franc(pooled, { ignore: IGNORED });
    const votes = Map.groupBy(samples, (sample) => franc(sample, { ignore: IGNORED }));
    const only = [
      ...new Set([
        main,
        ...votes.keys().filter((code) => (votes.get(code)?.length ?? 0) >= Math.max(2, 0.2 * samples.length)),
      ]),
    ];
    const isGuess = block === 0 && pooled.replaceAll(" ", "").length < LEAST_LETTERS / 2;
    for (const at of members) {
      const [tag] = Intl.getCanonicalLocales(
        only.length > 1 && words[at].length >= LEAST_LETTERS ? franc(words[at], { only }) : main,
      );
      languages[at] = !isGuess ? tag : scriptOf(declared) === "Latn" ? declared : "und";
    }
  }
  return languages;
}
