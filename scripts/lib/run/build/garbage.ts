import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const LARGE_BYTES = 160e6;
/** Less time than this since the last look has left no garbage to speak of. */
const INTERVAL_MS = 50;
let leastBytes = 0;
let looked = 0;

function bytesHeld(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

/** V8 would let the next stage of a long book pile its memory on the last one's garbage. */
export function collectLargeGarbage(): void {
  if (performance.now() < looked + INTERVAL_MS) return;
  looked = performance.now();
  const held = bytesHeld();
  leastBytes = Math.min(leastBytes, held);
  if (held < leastBytes + LARGE_BYTES) return;
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
  leastBytes = bytesHeld();
}
