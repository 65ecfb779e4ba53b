import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { typeset } from "../../support/typeset.ts";
import { COMMAND, Work } from "../../support/work.ts";

export const MARKUP = "<img src=x onerror=alert(1)>";

/** Its ToUnicode lacks the reph and the conjunct, and its font says nothing. */
export function setUp(files = {}) {
  const work = new Work({
    [`input/${MARKUP}.pdf`]: typeset({ lines: ["कर्म धर्म कर्म शर्म", "कमल रक्षा"], stripped: true }),
    ...files,
  });
  work.attempt();
  return work;
}

export async function serve(t, work) {
  const server = spawn(process.execPath, [COMMAND, "review", work.folder], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return /http\S+/.exec(String(line))[0];
}

export function queueOf(work) {
  const { stdout } = spawnSync(process.execPath, [COMMAND, "review", "--queue"], {
    cwd: work.folder,
    encoding: "utf8",
  });
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
