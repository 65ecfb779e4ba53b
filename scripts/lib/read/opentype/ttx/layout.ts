// GSUB and GDEF from their dumps. Positions are not needed to tell which glyphs a text gives, so GPOS is left out.
import { all, child, type Element, type GlyphIndex, numberOf } from "./element.ts";
import { counted, type Offset, type Table, tag } from "./pack.ts";

const EXTENSION = 7;
const USE_MARK_FILTERING_SET = 0x10;

function values(parent: Element, name: string): number[] {
  return all(parent, name).map(({ attributes }) => Number(attributes.value));
}

function offsets(tables: Table[]): Table {
  return counted(tables.map((to) => ({ to })));
}

export class LayoutCompiler {
  private readonly glyph: GlyphIndex;

  constructor(glyph: GlyphIndex) {
    this.glyph = glyph;
  }

  gdef(gdef: Element): Table {
    const sets = all(child(gdef, "MarkGlyphSetsDef"), "Coverage").map((each) => ({
      ...this.coverage(each),
      long: true,
    }));
    const classes = (name: string): Offset | number => (child(gdef, name).name ? this.classes(child(gdef, name)) : 0);
    return [1, 2, classes("GlyphClassDef"), 0, 0, classes("MarkAttachClassDef"), { to: [1, ...counted(sets)] }];
  }

  gsub(gsub: Element): Table {
    const records = (parent: Element, kind: string, build: (element: Element) => Table): Table => [
      all(parent, `${kind}Record`).length,
      ...all(parent, `${kind}Record`).flatMap((record) => [
        ...tag(child(record, `${kind}Tag`).attributes.value),
        { to: build(child(record, kind)) },
      ]),
    ];
    const system = (element: Element): Table => [
      0,
      numberOf(element, "ReqFeatureIndex"),
      ...counted(values(element, "FeatureIndex")),
    ];
    const scripts = records(child(gsub, "ScriptList"), "Script", (script) => [
      child(script, "DefaultLangSys").name ? { to: system(child(script, "DefaultLangSys")) } : 0,
      ...records(script, "LangSys", system),
    ]);
    const features = records(child(gsub, "FeatureList"), "Feature", (feature) => [
      0,
      ...counted(values(feature, "LookupListIndex")),
    ]);
    const lookups = offsets(all(child(gsub, "LookupList"), "Lookup").map((lookup) => this.lookup(lookup)));
    return [1, 0, { to: scripts }, { to: features }, { to: lookups }];
  }

  /** Every lookup is written as an extension, whose offsets are long. */
  private lookup(lookup: Element): Table {
    const flags = numberOf(lookup, "LookupFlag");
    const subtables = lookup.children
      .filter(({ name }) => name.endsWith("Subst"))
      .map((each): Table => {
        const extended = each.name === "ExtensionSubst";
        const type = extended ? numberOf(each, "ExtensionLookupType") : numberOf(lookup, "LookupType");
        return [
          1,
          type,
          { to: this.subtable(type, extended ? each.children[each.children.length - 1] : each), long: true },
        ];
      });
    const filter = flags & USE_MARK_FILTERING_SET ? [numberOf(lookup, "MarkFilteringSet")] : [];
    return [EXTENSION, flags, ...offsets(subtables), ...filter];
  }

  private subtable(type: number, element: Element): Table {
    if (type === 5 || type === 6) return this.contextual(element, type === 6);
    if (type === 8) {
      const around = ["BacktrackCoverage", "LookAheadCoverage"].flatMap((name) =>
        counted(this.coverages(element, name)),
      );
      return [1, this.coverage(child(element, "Coverage")), ...around, ...counted(this.glyphs(element, "Substitute"))];
    }
    const first = ({ attributes }: Element): number => this.glyph(attributes.in ?? attributes.glyph);
    const named = (list: string): number[] => list.split(",").filter(Boolean).map(this.glyph);
    const rules = element.children.toSorted((a, b) => first(a) - first(b));
    const covered = { to: [1, ...counted(rules.map(first))] };
    if (type === 1) return [2, covered, ...counted(rules.map(({ attributes }) => this.glyph(attributes.out)))];
    const ligature = ({ attributes: { glyph, components } }: Element): Table => [
      this.glyph(glyph),
      named(components).length + 1,
      ...named(components),
    ];
    const sets = rules.map(({ attributes, children }) => {
      if (type === 2) return counted(named(attributes.out));
      return type === 3 ? counted(children.map(first)) : offsets(children.map(ligature));
    });
    return [1, covered, ...offsets(sets)];
  }

  private contextual(element: Element, chained: boolean): Table {
    const format = Number(element.attributes.Format);
    const rule = (parent: Element, read: (name: string) => Table, unlisted: number): Table => {
      const calls = all(parent, "SubstLookupRecord").flatMap((each) => [
        numberOf(each, "SequenceIndex"),
        numberOf(each, "LookupListIndex"),
      ]);
      const input = read(chained || format === 1 ? "Input" : format === 2 ? "Class" : "");
      if (!chained) return [input.length + unlisted, calls.length / 2, ...input, ...calls];
      return [
        ...counted(read("Backtrack")),
        input.length + unlisted,
        ...input,
        ...counted(read("LookAhead")),
        calls.length / 2,
        ...calls,
      ];
    };
    if (format === 3) return [3, ...rule(element, (name) => this.coverages(element, `${name}Coverage`), 0)];
    const sets = element.children
      .filter(({ name }) => name.endsWith("Set"))
      .map(({ children }) =>
        offsets(
          children.map((each) =>
            rule(each, (name) => (format === 1 ? this.glyphs(each, name) : values(each, name)), 1),
          ),
        ),
      );
    const definitions = chained ? ["BacktrackClassDef", "InputClassDef", "LookAheadClassDef"] : ["ClassDef"];
    const classes = format === 2 ? definitions.map((name) => this.classes(child(element, name))) : [];
    return [format, this.coverage(child(element, "Coverage")), ...classes, ...offsets(sets)];
  }

  private glyphs(parent: Element, name: string): number[] {
    return all(parent, name).map(({ attributes }) => this.glyph(attributes.value));
  }

  private coverages(parent: Element, name: string): Offset[] {
    return all(parent, name).map((each) => this.coverage(each));
  }

  private coverage(element: Element): Offset {
    const glyphs = this.glyphs(element, "Glyph").map((glyph, index) => [glyph, index]);
    const ranges = toRanges(glyphs, 1);
    return {
      to:
        ranges.length < glyphs.length || glyphs.some(([glyph], i) => glyph < glyphs[i - 1]?.[0])
          ? [2, ranges.length / 3, ...ranges]
          : [1, ...counted(glyphs.map(([glyph]) => glyph))],
    };
  }

  private classes({ children }: Element): Offset {
    const ranges = toRanges(
      children.map(({ attributes }) => [this.glyph(attributes.glyph), Number(attributes.class)]),
      0,
    );
    return { to: [2, ranges.length / 3, ...ranges] };
  }
}

/** First glyph, last glyph and first value of each stretch of glyphs whose values rise by `step`. */
function toRanges(pairs: number[][], step: number): number[] {
  const ranges: number[] = [];
  for (const [glyph, value] of pairs.toSorted(([a], [b]) => a - b)) {
    const [first, last, start] = ranges.slice(-3);
    if (glyph === last + 1 && value === start + step * (glyph - first)) ranges[ranges.length - 2] = glyph;
    else ranges.push(glyph, glyph, value);
  }
  return ranges;
}
