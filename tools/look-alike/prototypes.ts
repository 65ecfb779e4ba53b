// Step 4: prototypes.ts [--only SCRIPT]... FONT_FOLDER... Writes data/look-alike/SCRIPT.prototypes: for each label,
// the mean look of each of the ways in which it is drawn. The most frequent also go into cores.prototypes.
import { parseArgs } from "node:util";
import { writeAtomic } from "../../scripts/lib/base/files.ts";
import { packagePath } from "../../scripts/lib/base/paths.ts";
import { drawLabels } from "../../scripts/lib/infer/look-alike/drawing.ts";
import { cosine, normalised } from "../../scripts/lib/infer/look-alike/embedding.ts";
import { libraryOf } from "../../scripts/lib/infer/look-alike/library.ts";
import { coreLabels, labelsOf, prototypeBytes } from "../../scripts/lib/infer/look-alike/shipped.ts";
import { median, sum } from "../../scripts/lib/infer/look-alike/statistics.ts";
import { firstLabels, lookOf, packTemplates, type Template } from "../../scripts/lib/infer/look-alike/templates.ts";
import type { Face } from "../../scripts/lib/read/opentype/face.ts";
import { shippedFace } from "../../scripts/lib/read/opentype/shipped-fonts.ts";
import { ALPHABETS, type Alphabet } from "../../scripts/lib/unicode/alphabets.ts";
import { trainingFonts } from "./fonts.ts";
import { DRAWN_AS_LATIN } from "./inventory.ts";

type Drawn = Template & { family: string };

const MOST_WAYS = 7;
/** A label that a font draws as a row of glyphs is kept if it occurs, fused, so often for each character. */
const COMMON_ROW = 3e-6;
const RARE_ROW = 2e-7;

function templatesOf(face: Face, alphabet: Alphabet, leastFrequency: number): Template[] {
  const labels = labelsOf(alphabet.name);
  return drawLabels(face, alphabet, labels)
    .filter(({ label, single }) => single || labels[label].frequency * labels[label].fused > leastFrequency)
    .map(({ label, picture, advance }) => ({ ...lookOf(picture, advance), label }));
}

function latinForms({ name }: Alphabet): Template[] {
  return labelsOf(name).flatMap(({ text }, label) =>
    DRAWN_AS_LATIN[text]
      ? libraryOf({ helperFonts: [], fontPath: [] })
          .draw("Latin", DRAWN_AS_LATIN[text])
          .slice(0, 1)
          .map((look) => ({ ...look, label }))
      : [],
  );
}

function mean(group: Drawn[]): Template {
  const middle = (key: "bottom" | "top" | "width" | "advance"): number => median(group.map((look) => look[key]));
  return {
    label: group[0].label,
    vector: normalised(group[0].vector.map((_, at) => sum(group.map(({ vector }) => vector[at])))),
    bottom: middle("bottom"),
    top: middle("top"),
    width: middle("width"),
    advance: middle("advance"),
  };
}

function alike(a: Template, b: Template): boolean {
  return cosine(a.vector, b.vector) > 0.75 && Math.abs(a.top - b.top) + Math.abs(a.bottom - b.bottom) < 0.25;
}

/** Groups of like drawings, the largest first. What only one of many designs has may be that font's mistake. */
function ways(drawings: Drawn[]): Template[] {
  const families = (group: Drawn[]): number => new Set(group.map(({ family }) => family)).size;
  const found: Template[] = [];
  for (let rest = drawings; rest.length > 0 && found.length < MOST_WAYS; ) {
    const groups = rest.map((centre) => rest.filter((other) => alike(centre, other)));
    const group = groups.reduce((best, other) => (families(other) > families(best) ? other : best));
    if (found.length === 0 || families(group) > families(drawings) / 20) found.push(mean(group));
    rest = rest.filter((drawing) => !group.includes(drawing));
  }
  return found;
}

const { values, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", multiple: true } },
});

for (const alphabet of ALPHABETS.filter(({ name }) => values.only?.includes(name) ?? true)) {
  const labels = labelsOf(alphabet.name);
  const drawn = labels.map((): Drawn[] => []);
  for (const { face, family } of trainingFonts(folders, alphabet)) {
    for (const template of templatesOf(face, alphabet, COMMON_ROW)) drawn[template.label].push({ ...template, family });
    face.destroy();
  }
  const prototypes = drawn.map(ways);
  // The shipped font is known to be right, so it adds every way of its own, and rarer rows.
  const shipped = shippedFace(alphabet.name);
  for (const template of [...(shipped ? templatesOf(shipped, alphabet, RARE_ROW) : []), ...latinForms(alphabet)]) {
    if (!prototypes[template.label].some((other) => alike(other, template))) prototypes[template.label].push(template);
  }
  writeAtomic(packagePath("data", "look-alike", `${alphabet.name}.prototypes`), packTemplates(prototypes.flat()));
}

const cores = ALPHABETS.map(({ name }) => firstLabels(prototypeBytes(name), coreLabels(name)));
const lengths = Buffer.from(Uint32Array.from(cores, ({ length }) => length).buffer);
writeAtomic(packagePath("data", "look-alike", "cores.prototypes"), Buffer.concat([lengths, ...cores]));
