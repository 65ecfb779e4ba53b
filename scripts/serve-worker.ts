// A child process of `glyphmend serve`. It does the work that could block the server, and is killed if it overruns.
import { messageOf } from "./lib/errors.ts";
import { JOBS, type JobName, type JobReply } from "./lib/server/jobs.ts";
import { statusOf } from "./lib/server/status.ts";

process.on("message", async ({ name, input }: { name: JobName; input: never }) => {
  let reply: JobReply;
  try {
    reply = { result: await JOBS[name](input) };
  } catch (error) {
    reply = { status: statusOf(error), message: messageOf(error) };
  }
  process.send?.(reply);
});
process.on("disconnect", () => process.exit());
