// Typesets random documents that carry their own truth: generate.ts FOLDER [COUNT], with COUNT for each typesetter.
// Needs chromium, pdflatex (texlive-latex-extra, lmodern) and soffice, and the fonts named in html.ts.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { randomContent } from "./content.ts";
import { randomDesign } from "./design.ts";
import { asHtml } from "./html.ts";
import { Labels } from "./labels.ts";
import { asLatex } from "./latex.ts";
import { asOffice } from "./office.ts";
import { maybe, several } from "./text.ts";

const [given, count = "100"] = process.argv.slice(2);
if (!given) throw new Error("usage: generate.ts FOLDER [COUNT]");
const folder = resolve(given);
mkdirSync(folder, { recursive: true });

function sources(extension: string, write: typeof asHtml): string[] {
  return several(Number(count), (at) => {
    const [design, labels] = [randomDesign(extension === "html" && maybe(0.12)), new Labels()];
    const name = join(folder, `${extension}-${at}`);
    writeFileSync(`${name}.${extension}`, write(design, randomContent(design, labels), labels));
    writeFileSync(`${name}.json`, JSON.stringify(labels.all));
    return `${name}.${extension}`;
  });
}

const [pages, papers, reports] = [sources("html", asHtml), sources("tex", asLatex), sources("fodt", asOffice)];
const options = { cwd: folder, stdio: "ignore" } as const;
for (const path of papers) execFileSync("pdflatex", ["-interaction=batchmode", path], options);
const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
execFileSync("soffice", [profile, "--headless", "--convert-to", "pdf", ...reports], options);

await using browser = await chromium.launch({
  executablePath: "/usr/bin/chromium",
  args: ["--disable-background-networking", "--disable-component-update"],
});
const page = await browser.newPage();
for (const path of pages) {
  await page.goto(pathToFileURL(path).href);
  await page.pdf({ path: path.replace(/html$/, "pdf"), preferCSSPageSize: true, printBackground: true });
}
