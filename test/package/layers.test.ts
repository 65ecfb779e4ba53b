import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { listFiles } from "../../scripts/lib/base/files.ts";
import { ROOT } from "../support/programs.ts";

const LIB = join(ROOT, "scripts/lib");
const LAYERS = "base unicode read maps decode infer scans mend structure write web run".split(" ");

test("each folder of scripts/lib imports only from those before it", () => {
  assert.deepEqual(readdirSync(LIB).sort(), LAYERS.toSorted());
  const rank = (path) => LAYERS.indexOf(path.split("/")[0]) + 1 || Number.NaN;
  for (const file of listFiles(LIB)) {
    for (const [, imported] of readFileSync(join(LIB, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)) {
      assert.ok(rank(join(dirname(file), imported)) <= rank(file), `${file} imports ${imported}`);
    }
  }
});

test("the layers that also run in a browser reach the machine only through #machine", () => {
  const portable = listFiles(LIB).filter((file) => !/^(web|run)\/|^base\/machine\/node\.ts$/.test(file));
  assert.ok(portable.length > 100);
  for (const file of portable) {
    const found = /["']node:[\w/]+["']|\bprocess\.\w+|\bimport\.meta\b|\bsetImmediate\b/.exec(
      readFileSync(join(LIB, file), "utf8"),
    );
    assert.equal(found?.[0], undefined, `${file} uses ${found?.[0]}`);
  }
});
