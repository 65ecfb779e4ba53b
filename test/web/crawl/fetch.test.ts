import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { isPublic } from "../../../scripts/lib/web/crawl/address.ts";
import { PoliteClient } from "../../../scripts/lib/web/crawl/polite.ts";
import { answer, page, site } from "./site.ts";

function client(t, settings = {}) {
  const polite = new PoliteClient({ policy: { allows: () => true, remedy: "" }, delayMs: 0, threads: 2, ...settings });
  t.after(() => polite.close());
  return (url) => polite.get(new URL(url), "page");
}

test("only global unicast addresses are public", () => {
  const others =
    "0.0.0.0 10.0.0.1 100.64.0.1 127.9.9.9 169.254.0.1 172.16.0.1 192.168.0.1 224.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fc00::1 fe80::1 fec0::1";
  assert.deepEqual(others.split(" ").filter(isPublic), []);
  assert.ok(["172.32.0.1", "::ffff:172.32.0.1", "2a00::1"].every(isPublic));
});

test("requests to a host keep their distance, and honour Crawl-delay and Retry-After", async (t) => {
  let tries = 0;
  const { url, requests, paths } = await site(t, {
    "/robots.txt": "User-agent: *\nDisallow: /\n\nUser-agent: glyphmend\nCrawl-delay: 0.1\nDisallow: /no",
    "/a": (...exchange) => (tries++ ? answer(200) : answer(429, { "retry-after": "1" }))(...exchange),
    "/b": page("b"),
  });
  const get = client(t);
  await Promise.all([get(`${url}/a`), get(`${url}/b`), assert.rejects(get(`${url}/no/c`), /robots\.txt forbids/)]);
  assert.deepEqual(paths(), ["/robots.txt", "/a", "/a", "/b"]);
  assert.ok(requests[2].at - requests[1].at >= 990);
  assert.ok(requests[3].at - requests[2].at >= 95);
});

test("a long Retry-After closes the host for the run", async (t) => {
  const later = new Date(Date.now() + 3600_000).toUTCString();
  const { url, paths } = await site(t, { "/a": answer(503, { "retry-after": later }), "/b": page("b") });
  const get = client(t);
  for (const path of ["/a", "/b"]) await assert.rejects(get(url + path), /asks for a wait/);
  assert.deepEqual(paths(), ["/robots.txt", "/a"]);
});

test("a site whose robots.txt fails is not fetched", async (t) => {
  const { url, paths } = await site(t, { "/robots.txt": answer(500), "/a": page("a") });
  await assert.rejects(client(t)(`${url}/a`), /robots\.txt: the site answered HTTP 500/);
  assert.ok(!paths().includes("/a"));
});

test("hosts are fetched in parallel", async (t) => {
  const waiting = [];
  const meet = (_, response) => waiting.push(response) === 2 && waiting.map((each) => each.end("met"));
  const sites = [await site(t, { "/": meet }), await site(t, { "/": meet })];
  const get = client(t, { seconds: 10 });
  const bodies = await Promise.all(sites.map(async ({ url }) => String((await get(url)).body)));
  assert.deepEqual(bodies, ["met", "met"]);
});

test("size is limited after decompression, and time over the whole body", async (t) => {
  const { url } = await site(t, {
    "/big": answer(200, { "content-encoding": "gzip" }, gzipSync("a".repeat(100_000))),
    "/slow": (_, response) => response.write("<p>"),
  });
  await assert.rejects(client(t, { maxBytes: 1000 })(`${url}/big`), /larger than the limit of 1000 bytes/);
  await assert.rejects(client(t, { seconds: 0.3 })(`${url}/slow`), /no whole answer in 0\.3 s/);
});
