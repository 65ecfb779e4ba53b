import { wordsOfKey } from "../../decode/word-keys.ts";
import { allProblems } from "../../maps/manual.ts";
import { parseScanKey, scanMapName } from "../../maps/scan-keys.ts";
import { isWordKey } from "../../maps/types.ts";
import { type Answer, linesOf, type Selection } from "../../mend/typed-text.ts";
import type { Input } from "../build/inputs.ts";
import { MadeCorpus, type OpenDocument } from "../build/made-corpus.ts";
import { HttpError } from "../server/guard.ts";
import { answersIn, editsFor, writtenFor } from "./answers.ts";
import { correctionView } from "./correction-page.ts";
import { fontPage } from "./font-page.ts";
import { indexPage } from "./index-page.ts";
import { Journal } from "./journal.ts";
import { correctionPath, firstPrinting } from "./places.ts";
import { Proofreader } from "./proof-page.ts";
import { ask, questionView } from "./question-page.ts";
import { Queue } from "./queue.ts";
import { type Frame, renderPage, type View } from "./render.ts";
import { displayText } from "./samples.ts";
import { scanCorrectionView, scannedLines } from "./scan-page.ts";

/** The review bench's pages and actions. Each takes the fields of a query or a form. */
export class Bench {
  private corpus: MadeCorpus;
  private readonly queue = new Queue();
  private readonly journal = new Journal();
  private readonly proofreader: Proofreader;

  constructor(corpus: MadeCorpus, passwords: readonly string[]) {
    this.corpus = corpus;
    this.proofreader = new Proofreader(passwords);
  }

  /** Takes in what make, an editor or an answer has done meanwhile. */
  async catchUp(): Promise<void> {
    this.corpus = await MadeCorpus.current(this.corpus);
  }

  index(): string {
    return indexPage(this.corpus, this.frame());
  }

  async font(id: string): Promise<string> {
    const { document, font } = await this.findFont(id);
    const documents = this.corpus.drawing(id);
    const faults = this.corpus.manual?.problems.get(id) ?? [];
    return fontPage({ ...document, font, counts: document.verdicts[font].counts, documents, faults }, this.frame());
  }

  /** The entry that the query names, or else the best question. */
  async question(query: URLSearchParams): Promise<string> {
    const questions = await this.queue.questions(this.corpus);
    const putOff = new Map(this.journal.skipped.map((identity, at) => [identity, at]));
    const next = questions.toSorted((a, b) => (putOff.get(a.identity) ?? -1) - (putOff.get(b.identity) ?? -1))[0];
    const progress = {
      left: questions.length,
      expected: Math.ceil(questions.reduce((sum, each) => sum + each.expected, 0)),
      problems: allProblems(this.corpus.manual),
    };
    const named = query.get("font");
    if (!named && !next) return this.page("question", "Questions", progress);
    const [id, key] = named ? [named, query.get("key") ?? ""] : [next.font, next.key];
    const { document, font } = await this.findFont(id, named ? query.get("document") : next.document);
    const asked = ask(document, font, key);
    if (!asked) throw new HttpError(404, "That font has no such glyph.");
    const here = named
      ? { back: backOf(query, `/maps/look/${encodeURIComponent(named)}.html`) }
      : { back: "/", identity: next.identity, words: next.words };
    const was = writtenFor(this.corpus.manual, { font: id, key });
    return this.page("question", "Questions", {
      ...progress,
      ...here,
      was,
      ...questionView(document, font, key, asked),
    });
  }

  async proof(query: URLSearchParams): Promise<string> {
    const { document, index } = await this.findPage(query);
    return this.page(
      "proof",
      document.input.file,
      await this.proofreader.view(document, index, scannedLines(this.corpus, document.input, index)),
    );
  }

  async pagePicture(query: URLSearchParams): Promise<Uint8Array> {
    const { document, index } = await this.findPage(query);
    return this.proofreader.picture(document.input, index);
  }

  /** Printed words by `page`, `line`, `from` and `to`, or a drawn `word` by its id, with the preview of what is `typed`. */
  async correction(query: URLSearchParams): Promise<string> {
    const { document, index: page } = await this.findPage(query);
    const [line, from] = [Number(query.get("line")), Number(query.get("from"))];
    const selection: Selection | undefined = query.has("word")
      ? firstPrinting(document, Number(query.get("word")))
      : { page, line, from, to: Number(query.get("to") ?? from + 1) };
    if (!selection) throw new HttpError(404, "That document has no such word.");
    const typed = query.has("nothing") ? "" : query.get("typed")?.trim() || undefined;
    const place = { ...selection, document: document.input.id, page: selection.page + 1, back: backOf(query) };
    const scannedLine = selection.line - linesOf(document, selection.page).lines.length;
    const viewOf = async (text: string | undefined): Promise<object> =>
      scannedLine < 0
        ? correctionView(this.corpus, document, selection, text)
        : scanCorrectionView(
            this.corpus,
            document.input,
            await this.proofreader.open(document.input),
            { ...selection, line: scannedLine },
            text,
          );
    // A slip in the typing is told beside the field, with what was typed still in it.
    const view = await viewOf(typed).catch(async (error: Error) => ({
      ...(await viewOf(undefined)),
      refusal: error.message,
    }));
    return this.page("correction", "Correct the text", {
      ...view,
      ...place,
      typed,
      widen: correctionPath(place.document, selection, place.back),
    });
  }

  async answer(form: URLSearchParams): Promise<void> {
    const answers = answersIn(form);
    for (const answer of answers) {
      if (!(await this.isDrawn(answer))) throw new HttpError(400, "That font has no such glyph.");
      const written = writtenFor(this.corpus.manual, answer);
      if (written !== answer.was && written !== `=${answer.text}`)
        throw new HttpError(
          409,
          `That was answered with “${written.slice(1)}” after the page was shown, so nothing was saved. Look again.`,
        );
    }
    const edits = editsFor(answers, this.corpus.manual);
    if (edits.length > 0) this.journal.save(form.get("label") || displayText(answers[0].text), edits);
  }

  skip(form: URLSearchParams): void {
    this.journal.skip(form.get("identity") ?? "");
  }

  undo(form: URLSearchParams): void {
    this.journal.undo(form.get("answer") ?? "");
  }

  /** It offers no undo, which would seem to be of the answer that was not saved. */
  message(text: string): string {
    return renderPage("message", { root: "/", live: {}, title: "Not done" }, { lines: text.split("\n") });
  }

  private frame(): Omit<Frame, "title"> {
    return { root: "/", live: { undo: this.journal.last } };
  }

  private page(view: View, title: string, data: object): string {
    return renderPage(view, { ...this.frame(), title }, data);
  }

  private async isDrawn({ font: id, key }: Answer): Promise<boolean> {
    const names = (input: Input): boolean =>
      id === (this.corpus.scanMapOf(input)?.name ?? scanMapName(input.name, input.hash));
    if (parseScanKey(key)) return this.corpus.documents.some(names);
    for (const input of this.corpus.drawing(id)) {
      const { document, font } = await this.findFont(id, input.id);
      if (isWordKey(key) ? wordsOfKey(document.survey, font, key).length > 0 : document.maps[font].has(key))
        return true;
    }
    return false;
  }

  private async findDocument(id: string | null | undefined): Promise<OpenDocument> {
    const document = await this.corpus.open(id ?? "");
    if (!document) throw new HttpError(404, 'That document has not been read. Run "make".');
    return document;
  }

  private async findFont(id: string, documentId?: string | null): Promise<{ document: OpenDocument; font: number }> {
    const document = await this.findDocument(documentId ?? this.corpus.drawing(id)[0]?.id);
    return { document, font: document.survey.fonts.findIndex((font) => font.id === id) };
  }

  private async findPage(query: URLSearchParams): Promise<{ document: OpenDocument; index: number }> {
    const document = await this.findDocument(query.get("document"));
    const index = Number(query.get("page") ?? 1) - 1;
    if (!document.survey.pages[index]) throw new HttpError(404, "That document has no such page.");
    return { document, index };
  }
}

/** Where to go after an action: a page of this server only. */
export function backOf(fields: URLSearchParams, otherwise = "/"): string {
  const back = fields.get("back") ?? "";
  return /^\/(?![/\\])[!-~]*$/.test(back) ? back : otherwise;
}
