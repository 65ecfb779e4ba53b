// Whatever a PDF or its name holds goes into the page as text, never as markup.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", onclick }, label);
}

/** Keeps a name or a word of either direction from reordering the sentence around it. */
export function isolated(text: string): HTMLElement {
  return element("bdi", {}, text);
}

/** The program's messages start in lower case, to follow a file's name. */
export function sentence(message: string): string {
  return message.replace(/^\p{Ll}(?=\p{Ll}*[ .,])/u, (letter) => letter.toUpperCase());
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function say(message: string): void {
  byId("message").textContent = sentence(message);
}

export function save(name: string, content: string | Uint8Array, type: string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
