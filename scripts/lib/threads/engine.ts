import { setFlagsFromString } from "node:v8";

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
