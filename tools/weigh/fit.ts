// fit.ts SCRATCH [--measure]. Fits data/weights.json to what generate.ts stored, and measures it on the fonts held out.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize } from "node:v8";
import { packagePath } from "../../scripts/lib/base/paths.ts";
import { auditWords } from "../../scripts/lib/infer/audit/words.ts";
import { entriesOf } from "../../scripts/lib/infer/entries.ts";
import type { Ballot } from "../../scripts/lib/infer/weigh/ballots.ts";
import { type Cue, type Feature, WEIGHTS_FILE, weightOf, weights } from "../../scripts/lib/infer/weigh/model.ts";
import { claimBonus } from "../../scripts/lib/infer/weigh/settle.ts";
import { weighOpenly } from "../../scripts/lib/infer/weigh/weigh.ts";
import { countErrors, noErrors } from "../../test/support/quality.ts";
import { surveyOf } from "./generate.ts";
import { type Document, isLabelled, isRight, isRightAmong } from "./labels.ts";
import { type Choice, fitSoftmax } from "./softmax.ts";

/**
 * The features that are fitted, each with the weight that it would have without data. The file's other weights are set, and
 * stay: those of exact sources, and of the likeness of sound claims, which generated documents hardly show.
 */
const SCORE: Partial<Record<Feature, number>> = {
  "look-alike": 1,
  "look-alike, also read": 0,
  "look-alike, very sure": 0,
  "read with more": 1,
  likeness: 0.5,
  ocr: 0,
  "ocr readings": 10,
  "ocr exact readings": 0,
  "word list": 10,
  "grammar among guesses": -5,
  "repeated letter": -3,
  "repeated sign": -2,
  "repeated in another shape": 0,
  length: 0,
  "no text": 0,
  unnamed: 0,
  "unnamed, since none is possible": 3,
  "unnamed, though read": 0,
};
const CONFIDENCE: Cue[] = [
  ...([
    "bias",
    "log odds",
    "high log odds",
    "log odds, also read",
    "read",
    "claimed",
    "claimed by a suspect font",
    "sign",
    "digit",
    "symbol",
  ] as const),
  ...([
    "read otherwise",
    "pictured otherwise",
    "times drawn",
    "misread in the font",
    "doubt in the font",
    "look-alike",
    "ocr exact readings",
    "word list",
  ] as const),
  ...(["grammar among guesses", "repeated letter", "repeated sign", "repeated in another shape", "no text"] as const),
];
/** The features depend on the neighbours' texts, and so on the weights. */
const ROUNDS = 2;
const RIDGE = 0.5;
const BINS = [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 1.01];

function weighed(document: Document, ocr: boolean) {
  const evidence = document.evidence.filter(({ joint, words }) => !joint && (ocr || !words));
  const { verdict, ballotOf } = weighOpenly(document.survey, evidence, []);
  const entries = entriesOf(document.survey, verdict);
  // An unlikely winner is printed as unknown, but the labels must not depend on the confidence that is being fitted.
  const texts = entries.map(({ text }, id) => ballotOf[id]?.best.text ?? text);
  const labelled = [...new Set(ballotOf)].flatMap((ballot) =>
    ballot?.cues && isLabelled(document, ballot.glyphs[0])
      ? [{ document, ballot, entry: entries[ballot.glyphs[0]], won: isRightAmong(document, ballot.glyphs[0], texts) }]
      : [],
  );
  return { evidence, verdict, labelled };
}

type Labelled = ReturnType<typeof weighed>["labelled"][number];

function labelledIn(documents: readonly Document[]): Labelled[] {
  return documents.flatMap((document) => [true, false].flatMap((ocr) => weighed(document, ocr).labelled));
}

function choicesOf({ document, ballot, won }: Labelled, fitted: readonly Feature[]): Choice[] {
  const choices = [...ballot.candidates, ballot.other].map((candidate): Choice => {
    const fixed = [...candidate.features].filter(([feature]) => !fitted.includes(feature));
    return {
      offset: fixed.reduce((sum, [feature, value]) => sum + weightOf(feature) * value, claimBonus(ballot, candidate)),
      values: fitted.map((feature) => candidate.features.get(feature) ?? 0),
      right: candidate === ballot.best ? won : isRight(document, ballot.glyphs[0], candidate.text),
    };
  });
  choices[choices.length - 1].right = !choices.some(({ right }) => right);
  return choices;
}

function outcomesOf({ cues }: Ballot, won: boolean): Choice[] {
  return [
    { offset: 0, values: CONFIDENCE.map((cue) => cues?.get(cue) ?? 0), right: won },
    { offset: 0, values: CONFIDENCE.map(() => 0), right: !won },
  ];
}

function named(names: readonly string[], values: readonly number[]): Record<string, number> {
  return Object.fromEntries(names.map((name, at) => [name, Number(values[at].toFixed(3))]));
}

function fit(documents: readonly Document[]): void {
  const features = Object.keys(SCORE) as Feature[];
  Object.assign(weights().score, SCORE);
  for (let round = 0; round < ROUNDS; round++) {
    const examples = labelledIn(documents).map((labelled) => choicesOf(labelled, features));
    Object.assign(weights().score, named(features, fitSoftmax(examples, Object.values(SCORE), RIDGE)));
  }
  const outcomes = labelledIn(documents).map(({ ballot, won }) => outcomesOf(ballot, won));
  const none = CONFIDENCE.map(() => 0);
  weights().confidence = named(CONFIDENCE, fitSoftmax(outcomes, none, 4 * RIDGE));
  writeFileSync(packagePath(WEIGHTS_FILE), `${JSON.stringify(weights(), null, 2)}\n`);
}

function percent(part: number, whole: number): string {
  return ((100 * part) / whole).toFixed(1);
}

function measure(documents: readonly Document[], ocr: boolean): void {
  const labelled: Labelled[] = [];
  const words = noErrors();
  for (const document of documents) {
    const own = weighed(document, ocr);
    labelled.push(...own.labelled);
    const audited = auditWords(document.survey, own.evidence, own.verdict);
    countErrors(words, document.survey, audited.maps, document.lines);
  }
  const [wrong, silent, needless] = [words.wrong, words.silent, words.needless].map((count) =>
    percent(count, words.all),
  );
  console.log(
    `\nOCR ${ocr ? "on" : "off"}, ${words.all} words: ${wrong}% wrong, ${silent}% silent, ${needless}% needless`,
  );
  console.log("confidence\tentries\tmean\tright");
  for (const [at, low] of BINS.slice(0, -1).entries()) {
    const bin = labelled.filter(({ entry }) => entry.confidence >= low && entry.confidence < BINS[at + 1]);
    const stated = bin.reduce((sum, { entry }) => sum + entry.confidence, 0);
    console.log(
      [
        `from ${low}`,
        bin.length,
        percent(stated, bin.length),
        percent(bin.filter(({ won }) => won).length, bin.length),
      ].join("\t"),
    );
  }
}

const [scratch, flag] = process.argv.slice(2);
const documents: Document[] = [];
for (const name of readdirSync(scratch).sort()) {
  const generated = deserialize(readFileSync(join(scratch, name)));
  documents.push({ ...generated, survey: await surveyOf(generated) });
}
const { held = [], fitted = [] } = Object.groupBy(documents, (document) => (document.held ? "held" : "fitted"));
if (flag !== "--measure") fit(fitted);
for (const ocr of [true, false]) measure(held, ocr);
