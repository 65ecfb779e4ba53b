// A work directory driven as a user drives it: through make and the compiled command.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { listFiles } from "../../scripts/lib/base/files.ts";
import { ROOT, scratch } from "./programs.ts";

export const COMMAND = join(ROOT, "dist/js/glyphmend.js");
const SETTINGS = ["OCR=off", "FONT_PATH=", "--no-print-directory"];
export const ENV = { ...process.env, MAKEFLAGS: "", XDG_CACHE_HOME: scratch() };

export class Work {
  folder;

  constructor(files = {}, folder = scratch()) {
    this.folder = folder;
    assert.equal(spawnSync(process.execPath, [COMMAND, "init", folder]).status, 0);
    for (const [path, data] of Object.entries(files)) this.write(path, data);
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, data) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), data);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  has(name) {
    return existsSync(this.path(name));
  }

  remove(name) {
    rmSync(this.path(name), { recursive: true });
  }

  report(name) {
    return JSON.parse(this.read(`out/${name}.report.json`));
  }

  list(folder) {
    return listFiles(this.path(folder));
  }

  /** Runs make, whatever comes of it. */
  attempt(...args) {
    return spawnSync("make", [...SETTINGS, ...args], { cwd: this.folder, encoding: "utf8", env: ENV });
  }

  make(...args) {
    const result = this.attempt(...args);
    assert.equal(result.status, 0, result.stderr);
    return result;
  }

  /** Starts make in a process group of its own. */
  start(...args) {
    return spawn("make", [...SETTINGS, ...args], { cwd: this.folder, env: ENV, stdio: "ignore", detached: true });
  }

  /** The content of every file in these folders. */
  snapshot(folders = ["out", "maps/look", "maps/valid"]) {
    const paths = folders.flatMap((folder) => this.list(folder).map((name) => `${folder}/${name}`));
    return Object.fromEntries(paths.map((path) => [path, readFileSync(this.path(path), "latin1")]));
  }

  /** The files that a run of make writes, among the results and the evidence. */
  rewrittenBy(...args) {
    const folders = ["out", "build/surveys", "build/evidence"];
    const times = () =>
      Object.keys(this.snapshot(folders)).map((path) => `${path} ${statSync(this.path(path)).ctimeMs}`);
    const before = new Set(times());
    this.make(...args);
    return times()
      .filter((each) => !before.has(each))
      .map((each) => each.replace(/ \S+$/, ""));
  }

  /** What a clean run on the same files gives. */
  clean(...args) {
    const twin = new Work();
    for (const [path, data] of Object.entries(this.snapshot(["input", "helper_fonts", "maps/manual"])))
      twin.write(path, Buffer.from(data, "latin1"));
    twin.attempt(...args);
    return twin.snapshot();
  }
}
