// A PDF's text and pixels as the four common readers give them.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { init } from "@embedpdf/pdfium";
import { openInMupdf } from "../../scripts/lib/read/pdf/mupdf.ts";

const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");
const range = (length) => Array.from({ length }, (_, index) => index);

/** How pages are drawn: pixels to a point, and at most how many pages. */
const WHOLE = { scale: 1.5, pages: 1e6 };

function poppler(program, args, bytes, password) {
  return execFileSync(program, ["-q", "-upw", password, ...args], { input: bytes, maxBuffer: 2 ** 30 });
}

async function eachMupdfPage(bytes, password, visit, { pages } = WHOLE) {
  const { document } = await openInMupdf(bytes, [password]);
  const results = range(Math.min(pages, document.countPages())).map((index) => visit(document.loadPage(index)));
  document.destroy();
  return results;
}

let started: ReturnType<typeof init> | undefined;

async function eachPdfiumPage(bytes, password, visit, { pages } = WHOLE) {
  started ??= init({ wasmBinary: readFileSync(fileURLToPath(import.meta.resolve("@embedpdf/pdfium/pdfium.wasm"))) });
  const api = await started;
  api.PDFiumExt_Init();
  const { malloc, free } = api.pdfium.wasmExports;
  const pointer = malloc(bytes.length);
  heapOf(api).set(bytes, pointer);
  const document = api.FPDF_LoadMemDocument(pointer, bytes.length, password);
  if (!document) throw new Error(`PDFium cannot open the file: error ${api.FPDF_GetLastError()}`);
  const results = range(Math.min(pages, api.FPDF_GetPageCount(document))).map((index) => {
    const page = api.FPDF_LoadPage(document, index);
    const result = visit(api, page);
    api.FPDF_ClosePage(page);
    return result;
  });
  api.FPDF_CloseDocument(document);
  free(pointer);
  return results;
}

function heapOf(api) {
  return Buffer.from(api.pdfium.HEAPU8.buffer);
}

function pdfiumText(api, page) {
  const text = api.FPDFText_LoadPage(page);
  const count = api.FPDFText_CountChars(text);
  const pointer = api.pdfium.wasmExports.malloc(4 * count + 2);
  const written = api.FPDFText_GetText(text, 0, count, pointer);
  const result = heapOf(api).toString("utf16le", pointer, pointer + 2 * Math.max(0, written - 1));
  api.pdfium.wasmExports.free(pointer);
  api.FPDFText_ClosePage(text);
  return result;
}

function pdfiumPixels(api, page, scale) {
  const WITH_ANNOTATIONS = 1;
  const [width, height] = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)].map((n) =>
    Math.ceil(scale * n),
  );
  const bitmap = api.FPDFBitmap_Create(width, height, 0);
  api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
  api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS);
  const pointer = api.FPDFBitmap_GetBuffer(bitmap);
  const result = digest(heapOf(api).subarray(pointer, pointer + 4 * width * height));
  api.FPDFBitmap_Destroy(bitmap);
  return result;
}

async function eachPdfjsPage(bytes, password, visit, { pages } = WHOLE) {
  const { getDocument } = await import("pdfjs-dist/legacy/build/pdf.mjs");
  const [cMapUrl, standardFontDataUrl] = ["cmaps/", "standard_fonts/"].map((folder) =>
    fileURLToPath(new URL(folder, import.meta.resolve("pdfjs-dist/package.json"))),
  );
  const options = { data: new Uint8Array(bytes), password, cMapUrl, standardFontDataUrl, verbosity: 0 };
  const document = await getDocument(options).promise;
  const results = [];
  for (const index of range(Math.min(pages, document.numPages)))
    results.push(await visit(await document.getPage(index + 1), document));
  await document.loadingTask.destroy();
  return results;
}

async function pdfjsText(page) {
  const { items } = await page.getTextContent();
  return items.map((item) => item.str + (item.hasEOL ? "\n" : "")).join("");
}

/** Node's canvas fades the edge of a clip again at each restore, so ink on such an edge varies with the operators. */
async function pdfjsPixels(page, { canvasFactory }, scale) {
  const viewport = page.getViewport({ scale });
  const { canvas, context } = canvasFactory.create(Math.ceil(viewport.width), Math.ceil(viewport.height));
  await page.render({ canvasContext: context, viewport }).promise;
  return digest(context.getImageData(0, 0, canvas.width, canvas.height).data);
}

/** By reader, a function from a PDF's bytes to all its text. */
export const TEXT_READERS = {
  poppler: async (bytes, password = "") => poppler("pdftotext", ["-", "-"], bytes, password).toString(),
  pdfium: async (bytes, password = "") => (await eachPdfiumPage(bytes, password, pdfiumText)).join("\n"),
  mupdf: async (bytes, password = "") =>
    (await eachMupdfPage(bytes, password, (page) => page.toStructuredText().asText())).join("\n"),
  pdfjs: async (bytes, password = "") => (await eachPdfjsPage(bytes, password, pdfjsText)).join("\n"),
};

/** By reader, a function from a PDF's bytes to a hash of its pixels, by default of all pages at 108 dots an inch. */
export const RENDERERS = {
  poppler: async (bytes, password = "", { scale, pages } = WHOLE) =>
    digest(poppler("pdftoppm", ["-r", `${72 * scale}`, "-l", `${pages}`, "-"], bytes, password)),
  pdfium: async (bytes, password = "", view = WHOLE) =>
    (await eachPdfiumPage(bytes, password, (api, page) => pdfiumPixels(api, page, view.scale), view)).join(),
  mupdf: async (bytes, password = "", view = WHOLE) => {
    const { ColorSpace, Matrix } = await import("mupdf");
    const draw = (page) => {
      const pixmap = page.toPixmap(Matrix.scale(view.scale, view.scale), ColorSpace.DeviceRGB, false, true);
      const result = digest(pixmap.getPixels());
      pixmap.destroy();
      return result;
    };
    return (await eachMupdfPage(bytes, password, draw, view)).join();
  },
  pdfjs: async (bytes, password = "", view = WHOLE) =>
    (await eachPdfjsPage(bytes, password, (page, document) => pdfjsPixels(page, document, view.scale), view)).join(),
};
