// Every page works without this; it adds the one-key shortcuts, the filter and the pointer on the page's picture.
const words = [...document.querySelectorAll("[data-box]")];
const PUNCTUATION = { BracketLeft: "[", BracketRight: "]", Slash: "/" };

/** What a key may stand for, the likeliest first. A layout for another script has the same keys in the same places. */
function meaningsOf({ key, code }) {
  const place = PUNCTUATION[code] ?? code.replace(/^(Key|Digit|Numpad)/, "").toLowerCase();
  if (/^(Arrow|Escape)/.test(key)) return [key];
  return /^[a-z]$/i.test(key) ? [key.toLowerCase()] : [place, key];
}

function amongWords(key) {
  const at = words.indexOf(document.activeElement);
  const line = words[at]?.parentElement;
  const forward = line?.dir === "rtl" ? "ArrowLeft" : "ArrowRight";
  if (key === "n") return [...words.slice(at + 1), ...words].find((word) => !word.classList.contains("sure"));
  if (key === "l") return line?.querySelector(".line");
  if (!key.startsWith("Arrow")) return undefined;
  if (!line) return words[0];
  if (key === "ArrowDown") return line.nextElementSibling?.firstElementChild;
  if (key === "ArrowUp") return line.previousElementSibling?.firstElementChild;
  return words[at + (key === forward ? 1 : -1)];
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = event.target.matches("input:not([type=radio])");
  // While an input method composes, Escape is its own. Safari tells that only by the key code (UI Events §7.3.1).
  if (isTyping && (event.key !== "Escape" || event.isComposing || event.keyCode === 229)) return;
  const controls = [...document.querySelectorAll("[data-key]")];
  const target = meaningsOf(event)
    .map((key) => controls.find((each) => each.dataset.key === key) ?? amongWords(key))
    .find(Boolean);
  if (isTyping && !target) event.target.blur();
  if (!target) return;
  event.preventDefault();
  if (target.matches("input, [data-box]")) target.focus();
  // A key that is held down must not answer the next question too.
  else if (!event.repeat) target.click();
});
document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

// What is typed replaces the old text.
document.addEventListener("focusin", ({ target }) => target.name === "typed" && target.select());
if (document.activeElement.name === "typed") document.activeElement.select();

function point(event) {
  const box = event.target.dataset?.box;
  if (!box) return;
  const spot = document.getElementById("spot");
  const [left, top, width, height] = box.split(",").map((share) => `${share}%`);
  Object.assign(spot.style, { left, top, width, height });
  spot.hidden = false;
  if (event.type === "focusin") spot.scrollIntoView({ block: "nearest", inline: "nearest" });
}
document.addEventListener("focusin", point);
document.addEventListener("mouseover", point);

/** The word that the address names. If words were joined it may be gone, and then the last of its line. */
function returnToPlace() {
  const [line] = location.hash.slice(1).split("-");
  const own = words.filter(({ id }) => id.startsWith(`${line}-`));
  (own.find(({ id }) => `#${id}` === location.hash) ?? own.at(-1))?.focus();
}

const filter = document.querySelector(".filter");
function applyFilter() {
  const [status, name] = [filter.elements.status.value, filter.elements.name.value.trim().toLowerCase()];
  for (const card of document.querySelectorAll("[data-status]")) {
    const hasStatus = status === "" || card.dataset.status.split(" ").includes(status);
    card.hidden = !hasStatus || !card.dataset.name.toLowerCase().includes(name);
  }
}
filter?.addEventListener("input", applyFilter);
filter?.addEventListener("submit", (event) => event.preventDefault());
// A link to a document that the filter hides shows it.
addEventListener("hashchange", () => {
  const card = document.querySelector(":target");
  if (!card?.hidden) return;
  filter.reset();
  applyFilter();
  card.scrollIntoView();
});

// A browser puts the fields' values back after the script has run.
addEventListener("pageshow", () => setTimeout(filter ? applyFilter : returnToPlace));

document.addEventListener("submit", ({ target }) => {
  const field = target.querySelector("[data-here]");
  const place = words.includes(document.activeElement) ? `#${document.activeElement.id}` : location.hash;
  if (field) field.value = location.pathname + location.search + place;
});
