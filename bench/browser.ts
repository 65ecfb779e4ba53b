// browser.ts SHARED [CORPUS]... Drops each PDF of the corpora, `wild` by default, on a fresh page in Chromium. Gives the
// time, the CPU time of all the browser's processes and the compressed bytes until its text is shown, beside the command's.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { packagePath } from "../scripts/lib/base/paths.ts";
import { hostFolder, visit } from "../test/run/browser/support.ts";
import { startBrowser } from "../test/support/browsers.ts";
import { corpus, scratch } from "./support.ts";

const COMMAND = [packagePath("dist/js/glyphmend.js"), "extract", "--no-ocr", "--font-path="];

/** In the page: times the mending, and the longest that the page's own thread was kept from a timer meanwhile. */
function watch(): void {
  const times = { start: 0, end: 0, stall: 0 };
  let last = performance.now();
  addEventListener("change", () => (times.start ||= performance.now()), true);
  setInterval(() => {
    const now = performance.now();
    if (times.start && !times.end) times.stall = Math.max(times.stall, now - last);
    if (times.start && document.querySelector("#text p")) times.end ||= now;
    last = now;
  }, 10);
  Object.assign(window, { times });
}

const downloads = scratch();
const host = await hostFolder(packagePath("dist/web"));
const browser = await startBrowser("chromium", downloads);
const devTools = await browser.target().createCDPSession();

async function browserCpu(): Promise<number> {
  const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

const rows = [];
for (const name of process.argv.length > 3 ? process.argv.slice(3) : ["wild"]) {
  for (const file of readdirSync(corpus(name)).filter((each) => each.endsWith(".pdf"))) {
    const timed = [
      "-c",
      'TIMEFORMAT="%R %U %S"; time "$@" 2> /dev/null',
      "-",
      process.execPath,
      ...COMMAND,
      corpus(name, file),
    ];
    const { stdout: expected, stderr } = spawnSync("bash", timed, { maxBuffer: Infinity });
    const [command, user, system] = stderr.toString().split(" ").map(Number);
    host.requests.length = 0;
    const { page, choose, sees, download } = await visit(browser, `${host.url}/index.html`, downloads);
    // As a user takes a moment to find her file.
    await page.waitForNetworkIdle();
    await page.evaluate(watch);
    const cpuBefore = await browserCpu();
    await choose(corpus(name, file));
    await sees("#text p");
    const cpu = (await browserCpu()) - cpuBefore;
    await page.waitForFunction(() => times.end);
    const { start, end, stall } = await page.evaluate(() => times);
    // The picture's worker, which loads the code again and then mupdf, starts when the text is shown.
    const loaded = new Map(
      host.requests.filter(({ url }) => !url.includes("mupdf")).map(({ url, body }) => [url, body]),
    );
    const megabytes = [...loaded.values()].reduce((sum, body) => sum + gzipSync(body ?? "").length, 0) / 1e6;
    const same = expected.equals(await download("#save-text", file.replace(/pdf$/, "txt")));
    await page.close();
    const row = {
      seconds: (end - start) / 1000,
      command,
      cpu,
      commandCpu: user + system,
      megabytes,
      stall: stall / 1000,
    };
    rows.push({ ...row, same });
    console.log(
      file.padEnd(40),
      ...Object.entries(row).map(([key, value]) => `${key} ${value.toFixed(2)}`),
      same ? "" : "DIFFERS",
    );
  }
}
await browser.close();
host.close();
for (const key of ["seconds", "command", "cpu", "commandCpu", "megabytes", "stall"]) {
  const values = rows.map((row) => row[key]).sort((a, b) => a - b);
  console.log(`${key}: median ${values[values.length >> 1].toFixed(2)}, most ${values.at(-1).toFixed(2)}`);
}
console.log(`same text as the command: ${rows.filter(({ same }) => same).length} of ${rows.length}`);
