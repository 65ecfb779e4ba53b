// A child process of `glyphmend serve`. It does the work that could block the server, and is killed if it overruns.
import { once } from "node:events";
import { messageOf } from "../lib/base/errors.ts";
import { type Emit, JOBS, type JobName, type JobReply } from "../lib/run/server/jobs.ts";
import { statusOf } from "../lib/run/server/status.ts";

/** LevelDB's native memory is freed only by a full collection, which V8 sees no need for. */
const JOBS_PER_COLLECTION = 50;
let jobs = 0;

const emit: Emit = async (piece) => {
  process.send?.({ piece });
  await once(process, "message");
};

process.on("message", async ({ name, input }: { name?: JobName; input: never }) => {
  if (!name) return;
  let reply: JobReply;
  try {
    reply = { result: await JOBS[name](input, emit) };
  } catch (error) {
    reply = { status: statusOf(error), message: messageOf(error) };
  }
  process.send?.(reply);
  if (++jobs % JOBS_PER_COLLECTION === 0) globalThis.gc?.();
});
// The server is gone. So goes this process's group, with any OCR in it.
process.on("disconnect", () => process.kill(-process.pid, "SIGKILL"));
