// A person who knows a document's true text and only ever types true words, through the review bench's own pages.
import { load } from "cheerio";

export interface Printed {
  text: string;
  page: number;
  line: number;
  at: number;
}

/** Some neighbouring words of one line, and what they truly say. */
export interface Stretch {
  words: Printed[];
  truth: string;
}

const UNSPACED = /[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u4e00-\u9fff]/;
const INVISIBLE = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

/** For each character of `read`, where in `truth` the text after it starts; -1 outside the stretch that is nearest to `truth`. */
function align(read: string, truth: string): { ends: Int32Array; edits: number } {
  const width = read.length + 1;
  const cost = new Uint16Array((truth.length + 1) * width);
  const swap = (t: number, r: number): number => {
    if (truth[t] === read[r]) return 0;
    return truth[t] === " " || read[r] === " " ? 5 : read[r] === "\uFFFD" ? 1 : 2;
  };
  for (let t = 1; t <= truth.length; t++) {
    cost[t * width] = 2 * t;
    for (let r = 1, at = t * width + 1; r < width; r++, at++)
      cost[at] = Math.min(cost[at - width - 1] + swap(t - 1, r - 1), cost[at - width] + 2, cost[at - 1] + 2);
  }
  const last = cost.subarray(truth.length * width);
  const least = last.reduce((a, b) => Math.min(a, b));
  const ends = new Int32Array(read.length).fill(-1);
  for (let t = truth.length, r = last.lastIndexOf(least); t > 0 && r > 0; ) {
    const at = t * width + r;
    if (cost[at] === cost[at - width - 1] + swap(t - 1, r - 1)) ends[--r] = t--;
    else if (cost[at] === cost[at - 1] + 2) ends[--r] = t;
    else t--;
  }
  return { ends, edits: least / 2 };
}

/** The printed words that stand for one passage, each with its true text. Words that should be one make one stretch. */
function stretchesOf(words: Printed[], passage: string): { stretches: Stretch[]; errorRate: number } {
  const truth = ` ${passage.trim().replace(/\s+/g, " ")} `;
  const read = ` ${words.map(({ text }) => text).join(" ")} `;
  const { ends, edits } = align(read, truth);
  const stretches: Stretch[] = [];
  let [space, done, open] = [0, 0, [] as Printed[]];
  for (const [index, word] of words.entries()) {
    const isInside = ends[space + 1] >= 0;
    space += word.text.length + 1;
    if (!isInside) continue;
    open.push(word);
    const end = ends[space] < 0 ? truth.length : ends[space];
    const mayBreak = UNSPACED.test(truth[end - 1] + truth[end]) && !/\p{M}/u.test(truth[end]);
    const endsLine = words[index + 1]?.line !== word.line;
    if (truth[end - 1] !== " " && !mayBreak && !endsLine) continue;
    // Letters that the line lacks at its end are still its own, and not the next line's.
    const wordEnd = mayBreak ? end : truth.indexOf(" ", end - 1) + 1;
    if (done < truth.length) stretches.push({ words: open, truth: truth.slice(done, wordEnd).trim() });
    [done, open] = [Math.max(done, wordEnd), []];
  }
  return { stretches, errorRate: edits / truth.length };
}

export class Reader {
  private readonly url: string;
  private readonly passages: string[];
  private document = "";
  words: Printed[] = [];

  /** The bench at `url` serves one document, which holds each of `passages`. */
  constructor(url: string, passages: string[]) {
    this.url = url;
    this.passages = passages.map((passage) => passage.normalize()).filter((passage) => passage.trim());
  }

  private async get(path: string) {
    const response = await fetch(new URL(path, this.url));
    const $ = load(await response.text());
    if (!response.ok || $("[role=alert]").length > 0) throw new Error(`refused: ${$(".remark").text()}`);
    return $;
  }

  /** Reads the proofreading pages, and returns their text. */
  async read(): Promise<string> {
    this.document ||= /document=(\w+)/.exec((await this.get("/out/index.html")).html())?.[1] ?? "";
    this.words = [];
    for (let page = 1, pages = 1; page <= pages; page++) {
      const $ = await this.get(`/proof?document=${this.document}&page=${page}`);
      pages = Number($("[name=page]").attr("max"));
      for (const link of $(".text a[data-box]")) {
        const [line, at] = link.attribs.id.slice(1).split("-").map(Number);
        this.words.push({ text: $(link).text(), page, line, at });
      }
    }
    return this.words.map(({ text }) => text).join(" ");
  }

  /** What was last read, against the truth. The passages that read best, and so are surest to be found, come first. */
  stretches(): Stretch[] {
    const all = this.passages.map((passage) => stretchesOf(this.words, passage));
    return all.sort((a, b) => a.errorRate - b.errorRate).flatMap(({ stretches }) => stretches);
  }

  wrong(): Stretch[] {
    const plain = (text: string): string => text.replace(INVISIBLE, "").normalize();
    return this.stretches().filter(
      ({ words, truth }) => plain(words.map(({ text }) => text).join(" ")) !== plain(truth),
    );
  }

  /** The first word that the bench asks about and that lies in a passage. */
  async asked(): Promise<Stretch | undefined> {
    const $ = await this.get("/");
    const stretches = this.stretches();
    for (const link of $(".question thead a")) {
      const place = /page=(\d+)#w(\d+)-(\d+)/.exec(link.attribs.href)?.slice(1).join();
      const found = stretches.find(({ words }) =>
        words.some(({ page, line, at }) => [page, line, at].join() === place),
      );
      if (found) return found;
    }
    return undefined;
  }

  /** Types a stretch, and saves what the preview offers. */
  async type({ words, truth }: Stretch): Promise<void> {
    const [{ page, line, at }] = words;
    const place = { document: this.document, page, line, from: at, to: at + words.length };
    const $ = await this.get(
      `/correct?${new URLSearchParams({ ...place, ...(truth ? { typed: truth } : { nothing: 1 }) })}`,
    );
    const fields = $(".explanation input")
      .toArray()
      .map(({ attribs }) => [attribs.name, attribs.value]);
    const response = await fetch(new URL("/answer", this.url), {
      method: "POST",
      body: new URLSearchParams(fields),
      redirect: "manual",
    });
    if (response.status !== 303) throw new Error(`refused: ${load(await response.text())(".remark").text()}`);
  }
}
