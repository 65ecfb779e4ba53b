// The entry point of the page: it takes files in, and lists them.
import { FONT_FILE } from "../../read/opentype/font-endings.ts";
import { DocumentView } from "./document-view.ts";
import { button, byId, element, isolated, save, say } from "./dom.ts";
import { type DroppedPdf, Session } from "./session.ts";

/** Some editors and browsers add `.txt`. */
const MAP_FILE = /^(.*\.toml)(\.txt)?$/i;
const STATUS_NAMES = { ok: "mended", doubtful: "has doubtful words", partial: "partly read", failed: "failed" };

const session = new Session();
const view = new DocumentView(session);
/** The texts of the maps that exist as files too. */
const savedMaps = new Set<string>();

async function takeMaps(files: File[]): Promise<void> {
  const maps = { ...session.maps };
  for (const file of files) {
    const name = file.name.replace(MAP_FILE, "$1");
    if (name in maps && !savedMaps.has(maps[name])) {
      say(`${file.name} would replace corrections that you have not downloaded. Download or remove those first.`);
      continue;
    }
    try {
      maps[name] = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
      savedMaps.add(maps[name]);
    } catch {
      say(`${file.name}: the file is not UTF-8. Save it as UTF-8.`);
    }
  }
  session.setMaps(maps);
}

/** Whatever is neither a map nor a font is tried as a PDF. */
async function take(files: File[]): Promise<void> {
  say("");
  const kindOf = ({ name }: File) => (MAP_FILE.test(name) ? "maps" : FONT_FILE.test(name) ? "fonts" : "pdfs");
  const { maps, fonts, pdfs } = Object.groupBy(files, kindOf);
  if (maps) await takeMaps(maps);
  if (fonts) session.setFonts([...new Map([...session.fonts, ...fonts].map((font) => [font.name, font])).values()]);
  if (pdfs) session.add(pdfs);
}

function stateName({ state, summary }: DroppedPdf): string {
  if (state === "locked") return "needs a password";
  return state === "mended" && summary ? STATUS_NAMES[summary.status] : state;
}

/** The buttons stay from one change to the next, so that none loses the focus. */
function listPdfs(): void {
  const list = byId("documents");
  for (const pdf of session.pdfs) {
    if (!list.children[pdf.id])
      list.append(
        element(
          "li",
          {},
          button("", () => session.select(pdf)),
        ),
      );
    const choice = list.children[pdf.id].firstElementChild as HTMLElement;
    choice.replaceChildren(isolated(pdf.file.name), element("span", { className: "quiet" }, ` ${stateName(pdf)}`));
    choice.ariaCurrent = `${pdf === session.selected}`;
  }
}

function mapItem([name, toml]: [string, string]): HTMLElement {
  const download = (): void => {
    save(name, toml, "application/toml");
    savedMaps.add(toml);
  };
  const remove = (): void => {
    if (!savedMaps.has(toml) && !confirm("These corrections have not been downloaded. Remove them?")) return;
    session.setMaps(Object.fromEntries(Object.entries(session.maps).filter(([other]) => other !== name)));
  };
  const summaries = session.pdfs.flatMap(({ summary }) => summary ?? []);
  const isUnused = summaries.length > 0 && summaries.every(({ unusedMaps }) => unusedMaps.includes(name));
  const use = isUnused ? "fits no font of these PDFs" : "goes in maps/manual/ of a work directory";
  const label = element("span", {}, "Corrections ", isolated(name), element("span", { className: "quiet" }, ` ${use}`));
  return element("li", {}, label, button("Download", download), button("Remove", remove));
}

function fontItem(font: File): HTMLElement {
  const remove = (): void => session.setFonts(session.fonts.filter((other) => other !== font));
  return element("li", {}, element("span", {}, "Font ", isolated(font.name)), button("Remove", remove));
}

function listenForFiles(): void {
  for (const input of [byId<HTMLInputElement>("pdfs"), byId<HTMLInputElement>("extras")]) {
    input.onchange = () => {
      take([...(input.files ?? [])]);
      // Choosing the same file again must count as a change.
      input.value = "";
    };
  }
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") take([...event.dataTransfer.files]);
    });
  }
}

session.onChange = () => {
  listPdfs();
  byId("helpers").replaceChildren(...Object.entries(session.maps).map(mapItem), ...session.fonts.map(fontItem));
  view.show();
};
byId("cancel").onclick = () => session.cancel();
addEventListener("beforeunload", (event) => {
  if (Object.values(session.maps).some((toml) => !savedMaps.has(toml))) event.preventDefault();
});
listenForFiles();
// The newest feature that the lower layers use.
if ("getOrInsertComputed" in Map.prototype) {
  byId("unstarted").hidden = true;
  byId("intake").hidden = false;
}
