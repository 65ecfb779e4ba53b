const QUIET_MS = 700;
const LOG_EVERY_MS = 5000;

/** Shows how far a long step has come: one line that changes on a terminal, a line now and then in a log. */
export class Progress {
  private done = 0;
  private current = "";
  private shown = false;
  private readonly timer: NodeJS.Timeout;

  constructor(title: string, total: number) {
    const { isTTY, columns } = process.stderr;
    const show = (): void => {
      const line = `${title}: ${this.done} of ${total}, ${this.current.replace(/\p{Cc}/gu, "?")}`;
      process.stderr.write(isTTY ? `\r\x1b[K${line.slice(0, (columns || 80) - 1)}` : `${line}\n`);
      this.shown = isTTY;
    };
    this.timer = setInterval(show, isTTY ? QUIET_MS : LOG_EVERY_MS);
  }

  begin(label: string): void {
    this.current = label;
  }

  advance(): void {
    this.done++;
  }

  end(): void {
    clearInterval(this.timer);
    if (this.shown) process.stderr.write("\r\x1b[K");
  }
}
