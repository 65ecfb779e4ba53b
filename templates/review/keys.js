// Every page works without this; it adds the one-key shortcuts, the filter and the pointer on the page's image.
const words = [...document.querySelectorAll("[data-word]")];

function moveAmongWords(key) {
  const at = words.indexOf(document.activeElement);
  const line = words[at]?.parentElement;
  const forward = line?.dir === "rtl" ? "ArrowLeft" : "ArrowRight";
  if (key === "n") return [...words.slice(at + 1), ...words].find((word) => !word.classList.contains("sure"));
  if (!key.startsWith("Arrow")) return undefined;
  if (!line) return words[0];
  if (key === "ArrowDown") return line.nextElementSibling?.firstElementChild;
  if (key === "ArrowUp") return line.previousElementSibling?.firstElementChild;
  return words[at + (key === forward ? 1 : -1)];
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const typing = event.target.matches("input");
  if (typing && event.key !== "Escape") return;
  // An Indic or Arabic keyboard layout has the same keys in the same places.
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "").toLowerCase();
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  const target = control ?? moveAmongWords(key);
  if (typing && !control) event.target.blur();
  if (!target) return;
  event.preventDefault();
  if (control && !control.matches("input")) control.click();
  else target.focus();
});

function point(event) {
  const box = event.target.dataset?.box;
  if (!box) return;
  const spot = document.getElementById("spot");
  const [left, top, width, height] = box.split(" ").map((share) => `${share}%`);
  Object.assign(spot.style, { left, top, width, height });
  spot.hidden = false;
  if (event.type === "focusin") spot.scrollIntoView({ block: "nearest" });
}
document.addEventListener("focusin", point);
document.addEventListener("mouseover", point);
words.find((word) => `#${word.dataset.word}` === location.hash)?.focus();

for (const field of document.querySelectorAll("[data-here]")) field.value = location.pathname + location.search;

document.querySelector("[data-filter]")?.addEventListener("input", (event) => {
  const wanted = event.target.value.trim().toLowerCase();
  for (const row of document.querySelectorAll("[data-name]"))
    row.hidden = !row.dataset.name.toLowerCase().includes(wanted);
});
