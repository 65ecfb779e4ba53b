import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, globSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { listFiles } from "../../scripts/lib/base/files.ts";
import { extractText } from "../../scripts/lib/run/library/index.ts";
import { ROOT, scratch } from "../support/programs.ts";
import { COMMAND, ENV } from "../support/work.ts";

const DEMO = join(ROOT, "work/input");
const TITLE = "गाँव का पुस्तकालय\n";

test("the packed package runs outside the checkout, on its declared dependencies alone", () => {
  const home = scratch();
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: home, encoding: "utf8", env: { ...ENV, OCR: "off", FONT_PATH: "" } });
  const installed = join(home, "node_modules/glyphmend");
  const { files, dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const path of globSync(["package.json", ...files], { cwd: ROOT }))
    cpSync(join(ROOT, path), join(installed, path), { recursive: true });
  for (const name of Object.keys(dependencies)) {
    mkdirSync(dirname(join(home, "node_modules", name)), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), join(home, "node_modules", name));
  }
  run(process.execPath, join(installed, "dist/js/glyphmend.js"), "init", "corpus");
  cpSync(DEMO, join(home, "corpus/input"), { recursive: true });
  assert.match(run("make", "-C", "corpus"), /3 documents: .* 0 failed/);
  assert.ok(readFileSync(join(home, "corpus/out/library.txt"), "utf8").startsWith(TITLE));

  const example = /```ts\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/library.md"), "utf8"))[1];
  writeFileSync(join(home, "example.mjs"), example);
  cpSync(join(DEMO, "library.pdf"), join(home, "book.pdf"));
  assert.ok(run(process.execPath, "example.mjs").startsWith(`ok ${TITLE}`));
  assert.ok(
    run(process.execPath, join(installed, "dist/js/glyphmend.js"), "extract", "book.fixed.pdf").startsWith(TITLE),
  );
});

test("the compiled command reaches the packages that it loads late", async (t) => {
  const site = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(readFileSync(join(DEMO, "library.xhtml"))),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  const home = scratch();
  writeFileSync(join(home, "urls.txt"), `http://127.0.0.1:${site.address().port}/story\n`);
  await promisify(execFile)(process.execPath, [COMMAND, "list", "-i", "urls.txt", "-o", "out"], {
    cwd: home,
    env: ENV,
  });
  assert.ok(listFiles(home).some((path) => readFileSync(join(home, path), "utf8").includes("ShortStory")));
});

test("FONT stays the same from release to release, since manual maps are filed under it", async () => {
  const { maps } = await extractText(readFileSync(join(DEMO, "notices.pdf")), { fontPath: [], ocr: false });
  assert.deepEqual(
    [...maps.keys()],
    [
      "NotoSansArabic-Regular-0ea40897",
      "NotoSansBengali-Regular-89d30908",
      "NotoSansTamil-Regular-e68f58ce",
      "NotoSerif-Regular-d68c0dd7",
    ],
  );
});
