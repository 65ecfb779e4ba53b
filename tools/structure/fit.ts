// Fits data/structure/weights.json: fit.ts PDF..., where each PDF is from generate.ts or is tagged.
// Each decision is answered with the truth as it is asked, so that the next is asked in the right state.
import { readFileSync, writeFileSync } from "node:fs";
import { mendPdf } from "../../scripts/lib/mend/mend.ts";
import { Analyser } from "../../scripts/lib/structure/blocks/analyse.ts";
import { FURNITURE } from "../../scripts/lib/structure/blocks/furniture.ts";
import { HEADING } from "../../scripts/lib/structure/blocks/headings.ts";
import { OUTRANKS, rankFeatures } from "../../scripts/lib/structure/blocks/levels.ts";
import { NEW_PARAGRAPH } from "../../scripts/lib/structure/blocks/paragraphs.ts";
import { endsOf, RUNS_ON, seamOf } from "../../scripts/lib/structure/blocks/seams.ts";
import { surroundingsOf } from "../../scripts/lib/structure/blocks/surroundings.ts";
import type { Decision, Features, Weights } from "../../scripts/lib/structure/decision.ts";
import { commonest } from "../../scripts/lib/structure/page/lines.ts";
import type { Block, HeadingStyle } from "../../scripts/lib/structure/page/types.ts";
import type { Word } from "../../scripts/lib/structure/page/word.ts";
import { IS_TABLE } from "../../scripts/lib/structure/tables/judge.ts";
import type { Strip } from "../../scripts/lib/structure/tables/phrases.ts";
import { ROW_CONTINUES } from "../../scripts/lib/structure/tables/row-breaks.ts";
import type { Label } from "./labels.ts";
import { type Example, exampleOf, logOddsOf, regress } from "./regression.ts";
import { maybe } from "./text.ts";
import { TruthReader } from "./truth.ts";

/** So that no long document outweighs the rest. */
const MOST_PAGES = 12;
/** Of the prior, for each thousand examples. Generated pages are tidier than real ones, so the weights are held back. */
const PRECISION = 0.1;

interface Lessons {
  names: string[];
  fitted: Example[];
  /** From every fifth document, to measure with. They join the fit afterwards. */
  aside: Example[];
}

const lessons = new Map<string, Lessons>();
let isAside = false;

function note(name: string, features: Features, truth: boolean): void {
  const own = lessons.getOrInsert(name, { names: ["bias", ...Object.keys(features)], fitted: [], aside: [] });
  (isAside ? own.aside : own.fitted).push(exampleOf(features, truth));
}

/** `optional` has features that many real PDFs cannot show. Each example is also learnt without them. */
function teach<Subject>(
  decision: Decision<Subject>,
  truthOf: (subject: Subject) => boolean | undefined,
  optional?: Features,
): void {
  decision.teacher = (subject, features) => {
    const truth = truthOf(subject);
    if (truth !== undefined) note(decision.name, features, truth);
    if (truth !== undefined && optional) note(decision.name, { ...features, ...optional }, truth);
    return truth;
  };
}

function teachPages(reader: TruthReader): void {
  const labelOf = (words: readonly Word[]): Label | undefined =>
    commonest(
      words,
      (word) => reader.labelOf(word.glyph),
      (word) => word.text.length,
    );
  const ifKnown = (labels: (Label | undefined)[], truth: boolean): boolean | undefined =>
    labels.every(Boolean) ? truth : undefined;
  teach(NEW_PARAGRAPH, (lines) => {
    const [above, line] = lines.map(({ words }) => labelOf(words));
    const isLoose = [above, line].every((label) => label?.kind === "cell" || label?.kind === "other");
    return isLoose ? undefined : ifKnown([above, line], above !== line);
  });
  teach(HEADING, ({ lines }) => {
    const label = labelOf(lines[0].words);
    return reader.knowsHeadings ? ifKnown([label], label?.kind === "heading") : undefined;
  });
  teach(FURNITURE, (lines) => {
    const label = labelOf(lines.flatMap((line) => line.words));
    return ifKnown([label], label?.kind === "furniture");
  });
  teach(IS_TABLE, (words) => {
    const labels = words.map((word) => reader.labelOf(word.glyph));
    const share = (test: (label: Label) => boolean): number =>
      labels.filter((label) => label && test(label)).length / labels.length;
    return share(({ kind }) => kind === "cell") > 0.9
      ? true
      : share(({ kind }) => kind !== "cell") > 0.6
        ? false
        : undefined;
  });
  const rowOf = (strips: Strip[]): Label["row"] =>
    strips
      .flatMap((strip) => strip.phrases)
      .map(({ words }) => labelOf(words)?.row)
      .findLast((row) => row !== undefined);
  teach(
    ROW_CONTINUES,
    ([row, strip]) => {
      const [upper, lower] = [rowOf(row), rowOf([strip])];
      // A label that spans rows goes with the row that it stands in.
      if (labelOf(strip.phrases[0].words)?.kind === "cell" && (upper === undefined || lower === undefined))
        return undefined;
      return upper === undefined || lower === undefined ? undefined : upper === lower;
    },
    { drawnWithin: 0, innerCellDrawnWithin: 0, drawnAfter: 0 },
  );
}

function noteRanks(styles: Map<number, HeadingStyle>): void {
  for (const [level, style] of styles) {
    for (const [other, otherStyle] of styles) {
      const [own, theirs] = [rankFeatures(style), rankFeatures(otherStyle)];
      const difference = Object.keys(own).map((name) => [name, Number(own[name]) - Number(theirs[name])]);
      if (level !== other) note(OUTRANKS.name, Object.fromEntries(difference), level < other);
    }
  }
}

async function learnFrom(path: string): Promise<void> {
  const document = await mendPdf(readFileSync(path), { ocr: false, fontPath: [], jobs: 1 });
  const reader = new TruthReader(path, document);
  reader.asScanned = maybe(0.04);
  teachPages(reader);
  const [analyser, surroundings] = [new Analyser(document.pdf, reader, []), surroundingsOf(document)];
  const styles = new Map<number, HeadingStyle>();
  let before: { blocks: Block[]; labels: (Label | undefined)[] } | undefined;
  for (const { index } of document.pdf.pages.slice(0, MOST_PAGES)) {
    // A page may come alone, or have a head of its own, as the first of an article does.
    const own = surroundings(index);
    const edges = maybe(0.35) ? [] : maybe(0.15) ? own.edges.map((edge) => ({ ...edge, words: [] })) : own.edges;
    const { blocks } = analyser.analyse(index, { ...own, edges }, []);
    const labelsAt = (end: number): (Label | undefined)[] =>
      blocks.map(({ lines }) => reader.labelOf(lines.at(end)?.words.at(-1)?.glyph ?? -1));
    const [opening, closing] = [labelsAt(0), before?.labels ?? []];
    teach(RUNS_ON, (seam) => seam && closing[seam.from] && opening[seam.to] && closing[seam.from] === opening[seam.to]);
    if (before) seamOf(endsOf(before.blocks), endsOf(blocks));
    before = { blocks, labels: labelsAt(-1) };
    for (const [at, { heading }] of blocks.entries())
      if (heading && opening[at]?.level) styles.set(opening[at].level, heading.style);
  }
  noteRanks(styles);
}

for (const [at, path] of process.argv.slice(2).entries()) {
  isAside = at % 5 === 0;
  await learnFrom(path);
}
const weights: Weights = {};
for (const [name, { names, fitted, aside }] of [...lessons].sort(([a], [b]) => a.localeCompare(b))) {
  const fit = (examples: Example[]): number[] => regress(examples, 0.3 + (PRECISION * examples.length) / 1000);
  const [trial, all] = [fit(fitted), [...fitted, ...aside]];
  const wrong = aside.filter((example) => logOddsOf(example, trial) > 0 !== example.truth).length;
  console.log(
    `${name}: ${all.length} examples, ${all.filter(({ truth }) => truth).length} true; ${wrong} wrong of ${aside.length} set aside`,
  );
  weights[name] = Object.fromEntries(fit(all).map((weight, at) => [names[at], Math.round(100 * weight) / 100]));
}
writeFileSync(new URL("../../data/structure/weights.json", import.meta.url), `${JSON.stringify(weights, null, 2)}\n`);
