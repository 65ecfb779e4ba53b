import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { scribbled } from "../../support/scribbles.ts";
import { COMMAND, Work } from "../../support/work.ts";

export const MARKUP = "<img src=x onerror=alert(1)>";

/** A document with two unknown glyphs, one in four words and one in one. */
export function setUp(files = {}) {
  const work = new Work({
    [`input/${MARKUP}.pdf`]: scribbled("ma1k pa1k ma1k da1k", "one bo2"),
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
