import { InputError } from "../../base/errors.ts";
import { allProblems } from "../../maps/manual.ts";
import { MadeCorpus, manualVersion, type OpenDocument } from "../build/made-corpus.ts";
import { HttpError } from "../server/guard.ts";
import { type Answer, AnswerLog } from "./answers.ts";
import { answerFor, correctionView } from "./correction-page.ts";
import { fontPage } from "./font-page.ts";
import { indexPage } from "./index-page.ts";
import { Proofreader } from "./proof-page.ts";
import { ask, questionView } from "./question-page.ts";
import { Queue } from "./queue.ts";
import { type Frame, renderPage, type View } from "./render.ts";

/** The longest word or entry that a person may type. */
const MOST_TYPED = 200;

function typedText(text: string | null): string {
  if ((text?.length ?? 0) > MOST_TYPED)
    throw new InputError(`That is longer than the limit of ${MOST_TYPED} characters.`);
  return (text ?? "").normalize();
}

/** The review bench's pages and actions. Each takes the fields of a query or a form. */
export class Bench {
  private corpus: MadeCorpus;
  private readonly queue = new Queue();
  private readonly log = new AnswerLog();
  private readonly proofreader: Proofreader;
  /** The questions put off, the latest last. */
  private readonly skipped = new Set<string>();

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
    const documents = this.corpus.drawing(id).map((input) => input.file);
    return fontPage({ ...document, font, counts: document.verdicts[font].counts, documents }, this.frame());
  }

  /** The entry that the query names, or else the best question. */
  async question(query: URLSearchParams): Promise<string> {
    const questions = await this.queue.questions(this.corpus);
    const putOff = [...this.skipped];
    const next = questions.toSorted((a, b) => putOff.indexOf(a.identity) - putOff.indexOf(b.identity))[0];
    const problems = allProblems(this.corpus.manual);
    const progress = {
      left: questions.length,
      expected: Math.ceil(questions.reduce((sum, each) => sum + each.expected, 0)),
      problems,
    };
    const named = query.get("font");
    if (!named && !next) return this.page("question", "Questions", progress);
    const key = query.get("key") ?? next.key;
    const { document, font } = await this.findFont(named ?? next.font, named ? undefined : next.document);
    const asked = ask(document, font, key);
    if (!asked) throw new HttpError(404, "That font has no such glyph.");
    const here = named
      ? { back: `/maps/look/${named}.html` }
      : { back: "/", identity: next.identity, words: next.words };
    return this.page("question", "Questions", { ...progress, ...here, ...questionView(document, font, key, asked) });
  }

  async proof(query: URLSearchParams): Promise<string> {
    const { document, index } = await this.findPage(query);
    return this.page("proof", document.input.file, await this.proofreader.view(document, index));
  }

  async pageImage(query: URLSearchParams): Promise<Uint8Array> {
    const { document, index } = await this.findPage(query);
    return this.proofreader.image(document.input, index);
  }

  async correction(query: URLSearchParams): Promise<string> {
    const document = await this.findDocument(query.get("document"));
    const word = Number(query.get("word") ?? Number.NaN);
    if (!document.survey.words[word]) throw new HttpError(404, "That document has no such word.");
    const view = await correctionView(this.corpus, document, word, typedText(query.get("typed")).trim());
    return this.page("correction", "Correct a word", { ...view, back: backOf(query) });
  }

  /** Saves each `font`, `key` and `text` of the form. */
  async answer(form: URLSearchParams): Promise<void> {
    const [keys, texts] = [form.getAll("key"), form.getAll("text")];
    const answers: Answer[] = [];
    for (const [at, id] of form.getAll("font").entries()) {
      const { document, font } = await this.findFont(id);
      if (!document.maps[font].has(keys[at]) || texts[at] === undefined)
        throw new HttpError(400, "That font has no such glyph.");
      answers.push(answerFor(document, font, keys[at], typedText(texts[at])));
    }
    if (form.get("version") !== manualVersion()) {
      throw new HttpError(
        409,
        "The manual maps have changed since that page was shown, so nothing was saved. Look again.",
      );
    }
    if (answers.length > 0) this.log.save(answers, this.corpus.manual);
  }

  skip(form: URLSearchParams): void {
    const identity = form.get("identity") ?? "";
    this.skipped.delete(identity);
    this.skipped.add(identity);
  }

  undo(): void {
    this.log.undo();
  }

  message(text: string): string {
    return this.page("message", "Not done", { lines: text.split("\n") });
  }

  private frame(): Omit<Frame, "title"> {
    return { root: "/", live: { version: this.corpus.manualVersion, canUndo: this.log.canUndo } };
  }

  private page(view: View, title: string, data: object): string {
    return renderPage(view, { ...this.frame(), title }, data);
  }

  private async findDocument(id: string | null | undefined): Promise<OpenDocument> {
    const document = await this.corpus.open(id ?? "");
    if (!document)
      throw new HttpError(404, 'That document has not been read. Run "make", then start the review again.');
    return document;
  }

  private async findFont(id: string, documentId?: string): Promise<{ document: OpenDocument; font: number }> {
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
export function backOf(fields: URLSearchParams): string {
  const back = fields.get("back") ?? "/";
  return /^\/(?![/\\])[!-~]*$/.test(back) ? back : "/";
}
