// Answers on their way from a form to the text of the manual maps.
import { InputError } from "../../base/errors.ts";
import { setEntry } from "../../maps/edit.ts";
import type { ManualMaps } from "../../maps/manual.ts";
import { type Answer, checkedText } from "../../mend/typed-text.ts";
import { MANUAL } from "../build/folders.ts";
import { HttpError } from "../server/guard.ts";
import type { Edit } from "./journal.ts";
import { readManualFile } from "./manual-files.ts";

/** An answer, with what the manual maps said of its key when the page was shown. */
export interface FormAnswer extends Answer {
  was: string;
}

/** What a person has written for a key so far, in a form that tells an empty text from none. */
export function writtenFor(manual: ManualMaps | undefined, { font, key }: Omit<Answer, "text">): string {
  const ofScans = manual?.scans.values().find(({ name }) => name === font)?.entries;
  const entry = (ofScans ?? manual?.byFont.get(font)?.authored)?.get(key);
  return entry ? `=${entry.text}` : "";
}

/** Each `font`, `key`, `text` and `was` of a form. With `exact` the texts are the page's own offer, and may be blank. */
export function answersIn(form: URLSearchParams): FormAnswer[] {
  const [keys, texts, earlier] = ["key", "text", "was"].map((name) => form.getAll(name));
  return form.getAll("font").map((font, at) => {
    if (keys[at] === undefined || texts[at] === undefined)
      throw new HttpError(400, "That answer lacks its key or its text.");
    const typed = checkedText(texts[at]);
    if (typed === "" && !form.has("exact"))
      throw new InputError('Nothing was typed. If the glyph stands for no letter, choose "It is nothing".');
    return { font, key: keys[at], text: form.has("exact") ? texts[at] : typed, was: earlier[at] ?? "" };
  });
}

/** The edits that save these answers, in turn. An answer that is saved already needs none. */
export function editsFor(answers: readonly Answer[], manual: ManualMaps | undefined): Edit[] {
  const edits: Edit[] = [];
  for (const answer of answers) {
    const { font, key, text } = answer;
    if (writtenFor(manual, answer) === `=${text}`) continue;
    const own = `${MANUAL}/${font}.toml`;
    const path =
      manual?.written.find((entry) => entry.font === font && entry.key === key)?.path ??
      manual?.files.get(font)?.find((each) => each.toLowerCase() === own.toLowerCase()) ??
      own;
    const before = edits.findLast((edit) => edit.path === path)?.after ?? readManualFile(path);
    edits.push({ path, before, after: setEntry(before, path, key, text) });
  }
  return edits;
}
