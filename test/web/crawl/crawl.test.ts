import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { listFiles } from "../../../scripts/lib/base/files.ts";
import { GLYPHMEND } from "../../support/programs.ts";
import { setUp } from "./job.ts";
import { answer, page, pdf, redirect, site } from "./site.ts";

test("by default a crawl keeps to its seeds' hosts and to robots.txt, at redirects too", async (t) => {
  const other = await site(t, { "/": page("other") });
  const { url, paths } = await site(t, {
    "/robots.txt": "User-agent: *\nDisallow: /no",
    "/": page(
      "home",
      "/a#x",
      "/a",
      "/moved",
      "/away",
      "/sneak",
      "/no",
      "/pic.PNG",
      "/doc.pdf",
      "/dead",
      other.url,
      "mailto:a@e.org",
    ),
    "/a": page("a", "/"),
    "/moved": redirect("/a"),
    "/away": redirect(other.url),
    "/sneak": redirect("/no/2"),
  });
  const job = setUp(url);
  const { status, stderr } = await job.run();
  assert.deepEqual([status, job.titles(), other.paths()], [0, ["a", "home"], []]);
  assert.deepEqual(paths().sort(), ["/", "/a", "/away", "/dead", "/moved", "/robots.txt", "/sneak"]);
  assert.match(stderr, /away: it redirects to .* which the rules reject/);
  assert.ok(job.output().includes(`<${url}/a#graph> <http://purl.org/dc/terms/isPartOf> <${url}> .`));
});

test("the last rule that does not abstain wins, after rewrites", async (t) => {
  const other = await site(t, { "/": page("other") });
  const { url } = await site(t, {
    "/": page("home", "/x/1", "/X/keep?session=1", other.url),
    "/x/1": page("1"),
    "/X/keep": page("keep"),
  });
  const job = setUp(
    url,
    `rules = [
      { decision = "reject", match = "all" },
      { decision = "accept", match = "hosts", hosts = ["127.0.0.1"] },
      { decision = "reject", match = "any-regex", regexes = ["(?i).*/X/.*", "127"] },
      { decision = "accept", match = "all-regexes", regexes = ["http.*", ".*keep"] },
    ]
    rewrites = [{ regex = '\\?session=\\d+', replacement = "" }]`,
  );
  await job.run();
  assert.deepEqual(job.titles(), ["home", "keep", "other"]);
});

test("limits hold, a page's PDFs are saved within them, and wider ones carry on", async (t) => {
  const { url, paths } = await site(t, {
    "/": page("0", "/1"),
    "/1": page("1", "/2", "/1.pdf"),
    "/2": page("2", "/3"),
    "/3": page("3"),
    "/1.pdf": pdf,
  });
  const job = setUp(url, `max_depth = 1\nsave = "."`);
  mkdirSync(join(job.folder, "input"));
  assert.equal(
    (await job.run()).stdout,
    "2 pages stored, 1 PDFs saved, 0 URLs failed, 1 skipped, of 4 in scope. Skipped:\n  1 past max_depth",
  );
  assert.equal(listFiles(join(job.folder, "input")).length, 6);
  job.configure("max_pages = 3");
  await job.run();
  assert.deepEqual(job.titles(), ["0", "1", "2"]);
  assert.equal(paths().filter((path) => path === "/1").length, 1);
});

test("a URL that failed, or whose graph is gone, is fetched on the next run", async (t) => {
  const routes = { "/": page("home", "/a"), "/a": answer(500) };
  const job = setUp((await site(t, routes)).url);
  assert.equal((await job.run()).status, 1);
  routes["/a"] = page("a");
  rmSync(join(job.folder, "store", "graphs"), { recursive: true });
  assert.equal((await job.run()).status, 0);
  assert.deepEqual(job.titles(), ["a", "home"]);
  routes["/a"] = page("changed");
  await job.run("--restart");
  assert.deepEqual(job.titles(), ["changed", "home"]);
});

test("a remote store that refuses stops the crawl with the page still to do", async (t) => {
  const { url } = await site(t, { "/": page("home") });
  const put = `/?graph=${encodeURIComponent(`${url}/#graph`)}`;
  const routes = {};
  const remote = await site(t, routes);
  const job = setUp(url, `remote = "${remote.url}"`);
  await assert.rejects(job.run(), /did not take the graph \(HTTP 404\)/);
  routes[put] = answer(201);
  await job.run();
  assert.deepEqual(remote.paths(), [put, put]);
});

test("a crawl that is killed gives the same graphs as an unbroken one", async (t) => {
  let child = null;
  const killAt = new Set([3, 17]);
  const routes = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [
      `/${n}`,
      (_, response) => {
        response.end(page(n, `/${(2 * n + 1) % 30}`, `/${(2 * n + 2) % 30}`));
        if (killAt.delete(n)) setTimeout(() => child.kill("SIGKILL"), n % 5);
      },
    ]),
  );
  const { url } = await site(t, routes);
  const [broken, whole] = [1, 2].map(() => setUp(`${url}/0`, "graph_aware = false"));
  while (killAt.size > 0) {
    child = spawn(process.execPath, [...GLYPHMEND, "crawl", "crawl.toml"], { cwd: broken.folder, stdio: "ignore" });
    assert.deepEqual(await once(child, "exit"), [null, "SIGKILL"]);
  }
  await broken.run();
  await whole.run();
  assert.equal(broken.titles().length, 30);
  assert.equal(broken.output(), whole.output());
});

test("a timeout of years is no timeout, and a user agent that cannot be sent is refused", async (t) => {
  const job = setUp((await site(t, { "/": page("home") })).url);
  job.configure(`user_agent = "संग्रह"`);
  await assert.rejects(job.run(), /user agent/);
  job.configure("timeout_seconds = 99999999");
  await job.run();
  assert.deepEqual(job.titles(), ["home"]);
});

test("a slip in the settings is named, and newer state is refused", async (t) => {
  const job = setUp((await site(t, { "/": page("home") })).url);
  await job.run();
  writeFileSync(join(job.folder, "store", "crawls", "crawl", "FORMAT"), "glyphmend crawl state 2\n");
  for (const [text, message] of [
    ["max_dept = 1", /crawl\.toml: there is no setting "max_dept"/],
    [`max_depth = "1"`, /max_depth must be a whole number/],
    [`[[rules]]\ndecision = "accept"\nmatch = "hosts"`, /rules 1: match = "hosts" needs hosts/],
    ["= 1", /crawl\.toml:4: /],
    ["", /has format 2/],
  ]) {
    job.configure(text);
    await assert.rejects(job.run(), message);
  }
});
