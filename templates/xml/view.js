// Shows the PDF and its XML side by side. scripts/lib/align/view.ts describes the data.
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
    if (page) Object.assign(piece.dataset, { piece: index * data.piecesInChunk + row, page });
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

let pointedAt;
async function lightUp({ target }) {
  const { piece, page } = target.dataset;
  if (piece === undefined) return;
  pointedAt = target;
  await (page ? fillPage(page - 1) : fillChunk(Math.floor(piece / data.piecesInChunk)));
  if (pointedAt !== target) return;
  const pane = page ? pdfPane : xmlPane;
  const twin = pane.querySelector(`[data-piece="${piece}"]`);
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  for (const side of [target, twin]) side.classList.add("lit");
  const [box, window] = [twin.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (box.top < window.top || box.bottom > window.bottom) twin.scrollIntoView({ block: "center" });
}
document.querySelector("main").addEventListener("pointerover", lightUp);
