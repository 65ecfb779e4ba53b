import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ROOT, scratch } from "../../support/programs.ts";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** The folder of the package as `npm pack` makes it, with only the site unpacked. */
export function packedSite() {
  const folder = scratch();
  const name = execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder], {
    cwd: ROOT,
  });
  execFileSync("tar", ["-xzf", name.toString().trim(), "package/dist/web"], { cwd: folder });
  return join(folder, "package");
}

/** The plainest of static hosts. It records each request, and fails those that match `refused`. */
export async function hostFolder(folder) {
  const host = { requests: [], refused: undefined };
  const server = createServer(({ method, url }, response) => {
    const path = join(folder, url);
    const body = existsSync(path) && !host.refused?.test(url) ? readFileSync(path) : undefined;
    host.requests.push({ method, url, body });
    response
      .writeHead(body ? 200 : 404, { "content-type": TYPES[extname(url)] ?? "application/octet-stream" })
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(host, {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  });
}

export function fileOf(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

/** Opens the page in a new tab, with what a user can do there. */
export async function visit(browser, url, downloads) {
  const page = await browser.newPage();
  const errors = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1200, height: 1000 });
  await page.goto(url);
  await page.waitForSelector("#intake", { visible: true });
  return {
    page,
    errors,
    choose: async (...paths) => (await page.$("#pdfs")).uploadFile(...paths),
    textOf: (selector) => page.$eval(selector, (node) => node.textContent),
    /** Waits until the element is on show with this in its text. */
    sees: (selector, text = "") =>
      page.waitForFunction(
        (selector, text) =>
          [...document.querySelectorAll(selector)].some(
            (node) => node.checkVisibility() && node.textContent.includes(text),
          ),
        { polling: 20 },
        selector,
        text,
      ),
    async download(selector, name) {
      const path = join(downloads, name);
      await page.click(selector);
      // Firefox makes an empty file first.
      for (let tries = 0; !(existsSync(path) && readFileSync(path).length > 0); tries++) {
        if (tries > 2400) throw new Error(`${name} was not downloaded`);
        await setTimeout(50);
      }
      const bytes = readFileSync(path);
      rmSync(path);
      return bytes;
    },
  };
}
