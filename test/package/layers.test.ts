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
