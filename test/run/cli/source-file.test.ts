import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { sourceBeside } from "../../../scripts/lib/run/cli/source-file.ts";
import { scratch } from "../../support/programs.ts";

test("a source text that comes or goes between two calls is noticed", async (context) => {
  const folder = scratch();
  const [pdf, source] = ["a.pdf", "a.XML"].map((name) => join(folder, name));
  // Long after the folder's last change, when its listing is kept.
  context.mock.timers.enable({ apis: ["Date"], now: Date.now() + 60_000 });
  const found = [sourceBeside(pdf)];
  for (const change of [() => writeFileSync(source, "<p/>"), () => rmSync(source)]) {
    await setTimeout(20);
    change();
    found.push(sourceBeside(pdf));
  }
  assert.deepEqual(found, [undefined, source, undefined]);
});
