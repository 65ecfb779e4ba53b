import assert from "node:assert/strict";
import { test } from "node:test";
import { typeset } from "../../support/typeset.ts";
import { Work } from "../../support/work.ts";

const WORDS = "हमारे गाँव के विद्यालय में एक छोटा पुस्तकालय है वहाँ धर्म दर्शन इतिहास और विज्ञान की किताबें मिलती हैं".split(" ");

test("short PDFs in one font follow a few, with the same text and the bytes of a clean run", () => {
  const lines = Array.from({ length: 11 }, (_, at) =>
    [...WORDS.toSpliced(at, 1), ...(at === 3 ? ["ऋषि"] : [])].join(" "),
  );
  const [added, ...files] = lines.map((line, at) => [
    `input/${at}.pdf`,
    typeset({ lines: [line], size: 9, toUnicode: "wrong" }),
  ]);
  const work = new Work(Object.fromEntries(files));
  work.make("text");
  work.write(...added);
  work.make("text");
  for (const [at, line] of lines.entries()) assert.equal(work.read(`out/${at}.txt`), `${line}\n\f`);
  assert.deepEqual(work.snapshot(), work.clean("text"));
  const followers = work
    .list("build/evidence")
    .filter((name) => work.read(`build/evidence/${name}`).includes("pooled"));
  assert.ok(followers.length >= 7 && followers.length < 11, `${followers.length} followers`);
});
