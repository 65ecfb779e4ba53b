import assert from "node:assert/strict";
import { test } from "node:test";
import { readUnicodeCmap } from "../../../scripts/lib/read/opentype/cmap.ts";
import { readLanguages, readSubstitutions } from "../../../scripts/lib/read/opentype/gsub.ts";
import { packTable } from "../../../scripts/lib/read/opentype/sfnt.ts";
import { pack, type Table, tag } from "../../../scripts/lib/read/opentype/ttx/pack.ts";

/** A lookup of one subtable that covers glyph 5. */
function lookup(type: number, format: number, ...rest: Table) {
  return { to: [type, 0, 1, { to: [format, { to: [1, 1, 5] }, ...rest] }] };
}

/** The substitutions of a table whose one feature calls for the first lookup. */
function substitutions(lookups: Table, variations?: Table) {
  const features = [1, ...tag("rvrn"), { to: [0, 1, 0] }];
  const header = [1, variations ? 1 : 0, 0, { to: features }, { to: [lookups.length, ...lookups] }];
  const table = packTable(pack(variations ? [...header, { to: variations, long: true }] : header));
  return readSubstitutions(table).map(({ from, to, features }) => `${[...features]} ${from} > ${to}`);
}

test("a cmap of format 10 is read", () => {
  const cmap = packTable([0, 1, 0, 4, 0, 12, 10, 0, 0, 26, 0, 0, 1, 0x1013, 0, 3, 7, 0, 9]);
  assert.deepEqual([...readUnicodeCmap(cmap)].flat(), [0x11013, 7, 0x11015, 9]);
});

test("a null offset or an unknown type of lookup substitutes nothing", () => {
  assert.deepEqual(substitutions([lookup(3, 1, 1, { to: [1, 8] })]), ["rvrn 5 > 8"]);
  assert.deepEqual(substitutions([lookup(3, 1, 1, 0)]), []);
  assert.deepEqual(substitutions([lookup(4, 1, 1, { to: [1, 0] })]), []);
  assert.deepEqual(substitutions([lookup(9, 1, 1, 8)]), []);
  assert.deepEqual(readLanguages(packTable([1, 0, 0, 12, 0, 0, 0])), []);
});

test("the lookups that a variable font has at some instances only are read", () => {
  const replacement = [1, 0, 1, 0, { to: [0, 1, 1], long: true }];
  const variations = [1, 0, 0, 1, 0, 0, { to: replacement, long: true }];
  assert.deepEqual(substitutions([lookup(1, 1, 1), lookup(1, 1, 2)], variations), ["rvrn 5 > 6", "rvrn 5 > 7"]);
});
