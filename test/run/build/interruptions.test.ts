import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import * as fc from "fast-check";
import { onePage } from "../../support/pdf.ts";
import { needs } from "../../support/programs.ts";
import { ENV, Work } from "../../support/work.ts";
import { BROKEN, ENGLISH, firstGlyph, MUTE, MUTE_TOO } from "./samples.ts";

const FILES = { "input/a.pdf": MUTE, "input/b.pdf": BROKEN, "input/c/d.pdf": ENGLISH, "input/e.pdf": MUTE_TOO };
const USERS = ["input", "helper_fonts", "maps/manual"];
const KILLS = Number(process.env.KILLS ?? 8);

test("after a kill at any moment, the next make gives a clean run's bytes", async () => {
  const work = new Work(FILES);
  const start = Date.now();
  work.make();
  const duration = Date.now() - start;
  const expected = work.snapshot();
  const { font, key } = firstGlyph(work, "a");
  const moments = await fc.sample(fc.noBias(fc.integer({ min: 5, max: 100 })), { seed: 11, numRuns: KILLS });
  for (const [round, percent] of moments.entries()) {
    // The killed run works on other files than the next, which must not trust what it left.
    if (round % 2) work.make("clean");
    work.write(`maps/manual/${font}.toml`, `${key} = "ख"`);
    work.write("input/c/extra.pdf", BROKEN);
    const users = work.snapshot(USERS);
    const make = work.start();
    const ended = once(make, "exit");
    await Promise.race([ended, setTimeout((duration * percent) / 100)]);
    if (make.exitCode === null) process.kill(-make.pid, round % 4 === 3 ? "SIGINT" : "SIGKILL");
    await ended;
    assert.deepEqual(work.snapshot(USERS), users);
    work.remove(`maps/manual/${font}.toml`);
    work.remove("input/c/extra.pdf");
    work.make();
    assert.deepEqual(work.snapshot(), expected, `killed at ${percent}%`);
    assert.deepEqual(
      readdirSync(work.path("out"), { recursive: true }).filter((name) => name.endsWith("-tmp")),
      [],
    );
  }
});

test("two makes at once do no harm", async () => {
  const work = new Work(FILES);
  const statuses = await Promise.all([work.start(), work.start()].map((make) => once(make, "exit")));
  assert.deepEqual(
    statuses.map(([status]) => status),
    [0, 0],
  );
  assert.deepEqual(work.snapshot(), work.clean());
});

const canMount = spawnSync("unshare", ["--map-root-user", "--mount", "true"]).status === 0;

test("a full disk is named, and the next make recovers", {
  skip: needs("unshare").skip || (!canMount && !process.env.CI),
}, () => {
  const work = new Work(FILES);
  const script = `mkdir out kept && mount -t tmpfs -o size=24k tmpfs out && ! make "$@" && mount -o remount,size=20m out && make "$@" && cp -r out/. kept`;
  const args = ["--map-root-user", "--mount", "sh", "-c", script, "sh", "OCR=off", "FONT_PATH="];
  const { status, stderr } = spawnSync("unshare", args, { cwd: work.folder, env: ENV, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  assert.match(stderr, /the disk is full/);
  const kept = Object.entries(work.snapshot(["kept", "maps/look", "maps/valid"]));
  assert.deepEqual(
    Object.fromEntries(kept.map(([path, content]) => [path.replace("kept", "out"), content])),
    work.clean(),
  );
});

test("a document that hangs fails alone, with a report, and its Tesseract is ended", () => {
  const scan = onePage("600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x\nEI");
  const work = new Work({
    "input/good.pdf": ENGLISH,
    "input/slow.pdf": scan,
    "bin/tesseract": '#!/bin/sh\necho $$ > "$0.pid"\nexec sleep 20\n',
  });
  chmodSync(work.path("bin/tesseract"), 0o755);
  const { status } = work.attempt("text", "OCR=auto", "TIME_LIMIT=6", `PATH=${work.path("bin")}:${process.env.PATH}`);
  assert.notEqual(status, 0);
  assert.match(work.report("slow").errors[0], /slow.pdf: it took longer than the limit/);
  assert.equal(work.read("out/good.txt"), "plain words\n\f");
  assert.throws(() => process.kill(Number(work.read("bin/tesseract.pid")), 0), /ESRCH/);
});
