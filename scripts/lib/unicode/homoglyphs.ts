// Characters that one outline often serves: Latin, Cyrillic and Greek letters, and some punctuation.
const GROUPS =
  "AАΑ BВΒ CС EЕΕ HНΗ IІΙӀl JЈ KКΚ MМΜ NΝ OОΟ PРΡ SЅ TТΤ XХΧ YΥҮ ZΖ ГΓ ПΠ ФΦ ËЁ ÏЇΪ aа cс eе iі jј oоο pр sѕ xх yу ëё ïї ÐĐ ,‚ ;\u037E".split(
    " ",
  );

/** True for two different characters that a font may draw with one outline, so that only their neighbours tell them apart. */
export function areHomoglyphs(a: string, b: string): boolean {
  return a !== b && a.length === 1 && b.length === 1 && GROUPS.some((group) => group.includes(a) && group.includes(b));
}
