// A child process of `glyphmend serve`. It does the work that could block the server, and is killed if it overruns.
import { messageOf } from "../lib/base/errors.ts";
import { JOBS, type JobName, type JobReply } from "../lib/run/server/jobs.ts";
import { statusOf } from "../lib/run/server/status.ts";

/** LevelDB's native memory is freed only by a full collection, which V8 sees no need for. */
const JOBS_PER_COLLECTION = 50;
let jobs = 0;

process.on("message", async ({ name, input }: { name: JobName; input: never }) => {
  let reply: JobReply;
  try {
    reply = { result: await JOBS[name](input) };
  } catch (error) {
    reply = { status: statusOf(error), message: messageOf(error) };
  }
  process.send?.(reply);
  if (++jobs % JOBS_PER_COLLECTION === 0) globalThis.gc?.();
});
process.on("disconnect", () => process.exit());
