// Makes the repaired file, which repair.ts then checks.
import { InputError } from "../../base/errors.ts";
import { writeMap } from "../../maps/write.ts";
import type { MendedDocument } from "../../mend/document.ts";
import { FORMER_KEYS, STORED_MAPS_KEY, TEXT_AS_KEY } from "../../read/content/repair-marks.ts";
import { sharePages } from "../../read/pdf/share-pages.ts";
import { correctToUnicode } from "./fonts.ts";
import { install, setAsideTags } from "./install.ts";
import { notesOn } from "./notes.ts";
import { type Rewrite, repairPart } from "./part.ts";
import { fontsByPage, makePlan, pagesToRewrite } from "./plan.ts";
import type { RepairOptions } from "./repair.ts";
import { dictOf, Revision, streamOf } from "./revision.ts";
import { addScanLayers, hasScanLayer } from "./scan-layer.ts";
import { muteWholePages } from "./whole-pages.ts";
import { writeEncrypted } from "./write-encrypted.ts";
import { writeFile } from "./write-file.ts";

export interface Revised {
  bytes: Uint8Array;
  notes: string[];
  /** By each page that was touched, in rising order: what was changed on it, in words that are equal for like changes. */
  constructs: Map<number, Set<string>>;
}

/** Each form's rewrite from the first page that draws it, unless it is drawn in different states. */
function settleForms(rewrites: Rewrite[]): { settled: Rewrite[]; unsettled: Rewrite[] } {
  const uses = Map.groupBy(rewrites, (rewrite) => rewrite.form ?? rewrite).values();
  const { alike = [], varied = [] } = Object.groupBy(uses, (all) =>
    all.every(({ state }) => state === all[0].state) ? "alike" : "varied",
  );
  return {
    settled: alike.map(([first]) => first).filter(({ raw }) => raw),
    unsettled: varied.flat().filter(({ raw }) => raw),
  };
}

/** Each font's map as TOML, by FONT. An OCR layer's font that needs no correction is left out. */
function mapsToStore({ survey, maps }: MendedDocument, isChanged: (glyph: number) => boolean): [string, string][] {
  return survey.fonts.flatMap(({ id, glyphs }, index): [string, string][] => {
    if (glyphs.every((glyph) => survey.glyphs[glyph].invisible && !isChanged(glyph))) return [];
    return [[id, writeMap(new Map([...maps[index]].sort(([a], [b]) => (a < b ? -1 : 1))))]];
  });
}

/** Undefined where nothing needs repair. The `spared` pages stay as they are, with their fonts and forms. */
export async function revise(
  document: MendedDocument,
  options: RepairOptions,
  spared: readonly number[],
): Promise<Revised | undefined> {
  const { pdf, survey } = document;
  const { catalog } = pdf.file;
  const { textAs = "invisible", jobs } = options;
  const scans = (options.scans ?? []).filter(({ whole, lines, page }) => {
    const isFree = pdf.pages[page].withoutOcrLayer || !hasScanLayer(pdf.pages[page]);
    return whole && lines.length > 0 && isFree && !spared.includes(page);
  });
  const plan = makePlan(
    document,
    textAs,
    spared,
    scans.map(({ page }) => page),
  );
  const needed = pagesToRewrite(survey, plan);
  const maps = needed ? mapsToStore(document, (glyph) => plan.plans[glyph].changed) : [];
  const isAsStored =
    maps.every(([id, toml]) => survey.storedMaps[id] === toml) && (catalog.name(TEXT_AS_KEY) ?? "invisible") === textAs;
  if (scans.length === 0 && (!needed || (plan.again && isAsStored))) return undefined;

  if (pdf.file.trailer.entries.has("Encrypt"))
    throw new InputError("its attachments are encrypted, and a repaired copy would lose them. Give their password.");

  const whole = muteWholePages(pdf, needed ?? [], survey, plan);
  const done = new Set(whole.rewrites.map(({ page }) => page));
  const indices = [...new Set(needed).union(plan.redone).difference(done)].sort((a, b) => a - b);
  const parts = [whole, ...(await sharePages("repair", repairPart, { pdf, indices, input: plan, jobs }))];
  const { settled, unsettled } = settleForms(parts.flatMap((part) => part.rewrites).sort((a, b) => a.page - b.page));
  const revision = new Revision(pdf.file);
  const corrected = correctToUnicode(revision, survey, plan);
  install(revision, pdf.pages, settled, { survey, textAs, used: new Map(parts.flatMap((part) => [...part.used])) });
  setAsideTags(revision, pdf.pages, settled);
  addScanLayers(revision, pdf.pages, scans);
  if (needed) {
    const stored = dictOf(Object.fromEntries(maps.map(([id, toml]) => [id, revision.add(streamOf(toml))])));
    revision.update(catalog, {
      [STORED_MAPS_KEY]: stored,
      [FORMER_KEYS[STORED_MAPS_KEY]]: undefined,
      [TEXT_AS_KEY]: textAs,
    });
  }

  // The first page stands for the file as a whole.
  const constructs = pdf.pages.map(({ index }) => new Set(index === 0 ? ["file"] : []));
  for (const { page } of scans) constructs[page].add(`scan ${pdf.pages[page].rotation}`);
  for (const rewrite of settled) for (const construct of rewrite.constructs) constructs[rewrite.page].add(construct);
  const rewritten = new Set(settled.map(({ page }) => page));
  for (const [page, fonts] of fontsByPage(survey).entries()) {
    for (const font of fonts)
      if (corrected.has(font) || rewritten.has(page)) constructs[page].add(`font ${font} ${rewritten.has(page)}`);
  }
  const unfinished = [...parts.flatMap((part) => part.unfinished), ...unsettled.map(({ page }) => page)];
  return {
    bytes: pdf.encryption ? await writeEncrypted(revision, pdf.encryption) : writeFile(revision),
    notes: notesOn(catalog, survey, plan, unfinished),
    constructs: new Map(constructs.entries().filter(([, own]) => own.size > 0)),
  };
}
