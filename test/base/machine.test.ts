import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { Cache } from "../../scripts/lib/base/cache.ts";
import { machine as browser } from "../../scripts/lib/base/machine/browser.ts";
import { machine as node } from "../../scripts/lib/base/machine/node.ts";
import { scratch } from "../support/programs.ts";

function inflated(machine, data, options) {
  try {
    return Buffer.from(machine.inflateRaw(data, options));
  } catch (error) {
    return error.code === "ERR_BUFFER_TOO_LARGE" ? "too large" : "bad data";
  }
}

test("both machines make the same of sound, cut, damaged and overlong data", async () => {
  const words = fc.array(fc.constantFrom("BT ", "0 1 Td ", "(क) Tj\n", "ET "), {
    minLength: 1,
    maxLength: 2000,
    size: "max",
  });
  const outcomes = new Set();
  await fc.assert(
    fc.property(
      words,
      fc.nat(),
      fc.constantFrom("sound", "cut", "damaged", "overlong"),
      fc.boolean(),
      (parts, place, fault, partial) => {
        const text = parts.join("");
        let data = node.deflateRaw(text, 6);
        if (fault === "cut") data = data.subarray(0, 1 + (place % data.length));
        if (fault === "damaged") data[place % data.length] ^= 0x5a;
        const options = { partial, maxBytes: fault === "overlong" ? 2 : 2 ** 20 };
        const expected = inflated(node, data, options);
        assert.deepEqual(inflated(browser, data, options), expected);
        outcomes.add(typeof expected === "string" ? expected : "bytes");
        assert.equal(
          browser.sha256().update(text).update(data).digest("hex"),
          node.sha256().update(text).update(data).digest("hex"),
        );
      },
    ),
    { seed: 1, numRuns: 300 },
  );
  assert.equal(outcomes.size, 3);
});

test("the cache is its user's alone, outlives damage, and can be switched off", () => {
  process.env.XDG_CACHE_HOME = scratch();
  const folder = join(node.cache.folder(), "kind");
  assert.equal(
    new Cache("kind", false).getOrCompute(["key"], () => "secret"),
    "secret",
  );
  assert.ok(!existsSync(node.cache.folder()));

  const cache = new Cache("kind");
  cache.set(["a", "b"], new Map([[1, Int16Array.of(2)]]));
  assert.deepEqual(cache.get(["a", "b"]), new Map([[1, Int16Array.of(2)]]));
  assert.equal(cache.get(["ab"]), undefined);
  assert.equal(new Cache("kind", false).get(["a", "b"]), undefined);
  const file = join(folder, readdirSync(folder)[0]);
  assert.deepEqual(
    [node.cache.folder(), folder, file].map((path) => statSync(path).mode & 0o777),
    [0o700, 0o700, 0o600],
  );

  writeFileSync(file, "cut");
  assert.equal(
    cache.getOrCompute(["a", "b"], () => "anew"),
    "anew",
  );
});
