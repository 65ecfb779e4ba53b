// Shows the PDF and its XML side by side. scripts/lib/write/xml/view.ts describes the data.
const data = JSON.parse(document.getElementById("data").textContent);
const pdfPane = document.getElementById("pdf");
const xmlPane = document.getElementById("xml");

function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")));
}

function element(name, className, text = "") {
  return Object.assign(document.createElement(name), { className, textContent: text });
}

const outlines = await unpack(data.outlines).json();
const paths = [];

function* varints(bytes) {
  let [value, shift] = [0, 0];
  for (const byte of bytes) {
    value |= (byte & 127) << shift;
    shift += 7;
    if (byte > 127) continue;
    yield (value >>> 1) ^ -(value & 1);
    [value, shift] = [0, 0];
  }
}

/** Reads what `glyphBytes` in view.ts wrote. */
function drawGlyphs(context, bytes, styles) {
  const numbers = [...varints(bytes)];
  const advances = new Map();
  const toCanvas = context.getTransform();
  let [x, y, style, before] = [0, 0, 0, 0];
  for (let at = 0; at < numbers.length; at += 4) {
    const [glyph, stepX, stepY, stepStyle] = numbers.slice(at, at + 4);
    advances.set(before, (advances.get(before) ?? 0) + stepX);
    x += advances.get(before) / data.steps;
    y += stepY / data.steps;
    style += stepStyle;
    before = glyph;
    const [colour, a, b, c, d] = styles[style];
    paths[glyph] ??= new Path2D(outlines[glyph]);
    // Backgrounds are not drawn, so white text would vanish.
    context.fillStyle = /^#([d-f].){3}$/.test(colour) ? "#888" : colour;
    context.setTransform(toCanvas);
    context.transform(a / 1000, b / 1000, -c / 1000, -d / 1000, x, y);
    context.fill(paths[glyph]);
  }
}

function drawLabel(context, [text, angle, x, y, width, height]) {
  const [along, across] = Math.round(angle / 90) % 2 ? [height, width] : [width, height];
  context.save();
  context.translate(x + width / 2, y + height / 2);
  context.rotate((angle * Math.PI) / 180);
  Object.assign(context, { font: `${across}px serif`, fillStyle: "#000", textAlign: "center", textBaseline: "middle" });
  context.fillText(text, 0, 0, along);
  context.restore();
}

async function pageContent(index) {
  const { width, height, glyphs, scene, boxes } = data.pages[index];
  const [styles, images, labels] = await unpack(scene).json();
  const scale = (pdfPane.clientWidth * Math.max(2, devicePixelRatio)) / Math.max(width, height / 4);
  const canvas = Object.assign(element("canvas", ""), { width: width * scale, height: height * scale });
  const context = canvas.getContext("2d");
  context.scale(scale, scale);
  context.fillStyle = "#eee";
  for (const image of images) context.fillRect(...image);
  for (const label of labels) drawLabel(context, label);
  drawGlyphs(context, new Uint8Array(await unpack(glyphs).arrayBuffer()), styles);
  const areas = (await unpack(boxes).json()).map(([piece, x, y, w, h]) => {
    const area = element("div", piece < 0 ? "unmapped" : "");
    if (piece >= 0) area.dataset.piece = piece;
    const [left, top, across, down] = [x / width, y / height, w / width, h / height].map((part) => `${part * 100}%`);
    Object.assign(area.style, { left, top, width: across, height: down });
    return area;
  });
  return [canvas, ...areas];
}

async function chunkContent(index) {
  const rows = await unpack(data.chunks[index].rows).json();
  return rows.flatMap(([markup, text, page], row) => {
    const piece = element("bdi", page || !text ? "" : "unmapped", text);
    Object.assign(piece.dataset, { piece: index * data.piecesInChunk + row, page });
    piece.title = page ? `Page ${page}` : "Not found in the PDF";
    return [element("code", "", markup), piece];
  });
}

/** Fills the children of a pane as they come near the screen. Returns a function that fills one at once. */
function fillLazily(pane, contentOf, emptyAgain) {
  const parts = [...pane.children];
  const filled = new Map();
  const fill = (index) => {
    const show = (content) => {
      parts[index].replaceChildren(...content);
      parts[index].style.minHeight = "";
    };
    if (!filled.has(index)) filled.set(index, contentOf(index).then(show));
    return filled.get(index);
  };
  const indices = new Map(parts.map((part, index) => [part, index]));
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) fill(indices.get(target));
        else if (emptyAgain && filled.delete(indices.get(target))) target.replaceChildren();
      }
    },
    { root: pane, rootMargin: "100%" },
  );
  for (const part of parts) observer.observe(part);
  return fill;
}

data.pages.forEach(({ width, height }, index) => {
  const page = pdfPane.appendChild(element("div", "page"));
  page.style.aspectRatio = `${width} / ${height}`;
  page.ariaLabel = `Page ${index + 1}`;
});
for (const { characters } of data.chunks) {
  xmlPane.appendChild(element("div", "chunk")).style.minHeight = `${characters / 40}em`;
}
// Canvases are large, so those far from the screen are dropped.
const fillPage = fillLazily(pdfPane, pageContent, true);
const fillChunk = fillLazily(xmlPane, chunkContent, false);

let lit = -1;
/** Lights a piece on both sides, and brings it into view wherever it is not. */
async function lightUp(piece) {
  lit = piece;
  const on = (pane) => pane.querySelector(`[data-piece="${piece}"]`);
  await fillChunk(Math.floor(piece / data.piecesInChunk));
  const page = Number(on(xmlPane)?.dataset.page);
  if (page) await fillPage(page - 1);
  if (lit === piece) show([on(xmlPane), on(pdfPane)].filter(Boolean));
}

function show(sides) {
  for (const other of document.querySelectorAll(".lit")) other.classList.remove("lit");
  for (const side of sides) {
    side.classList.add("lit");
    const [box, pane] = [side.getBoundingClientRect(), side.closest("section").getBoundingClientRect()];
    if (box.top < pane.top || box.bottom > pane.bottom) side.scrollIntoView({ block: "center" });
  }
}

const main = document.querySelector("main");
const output = document.querySelector("output");
const [search, go] = [document.getElementById("search"), document.getElementById("go")];

/** Pins a piece, so that the pointer no longer moves the light. */
function pin(piece, message = "") {
  main.classList.add("pinned");
  output.value = message;
  return lightUp(piece);
}
main.addEventListener("pointerover", ({ target: { dataset } }) => {
  if (dataset.piece !== undefined && !main.classList.contains("pinned")) lightUp(Number(dataset.piece));
});
main.addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.piece === undefined) main.classList.remove("pinned");
  else pin(Number(dataset.piece));
});

/** Spaces are left out, since markup and line ends may stand anywhere in a phrase. */
function folded(text) {
  return text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
}

let unpacked;
/** Every piece of the XML, with where it starts in the folded text of them all. */
function allPieces() {
  unpacked ??= Promise.all(data.chunks.map(({ rows }) => unpack(rows).json())).then((chunks) => {
    let whole = "";
    const pieces = chunks.flat().map(([, text, page]) => {
      const start = whole.length;
      whole += folded(text);
      return { page, start, end: whole.length };
    });
    return { pieces, whole };
  });
  return unpacked;
}

/** Pins the next of these pieces after the lit one, going round at the end. */
function pinNext(found, none) {
  const at = Math.max(
    0,
    found.findIndex((piece) => piece > lit),
  );
  if (found.length > 0) pin(found[at], `${at + 1} of ${found.length}`);
  else output.value = none;
}

search.addEventListener("submit", async (event) => {
  event.preventDefault();
  const wanted = folded(search.elements.text.value);
  const { pieces, whole } = await allPieces();
  const found = [];
  for (
    let at = wanted ? whole.indexOf(wanted) : -1, piece = 0;
    at >= 0;
    at = whole.indexOf(wanted, pieces[piece].end)
  ) {
    while (pieces[piece].end <= at) piece++;
    found.push(piece);
  }
  pinNext(found, "Not found");
});

go.elements.page.max = data.pages.length;
go.addEventListener("submit", async (event) => {
  event.preventDefault();
  const page = go.elements.page.valueAsNumber;
  pdfPane.children[page - 1].scrollIntoView();
  const first = (await allPieces()).pieces.findIndex((piece) => piece.page === page);
  if (first >= 0) pin(first);
});

document.getElementById("unprinted").addEventListener("click", async () => {
  const { pieces } = await allPieces();
  pinNext(
    pieces.flatMap(({ page, start, end }, piece) => (!page && end > start ? piece : [])),
    "All of the XML is in the PDF",
  );
});

let unsourced = -1;
document.getElementById("unsourced").addEventListener("click", async () => {
  const boxes = await Promise.all(data.pages.map((page) => unpack(page.boxes).json()));
  const found = boxes.flatMap((own, page) => own.filter(([piece]) => piece < 0).map((_, nth) => ({ page, nth })));
  unsourced = (unsourced + 1) % (found.length || 1);
  output.value = found.length > 0 ? `${unsourced + 1} of ${found.length}` : "All of the PDF is in the XML";
  if (found.length === 0) return;
  const { page, nth } = found[unsourced];
  await fillPage(page);
  main.classList.add("pinned");
  show([pdfPane.children[page].querySelectorAll(".unmapped")[nth]]);
});

async function step(by) {
  const { pieces } = await allPieces();
  let piece = lit + by;
  while (pieces[piece] && pieces[piece].end === pieces[piece].start) piece += by;
  if (pieces[piece]) pin(piece);
}

search.addEventListener("focusin", ({ target }) => target.select?.());

const KEYS = {
  Slash: () => search.elements.text.focus(),
  KeyN: () => document.getElementById("unprinted").click(),
  KeyP: () => document.getElementById("unsourced").click(),
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  Escape: () => main.classList.remove("pinned"),
};
document.addEventListener("keydown", (event) => {
  // The browser's own search sees only the part that is loaded.
  const isFind = event.code === "KeyF" && (event.ctrlKey || event.metaKey);
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input"));
  const action = isFind ? KEYS.Slash : isPlain && KEYS[event.key === "/" ? "Slash" : event.code];
  if (!action) return;
  event.preventDefault();
  action();
});
