import assert from "node:assert/strict";
import { test } from "node:test";
import { openType1 } from "../../../scripts/lib/read/fonts/type1.ts";
import { type1Program } from "./support.ts";

function outlineOf(program: Uint8Array, name: string) {
  const font = openType1(program);
  const outline = font.outline(font.glyphNamed(name));
  assert.ok(outline.length > 0);
  return outline;
}

test("a built-in encoding may be an array, or have codes in any radix", () => {
  const encodingOf = (encoding: string) => Object.entries(openType1(type1Program({ encoding })).encoding).join(" ");
  assert.equal(encodingOf("[/B/A % /space\n/acute]"), "0,B 1,A 2,acute");
  assert.equal(encodingOf("256 array dup 16#4a /A put dup 8#101 /B put dup 2#11 /acute put"), "3,acute 65,B 74,A");
});

test("the procedure that reads a charstring may have any name", () => {
  assert.deepEqual(outlineOf(type1Program({ reader: "R*" }), "A"), outlineOf(type1Program(), "A"));
});

test("an unknown OtherSubr gives its operands back in their order", () => {
  const drawn = (start: string) =>
    outlineOf(
      type1Program({ more: { C: `0 600 hsbw ${start} rmoveto 90 hlineto 90 vlineto closepath endchar` } }),
      "C",
    );
  assert.deepEqual(drawn("10 200 2 40 callothersubr pop pop"), drawn("10 200"));
});
