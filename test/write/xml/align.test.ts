import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { align } from "../../../scripts/lib/write/xml/align.ts";
import { BLOCK, KeyWriter } from "../../../scripts/lib/write/xml/keys.ts";
import { prose } from "./support.ts";

/** Keys of blocks, each a text and the number of the paragraph that it belongs to. */
function keysOf(blocks) {
  const writer = new KeyWriter();
  const owners = [];
  for (const [text, owner] of blocks) {
    writer.divide(BLOCK);
    writer.write(text);
    while (owners.length < writer.length) owners.push(owner);
  }
  return { ...writer.finish(), owners, inRunningHead: new Uint8Array(writer.length) };
}

/** Breaks blocks into lines, with a running head before every fortieth. */
function paginate(blocks) {
  const lines = blocks.flatMap(([text, owner]) => text.match(/.{1,70}(?: |$)|.{70}/g).map((line) => [line, owner]));
  return lines.flatMap((line, index) =>
    index % 40 === 39 ? [[`A History of Milling, page ${index}`, -1], line] : [line],
  );
}

/** Per cent of the printed paragraphs' keys that are matched in their own paragraph, and of all keys matched elsewhere. */
function score(paragraphs, toPrint) {
  const blocks = paragraphs.map((text, index) => [text, index]);
  const [source, print] = [keysOf(blocks), keysOf(paginate(toPrint(blocks)))];
  const { partner } = align(source, print).source;
  const right = partner.filter((j, i) => print.owners[j] === source.owners[i]).length;
  const wrong = partner.filter((j) => j >= 0).length - right;
  return {
    right: (100 * right) / print.owners.filter((owner) => owner >= 0).length,
    wrong: (100 * wrong) / partner.length,
  };
}

const { random, sentence } = prose(1);
const distinct = Array.from({ length: 600 }, () => sentence(5 + random(60)));
const misread = (blocks) =>
  blocks.map(([text, owner]) => [text.replace(/\w/g, (letter) => (random(50) ? letter : "x")), owner]);
const shuffle = (blocks) =>
  blocks
    .map((block) => [random(1e6), block])
    .sort((a, b) => a[0] - b[0])
    .map((each) => each[1]);

const BOOKS = {
  "whose paragraphs were shuffled": [distinct, shuffle],
  "with a third unprinted": [distinct, (blocks) => blocks.filter(() => random(3))],
  "with one letter in fifty misread": [distinct, misread],
  "that repeats twenty paragraphs, misread": [distinct.map((_, index) => distinct[index % 20]), misread],
  "of cells that are all alike": [Array(20000).fill("0"), (blocks) => blocks],
};
for (const [name, [paragraphs, toPrint]] of Object.entries(BOOKS)) {
  test(`aligns a book ${name}`, () => {
    const { right, wrong } = score(paragraphs, toPrint);
    assert.ok(right >= 99 && wrong <= 0.5, `${right} right, ${wrong} wrong`);
  });
}

test("equal floats that have all moved keep their order", () => {
  const float = sentence(40);
  const paragraphs = distinct.slice(0, 60).map((text, index) => (index % 6 === 2 ? float : text));
  const delayed = (blocks) => {
    const place = ([text, owner]) => owner + (text === float ? 4.5 : 0);
    return blocks.toSorted((a, b) => place(a) - place(b));
  };
  assert.deepEqual(score(paragraphs, delayed), { right: 100, wrong: 0 });
});

test("on any two texts, partners are in range, matched print is owned, and equal texts match throughout", async () => {
  const blocks = fc.array(
    fc.string({ unit: fc.constantFrom("a", "b", "ab ", " ", "1", "-", "\ufffd", "語"), maxLength: 40 }),
    { maxLength: 12 },
  );
  const keys = (texts) => keysOf(texts.map((text) => [text, 0]));
  const property = fc.property(blocks, blocks, (one, other) => {
    const { source, print } = align(keys(one), keys([...other, ...one.slice(1)]));
    for (const j of source.partner) assert.ok(j === -1 || print.partner[j] >= 0);
    for (const i of print.partner) assert.ok(i === -1 || source.partner[i] >= 0);
    assert.ok(align(keys(one), keys(one)).source.partner.every((j, i) => j === i));
  });
  await fc.assert(property, { seed: 7, numRuns: 400 });
});
