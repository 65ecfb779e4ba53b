// The entry point of every worker thread: it runs named tasks, loading each on first use.
import { parentPort } from "node:worker_threads";
import { type Reply, toFailure } from "../lib/base/threads/thread.ts";
import { asThreadTask } from "../lib/read/pdf/share-pages.ts";
import type { StageScripts } from "../lib/run/build/execute.ts";

const STAGES: StageScripts = {
  "survey-glyphs": () => import("../survey-glyphs.ts"),
  "gather-evidence": () => import("../gather-evidence.ts"),
  "read-scans": () => import("../read-scans.ts"),
  "weigh-evidence": () => import("../weigh-evidence.ts"),
  "infer-maps": () => import("../infer-maps.ts"),
  "validate-maps": () => import("../validate-maps.ts"),
  "dump-runs": () => import("../dump-runs.ts"),
  "write-text": () => import("../write-text.ts"),
  "fix-pdf": () => import("../fix-pdf.ts"),
  "map-xml": () => import("../map-xml.ts"),
  "write-records": () => import("../write-records.ts"),
  "write-report": () => import("../write-report.ts"),
  "extract-rdf": () => import("../extract-rdf.ts"),
  "extract-fonts": () => import("../extract-fonts.ts"),
  "dump-glyphs": () => import("../dump-glyphs.ts"),
  "review-pages": () => import("../review-pages.ts"),
  "write-index": () => import("../write-index.ts"),
};

const TASKS: Record<string, () => Promise<(input: never) => unknown>> = {
  stages: async () => {
    const { runTasks } = await import("../lib/run/build/execute.ts");
    return (batch) => runTasks(batch, STAGES);
  },
  hash: async () => {
    const { readState } = await import("../lib/run/build/hasher.ts");
    return (paths: string[]) => paths.map(readState);
  },
  markdown: async () => asThreadTask((await import("../lib/write/markdown/pages.ts")).markdownPart),
  repair: async () => asThreadTask((await import("../lib/write/pdf/part.ts")).repairPart),
  survey: async () => asThreadTask((await import("../lib/read/survey/part.ts")).surveyPart),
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
