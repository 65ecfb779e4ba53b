import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { hostname, userInfo } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { needs, scratch } from "../../support/programs.ts";
import { Work } from "../../support/work.ts";
import { BROKEN, ENGLISH, MUTE, MUTE_TOO, TEACHER } from "./samples.ts";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

async function until(isReady) {
  for (let tries = 0; !isReady(); tries++) {
    assert.ok(tries < 300, "the cluster did not come up");
    await setTimeout(200);
  }
}

/** A cluster of one node, on loopback. Returns its configuration file. */
async function startCluster(t) {
  const folder = scratch();
  const at = (name) => join(folder, name);
  const { username } = userInfo();
  const host = hostname().split(".")[0];
  const daemon = (program, ...args) => {
    const child = spawn(program, args, { stdio: "ignore", env: { ...process.env, SLURM_CONF: at("slurm.conf") } });
    t.after(() => child.kill("SIGKILL"));
  };
  for (const name of ["state", "spool"]) mkdirSync(at(name));
  writeFileSync(at("munge.key"), randomBytes(128), { mode: 0o600 });
  const settings = `ClusterName=test SlurmctldHost=${host}(127.0.0.1) SlurmctldPort=${await freePort()} SlurmdPort=${await freePort()}
    CommunicationParameters=NoInAddrAny,NoCtldInAddrAny SlurmUser=${username} SlurmdUser=${username} AuthInfo=socket=${at("munge.socket")}
    StateSaveLocation=${at("state")} SlurmdSpoolDir=${at("spool")} SlurmctldPidFile=${at("ctld.pid")} SlurmdPidFile=${at("d.pid")}
    ProctrackType=proctrack/linuxproc TaskPlugin=task/none MpiDefault=none MailProg=/bin/true SelectType=select/cons_tres
    SelectTypeParameters=CR_CPU SlurmdParameters=config_overrides ReturnToService=2 SchedulerParameters=batch_sched_delay=0,sched_interval=1`;
  const node = `NodeName=${host} NodeAddr=127.0.0.1 CPUs=2\nPartitionName=all Nodes=ALL Default=YES\n`;
  writeFileSync(at("slurm.conf"), `${settings.replace(/\s+/g, "\n")}\n${node}`);
  const mungeFiles = ["key-file=munge.key", "socket=munge.socket", "pid-file=munge.pid", "seed-file=munge.seed"];
  daemon("munged", "--foreground", "--force", ...mungeFiles.map((option) => `--${option.replace("=", `=${folder}/`)}`));
  await until(() => existsSync(at("munge.socket")));
  daemon("slurmctld", "-D");
  daemon("slurmd", "-D");
  const env = { ...process.env, SLURM_CONF: at("slurm.conf") };
  await until(() => spawnSync("sinfo", ["-h", "-o", "%t"], { env, encoding: "utf8" }).stdout.trim() === "idle");
  return at("slurm.conf");
}

test(
  "Slurm gives local make's bytes, and a shard that dies is redone alone",
  needs("sbatch", "slurmctld", "slurmd", "munged"),
  async (t) => {
    const conf = await startCluster(t);
    // This node dies the first time that it is asked for one shard, and notes every call.
    const node = `#!/bin/sh\necho "$2 $3 JOBS=$JOBS" >> calls\n[ "$3" = gather:1/3 ] && mkdir died 2>/dev/null && kill -9 $$\nexec "${process.execPath}" "$@"\n`;
    const files = {
      "input/a.pdf": MUTE,
      "input/b.pdf": TEACHER,
      "input/c.pdf": ENGLISH,
      "input/d/e.pdf": MUTE_TOO,
      "input/f.html": "<p>A page.</p>",
    };
    const work = new Work({ ...files, "bin/node": node });
    chmodSync(work.path("bin/node"), 0o755);
    const { stdout } = work.make(
      "slurm",
      "SHARDS=3",
      `SLURM_CONF=${conf}`,
      `PATH=${work.path("bin")}:${process.env.PATH}`,
    );
    assert.match(stdout, /4 documents: .* 0 failed/);
    const shards = work.read("calls").match(/(?:gather|write):\d/g);
    assert.deepEqual(shards.sort(), ["gather:0", "gather:1", "gather:1", "gather:2", "write:0", "write:1", "write:2"]);
    assert.deepEqual(new Set(work.read("calls").match(/JOBS=.*/g)), new Set(["JOBS=1"]));
    assert.deepEqual(work.snapshot(), work.clean());
    assert.match(
      work.attempt("slurm", "SHARDS=1002", `SLURM_CONF=${conf}`).stderr,
      /MaxArraySize\. Give 1001 or fewer/,
    );
  },
);

test("shards leave the last step nothing but the index to write", () => {
  const work = new Work({ "input/a.pdf": MUTE, "input/b.pdf": BROKEN, "input/c.pdf": ENGLISH });
  const run = (...args) => {
    const env = { ...process.env, OCR: "off", FONT_PATH: "" };
    const script = new URL("../../../dist/js/run-stages.js", import.meta.url).pathname;
    assert.equal(spawnSync(process.execPath, [script, ...args], { cwd: work.folder, env }).status, 0);
  };
  const maps = ["survey-glyphs", "gather-evidence", "read-scans", "weigh-evidence", "infer-maps", "validate-maps"];
  for (const step of ["gather", "follow"]) for (const index of [0, 1]) run("--shard", `${step}:${index}/2`, ...maps);
  assert.deepEqual([work.list("build/evidence").length, work.list("out")], [2, []]);
  run(...maps);
  for (const index of [0, 1]) run("--shard", `write:${index}/2`, "write-text", "write-report");
  assert.deepEqual(work.rewrittenBy("text", "review"), ["out/index.html"]);
});
