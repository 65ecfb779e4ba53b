import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/**
 * For the programs, not the library: the flags are the whole process's. In a job of a second or two, V8's optimiser would
 * use as much again on inlining and peeling. A short job is better off without this, since code that is loaded afterwards
 * cannot use its bytecode.
 */
export function tuneForLongJob(): void {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
  setFlagsFromString("--no-turbo-loop-peeling");
  setFlagsFromString("--no-turbo-inline-array-builtins");
}

const LARGE_BYTES = 160e6;
let leastBytes = 0;

function bytesHeld(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

/** For the programs too. V8 would let the next stage of a long book pile its memory on the last one's garbage. */
export function collectLargeGarbage(): void {
  const held = bytesHeld();
  leastBytes = Math.min(leastBytes, held);
  if (held < leastBytes + LARGE_BYTES) return;
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
  leastBytes = bytesHeld();
}
