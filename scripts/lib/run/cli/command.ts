import { codeOf, messageOf, UsageError } from "../../base/errors.ts";

/** What each file in scripts/commands/ exports. `run` returns the exit status. */
export interface Command {
  usage: string;
  run(args: string[]): Promise<number>;
}

/** Runs a command as the process's main job: 0 is success, 1 a failure, 2 a command line not understood. */
export async function runCommand(command: Command, args: string[]): Promise<void> {
  // A reader that has seen enough, such as `head`, is no error.
  process.stdout.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") console.error(`glyphmend: ${messageOf(error)}`);
    process.exit(codeOf(error) === "EPIPE" ? 0 : 1);
  });
  if (args.includes("--help") || args[0] === "-h") return console.log(command.usage);
  try {
    process.exitCode = await command.run(args);
  } catch (error) {
    const misused = error instanceof UsageError || codeOf(error)?.startsWith?.("ERR_PARSE_ARGS");
    console.error(`glyphmend: ${messageOf(error)}${misused ? `\n\n${command.usage}` : ""}`);
    if (process.env.GLYPHMEND_DEBUG) console.error(error);
    process.exitCode = misused ? 2 : 1;
  }
}
