import assert from "node:assert/strict";
import { test } from "node:test";
import { at, onePage, textOf } from "../../support/pdf.ts";

const [ON, OFF] = ["4 0 R", "5 0 R"];

test("a layer's visibility expression overrules its list of groups", async () => {
  const expressions = {
    [`[/Not ${ON}]`]: false,
    [`[/Not ${OFF}]`]: true,
    [`[/And ${ON} ${OFF}]`]: false,
    [`[/Or ${OFF} [/And ${ON} [/Not ${OFF}]]]`]: true,
    "7 0 R": true,
  };
  for (const [expression, shows] of Object.entries(expressions)) {
    const pdf = onePage(`${at(50, 700, "always")}/OC/L BDC ${at(50, 680, "layer")} EMC`, {
      catalog: `/OCProperties<</OCGs[${ON} ${OFF}]/D<</OFF[${OFF}]>>>>`,
      resources: "/Properties<</L 6 0 R>>",
      objects: [
        "<</Type/OCG>>",
        "<</Type/OCG>>",
        `<</Type/OCMD/OCGs[${shows ? OFF : ON}]/VE ${expression}>>`,
        "[/And 7 0 R 7 0 R]",
      ],
    });
    assert.equal(await textOf(pdf), shows ? "always\nlayer\n\f" : "always\n\f", expression);
  }
});
