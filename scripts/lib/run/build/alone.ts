import { runCommand } from "../cli/command.ts";
import { MAP_STAGES, type Stage } from "./stages.ts";

/** Lets a stage's script run alone, as `tsx scripts/STAGE.ts DIR`. What the stage stands on is made first. */
export function runAlone(stage: Stage): void {
  const run = async ([folder = "."]: string[]): Promise<number> => {
    const { runPipeline } = await import("./run.ts");
    const before = MAP_STAGES.includes(stage)
      ? MAP_STAGES.slice(0, MAP_STAGES.indexOf(stage))
      : [...MAP_STAGES, "write-report" as const];
    process.chdir(folder);
    return runPipeline(new Set([...before, stage]));
  };
  runCommand({ usage: `Usage: ${stage} [WORK_DIRECTORY]`, run }, process.argv.slice(2));
}
