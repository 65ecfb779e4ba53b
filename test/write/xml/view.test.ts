import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { findProgram, needs, scratch } from "../../support/programs.ts";
import { typeset } from "../../support/typeset.ts";
import { map, prose } from "./support.ts";

test(
  "the side-by-side page lights up the other side, and marks what is unmapped",
  needs("chromium"),
  async (context) => {
    const { sentence } = prose(2);
    const pages = Array.from({ length: 12 }, () => Array.from({ length: 30 }, () => sentence(7)));
    const markupLike = "</script><img src=x onerror=alert(1)>";
    const paragraphs = pages
      .flat()
      .map((line) => `<p>${line}</p>\n`)
      .join("");
    const source = `<d><p>${markupLike.replaceAll("<", "&lt;")}</p>${paragraphs}</d>`;
    const pdf = typeset({ pages: pages.with(0, ["Only in print", ...pages[0]]) });
    const path = join(scratch(), "view.html");
    writeFileSync(path, (await map(source, pdf, { viewTitle: markupLike })).view);

    const browser = await chromium.launch({ executablePath: findProgram("chromium") });
    context.after(() => browser.close());
    const page = await browser.newPage();
    const events = [];
    page.on("pageerror", (error) => events.push(error.message));
    page.on("request", (request) => events.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    assert.equal(await page.textContent("h1"), markupLike);
    assert.equal(await page.textContent("#xml .unmapped"), markupLike);
    await page.waitForSelector("#pdf .unmapped");
    assert.ok((await page.locator("canvas").count()) < 4, "only the pages near the screen are drawn");

    await page.getByText(pages[5][3]).hover();
    const lit = await page.waitForSelector('[aria-label="Page 6"] .lit');
    const { visible, inside, above } = await lit.evaluate((area) => {
      const canvas = area.parentElement.querySelector("canvas");
      const scale = canvas.width / canvas.clientWidth;
      const [inside, above] = [area.offsetTop, 0].map((top) => {
        const box = [area.offsetLeft, top, area.offsetWidth, area.offsetHeight].map((value) => value * scale);
        return canvas
          .getContext("2d")
          .getImageData(...box)
          .data.filter(Boolean).length;
      });
      const { top } = area.getBoundingClientRect();
      return { visible: top > 0 && top < innerHeight, inside, above };
    });
    assert.ok(visible && inside > 500 && above === 0, "the lit box is on screen and holds the glyphs' ink");

    await page.locator('[aria-label="Page 12"]').scrollIntoViewIfNeeded();
    await page.locator('[aria-label="Page 12"] [data-piece]').last().hover();
    await page.waitForSelector('#xml .lit[data-page="12"]');
    await page.waitForFunction((text) => document.querySelector("#xml .lit").textContent === text, pages[11][29]);
    assert.deepEqual(events, [pathToFileURL(path).href]);
  },
);
