// The entry point of the page's workers. Each runs its tasks one at a time.
import "./globals.ts";
import { machine } from "#machine";
import { InputError, messageOf } from "../../base/errors.ts";
import { machineFailures } from "../../base/machine/browser.ts";
import type { TaskReply, TaskRequest } from "./protocol.ts";
import { Tasks } from "./tasks.ts";

// mupdf reads its settings from this global when it is first imported.
Object.defineProperty(globalThis, "$libmupdf_wasm_Module", {
  get: () => ({ wasmBinary: machine.readDependency("mupdf/dist/mupdf-wasm.wasm") }),
});

const NEWS_MILLISECONDS = 100;

const reply: (message: TaskReply) => void = postMessage.bind(globalThis);
let running = 0;
let nextNews = 0;
const tasks = new Tasks((progress) => {
  if (performance.now() < nextNews && progress.pagesRead < progress.pages) return;
  nextNews = performance.now() + NEWS_MILLISECONDS;
  reply({ serial: running, progress });
});

async function run({ serial, task, input }: TaskRequest): Promise<void> {
  running = serial;
  try {
    const result = await Reflect.apply(tasks[task], tasks, input);
    if (machineFailures.length > 0) throw machineFailures[0];
    reply({ serial, result });
  } catch (error) {
    // A worker never asks again for code or data that it failed to load.
    const cause = machineFailures[0] ?? error;
    reply({ serial, error: messageOf(cause), isFatal: !(cause instanceof InputError) });
  }
}

let queue = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<TaskRequest>) => {
  queue = queue.then(() => run(data));
});
