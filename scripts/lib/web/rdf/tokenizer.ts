// parse5 steps through its state machine once a character, and makes a token of each word. This takes at once each run
// that cannot change the state. It uses protected members, so parse5 is pinned and a test compares the trees.
import { Token, Tokenizer } from "parse5";

// The preprocessor and the states have rules for each character that ends a run.
const TEXT = /[^<&\0\r\ud800-\udfff]*/y;
const RAW_TEXT = /[^<\0\r\ud800-\udfff]*/y;
const ATTRIBUTE_VALUE = /[^"&\0\r\ud800-\udfff]*/y;
const CARRIAGE_RETURN = 0x0d;

export class RunTokenizer extends Tokenizer {
  /** Only goes on with a run that the last character joined as it stands in the input. */
  private takeRun(pattern: RegExp): void {
    const { html, pos } = this.preprocessor;
    if (this.runEnd !== pos + 1 || html.charCodeAt(pos) === CARRIAGE_RETURN) return;
    pattern.lastIndex = pos + 1;
    if (!pattern.test(html)) return;
    this.runEnd = pattern.lastIndex;
    this.preprocessor.pos = pattern.lastIndex - 1;
  }

  /** White space at the start of text stays a token of its own, as many insertion modes set it apart. */
  private takeText(stateBefore: number, pattern: RegExp): void {
    if (this.state === stateBefore && this.currentCharacterToken?.type === Token.TokenType.CHARACTER)
      this.takeRun(pattern);
  }

  protected override _stateData(code: number): void {
    const { state } = this;
    super._stateData(code);
    this.takeText(state, TEXT);
  }

  protected override _stateRawtext(code: number): void {
    const { state } = this;
    super._stateRawtext(code);
    this.takeText(state, RAW_TEXT);
  }

  protected override _stateScriptData(code: number): void {
    const { state } = this;
    super._stateScriptData(code);
    this.takeText(state, RAW_TEXT);
  }

  protected override _stateAttributeValueDoubleQuoted(code: number): void {
    const { state } = this;
    super._stateAttributeValueDoubleQuoted(code);
    if (this.state === state) this.takeRun(ATTRIBUTE_VALUE);
  }
}
