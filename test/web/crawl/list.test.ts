import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import * as list from "../../../scripts/bin/commands/list.ts";
import { listFiles } from "../../../scripts/lib/base/files.ts";
import { outputName } from "../../../scripts/lib/web/crawl/list.ts";
import { originOf } from "../../../scripts/lib/web/rdf/origin.ts";
import { GLYPHMEND, needs, scratch } from "../../support/programs.ts";
import { answer, PDF, page, pdf, redirect, runIn, site } from "./site.ts";

function folderWith(lines) {
  const folder = scratch();
  writeFileSync(join(folder, "urls.txt"), `\ufeff${lines.join(" \r\n\r\n")}`);
  const run = (...args) => runIn(folder, list, ["-i", "urls.txt", "-o", "out", "--delay", "0", ...args]);
  return { folder, run, read: (...path) => readFileSync(join(folder, ...path), "utf8") };
}

test("files are named as Java's URLEncoder names them, within a file system's limit", () => {
  assert.equal(outputName("http://e.org/a b~*(é)?x=1"), "http%3A%2F%2Fe.org%2Fa+b%7E*%28%C3%A9%29%3Fx%3D1.ttl");
  const [a, b] = ["a", "b"].map((end) => outputName(`http://e.org/${"ध".repeat(99)}${end}`));
  assert.ok(a !== b && a.length <= 255);
});

test("a list takes the old flags, follows redirects, logs failures and resumes", async (t) => {
  const routes = { "/old": redirect("/new"), "/new": `${page("A")}<p property="schema:name">B` };
  const { url, paths } = await site(t, routes);
  const { run, read } = folderWith([`${url}/old`, `${url}/late`, "not a URL"]);
  const flags = [
    "-ns",
    "dc,http://purl.org/dc/terms/",
    "x,http://e.org/",
    "-kn",
    "http://purl.org/dc/terms/",
    "-e",
    "processed-urls.log",
  ];
  assert.equal((await run(...flags)).status, 1);
  assert.ok(read("out", outputName(`${url}/old`)).endsWith(`\n<${url}/new> dc:title "A".\n`));
  assert.deepEqual(read("processed-urls.log").trim().split("\n").sort(), [
    `ERROR : ${url}/late`,
    "ERROR : not a URL",
    `${url}/old`,
  ]);
  routes["/late"] = page("L");
  assert.equal((await run(...flags)).stdout, "1 written, 1 skipped, 1 failed");
  assert.equal((await run("-no")).stdout, "0 written, 2 skipped, 1 failed");
  assert.equal(paths().filter((path) => path === "/old").length, 1);
});

test("a failed write is not logged as done", async (t) => {
  const { url } = await site(t, { "/": page("A") });
  const { folder, run, read } = folderWith([url]);
  mkdirSync(join(folder, "out", outputName(url)), { recursive: true });
  assert.equal((await run()).status, 1);
  assert.equal(read("processed-urls.log"), `ERROR : ${url}\n`);
});

test("a PDF that fails for now costs neither the triples nor the other PDFs, and is tried again", async (t) => {
  const { url } = await site(t, { "/": page("A", "a.pdf", "b.pdf"), "/a.pdf": answer(503), "/b.pdf": pdf });
  const { folder, run, read } = folderWith([url]);
  mkdirSync(join(folder, "input"));
  await run("--save", ".");
  assert.match(read("out", outputName(url)), /"A"/);
  assert.equal(listFiles(join(folder, "input")).filter((name) => name.endsWith(".pdf")).length, 1);
  assert.equal(read("processed-urls.log"), `ERROR : ${url}\n`);
});

test("a redirect leads neither past robots.txt nor to a private host that the list does not name", async (t) => {
  const other = await site(t, { "/": page("private") });
  const { url, paths } = await site(t, {
    "/robots.txt": "User-agent: *\nDisallow: /no",
    "/a": redirect("/no"),
    "/b": redirect(other.url),
    "/c": redirect("/c"),
  });
  const { stderr } = await folderWith(["/a", "/b", "/c"].map((path) => url + path)).run();
  assert.match(stderr, /robots\.txt forbids.*\n.*private, loopback.*\n.*redirects more than 10 times/);
  assert.ok(!paths().includes("/no"));
  assert.deepEqual(other.paths(), []);
});

test("pages and their PDFs are added to input/ under different names, and never replaced", async (t) => {
  const routes = {
    "/act": `<meta name="citation_pdf_url" content="/get?id=1">${page("Act", "act.pdf", "gone.pdf", "login.pdf")}`,
    "/act.pdf": pdf,
    "/get?id=1": answer(200, { "content-type": "application/octet-stream" }, PDF),
    "/login.pdf": page("Sign in"),
  };
  const { url } = await site(t, routes);
  const { folder, run, read } = folderWith([`${url}/act`]);
  await assert.rejects(run("--save", "."), /has no input\//);
  assert.ok(!existsSync(join(folder, "out")));
  const input = join(folder, "input");
  mkdirSync(input);
  assert.equal((await run("--save", ".")).status, 0);
  const files = listFiles(input).filter((name) => !name.endsWith(".json"));
  assert.deepEqual(files.map((name) => originOf(input, name).slice(url.length)).sort(), [
    "/act",
    "/act.pdf",
    "/get?id=1",
  ]);
  assert.equal(new Set(files.map((name) => name.replace(/\.\w+$/, ""))).size, 3);
  writeFileSync(join(input, files[0]), "edited");
  await run("--save", ".");
  assert.equal(read("input", files[0]), "edited");
  assert.equal(readdirSync(input, { recursive: true }).length, 7);
});

test("an empty answer replaces no Turtle file, and a password reaches neither the log nor a message", async (t) => {
  const routes = { "/": page("A") };
  const { url } = await site(t, routes);
  const { run, read } = folderWith([url, url.replace("//", "//me:hun/ter@2@")]);
  await run();
  routes["/"] = "<html><script></script></html>";
  const { stdout, stderr } = await run();
  assert.equal(stdout, "0 written, 0 skipped, 2 failed");
  assert.match(read("out", outputName(url)), /"A"/);
  assert.doesNotMatch(stderr + read("processed-urls.log"), /hun|ter@/);
});

test("TLS is spoken to a host whose certificate is trusted, and to no other", needs("openssl"), async (t) => {
  const keys = scratch();
  const subject = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem";
  execFileSync("openssl", `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes ${subject}`.split(" "), {
    cwd: keys,
    stdio: "ignore",
  });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(keys, name)));
  const secure = await site(t, { "/": page("secure") }, (handler) => createServer({ key, cert }, handler));
  const [url, plain] = [secure, await site(t, {})].map((each) => each.url.replace("http", "https"));
  const { folder, run, read } = folderWith([url, plain]);
  const { stderr } = await run();
  assert.match(stderr, /certificate of .* is not trusted \(self.signed certificate\).*NODE_EXTRA_CA_CERTS/);
  assert.match(stderr, /does not answer with TLS\. Try http:/);
  assert.deepEqual(secure.paths(), []);
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: join(keys, "cert.pem") };
  const args = [...GLYPHMEND, "list", "-i", "urls.txt", "-o", "out", "--delay", "0"];
  await once(spawn(process.execPath, args, { cwd: folder, env, stdio: "ignore" }), "exit");
  assert.match(read("out", outputName(url)), /"secure"/);
});
