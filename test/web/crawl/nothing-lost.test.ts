import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { listFiles } from "../../../scripts/lib/base/files.ts";
import { PageStore } from "../../../scripts/lib/web/store/store.ts";
import { setUp } from "./job.ts";
import { answer, PDF, page, pdf, redirect, site } from "./site.ts";

function saving(seed) {
  const job = setUp(seed, `save = "."`);
  const input = join(job.folder, "input");
  mkdirSync(input);
  const files = (extension) => listFiles(input).flatMap((name) => (name.endsWith(extension) ? join(input, name) : []));
  return { ...job, files };
}

test("every URL in scope ends one way, with its reason, and the counts add up", async (t) => {
  const routes = {
    "/robots.txt": "User-agent: *\nDisallow: /no",
    "/plain.pdf": answer(200, { "content-type": "text/plain" }, PDF),
    "/wait.pdf": answer(200, { "content-type": "application/pdf" }, "Come back later"),
    "/text.pdf": answer(200, { "content-type": "text/plain" }, "Come back later"),
    "/data": answer(200, { "content-type": "application/json" }, "{}"),
    "/a": redirect("/b"),
    "/b": redirect("/a"),
    "/away": redirect("/x.png"),
  };
  routes["/"] = page("home", ...Object.keys(routes).slice(1), "/no", "/dead", "/x.png");
  const { url } = await site(t, routes);
  const job = saving(url);
  const first = await job.run();
  assert.equal(first.status, 1);
  assert.match(first.stdout, /^1 pages stored, 1 PDFs saved, 1 URLs failed, 7 skipped, of 10 in scope/);
  assert.match(first.stderr, /\/b: it redirects in a loop/);
  const rows = readFileSync(join(job.folder, "store/crawls/crawl/outcomes.tsv"), "utf8").replaceAll(url, "").trimEnd();
  assert.deepEqual(rows.split("\n").slice(1), [
    "/\tstored\t",
    "/a\tskipped\tredirects",
    "/away\tskipped\tredirects that the rules reject",
    "/b\tskipped\tdead links: it redirects in a loop",
    "/data\tskipped\tneither pages nor PDFs",
    "/dead\tskipped\tdead links: the site answered HTTP 404",
    "/no\tskipped\tforbidden by robots.txt",
    "/plain.pdf\tsaved\t",
    "/text.pdf\tskipped\tlinked as PDFs, and none",
    "/wait.pdf\tfailed\tit is sent as a PDF, and is none. Try again later.",
  ]);
  Object.assign(routes, { "/wait.pdf": pdf, "/text.pdf": pdf });
  assert.match((await job.run()).stdout, /^1 pages stored, 3 PDFs saved, 0 URLs failed, 6 skipped, of 10 in scope/);
});

test("what a site sends in place of a page replaces nothing, in the store or the output", async (t) => {
  const routes = { "/": `${page("home", "/a")}<p>${"The act says much. ".repeat(9)}`, "/a": page("a") };
  const job = setUp((await site(t, routes)).url);
  await job.run();
  const before = job.output();
  for (routes["/"] of [
    answer(202, { "content-type": "text/html" }),
    " ",
    "<title>Just a moment...</title>",
    "<p>Войдите<form><input type=password></form>",
  ]) {
    assert.equal((await job.run("--restart")).status, 1);
    assert.equal(job.output(), before);
  }
  routes["/"] = "<p>Repealed.";
  assert.equal((await job.run("--restart")).status, 0);
  assert.deepEqual(job.titles(), []);
});

test("a page that has moved for good has one graph, and one that is away for now keeps its own", async (t) => {
  const routes = { "/": page("home", "/moved", "/away"), "/moved": page("1"), "/away": page("2"), "/new": page("3") };
  const { url } = await site(t, routes);
  const job = setUp(url);
  await job.run();
  Object.assign(routes, { "/moved": answer(301, { location: "/new" }), "/away": redirect("/") });
  await job.run("--restart");
  const store = await PageStore.open(join(job.folder, "store"));
  t.after(() => store.close());
  assert.deepEqual(await Promise.all(["/moved", "/new", "/away"].map((path) => store.has(url + path))), [
    false,
    true,
    true,
  ]);
});

test("a PDF that was deleted or lies cut in input/ is saved again, and a changed one is told of", async (t) => {
  const routes = { "/": page("home", "/a.pdf"), "/a.pdf": pdf };
  const job = saving((await site(t, routes)).url);
  await job.run();
  const [file] = job.files(".pdf");
  rmSync(file);
  await job.run();
  truncateSync(file, 7);
  await job.run("--restart");
  routes["/a.pdf"] = answer(200, {}, `${PDF}1 0 obj\n%%EOF`);
  assert.match((await job.run("--restart")).stderr, /a\.pdf: it differs from input\/.* which stays/);
  assert.equal(readFileSync(file, "utf8"), PDF);
});

test("a remote store that fails halfway holds every page once the crawl is run again", async (t) => {
  const paths = ["/", "/1", "/2", "/3", "/4"];
  const { url } = await site(t, Object.fromEntries(paths.map((path) => [path, page(path, ...paths)])));
  const held = new Map();
  const failures = [
    undefined,
    undefined,
    answer(503),
    undefined,
    (request) => request.socket.destroy(),
    (_, response) => response.write("O", () => response.destroy()),
  ];
  const put = async (request, response) => {
    const fail = failures.shift();
    if (fail) return fail(request, response);
    held.set(request.url, await text(request));
    response.end();
  };
  const remote = await site(t, new Proxy({}, { get: () => put }));
  const job = setUp(url, `remote = "${remote.url}"`);
  for (const count of [2, 3, 3]) {
    await assert.rejects(job.run(), /the remote store did not take the graph/);
    assert.equal(held.size, count);
  }
  assert.equal((await job.run()).stdout, "5 pages stored, 0 PDFs saved, 0 URLs failed");
  assert.deepEqual([...held.values()].map((body) => /title> "(.*?)"/.exec(body)[1]).sort(), job.titles());
  assert.deepEqual(job.titles(), paths);
});
