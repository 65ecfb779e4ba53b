// What the page can ask of a worker. The work itself is the commands'.

import { PasswordError } from "../../base/errors.ts";
import { preload, userFiles } from "../../base/machine/browser.ts";
import { memoize } from "../../base/memo.ts";
import { placesOf } from "../../decode/printed-lines.ts";
import { setEntry } from "../../maps/edit.ts";
import { SURE } from "../../maps/types.ts";
import type { MendedDocument } from "../../mend/document.ts";
import { type ExaminedPdf, examinePdf, type MendProgress } from "../../mend/mend.ts";
import { answersFor, type ChangedWord, changedWords, linesOf, type Selection } from "../../mend/typed-text.ts";
import { openPdf, type Pdf } from "../../read/pdf/open.ts";
import { readScans } from "../../scans/scans.ts";
import type { Scan } from "../../scans/types.ts";
import { markdownOf } from "../../write/markdown/markdown.ts";
import { readPassages } from "../../write/markdown/pages.ts";
import { repairPdf } from "../../write/pdf/repair.ts";
import { type ProofLine, pagePicture, proofLines } from "../../write/proof.ts";
import { claimedText } from "../../write/report/claimed-text.ts";
import { reportedText } from "../../write/report/reported-text.ts";
import type { Report } from "../../write/report/types.ts";
import type { Job } from "./protocol.ts";

const FONTS = "/helper_fonts";
const MAPS = "/maps/manual";
/** Documents that stay in memory. One that has left is mended again when it is next asked about. */
const MOST_KEPT = 8;
const MOST_CHANGES_SHOWN = 40;
/** What a broken PDF of any script reads. */
const USUAL_DATA = [
  "harfbuzzjs/dist/harfbuzz.wasm",
  "data/fonts/glyph-list.json",
  "data/fonts/names.json",
  ...["signatures.bin", "network.bin", "cores.prototypes", "Common.prototypes", "Common.json.gz"].map(
    (file) => `data/look-alike/${file}`,
  ),
];

export interface Summary extends Pick<Report, "status" | "pages" | "words" | "sample" | "notes" | "unread_pages"> {
  /** The pages, from 1, that are pictures. */
  scans: number[];
  /** The names of the manual maps that fit none of its fonts. */
  unusedMaps: string[];
}

export interface ShownPage {
  width: number;
  height: number;
  lines: ProofLine[];
  /** The same lines as the PDF's own mapping gives them. */
  before: string[];
}

/** What would come of a correction. */
export interface Preview {
  maps: Job["maps"];
  /** How many printed words would read otherwise, and the commonest of them. */
  total: number;
  changes: ChangedWord[];
}

export interface Output {
  content: string | Uint8Array;
  notes: string[];
}

interface Mended {
  document: MendedDocument;
  scans: Scan[];
  text: Uint8Array;
  report: Report;
  unusedMaps: string[];
}

interface Kept {
  pdf: Pdf;
  examined?: ExaminedPdf;
  /** The last result, and the manual maps that it is for. */
  mended?: Mended;
  maps?: string;
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

function mountMaps(maps: Job["maps"]): void {
  for (const path of userFiles.keys()) if (path.startsWith(MAPS)) userFiles.delete(path);
  for (const [name, toml] of Object.entries(maps)) userFiles.set(`${MAPS}/${name}`, new TextEncoder().encode(toml));
}

export class Tasks {
  readonly #kept = new Map<number, Kept>();
  readonly #onProgress: (progress: MendProgress) => void;

  constructor(onProgress: (progress: MendProgress) => void) {
    this.#onProgress = onProgress;
  }

  /** For the time in which the user looks for her file. */
  prepare(): Promise<void> {
    return preload(USUAL_DATA);
  }

  async summary(job: Job): Promise<Summary | "locked"> {
    try {
      await this.#open(job);
    } catch (error) {
      if (error instanceof PasswordError) return "locked";
      throw error;
    }
    const { report, scans, unusedMaps } = await this.#mend(job);
    const { status, pages, words, sample, notes } = report;
    const scanned = scans.filter(({ whole }) => whole).map(({ page }) => page + 1);
    const unread_pages = report.unread_pages.filter(({ page }) => !scanned.includes(page));
    return { status, pages, words, sample, notes, unread_pages, scans: scanned, unusedMaps };
  }

  async page(job: Job, index: number): Promise<ShownPage> {
    const { document } = await this.#mend(job);
    const { pdf, survey } = document;
    const { lines, ids } = linesOf(document, index);
    const before = lines.map((line) => {
      const words = placesOf(line).map((place) => claimedText(survey, ids[place]));
      return (line.rightToLeft ? words.reverse() : words).join(" ");
    });
    const { width, height } = pdf.pages[index];
    return { width, height, lines: proofLines(pdf, document, index), before };
  }

  async picture(job: Job, index: number): Promise<Uint8Array> {
    return pagePicture((await this.#open(job)).pdf, index);
  }

  /** The next page after this one that has a word in doubt, going round from the last to the first. */
  async nextDoubtfulPage(job: Job, after: number): Promise<number | undefined> {
    const { survey, decoder } = (await this.#mend(job)).document;
    const isDoubtful = memoize((id: number) => decoder.decode(survey.words[id]).confidence < SURE);
    const order = survey.pages.map((_, step) => (after + 1 + step) % survey.pages.length);
    return order.find((page) => survey.pages[page].words.some((id) => isDoubtful(id)));
  }

  async preview(job: Job, selection: Selection, typed: string): Promise<Preview> {
    const { document } = await this.#mend(job);
    const maps = { ...job.maps };
    for (const { font, key, text } of answersFor(document, selection, typed)) {
      const name =
        Object.keys(maps).find((other) => other.toLowerCase() === `${font}.toml`.toLowerCase()) ?? `${font}.toml`;
      maps[name] = setEntry(maps[name] ?? "", name, key, text);
    }
    const { decoder } = (await this.#mend({ ...job, maps })).document;
    const changes = changedWords(document.survey, document.decoder, decoder).sort((a, b) => b.count - a.count);
    return {
      maps,
      total: changes.reduce((sum, { count }) => sum + count, 0),
      changes: changes.slice(0, MOST_CHANGES_SHOWN),
    };
  }

  async text(job: Job): Promise<Output> {
    return { content: (await this.#mend(job)).text, notes: [] };
  }

  async markdown(job: Job): Promise<Output> {
    const { document, scans } = await this.#mend(job);
    const options = {
      pages: [...document.pdf.pages.keys()],
      keepFurniture: false,
      withPictures: false,
      withPlaces: false,
    };
    return { content: markdownOf(await readPassages(document, scans, options)), notes: [] };
  }

  async pdf(job: Job): Promise<Output> {
    const { bytes, changed, notes } = await repairPdf((await this.#mend(job)).document);
    return { content: bytes, notes: changed ? notes : ["there was nothing to repair, so this is a copy."] };
  }

  async #open({ id, file, password }: Job): Promise<Kept> {
    const kept = this.#kept.get(id) ?? { pdf: await openPdf(await bytesOf(file), password ? [password] : []) };
    this.#kept.delete(id);
    this.#kept.set(id, kept);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete(this.#kept.keys().next().value as number);
    return kept;
  }

  async #mend(job: Job): Promise<Mended> {
    const kept = await this.#open(job);
    const maps = JSON.stringify(job.maps);
    if (kept.mended && kept.maps === maps) return kept.mended;
    mountMaps(job.maps);
    for (const font of job.fonts) {
      if (!userFiles.has(`${FONTS}/${font.name}`)) userFiles.set(`${FONTS}/${font.name}`, await bytesOf(font));
    }
    const settings = { helperFonts: [FONTS], fontPath: [], ocr: false, onProgress: this.#onProgress };
    kept.examined ??= await examinePdf(kept.pdf, settings);
    const { document, manual } = await kept.examined.withMaps(MAPS);
    const isUsed = (name: string): boolean => !manual?.mentions.includes(`${MAPS}/${name} matches no font here.`);
    const scans = await readScans(document, { enabled: false });
    const { bytes: text, report } = await reportedText(document, scans);
    kept.maps = maps;
    kept.mended = { document, scans, text, report, unusedMaps: Object.keys(job.maps).filter((name) => !isUsed(name)) };
    return kept.mended;
  }
}
