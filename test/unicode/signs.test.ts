// The table of scripts against the Unicode Character Database, from Debian's unicode-data.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { atomsOf } from "../../scripts/lib/unicode/atoms.ts";

function property(name) {
  const values = new Map();
  const rows = readFileSync(`/usr/share/unicode/${name}.txt`, "utf8").matchAll(/^(\w+)(?:\.\.(\w+))?\s*; (\w+)/gm);
  for (const [, first, last = first, value] of rows) {
    for (let code = Number(`0x${first}`); code <= Number(`0x${last}`); code++)
      values.set(String.fromCodePoint(code), value);
  }
  return values;
}

const positions = property("IndicPositionalCategory");
const known = [...property("IndicSyllabicCategory")].flatMap(([character, category]) => {
  const [atom] = atomsOf(character);
  return atom.script?.order ? { character, category, atom, name: character.codePointAt(0).toString(16) } : [];
});
const namesOf = (signs) => signs.map(({ name }) => name);

test("a sign moves behind its consonant exactly if it is drawn on the left", () => {
  // Myanmar's medial ra encloses its consonant, and is drawn first.
  const wrong = known.filter(
    ({ character, atom }) => atom.early !== (positions.get(character) === "Left" || character === "ြ"),
  );
  assert.ok(known.length > 1500);
  assert.deepEqual(namesOf(wrong), []);
});

test("nuktas come before vowels, and those before nasal signs and visargas", () => {
  for (const signs of Map.groupBy(known, ({ atom }) => atom.script).values()) {
    const ranks = (category) =>
      signs.flatMap(({ character, atom, ...own }) =>
        own.category.match(category) && /\p{M}/u.test(character) && character === character.normalize()
          ? atom.rank
          : [],
      );
    const [nuktas, vowels, last] = [/^Nukta/, /^Vowel_Dependent/, /^(Bindu|Visarga)/].map(ranks);
    const { name } = signs[0].atom.script;
    assert.ok(![...nuktas, ...vowels, ...last].includes(undefined), name);
    assert.ok(Math.max(...nuktas) < Math.min(...vowels), name);
    // Thai and Lao draw the ring of sara am before its vowel, and Khmer ends a syllable with yuukaleapintu.
    if (!/Thai|Lao|Khmer/.test(name)) assert.ok(Math.max(...vowels) <= Math.min(...last), name);
  }
});

test("no consonant is taken for a sign", () => {
  const letters = known.filter(
    ({ character, category }) => /\p{L}/u.test(character) && /^(Consonant(_Dead)?|Vowel_Independent)$/.test(category),
  );
  assert.deepEqual(namesOf(letters.filter(({ atom }) => atom.kind !== "base")), []);
});
