import { existsSync } from "node:fs";
import { runCommand } from "../cli/command.ts";
import { type Stage, withPrerequisites } from "./stages.ts";

/** With other settings than the Makefile's, the next make would redo the stage's work. */
async function takeMakefileSettings(): Promise<void> {
  if (!existsSync("Makefile")) return;
  const { execFileSync } = await import("node:child_process");
  const printed = execFileSync("make", ["--silent", "--no-print-directory", "environment"], { encoding: "utf8" });
  Object.assign(process.env, JSON.parse(printed));
}

/** Lets a stage's script run alone, as `tsx scripts/STAGE.ts DIR`. What the stage stands on is made first. */
export function runAlone(stage: Stage): void {
  const run = async ([folder = "."]: string[]): Promise<number> => {
    const { runPipeline } = await import("./run.ts");
    process.chdir(folder);
    await takeMakefileSettings();
    return runPipeline(withPrerequisites(stage));
  };
  runCommand({ usage: `Usage: ${stage} [WORK_DIRECTORY]`, run }, process.argv.slice(2));
}
