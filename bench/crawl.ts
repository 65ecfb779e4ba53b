// Crawls a 1,000-page loopback site twice, once with five kills on the way, and compares the graphs.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { GLYPHMEND, scratch } from "./support.ts";

const PAGES = 1000;
const KILLS = [50, 230, 480, 700, 990];

function pageOf(n: number): string {
  const links = [3 * n + 1, 3 * n + 2, 3 * n + 3, n >> 1].map((to) => `<a href="/${to % PAGES}">Act ${to}</a>`);
  return `<!doctype html><title>Act ${n}</title><nav>${links.join("")}</nav>
    <script type="application/ld+json">{"@context": "https://schema.org", "author": {"name": "Author ${n}"}}</script>
    <p itemscope itemtype="https://schema.org/Legislation"><b itemprop="name">Act ${n}</b></p>
    <p property="dc:description">${`Section ${n} of this Act applies to all. `.repeat(50)}</p>`;
}

let child: ChildProcess;
let kills: number[] = [];
let requests = 0;
const site = createServer((request, response) => {
  if (request.url === "/robots.txt") return void response.writeHead(404).end();
  response.writeHead(200, { "content-type": "text/html" }).end(pageOf(Number(request.url?.slice(1))));
  // Each kill falls at another moment in the handling of a page.
  if (kills.includes(++requests)) setTimeout(() => child.kill("SIGKILL"), kills.indexOf(requests));
});
await once(site.listen(0, "127.0.0.1"), "listening");

async function crawl(killAt: number[]): Promise<string[]> {
  const cwd = scratch();
  const seed = `http://127.0.0.1:${(site.address() as AddressInfo).port}/0`;
  writeFileSync(join(cwd, "crawl.toml"), `seeds = ["${seed}"]\ndelay_ms = 0\noutput = "all.nq"`);
  [kills, requests] = [killAt, 0];
  const start = performance.now();
  let killed = 0;
  for (; ; killed++) {
    child = spawn(process.execPath, [GLYPHMEND, "crawl", "crawl.toml"], { cwd, stdio: "inherit" });
    const [status, signal] = await once(child, "exit");
    if (status === 0) break;
    if (signal !== "SIGKILL") throw new Error("the crawl failed");
  }
  console.log(`${killed} kills, ${requests} requests, ${((performance.now() - start) / 1000).toFixed(1)} s`);
  return readFileSync(join(cwd, "all.nq"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.replace(/(\/modified> )"[^"]*"/, "$1"));
}

const [whole, broken] = [await crawl([]), await crawl(KILLS)];
const same = whole.join() === broken.join();
console.log(`${whole.length} and ${broken.length} quads: ${same ? "the same" : "DIFFERENT"}, dates aside`);
process.exitCode = same ? 0 : 1;
site.close();
