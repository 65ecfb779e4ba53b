import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { listFiles } from "../../scripts/lib/files.ts";
import { ROOT } from "../support/programs.ts";

test("imports run one way, in the order that the architecture page gives", () => {
  const table = /\| Folders of.*?\n\n/s.exec(readFileSync(join(ROOT, "docs/architecture.md"), "utf8"))[0];
  const order = table
    .split("\n")
    .slice(2)
    .flatMap((row) => row.split("|")[1]?.match(/\w+/g) ?? []);
  const lib = join(ROOT, "scripts/lib");
  const rank = (path) => (path.includes("/") ? order.indexOf(path.split("/")[0]) + 1 || Number.NaN : 0);
  for (const file of listFiles(lib)) {
    for (const [, imported] of readFileSync(join(lib, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)) {
      assert.ok(rank(join(dirname(file), imported)) <= rank(file), `${file} imports ${imported}`);
    }
  }
});
