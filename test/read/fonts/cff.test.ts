import assert from "node:assert/strict";
import { test } from "node:test";
import { openCff } from "../../../scripts/lib/read/fonts/cff.ts";
import { packTable } from "../../../scripts/lib/read/opentype/sfnt.ts";
import { assertDrawsLikeMupdf, embedding } from "./support.ts";

const [RLINETO, ENDCHAR, RMOVETO] = [5, 14, 21];
const [CHARSET, CHAR_STRINGS, PRIVATE] = [15, 17, 18];
const ROS = [12, 30];

const numbers = (...values: number[]) => values.flatMap((value) => [28, ...packTable([value])]);
const bar = (y: number) => [...numbers(50, y), RMOVETO, ...numbers(200, 0, 0, 300, -200, 0), RLINETO, ENDCHAR];

function index(items: number[][]) {
  const offsets = [1];
  for (const { length } of items) offsets.push(offsets.at(-1) + length);
  return [...packTable([items.length]), 2, ...packTable(offsets), ...items.flat()];
}

/** `ids` has the SID or CID of each glyph after the first. Without it the charset is the predefined one. */
function program(charstrings: number[][], ids?: number[], entries: number[] = []) {
  const charset = ids ? [0, ...packTable(ids)] : [];
  const front = (end: number) => {
    const places = [...numbers(ids ? end : 0), CHARSET, ...numbers(end + charset.length), CHAR_STRINGS];
    return [1, 0, 4, 2, ...index([[70]]), ...index([[...entries, ...places, ...numbers(0, 0), PRIVATE]]), 0, 0, 0, 0];
  };
  return Uint8Array.from([...front(front(0).length), ...charset, ...index(charstrings)]);
}

test("a name or a CID that comes twice stands for its first glyph", () => {
  const glyphs = [[ENDCHAR], bar(0), bar(400)];
  assert.equal(openCff(program(glyphs, [34, 34])).glyphNamed("A"), 1);
  assert.equal(openCff(program(glyphs, [34, 34], [...numbers(1, 2, 0), ...ROS])).glyphOfCid(34), 1);
});

test("an accent is put on the dotless i under the predefined charset", async () => {
  const [acute, dotlessi, iacute] = [125, 145, 211];
  const glyphs = Array.from({ length: 229 }, () => [ENDCHAR]);
  glyphs[dotlessi] = bar(0);
  glyphs[acute] = bar(400);
  glyphs[iacute] = [...numbers(500, 150, 50, 245, 194), ENDCHAR];
  await assertDrawsLikeMupdf(embedding("FontFile3", program(glyphs), "/Encoding/WinAnsiEncoding"), [0xed]);
});
