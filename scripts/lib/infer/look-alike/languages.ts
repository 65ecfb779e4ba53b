// Which of a script's languages a document is in. It tells apart letters that look alike, such as the Arabic and the
// Persian yeh at the start of a word, and makes Sanskrit's conjuncts less rare in Sanskrit.
import type { Label } from "./alphabets.ts";
import type { Match } from "./match.ts";
import { sum } from "./statistics.ts";

/** How much more often than in the script as a whole a label occurs in one language. */
function lift({ frequency, byLanguage }: Label, language: number): number {
  return 0.002 + (0.998 * ((byLanguage?.[language] ?? frequency) + 3e-6)) / (frequency + 3e-6);
}

/** Gives, for a label of this alphabet, the log of its lift in the document's language. */
export function languageBias(alphabet: string, matches: readonly Match[]): (label: Label) => number {
  const own = matches.filter(({ candidates }) => candidates[0]?.alphabet === alphabet);
  const languages = own[0]?.candidates[0].label.byLanguage ?? [];
  const scores = languages.map((_, language) =>
    sum(
      own.map(({ subject, candidates }) => {
        const odds = candidates.map(({ likeness, prior }) => Math.exp(likeness + prior));
        const lifted = sum(candidates.map(({ label }, at) => odds[at] * lift(label, language)));
        return 0.3 * Math.sqrt(subject.count) * Math.log(lifted / sum(odds));
      }),
    ),
  );
  // The last, with a score of 0, is any other language.
  const weights = [...scores, 0].map((score) => Math.exp(score - Math.max(0, ...scores)));
  return (label) => Math.log(sum(weights.map((weight, language) => weight * lift(label, language))) / sum(weights));
}
