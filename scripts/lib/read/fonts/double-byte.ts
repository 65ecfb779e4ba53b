// Old East Asian producers call a system font a simple one, and show it text in the system's code page. That does not
// conform, and only the font's name, which is in the same code page, tells.
import type { CodeReader } from "./types.ts";

/** By code page: words in the names of its usual fonts. */
const FONT_NAMES: Record<string, RegExp> = {
  gbk: /[宋黑楷]体|仿宋|隶书|幼圆|雅黑/,
  big5: /[明楷黑]體/,
  shift_jis: /明朝|ゴシック/,
  "euc-kr": /바탕|굴림|돋움|궁서|명조|고딕/,
};

/** `name` has one character for each byte. Undefined unless it is that of such a font. */
export function readDoubleByteFont(name: string): CodeReader | undefined {
  if (!/[\x80-\xFF]/.test(name)) return undefined;
  const bytes = Buffer.from(name, "latin1");
  const codePage = Object.keys(FONT_NAMES).find((label) =>
    FONT_NAMES[label].test(new TextDecoder(label).decode(bytes)),
  );
  if (!codePage) return undefined;
  const decoder = new TextDecoder(codePage);
  const isHalfWidthKana = (byte: number): boolean => codePage === "shift_jis" && byte > 0xa0 && byte < 0xe0;
  return {
    codeBytes: 0,
    vertical: false,
    codeLength: (shown, at) => (shown[at] > 0x80 && !isHalfWidthKana(shown[at]) && at + 1 < shown.length ? 2 : 1),
    width: (code) => (code > 0xff ? 1 : 0.5),
    glyphName: () => undefined,
    glyphIndex: () => undefined,
    claim(code) {
      const text = decoder.decode(code > 0xff ? Uint8Array.of(code >> 8, code) : Uint8Array.of(code));
      return text.includes("\uFFFD") ? undefined : { text, source: "encoding" };
    },
  };
}
