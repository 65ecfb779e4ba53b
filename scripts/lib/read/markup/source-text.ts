import { runningText, textFlow } from "./flow.ts";
import { readMarkup } from "./read.ts";

/** The running text of an XML or HTML file, with a line feed between blocks and no head, scripts or styles. */
export async function sourceText(bytes: Uint8Array, fileName: string): Promise<string> {
  return runningText(textFlow(await readMarkup(bytes, fileName)));
}
