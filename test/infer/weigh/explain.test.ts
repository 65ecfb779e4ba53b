import assert from "node:assert/strict";
import { test } from "node:test";
import { evidenceText, explainMaps } from "../../../scripts/lib/infer/weigh/explain.ts";
import { gathered, surveyOf, TEXTS } from "./support.ts";

test("an overturned claim is explained by terms that add up to the odds given", async () => {
  const lines = TEXTS.Devanagari;
  const survey = await surveyOf({ lines, toUnicode: "wrong", stripped: true });
  const { evidence, verdict } = await gathered(survey, { sourceText: lines.join("\n") });
  const record = explainMaps(survey, evidence, verdict.maps).find(
    ({ claims, text, source }) => source === "source-text" && claims.length > 0 && claims[0].text !== text,
  );
  const [winner, ...rivals] = record.candidates;
  assert.equal(winner.text, record.text);
  assert.ok(winner.terms["source-text readings"] > 5);
  const score = ({ terms }) => Object.values<number>(terms).reduce((sum, term) => sum + term, 0);
  assert.ok(score(winner) > score(rivals.find(({ terms }) => terms.claim > 0)));
  assert.match(evidenceText(record), /to-unicode claims .*\n {2}source-text proposes/s);
});
