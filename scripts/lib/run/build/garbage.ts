import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const LARGE_BYTES = 160e6;
let leastBytes = 0;

function bytesHeld(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

/** V8 would let the next stage of a long book pile its memory on the last one's garbage. */
export function collectLargeGarbage(): void {
  const held = bytesHeld();
  leastBytes = Math.min(leastBytes, held);
  if (held < leastBytes + LARGE_BYTES) return;
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
  leastBytes = bytesHeld();
}
