// The entry point of every worker thread: it runs named tasks, loading each on first use.
import { parentPort } from "node:worker_threads";
import { asThreadTask } from "./lib/threads/share-pages.ts";
import { type Reply, toFailure } from "./lib/threads/thread.ts";

const TASKS: Record<string, () => Promise<(input: never) => unknown>> = {
  stages: async () => {
    const { runTasks } = await import("./lib/pipeline/execute.ts");
    return (tasks) => runTasks(tasks, (stage) => import(`./${stage}.ts`));
  },
  markdown: async () => asThreadTask((await import("./lib/formats/markdown-pages.ts")).markdownPart),
  repair: async () => asThreadTask((await import("./lib/fix/part.ts")).repairPart),
  survey: async () => asThreadTask((await import("./lib/survey/part.ts")).surveyPart),
};

parentPort?.on("message", async ({ task, input }: { task: string; input: never }) => {
  let reply: Reply;
  try {
    reply = { result: await (await TASKS[task]())(input) };
  } catch (error) {
    reply = { failure: toFailure(error) };
  }
  parentPort?.postMessage(reply);
});
