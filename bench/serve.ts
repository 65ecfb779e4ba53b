// 32 clients extract, store and query real pages for a minute. Prints the statuses, health checks and memory.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { corpus, GLYPHMEND, scratch } from "./support.ts";

const CLIENTS = 32;
const SECONDS = 60;
const QUERY = "SELECT ?type (COUNT(*) AS ?n) { ?thing a ?type } GROUP BY ?type";

const pages = readdirSync(corpus("web-pages"))
  .filter((name) => name.endsWith(".html"))
  .map((name) => readFileSync(corpus("web-pages", name)));
const server = spawn(process.execPath, [GLYPHMEND, "serve", scratch(), "--port", "0"], {
  stdio: ["ignore", "pipe", "inherit"],
});
const url = String((await once(server.stdout, "data"))[0])
  .trim()
  .split(" ")
  .at(-1);
const end = Date.now() + SECONDS * 1000;
const statuses = new Map<string, number>();

function request(turn: number): Promise<Response> {
  if (turn % 5 === 0) return fetch(`${url}/sparql?${new URLSearchParams({ query: QUERY })}`);
  const page = turn % pages.length;
  return fetch(`${url}/api/v1/${turn % 5 === 1 ? "store" : "extract"}?uri=https://example.org/${page}`, {
    method: "POST",
    body: pages[page],
    headers: { "content-type": "text/html", accept: turn % 7 < 3 ? "*/*" : "text/turtle" },
  });
}

async function client(first: number): Promise<void> {
  for (let turn = first; Date.now() < end; turn++) {
    const status = await request(turn)
      .then((response) => response.text().then((body) => (response.ok ? "200" : `${response.status} ${body}`)))
      .catch(String);
    statuses.set(status, (statuses.get(status) ?? 0) + 1);
  }
}

/** Of the server and its workers together. */
function residentMegabytes(): number {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const ours = rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter((row) => row.slice(0, 2).includes(server.pid ?? -1));
  return Math.round(ours.reduce((sum, row) => sum + row[2], 0) / 1024);
}

async function watch(): Promise<void> {
  const memory: number[] = [];
  let slowest = 0;
  while (Date.now() < end - 5000) {
    await sleep(5000);
    const start = performance.now();
    await (await fetch(`${url}/healthz`)).text();
    slowest = Math.max(slowest, performance.now() - start);
    memory.push(residentMegabytes());
  }
  console.log(`resident MB every 5 s: ${memory.join(" ")}\nslowest /healthz: ${slowest.toFixed(0)} ms`);
}

await Promise.all([watch(), ...Array.from({ length: CLIENTS }, (_, index) => client(index))]);
console.log("answers:", Object.fromEntries(statuses));
server.kill();
