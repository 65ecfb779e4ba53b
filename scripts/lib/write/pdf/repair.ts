import { writeMap } from "../../maps/write.ts";
import type { MendedDocument } from "../../mend/document.ts";
import { STORED_MAPS_KEY } from "../../read/content/repair-marks.ts";
import { sharePages } from "../../read/pdf/share-pages.ts";
import { correctToUnicode, MutedFonts } from "./fonts.ts";
import { install, setAsideTags } from "./install.ts";
import { addLayerFont } from "./layer-font.ts";
import { notesOn } from "./notes.ts";
import { type Rewrite, repairPart } from "./part.ts";
import { makePlan, pagesToRewrite } from "./plan.ts";
import { dictOf, Revision, streamOf } from "./revision.ts";
import { muteWholePages } from "./whole-pages.ts";
import { writeEncrypted } from "./write-encrypted.ts";
import { writeFile } from "./write-file.ts";

export interface Repair {
  bytes: Uint8Array;
  /** False where the PDF needed no repair, and `bytes` are the input's. */
  changed: boolean;
  /** What the user should know, such as that a signature is void. */
  notes: string[];
}

/** Each form's rewrite from the first page that draws it, unless pages draw it in different text states. */
function settleForms(rewrites: Rewrite[]): { settled: Rewrite[]; unsettled: Rewrite[] } {
  const firsts = new Map<number | undefined, Rewrite>();
  const varied = new Set<number | undefined>();
  for (const rewrite of rewrites) {
    const first = firsts.get(rewrite.form) ?? rewrite;
    if (rewrite.form !== undefined) firsts.set(rewrite.form, first);
    if (first.state !== rewrite.state) varied.add(rewrite.form);
  }
  const chosen = rewrites.filter((rewrite) => rewrite.raw && (firsts.get(rewrite.form) ?? rewrite) === rewrite);
  return {
    settled: chosen.filter(({ form }) => !varied.has(form)),
    unsettled: chosen.filter(({ form }) => varied.has(form)),
  };
}

/** A PDF that looks the same and copies as its maps say. docs/fixed-pdf.md tells how. */
export async function repairPdf(document: MendedDocument, options: { jobs?: number } = {}): Promise<Repair> {
  const { pdf, survey } = document;
  const { catalog } = pdf.file;
  const untouched = { bytes: pdf.original, changed: false, notes: [] };
  const plan = makePlan(document);
  const indices = pagesToRewrite(survey, plan);
  if (!indices) return untouched;
  const maps = survey.fonts.map(({ id }, index) => {
    return { id, toml: writeMap(new Map([...document.maps[index]].sort(([a], [b]) => (a < b ? -1 : 1)))) };
  });
  if (plan.again && maps.every(({ id, toml }) => survey.storedMaps[id] === toml)) return untouched;

  const whole = muteWholePages(pdf, indices, survey, plan);
  const done = new Set(whole.rewrites.map(({ page }) => page));
  const rest = indices.filter((index) => !done.has(index));
  const parts = [
    whole,
    ...(await sharePages("repair", repairPart, { pdf, indices: rest, input: plan, jobs: options.jobs })),
  ];
  const { settled, unsettled } = settleForms(parts.flatMap((part) => part.rewrites).sort((a, b) => a.page - b.page));
  const revision = new Revision(pdf.file);
  correctToUnicode(revision, survey, plan.plans);
  const layerFont = addLayerFont(revision, new Map(parts.flatMap((part) => [...part.used])));
  install(revision, pdf.pages, settled, new MutedFonts(revision, survey), layerFont);
  setAsideTags(revision, pdf.pages, settled);
  const stored = dictOf(Object.fromEntries(maps.map(({ id, toml }) => [id, revision.add(streamOf(toml))])));
  revision.replace(catalog, dictOf({ [STORED_MAPS_KEY]: stored }, catalog));

  const unfinished = [...parts.flatMap((part) => part.unfinished), ...unsettled.map(({ page }) => page)];
  return {
    bytes: pdf.encryption ? await writeEncrypted(revision, pdf.encryption) : writeFile(revision),
    changed: true,
    notes: notesOn(catalog, survey, plan.plans, unfinished),
  };
}
