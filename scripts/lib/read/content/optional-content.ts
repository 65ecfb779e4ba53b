import { asDict, type PdfDict } from "../pdf/objects.ts";

/** Tells whether a layer, or a membership dictionary, is hidden when the document opens (ISO 32000-2 §8.11). */
export function hiddenLayers(catalog: PdfDict): (layer: PdfDict | undefined) => boolean {
  const defaults = catalog.dict("OCProperties")?.dict("D");
  if (!defaults) return () => false;
  const on = new Set(defaults.list("ON"));
  const off = new Set(defaults.list("OFF"));
  const isOff = (group: PdfDict): boolean => off.has(group) || (defaults.name("BaseState") === "OFF" && !on.has(group));
  return (layer) => {
    if (layer?.name("Type") !== "OCMD") return layer !== undefined && isOff(layer);
    const groups = layer.list("OCGs").flatMap((group) => asDict(group) ?? []);
    const policy = layer.name("P") ?? "AnyOn";
    const wanted = (group: PdfDict): boolean => isOff(group) === policy.endsWith("Off");
    return groups.length > 0 && !(policy.startsWith("All") ? groups.every(wanted) : groups.some(wanted));
  };
}
