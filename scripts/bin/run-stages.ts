// What make runs: one process for all the stale documents of all the stages that its targets need.
import { parseArgs } from "node:util";
import { UsageError } from "../lib/base/errors.ts";
import { runPipeline, type Shard } from "../lib/run/build/run.ts";
import { ALL_STAGES } from "../lib/run/build/stages.ts";
import { runCommand } from "../lib/run/cli/command.ts";

const usage = `Usage: run-stages [--shard gather|follow|write:INDEX/COUNT] STAGE...\nStages: ${ALL_STAGES.join(" ")}`;

function parseShard(text: string): Shard {
  const [, step, index, count] = /^(gather|follow|write):(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!(Number(index) < Number(count))) throw new UsageError(`"${text}" is not a shard.`);
  return { step: step as Shard["step"], index: Number(index), count: Number(count) };
}

function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { shard: { type: "string" } } });
  const stages = new Set(ALL_STAGES.filter((stage) => positionals.includes(stage)));
  if (stages.size === 0 || stages.size < new Set(positionals).size) throw new UsageError("name the stages to run.");
  return runPipeline(stages, values.shard === undefined ? undefined : parseShard(values.shard));
}

runCommand({ usage, run }, process.argv.slice(2));
