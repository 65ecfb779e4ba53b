import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { END, Lexer, NUMBER, STRING } from "../../../scripts/lib/read/pdf/lexer.ts";

function tokens(bytes, room) {
  const lexer = new Lexer(bytes);
  const values = {
    numbers: new Float64Array(room),
    stringStarts: new Int32Array(room),
    stringEnds: new Int32Array(room),
  };
  const string = (start, end) => [...lexer.strings.subarray(start, end)];
  const found = [];
  for (;;) {
    for (const [at, number] of values.numbers.subarray(0, lexer.readPlain(values, 0)).entries())
      found.push(Number.isNaN(number) ? string(values.stringStarts[at], values.stringEnds[at]) : number);
    const kind = lexer.next();
    if (kind === END) return found;
    if (kind === NUMBER) found.push(lexer.number);
    else found.push(kind === STRING ? string(lexer.stringStart, lexer.stringEnd) : lexer.word());
  }
}

test("the loop for plain tokens reads what the general one does", async () => {
  const piece = fc.constantFrom(..."()\\-+. \n%<>[]/T07", "(word)", "123456789", " 42 ", "x".repeat(245));
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: "max" }), (pieces) => {
      const bytes = Buffer.from(pieces.join("").padEnd(2000));
      assert.deepEqual(tokens(bytes, 5), tokens(bytes, 0));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
