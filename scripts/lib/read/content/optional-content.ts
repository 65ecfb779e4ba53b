import { asDict, type PdfDict, type PdfValue, resolve } from "../pdf/objects.ts";

/** An expression may refer to itself, so only this many of its terms are looked at. */
const MOST_TERMS = 1000;

/** Evaluates a visibility expression (§8.11.2.2). */
function isVisible(expression: PdfValue, isOff: (group: PdfDict) => boolean): boolean {
  let terms = 0;
  const holds = (term: PdfValue): boolean => {
    const value = resolve(term);
    const group = asDict(value);
    if (!Array.isArray(value) || ++terms > MOST_TERMS) return !group || !isOff(group);
    const [operator, ...operands] = value;
    if (operator === "Not") return !holds(operands[0]);
    return operator === "And" ? operands.every(holds) : operands.some(holds);
  };
  return holds(expression);
}

/** Tells whether a layer, or a membership dictionary, is hidden when the document opens (ISO 32000-2 §8.11). */
export function hiddenLayers(catalog: PdfDict): (layer: PdfDict | undefined) => boolean {
  const defaults = catalog.dict("OCProperties")?.dict("D");
  if (!defaults) return () => false;
  const on = new Set(defaults.list("ON"));
  const off = new Set(defaults.list("OFF"));
  const isOff = (group: PdfDict): boolean => off.has(group) || (defaults.name("BaseState") === "OFF" && !on.has(group));
  return (layer) => {
    if (layer?.name("Type") !== "OCMD") return layer !== undefined && isOff(layer);
    if (Array.isArray(layer.get("VE"))) return !isVisible(layer.get("VE"), isOff);
    const groups = layer.list("OCGs").flatMap((group) => asDict(group) ?? []);
    const policy = layer.name("P") ?? "AnyOn";
    const wanted = (group: PdfDict): boolean => isOff(group) === policy.endsWith("Off");
    return groups.length > 0 && !(policy.startsWith("All") ? groups.every(wanted) : groups.some(wanted));
  };
}
