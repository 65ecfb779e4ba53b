import { rmSync, statSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf } from "../../base/errors.ts";

/**
 * Waits until no other run on this machine holds the current directory, and holds it until the process ends.
 * The lock is a listening socket, which the system closes however its process dies.
 */
export async function lockWorkDirectory(): Promise<void> {
  const { dev, ino } = statSync(".");
  const name = `glyphmend-${dev}-${ino}`;
  const isFile = process.platform !== "linux";
  const address = isFile ? join(tmpdir(), name) : `\0${name}`;
  for (let waited = false; ; waited = true) {
    const taken = await new Promise<boolean>((resolve, reject) => {
      const server = createServer((waiter) => waiter.on("error", () => {}).unref());
      server.once("error", (error) => (codeOf(error) === "EADDRINUSE" ? resolve(false) : reject(error)));
      server.listen(address, () => resolve(true)).unref();
    });
    if (taken) return;
    if (!waited) console.error("Waiting for another make in this directory to finish.");
    await new Promise((resolve) => {
      const abandoned = (error: Error): void => {
        if (isFile && codeOf(error) === "ECONNREFUSED") rmSync(address, { force: true });
      };
      connect(address).on("error", abandoned).on("close", resolve).resume();
    });
  }
}
