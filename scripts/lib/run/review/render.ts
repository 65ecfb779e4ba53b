import { readFileSync } from "node:fs";
import Handlebars from "handlebars";
import { packagePath } from "../../base/paths.ts";
import { listFontFiles } from "../../read/opentype/font-files.ts";
import { HELPER_FONTS } from "../build/folders.ts";

export type View = "index" | "font" | "question" | "proof" | "correction" | "message";

/** What every page has beside its own data. */
export interface Frame {
  title: string;
  /** The way from the page to the work directory, ending in a slash. */
  root: string;
  /** Only when the page is served, and so can be edited. */
  live?: { undo?: { id: string; label: string } };
}

/** More would slow a page down: the browser tries each in turn for a letter that the system's fonts lack. */
const MOST_FALLBACK_FONTS = 48;

const handlebars = Handlebars.create();
const compiled = new Map<string, (data: object) => string>();

function read(name: string): string {
  return readFileSync(packagePath("templates/review", name), "utf8");
}

function template(name: string): (data: object) => string {
  const render = compiled.get(name) ?? handlebars.compile(read(`${name}.hbs`));
  compiled.set(name, render);
  return render;
}

for (const partial of ["picture", "outlines", "answer", "place"])
  handlebars.registerPartial(partial, read(`${partial}.hbs`).trim());
handlebars.registerHelper("number", (value: number) => value.toLocaleString("en"));
handlebars.registerHelper("query", encodeURIComponent);
handlebars.registerHelper("plus", (a: number, b: number) => a + b);
handlebars.registerHelper("less", (a: number, b: number) => a < b);
handlebars.registerHelper("percent", (value: number) => `${Math.floor(value * 100 + 1e-9)}%`);

const STYLE = read("style.css");
export const SCRIPT: string = read("keys.js");

/** A path as part of a URL, with nothing left that could end a quoted string. */
export function urlPath(path: string): string {
  const encode = (character: string): string => `%${character.charCodeAt(0).toString(16)}`;
  return path.split("/").map(encodeURIComponent).join("/").replace(/['()]/g, encode);
}

/** The user's own fonts serve for scripts that the machine has no font for. */
function fallbackFonts(root: string): string {
  const files = listFontFiles([HELPER_FONTS])
    .filter((path) => !/\.ttx$/i.test(path))
    .slice(0, MOST_FALLBACK_FONTS);
  const faces = files.map((path, at) => `@font-face{font-family:helper${at};src:url("${root}${urlPath(path)}")}`);
  return `${faces.join("")}:root{--fallback:${[...files.map((_, at) => `helper${at}`), "sans-serif"]}}`;
}

/** A whole page. Handlebars escapes every value, so a name or text that holds markup stays text. */
export function renderPage(view: View, frame: Frame, data: object): string {
  const body = template(view)({ ...frame, ...data });
  return template("page")({ ...frame, body, style: STYLE + fallbackFonts(frame.root), script: SCRIPT });
}
